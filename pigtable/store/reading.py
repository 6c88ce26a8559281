"""The best that can be read of a data folder without writing to it."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pigtable.store import database, repair, rows, schema
from pigtable.store.database import FAULTS
from pigtable.store.reports import Repaired

T = TypeVar("T")

# Some 200 games. A larger file has its moves checked as they are read, and by its next backup.
CHECKED_AT_START_BYTES = 2_000_000


def is_small(path: Path) -> bool:
    return path.stat().st_size <= CHECKED_AT_START_BYTES


class ReadOnly:
    """What is damaged or of an older format is rebuilt in memory, and `repaired` says how that went."""

    def __init__(self, folder: Path) -> None:
        self.repaired: Repaired | None = None
        self._folder = folder
        self._db = self._open()

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return query(self._db)
        except FAULTS as error:
            if not database.is_damage(error):
                raise
        self._db.close()
        self._db = self._rebuilt(damaged=True)
        return query(self._db)

    def close(self) -> None:
        self._db.close()

    def _open(self) -> sqlite3.Connection:
        path = repair.replacement(self._folder) or self._folder / database.FILE_NAME
        if not path.exists() or repair.is_unused(self._folder):
            return self._rebuilt(damaged=False)
        db = None
        try:
            db = database.for_reading(path, past_locks=True)
            # One snapshot from here on, however much a running table writes.
            db.execute("BEGIN")
            if database.inspect(db, path, thoroughly=schema.version_of(db) == 1 or is_small(path)) == 1:
                db.close()
                return self._rebuilt(damaged=False)
            rows.verify(db, moves=False)
        except FAULTS as error:
            if db:
                db.close()
            if not database.is_damage(error):
                raise
            return self._rebuilt(damaged=True)
        return db

    def _rebuilt(self, *, damaged: bool) -> sqlite3.Connection:
        db = database.blank()
        self.repaired = repair.gather(self._folder, db, damaged=damaged)
        return db
