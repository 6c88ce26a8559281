"""Keeping a tracker's habits, such as that this table throws from a cup, across restarts."""

import json
import os
from pathlib import Path

from pigtable.app.logs import log
from pigtable.files import make_folder, sync_folder, write_atomically
from pigtable.rules.pieces import PieceKind
from pigtable.store.learned import memory_file
from pigtable.vision.learning.memory import LearningError
from pigtable.vision.tracking.decision import Habits

_MOST_BYTES = 100_000


def habits_file(data_dir: Path, kind: PieceKind, simulated: bool = False) -> Path:
    """Beside the taught faces, so that it is backed up and forgotten with them."""
    faces = memory_file(data_dir, kind, simulated)
    return faces.with_stem(f"{faces.stem}-habits")


class HabitKeeper:
    """The file of one tracker's habits, if there is a `path`. A failure to change it is a LearningError.

    A damaged file is replaced, as two answers teach a habit again. One that is newer or unreadable is kept.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._stored: object = None
        self._may_save = True

    @property
    def erased(self) -> bool:
        """Whether another program, such as `pigtable forget`, has deleted the file since it was used."""
        return self._stored is not None and self._path is not None and not os.path.lexists(self._path)

    def load(self) -> Habits:
        data = self._stored = None
        if self._path is None:
            return Habits()
        try:
            with self._path.open("rb") as file:
                data = json.loads(file.read(_MOST_BYTES))
            habits, self._stored = Habits.from_data(data), data
        except (FileNotFoundError, NotADirectoryError):
            return Habits()
        except (OSError, ValueError, RecursionError) as error:
            self._may_save = not (isinstance(error, OSError) or _is_of_another_version(data))
            log.warning("Cannot use %s, so the table will ask again: %s", self._path, error)
            return Habits()
        return habits

    def save(self, habits: Habits) -> None:
        data = habits.to_data()
        if self._path is None or not self._may_save or data == (self._stored or Habits().to_data()):
            return
        try:
            make_folder(self._path.parent)
            write_atomically(self._path, json.dumps(data).encode())
        except OSError as error:
            raise LearningError(f"Cannot save {self._path}: {error.strerror}.") from error
        self._stored = data

    def delete(self) -> None:
        self._stored, self._may_save = None, True
        if self._path and os.path.lexists(self._path):
            try:
                self._path.unlink()
            except OSError as error:
                raise LearningError(f"Cannot delete {self._path}: {error.strerror}.") from error
            sync_folder(self._path.parent)


def _is_of_another_version(data: object) -> bool:
    return isinstance(data, dict) and data.get("version") not in (None, Habits().to_data()["version"])
