"""Reading a SQLite file without trusting it, and telling damage from a disk that cannot be written."""

import errno
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from pigtable.store.errors import AlreadyRunningError, DamagedDataError, NewerDataError, StoreError
from pigtable.store.reports import SaveProblem

# SQLite asks for as much memory as a damaged length tells it to.
FAULTS = (OSError, sqlite3.Error, StoreError, UnicodeDecodeError, MemoryError)
# A missing table or column is a plain SQLITE_ERROR; text that is not UTF-8 has no code at all.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
# The second way undoes a write that was cut short. The third reads an older format's write-ahead log on a
# disk that cannot be written. The last ignores locks and journals: a half-written row fails its checksum.
_WAYS_TO_READ = ("mode=ro", "mode=rw", "mode=ro&vfs=unix-none", "immutable=1")


def connect(path: Path, query: str, timeout: float) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{query}"
    return sqlite3.connect(address, timeout=timeout, uri=True, isolation_level=None)


def image_of(path: Path) -> bytes:
    """The file's pages at one moment; none if it is missing or past reading. Raises if it is out of reach."""
    try:
        # SQLite would delete the log that lies beside an emptied file.
        if not path.stat().st_size:
            return b""
    except FileNotFoundError:
        return b""
    failures = []
    for query in _WAYS_TO_READ:
        try:
            with closing(connect(path, query, timeout=0.5)) as db:
                db.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if 'vfs' in query else 'NORMAL'}")
                db.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
                return db.serialize()
        except FAULTS as error:
            if is_damage(error) and "vfs" not in query:
                return b""
            failures.append(error)
    raise failures[0]


def in_memory(image: bytes = b"") -> "closing[sqlite3.Connection]":
    db = sqlite3.connect(":memory:", isolation_level=None)
    if image:
        # A database in memory cannot have a write-ahead log, which these two bytes may ask for.
        db.deserialize(image[:18] + b"\1\1" + image[20:])
    return closing(db)


def readable(db: sqlite3.Connection, table: str, key: str) -> list[Any]:
    """Every row that can be reached: from the front and, if a bad page stops that, from the back."""
    found: list[Any] = []
    for order in ("ASC", "DESC"):
        with suppress(*FAULTS):
            found.extend(db.execute(f"SELECT * FROM {table} ORDER BY {key} {order}"))
            break
    return found


def is_damage(error: BaseException) -> bool:
    """Whether the fault lies in the file's contents, and not in the disk, a lock or a permission."""
    return _code(error) in _DAMAGE or isinstance(error, DamagedDataError | UnicodeDecodeError)


def problem_of(error: BaseException) -> SaveProblem:
    if isinstance(error, AlreadyRunningError):
        return SaveProblem.OTHER_TABLE
    if isinstance(error, NewerDataError):
        return SaveProblem.NEWER_DATA
    if is_damage(error):
        return SaveProblem.KEEPS_BREAKING
    code, number = _code(error), getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return SaveProblem.DISK_FULL
    if code == sqlite3.SQLITE_BUSY:
        return SaveProblem.LOCKED
    if code == sqlite3.SQLITE_IOERR or number in (errno.EIO, errno.EFBIG) or isinstance(error, MemoryError):
        return SaveProblem.DISK_FAILING
    return SaveProblem.NOT_WRITABLE


def _code(error: BaseException) -> int | None:
    if isinstance(error, sqlite3.Error):
        return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF
    return None
