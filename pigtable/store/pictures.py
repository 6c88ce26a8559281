"""Pictures of the rolls that were corrected or declined, with the right values, for bug reports."""

import csv
import hashlib
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from pigtable.errors import PigtableError
from pigtable.files import make_folder, write_atomically

VERSION = 1
MOST_KEPT = 200


class PicturesError(PigtableError):
    """Pictures cannot be kept, read or exported."""


@dataclass(frozen=True)
class Misread:
    """`values` are the right faces, and empty if nobody said. `read` is what the camera made of them."""

    values: tuple[int, ...]
    read: tuple[int, ...] = ()
    reason: str = ""
    camera: str = ""


class Pictures:
    """Each is a numbered JPEG with a JSON label beside it. The oldest make way for the newest."""

    def __init__(self, data_dir: Path, most: int = MOST_KEPT) -> None:
        self.folder = data_dir / "misreads"
        self._most = most

    def keep(self, jpeg: bytes, misread: Misread) -> None:
        """Keeping a picture again replaces its label."""
        digest = hashlib.sha256(jpeg).hexdigest()[:10]
        try:
            make_folder(self.folder)
            kept = self._pictures()
            picture = next((path for path in kept if path.stem.endswith(digest)), None)
            if picture is None:
                for old in kept[: max(0, len(kept) + 1 - self._most)]:
                    old.with_suffix(".json").unlink(missing_ok=True)
                    old.unlink()
                number = int(kept[-1].name[:6]) + 1 if kept else 1
                picture = self.folder / f"{number:06d}-{digest}.jpg"
            label = json.dumps({"version": VERSION, **vars(misread)})
            write_atomically(picture, jpeg)
            write_atomically(picture.with_suffix(".json"), label.encode())
        except OSError as error:
            raise PicturesError(f"Cannot keep a picture in {self.folder}: {error.strerror}.") from error

    def misreads(self) -> dict[Path, Misread]:
        """Oldest first, leaving out any whose label is missing or damaged."""
        labels = {picture: _label(picture.with_suffix(".json")) for picture in self._pictures()}
        return {picture: label for picture, label in labels.items() if label}

    def export(self, out: Path) -> dict[Path, Misread]:
        """Copy the pictures to a new or empty folder, with a labels.csv. With none, make no folder."""
        misreads = self.misreads()
        if not misreads:
            return {}
        try:
            out.mkdir(parents=True, exist_ok=True)
            if any(out.iterdir()):
                raise PicturesError(f"{out} is not empty. Name a new folder.")
            with (out / "labels.csv").open("w", newline="", encoding="utf-8") as file:
                labels = csv.writer(file)
                labels.writerow(["file", "values", "read", "reason", "camera"])
                for picture, misread in misreads.items():
                    shutil.copyfile(picture, out / picture.name)
                    values, read = (" ".join(map(str, faces)) for faces in (misread.values, misread.read))
                    labels.writerow([picture.name, values, read, misread.reason, misread.camera])
        except OSError as error:
            raise PicturesError(f"Cannot export to {out}: {error.strerror}. Name another folder.") from error
        return {out / picture.name: misread for picture, misread in misreads.items()}

    def erase(self) -> None:
        """Raises OSError."""
        if self.folder.exists():
            shutil.rmtree(self.folder)

    def _pictures(self) -> list[Path]:
        try:
            return sorted(path for path in self.folder.iterdir() if path.match("[0-9]" * 6 + "-*.jpg"))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise PicturesError(f"Cannot read {self.folder}: {error.strerror}. Check who owns it.") from error


def _label(path: Path) -> Misread | None:
    try:
        label = json.loads(path.read_bytes())
        if label["version"] > VERSION:
            raise PicturesError(f"{path} is from a newer pigtable. Upgrade to read it.")
        values, read = (tuple(map(int, label[name])) for name in ("values", "read"))
        return Misread(values, read, str(label["reason"]), str(label["camera"]))
    except (OSError, ValueError, LookupError, TypeError):
        return None
