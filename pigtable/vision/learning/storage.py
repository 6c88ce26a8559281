"""The file that keeps what was taught: JSON, with each picture's raw bytes in base64."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pigtable.files import make_folder, sync_folder, write_atomically
from pigtable.vision.learning.examples import CROP, Example, LearningError

VERSION = 1
# Several times a full memory.
_MOST_BYTES = 8_000_000


class DamagedError(LearningError):
    """The file holds no memory."""


class MemoryFile:
    def __init__(self, path: Path) -> None:
        self._path, self._aside = path, path.with_name(f"{path.name}.damaged")
        self._stamp: tuple[int, int, int] | None = None

    @property
    def changed(self) -> bool:
        """Whether the file is other than this last loaded or saved, as after `pigtable forget`."""
        return self._stamp != self._stamp_now()

    def load(self) -> list[tuple[str, Example]]:
        """Keys and examples, oldest first. A damaged file is set aside, and any other is left as it is."""
        stamp = self._stamp_now()
        try:
            with self._path.open("rb") as file:
                taught = self._parse(file.read(_MOST_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            taught = []
        except OSError as error:
            raise LearningError(f"Cannot read {self._path}: {error.strerror}.") from error
        except DamagedError:
            self._set_aside()
            raise
        self._stamp = stamp
        return taught

    def save(self, taught: Sequence[tuple[str, Example]]) -> None:
        examples = [to_record(key, each) for key, each in taught]
        try:
            make_folder(self._path.parent)
            write_atomically(self._path, json.dumps({"version": VERSION, "examples": examples}).encode())
        except OSError as error:
            raise LearningError(f"Cannot save {self._path}: {error.strerror}.") from error
        self._stamp = self._stamp_now()

    def delete(self) -> None:
        try:
            for path in (self._path, self._aside):
                if path.exists():
                    path.unlink()
        except OSError as error:
            raise LearningError(f"Cannot delete {error.filename}: {error.strerror}.") from error
        sync_folder(self._path.parent)
        self._stamp = None

    def _parse(self, content: bytes) -> list[tuple[str, Example]]:
        try:
            record = json.loads(content)
            if record["version"] <= VERSION:
                return [from_record(each) for each in record["examples"]]
        except (ValueError, LookupError, TypeError, RecursionError, LearningError) as error:
            raise DamagedError(
                f"{self._path} was damaged, and is now {self._aside.name}. Its faces must be taught again."
            ) from error
        raise LearningError(f"{self._path} is from a newer pigtable. Upgrade, or move that file away.")

    def _set_aside(self) -> None:
        try:
            self._path.replace(self._aside)
        except OSError as error:
            raise LearningError(f"{self._path} is damaged, and cannot be moved: {error.strerror}.") from error
        self._stamp = None

    def _stamp_now(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size


def to_record(key: str, example: Example) -> dict[str, object]:
    return {
        "key": key,
        "value": int(example.value),
        "read_as": example.read_as and int(example.read_as),
        "picture": base64.b64encode(example.picture.tobytes()).decode(),
    }


def from_record(record: Any) -> tuple[str, Example]:
    if not isinstance(record["key"], str) or type(record["value"]) is not int:
        raise TypeError("a key is text, and a value a whole number")
    picture = np.frombuffer(base64.b64decode(record["picture"], validate=True), np.uint8)
    return record["key"], Example(picture.reshape(CROP, CROP, 3), record["value"], record["read_as"])
