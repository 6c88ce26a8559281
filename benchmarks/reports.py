"""How today's code does on people's bug reports: `python -m benchmarks.reports FOLDER`.

FOLDER is what `pigtable misreads` exported, or holds any number of those, as folders or zips.
A clip is replayed as its table watched it. A roll with no clip has its picture read.
"""

import argparse
import csv
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from pigtable.errors import PigtableError
from pigtable.rules.pieces import Pigs
from pigtable.vision.clips.clip import Judgement, load_clip
from pigtable.vision.clips.replay import replay
from pigtable.vision.images import load_photo
from pigtable.vision.reader import Reader

_NO_THROW = "a nudge, not a throw"


class Outcome(StrEnum):
    RIGHT = "right"
    ASKED = "asked about"
    WRONG = "wrong or silent"
    UNLABELLED = "with no right value"
    UNREADABLE = "unreadable"


class Judged(NamedTuple):
    """What is said of a `file` now, and whether its table said the same."""

    file: Path
    now: Outcome
    as_at_table: bool = False
    said: object = ""


def judge(folder: Path) -> Iterator[Judged]:
    reader = Reader()
    for labels in sorted(folder.rglob("labels.csv")):
        for row in csv.DictReader(labels.read_text("utf-8-sig").splitlines()):
            # A sender may have taken a clip out. Reports from before there were clips have no such column.
            clip = labels.parent / Path(row.get("clip") or "").name
            file = clip if clip.is_file() else labels.parent / Path(row["file"]).name
            try:
                yield _judge(file, row, reader)
            except PigtableError as error:
                yield Judged(file, Outcome.UNREADABLE, said=error)


def _judge(file: Path, row: dict[str, str], reader: Reader) -> Judged:
    right, read = _numbers(row["values"]), _numbers(row["read"])
    if clip := load_clip(file):
        said = [Judgement.of(event) for event in replay(clip)]
        as_at_table = said == ([clip.verdict] if clip.verdict else [])
    else:
        reading = reader.read(load_photo(file).image)
        said = [Judgement(tuple(reading.values), reading.reason)] if reading.dice else []
        as_at_table = tuple(reading.values) == read
    rolls = [each.values for each in said if not each.reason]
    # One picture cannot tell a nudge from a throw.
    if not (right or (clip and row["reason"] == _NO_THROW)):
        now = Outcome.UNLABELLED
    elif len(rolls) == len(said):
        now = Outcome.RIGHT if rolls == ([right] if right else []) else Outcome.WRONG
    else:
        now = Outcome.ASKED if rolls in ([], [right]) else Outcome.WRONG
    return Judged(file, now, as_at_table, said)


def _numbers(faces: str) -> tuple[int, ...]:
    """Toy pigs' positions as the camera numbers them. One that it has no number for is 0."""
    names = {str(face): number for number, face in enumerate(Pigs.faces, 1)}
    return tuple(sorted(int(face) if face.isdigit() else names.get(face, 0) for face in faces.split()))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as unpacked:
        for number, archive in enumerate(sorted(args.folder.rglob("*.zip"))):
            shutil.unpack_archive(archive, Path(unpacked, f"{number}-{archive.stem}"))
        results = [*judge(args.folder), *judge(Path(unpacked))]
    if not results:
        parser.error(f"{args.folder} holds no report with a labels.csv")
    for each in results:
        if each.now is not Outcome.RIGHT:
            print(f"{each.file.parent.name}/{each.file.name}, {each.now}: {each.said}")
    outcomes = Counter(each.now for each in results)
    print(f"Of {len(results)}:", ", ".join(f"{outcomes[each]} {each}" for each in Outcome))
    print(f"{sum(each.as_at_table for each in results)} are judged as their table judged them.")
    return outcomes[Outcome.WRONG] > 0


if __name__ == "__main__":
    raise SystemExit(main())
