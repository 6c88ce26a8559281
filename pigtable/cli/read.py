"""Read the dice in photos. A photo that leaves any doubt is reported as unsure, with the reason."""

import argparse
import itertools
import sys
from pathlib import Path

import cv2

from pigtable.cli.output import add_json_flag, print_json
from pigtable.errors import PigtableError
from pigtable.files import write_atomically
from pigtable.vision.annotate import annotate
from pigtable.vision.dice import Image, Reading
from pigtable.vision.images import ImageError, is_out_of_memory, load_photo
from pigtable.vision.reader import Reader

EXAMPLE = "pigtable read throw.jpg --dice 2 --annotate marked"
_LARGE_BLOCK = 16_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="photos: JPEG, PNG, AVIF and others")
    parser.add_argument(
        "--dice", type=int, choices=range(1, 11), metavar="N", help="how many dice each photo shows, 1 to 10"
    )
    parser.add_argument("--annotate", type=Path, metavar="DIR", help="save marked copies in this folder")
    add_json_flag(parser)


def _save_marked(folder: Path, source: Path, picture: Image) -> None:
    """Under the photo's own name, numbered if need be: no file is ever overwritten."""
    names = (f"{source.stem}{f'-{copy}' * (copy > 1)}.jpg" for copy in itertools.count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target = next(folder / name for name in names if not (folder / name).exists())
        write_atomically(target, cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        raise PigtableError(
            f"Cannot save in {folder}: {error.strerror}. Give --annotate another folder."
        ) from None


def _record(name: str, reading: Reading, scale: float) -> dict[str, object]:
    dice = [
        {
            "value": die.value,
            "x": round(die.x * scale),
            "y": round(die.y * scale),
            "size": round(die.size * scale),
            "confidence": round(die.confidence, 3),
            **({"doubt": die.doubt.name.lower()} if die.doubt else {}),
        }
        for die in reading.dice
    ]
    reason = {"reason": reading.reason} if reading.reason else {}
    return {"file": name, "status": reading.status, "values": reading.values, "dice": dice, **reason}


def _in_words(reading: Reading) -> str:
    faces = " ".join(f"{die.value}{'?' * bool(die.doubt)}" for die in reading.dice)
    return f"unsure, {reading.reason} ({faces})" if reading.reason else faces or "no dice"


def _read(reader: Reader, name: str, args: argparse.Namespace) -> tuple[Reading, float, Image | None]:
    """The reading, the photo's scale and any marked copy. The photo is freed before the next is loaded."""
    try:
        photo = load_photo(Path(name))
        reading = reader.read(photo.image, args.dice)
        return reading, photo.scale, annotate(photo.image, reading) if args.annotate else None
    except Exception as error:
        if is_out_of_memory(error):
            raise ImageError("there is not enough memory for it; save a smaller copy, as a JPEG") from None
        raise


def run(args: argparse.Namespace) -> int:
    reader, failed = Reader(), False
    # Having freed one large block, glibc reuses one photo's memory for the next, which saves a tenth.
    bytes(_LARGE_BLOCK)
    for name in args.images:
        try:
            reading, scale, marked = _read(reader, name, args)
        except ImageError as error:
            failed = True
            print(f"pigtable: cannot read {name}: {error}.", file=sys.stderr)
            if args.json:
                print_json({"file": name, "status": "error", "values": [], "dice": [], "error": str(error)})
            continue
        if args.json:
            print_json(_record(name, reading, scale))
        else:
            print(f"{name}: {_in_words(reading)}", flush=True)
        if marked is not None:
            _save_marked(args.annotate, Path(name), marked)
    return int(failed)
