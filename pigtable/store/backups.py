"""A few checked copies of the database."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from pigtable.files import make_folder, move_atomically
from pigtable.store import database, rows

KEPT = 3


def newest_first(data_dir: Path) -> list[Path]:
    with suppress(OSError):
        return sorted((data_dir / "backups").glob("games-" + "[0-9]" * 8 + ".sqlite3"), reverse=True)
    return []


def is_ahead_of(data_dir: Path, head: rows.Head) -> bool:
    """Whether the newest backup holds something that the database has lost."""
    for path in newest_first(data_dir)[:1]:
        with suppress(*database.FAULTS), closing(database.for_reading(path)) as db:
            theirs = rows.head(db)
            return theirs.lineage == head.lineage and theirs.revision > head.revision
    return False


def copy_checked(source: sqlite3.Connection, path: Path) -> None:
    """It is the copy that is checked, down to the last move, since it is the copy that will be relied on."""
    with closing(database.draft(path)) as copy:
        source.backup(copy)
    with closing(sqlite3.connect(path)) as copy:
        # The copy inherits write-ahead logging, and reading it would then leave files beside it.
        copy.execute("PRAGMA journal_mode = DELETE")
        database.inspect(copy, path, thoroughly=True)


class Backups:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._thread: threading.Thread | None = None
        self.found_damage = False

    def start(self) -> bool:
        """Make one while play goes on: a large database takes seconds on a Pi. False if one is under way."""
        if self._thread and self._thread.is_alive():
            return False
        self._thread = threading.Thread(target=self.try_to_make, name="backup")
        self._thread.start()
        return True

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def try_to_make(self) -> None:
        try:
            self.make()
        except database.FAULTS as error:
            self.found_damage = database.is_damage(error)

    def make(self, kept: int = KEPT) -> Path:
        """Only a complete, sound copy displaces an older one."""
        folder = self._data_dir / "backups"
        try:
            with closing(database.for_reading(self._data_dir / database.FILE_NAME)) as db:
                make_folder(folder)
                _clear_drafts(folder)
                copy_checked(db, folder / "partial")
            older = newest_first(self._data_dir)
            number = int(older[0].stem.removeprefix("games-")) + 1 if older else 1
            path = folder / f"games-{number:08}.sqlite3"
            move_atomically(folder / "partial", path)
        finally:
            with suppress(OSError):
                _clear_drafts(folder)
        for old in older[kept - 1 :]:
            old.unlink()
        return path


def _clear_drafts(folder: Path) -> None:
    for path in folder.glob("partial*"):
        path.unlink()
