"""Pictures and clips of the rolls that went wrong, with the right values, for bug reports."""

import hashlib
import io
import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pigtable.csv_output import csv_writer
from pigtable.errors import PigtableError
from pigtable.files import make_folder, sync_folder, write_atomically
from pigtable.rules.pieces import Face

VERSION = 2
MOST_KEPT = 200
MOST_CLIPS, MOST_CLIP_BYTES = 30, 150_000_000
_CLIP = ".mkv"


class PicturesError(PigtableError):
    """Pictures cannot be kept, read or exported."""


@dataclass(frozen=True)
class Misread:
    """`values` are the right faces, and empty if nobody said. `read` is what the camera made of them."""

    values: tuple[Face, ...]
    read: tuple[Face, ...] = ()
    reason: str = ""
    camera: str = ""


class ClipTies(NamedTuple):
    """What a clip must be forgotten with: the `game` whose players' hands it shows, and `taught` faces."""

    game: int | None = None
    taught: bool = False
    game_key: str | None = None
    """After a restore, another game may have that number."""


class Pictures:
    """Each is a numbered JPEG with a JSON label beside it, and perhaps a clip. The oldest make way."""

    def __init__(self, data_dir: Path, most: int = MOST_KEPT) -> None:
        self.folder = data_dir / "misreads"
        self._most = most

    def keep(self, jpeg: bytes, misread: Misread, clip: tuple[bytes, ClipTies] | None = None) -> None:
        """Keeping a picture again replaces its label, and leaves it any clip that it has."""
        digest = _digest(jpeg)
        try:
            make_folder(self.folder)
            kept = self._pictures()
            picture = next((path for path in kept if path.stem.endswith(digest)), None)
            if picture is None:
                for old in kept[: max(0, len(kept) + 1 - self._most)]:
                    _delete(old)
                number = int(kept[-1].name[:6]) + 1 if kept else 1
                picture = self.folder / f"{number:06d}-{digest}.jpg"
            ties = clip[1] if clip else _ties(picture)
            label = json.dumps({"version": VERSION, **vars(misread), **ties._asdict()})
            write_atomically(picture, jpeg, private=True)
            # The label comes first, so that no clip is ever out of the reach of `forget`.
            write_atomically(picture.with_suffix(".json"), label.encode(), private=True)
            if clip:
                self._make_room(len(clip[0]), picture.with_suffix(_CLIP))
                write_atomically(picture.with_suffix(_CLIP), clip[0], private=True)
        except OSError as error:
            raise PicturesError(f"Cannot keep a picture in {self.folder}: {error.strerror}.") from error

    def replace_clip(self, jpeg: bytes, video: bytes) -> None:
        """If that picture has a clip, put this one in its place."""
        try:
            for clip in self.folder.glob(f"*-{_digest(jpeg)}{_CLIP}"):
                self._make_room(len(video), clip)
                write_atomically(clip, video, private=True)
        except OSError as error:
            raise PicturesError(f"Cannot keep a clip in {self.folder}: {error.strerror}.") from error

    def misreads(self) -> dict[Path, Misread]:
        """Oldest first, leaving out any whose label is missing or damaged."""
        labels = {picture: _misread(picture) for picture in self._pictures()}
        return {picture: label for picture, label in labels.items() if label}

    def report(self, table: Mapping[str, object]) -> Iterator[tuple[str, Path | bytes]]:
        """The files of a bug report, by name. `table` is for table.json."""
        text = io.StringIO()
        write_row = csv_writer(text)
        write_row(["file", "values", "read", "reason", "camera", "clip"])
        for picture, misread in self.misreads().items():
            clip = clip_of(picture)
            yield from ((path.name, path) for path in (picture, clip) if path)
            values, read = (" ".join(map(str, faces)) for faces in (misread.values, misread.read))
            write_row([picture.name, values, read, misread.reason, misread.camera, clip and clip.name])
        yield "labels.csv", text.getvalue().encode()
        yield "table.json", json.dumps(table, indent=2).encode()

    def export(self, out: Path, table: Callable[[], Mapping[str, object]] = dict) -> dict[Path, Misread]:
        """Write the report to a new or empty folder. With nothing to report, make no folder."""
        misreads = self.misreads()
        if not misreads:
            return {}
        try:
            make_folder(out)
            if any(out.iterdir()):
                raise PicturesError(f"{out} is not empty. Name a new folder.")
            for name, file in self.report(table()):
                (out / name).write_bytes(file if isinstance(file, bytes) else file.read_bytes())
        except OSError as error:
            raise PicturesError(f"Cannot export to {out}: {error.strerror}. Name another folder.") from error
        return {out / picture.name: misread for picture, misread in misreads.items()}

    def delete(self, name: str) -> None:
        """One picture, by its file's stem, with its label and clip."""
        try:
            for picture in self._pictures():
                if picture.stem == name:
                    _delete(picture)
        except OSError as error:
            raise PicturesError(f"Cannot delete from {self.folder}: {error.strerror}.") from error
        sync_folder(self.folder)

    def erase_clips(self, which: Callable[[ClipTies], object] = lambda ties: True) -> None:
        """Those too whose label is lost, and any that a power cut left half written. Raises OSError."""
        for clip in self._clips():
            if not _label(clip) or which(_ties(clip)):
                clip.unlink()
        for draft in self._drafts():
            draft.unlink(missing_ok=True)
        sync_folder(self.folder)

    def erase(self) -> None:
        """Raises OSError."""
        if self.folder.exists():
            shutil.rmtree(self.folder)

    def _make_room(self, size: int, instead_of: Path) -> None:
        """Older pictures lose only their clips."""
        clips = [clip for clip in self._clips() if clip != instead_of]
        while clips and (
            len(clips) >= MOST_CLIPS or size + sum(clip.stat().st_size for clip in clips) > MOST_CLIP_BYTES
        ):
            clips.pop(0).unlink()
        for draft in self._drafts():
            draft.unlink(missing_ok=True)

    def _clips(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{_CLIP}"))

    def _drafts(self) -> list[Path]:
        return list(self.folder.glob(f".*{_CLIP}-*.partial"))

    def _pictures(self) -> list[Path]:
        try:
            return sorted(path for path in self.folder.iterdir() if path.match("[0-9]" * 6 + "-*.jpg"))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise PicturesError(f"Cannot read {self.folder}: {error.strerror}. Check who owns it.") from error


def clip_of(picture: Path) -> Path | None:
    clip = picture.with_suffix(_CLIP)
    return clip if clip.is_file() else None


def _digest(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:10]


def _delete(picture: Path) -> None:
    for suffix in (_CLIP, ".json", ".jpg"):
        picture.with_suffix(suffix).unlink(missing_ok=True)


def _label(beside: Path) -> dict[str, Any]:
    """Empty if it is missing or damaged."""
    try:
        label = json.loads(beside.with_suffix(".json").read_bytes())
    except (OSError, ValueError):
        return {}
    return label if isinstance(label, dict) else {}


def _ties(beside: Path) -> ClipTies:
    label = _label(beside)
    return ClipTies(label.get("game"), bool(label.get("taught")), label.get("game_key"))


def _misread(picture: Path) -> Misread | None:
    label = _label(picture)
    try:
        if label["version"] > VERSION:
            raise PicturesError(
                f"{picture.with_suffix('.json')} is from a newer pigtable. Upgrade to read it."
            )
        values, read = (tuple(map(_face, label[name])) for name in ("values", "read"))
        return Misread(values, read, str(label["reason"]), str(label["camera"]))
    except (ValueError, LookupError, TypeError):
        return None


def _face(stored: Any) -> Face:
    """A die's pips, or a toy pig's position."""
    return stored if isinstance(stored, str) else int(stored)
