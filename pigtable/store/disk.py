"""The connection to the data folder, kept alive through a full disk, a read-only one and a damaged file."""

import errno
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from pigtable.store import database, schema
from pigtable.store.backups import Backups
from pigtable.store.errors import AlreadyRunningError, NewerDataError, StoreError
from pigtable.store.salvage import salvage

T = TypeVar("T")

_FAULTS = (OSError, sqlite3.Error, StoreError, ValueError)
# Some 300 games. A larger file is checked by its next backup instead, so that start-up stays quick.
_CHECKED_AT_START_BYTES = 2_000_000
# An hour between backups for each 60 MB spares the memory card.
_BACKUP_BYTES_A_SECOND = 16_000


class Disk:
    """With no folder, everything stays in memory. `generation` rises whenever the file is opened anew."""

    def __init__(self, folder: Path | None) -> None:
        self.problem: str | None = None
        self.notice: str | None = None
        self.generation = 0
        self._folder = folder
        self._backups = Backups(folder) if folder else None
        self._lock: sqlite3.Connection | None = None
        self._db: sqlite3.Connection | None = None if folder else database.in_memory()
        self._inode = 0
        self._damaged = False
        self._recoveries = 0  # since the last good write
        self._needs_backup = False
        self._next_backup = 0.0
        try:
            self._connection()
        except (AlreadyRunningError, NewerDataError):
            self.close()
            raise
        except _FAULTS as error:
            self._fail(error)

    def write(self, changes: Callable[[sqlite3.Connection], T]) -> T | None:
        """Run `changes` as one transaction. On failure nothing is changed, and `problem` says why."""
        for _ in range(3):
            try:
                db = self._connection()
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    result = changes(db)
            except _FAULTS as error:
                self._fail(error)
                if not self._damaged:
                    break
            else:
                self.problem, self._needs_backup, self._recoveries = None, True, 0
                return result
        return None

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Answer from the best there is: the database, else its last good backup, else nothing."""
        if self._db:
            try:
                return query(self._db)
            except _FAULTS as error:
                self._fail(error)
        if self._damaged:
            with suppress(*_FAULTS):
                return query(self._connection())
        if self._folder and self._backups:
            with suppress(*_FAULTS):
                path = self._backups.last_good() if self._damaged else self._folder / database.FILE_NAME
                if path:
                    with closing(database.up_to_date(database.for_reading(path, check=False))) as db:
                        return query(db)
        with closing(database.in_memory()) as db:
            return query(db)

    def back_up_soon(self) -> None:
        if self._db and self._backups and time.monotonic() >= self._next_backup and self._backups.start():
            self._needs_backup = False
            self._next_backup = time.monotonic() + self.read(_size) / _BACKUP_BYTES_A_SECOND

    def close(self) -> None:
        if self._backups:
            self._backups.wait()
            if self._needs_backup and self._db:
                self._backups.make()
            if self._backups.found_damage:
                # The next start-up might not look closely enough to find it again.
                with suppress(*_FAULTS):
                    self._connection()
        self._disconnect()
        if self._lock:
            self._lock.close()
        self._folder = self._backups = self._lock = None

    def _connection(self) -> sqlite3.Connection:
        if self._folder and self._backups:
            path = self._folder / database.FILE_NAME
            self._damaged |= self._backups.found_damage
            # Writes to a file that has been deleted or replaced would succeed, and vanish.
            if not self._db or self._damaged or not path.exists() or path.stat().st_ino != self._inode:
                self._connect(path, self._backups)
        if self._db is None:
            raise StoreError("the store is closed")
        return self._db

    def _connect(self, path: Path, backups: Backups) -> None:
        self._disconnect()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or database.lock(path.parent)
        log = Path(f"{path}-wal")
        cut_off = log.exists() and log.stat().st_size > 0
        # A new file is empty too, but has no log beside it.
        self._damaged |= cut_off and path.exists() and path.stat().st_size == 0
        version, set_aside = self._inspect(path), None
        if self._damaged or (not version and backups.newest_first()):
            # A backup can share a fault that SQLite's own check does not see. Then start afresh, once.
            if self._recoveries > 1:
                raise StoreError("the saved games keep being damaged. Check the disk.")
            set_aside, self.notice = backups.recover(afresh=self._recoveries > 0)
            self._damaged = False
            self._recoveries += 1
        elif 0 < version < schema.latest_version():
            backups.make()
        elif version and cut_off and not self.generation and _is_small(path):
            # A table that is always switched off at the wall never makes its closing backup.
            backups.make()
        self._db = database.for_writing(path)
        if set_aside:
            salvage(set_aside, self._db)
        self._inode = path.stat().st_ino
        self.generation += 1
        self.problem = None

    def _inspect(self, path: Path) -> int:
        """The file's version, found without writing to it; 0 if it is missing, blank or damaged."""
        if not path.exists():
            return 0
        try:
            with closing(database.for_reading(path, check=_is_small(path))) as db:
                return schema.version_of(db)
        except _FAULTS as error:
            if not database.is_damage(error):
                raise
            self._damaged = True
            return 0

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _fail(self, error: Exception) -> None:
        self._damaged |= database.is_damage(error)
        self.problem = f"Not being saved: {self._cause(error)}"
        if self._folder:
            self._disconnect()

    def _cause(self, error: Exception) -> str:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        number = getattr(error, "errno", None)
        if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
            return "the disk is full."
        if code == sqlite3.SQLITE_IOERR:
            return "the disk is full or failing."
        if code == sqlite3.SQLITE_BUSY:
            return "another program is changing the saved games."
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number:
            return "the data folder cannot be written."
        return str(error)


def _is_small(path: Path) -> bool:
    return path.stat().st_size <= _CHECKED_AT_START_BYTES


def _size(db: sqlite3.Connection) -> int:
    return int(
        db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
    )
