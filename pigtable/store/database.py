"""Opening the SQLite file, and telling a damaged one from a disk that cannot be written."""

import errno
import sqlite3
from contextlib import suppress
from pathlib import Path

from pigtable.files import create_private
from pigtable.store import rows, schema
from pigtable.store.errors import AlreadyRunningError, DamagedDataError, NewerDataError, StoreError
from pigtable.store.reports import SaveProblem

FILE_NAME = "games.sqlite3"
# SQLite asks for as much memory as a damaged length tells it to.
FAULTS = (OSError, sqlite3.Error, StoreError, UnicodeDecodeError, MemoryError)
# Short, because the table waits. A move that cannot be written now is written with the next one.
_BUSY_SECONDS = 0.25
# On a read-only or full disk SQLite cannot make its shared-memory file. The second way reads the
# write-ahead log without one, and without locks; the third is for when there is no log either.
_WAYS_TO_READ = (("mode=ro", "NORMAL"), ("mode=ro&vfs=unix-none", "EXCLUSIVE"), ("immutable=1", "NORMAL"))
# A missing table or column is a plain SQLITE_ERROR; text that is not UTF-8 has no code at all.
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)


def is_damage(error: BaseException) -> bool:
    """Whether the fault lies in the file's contents, and not in the disk, a lock or a permission."""
    if isinstance(error, sqlite3.Error):
        return _code(error) in _DAMAGE and not isinstance(error, sqlite3.ProgrammingError)
    return isinstance(error, DamagedDataError | UnicodeDecodeError)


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


def blank(path: Path | None = None) -> sqlite3.Connection:
    """A new database with no games: a draft that is worthless unless finished, or else in memory."""
    db = draft(path)
    schema.create(db)
    rows.put_head(db, rows.Head(rows.new_key()))
    return db


def draft(path: Path | None = None) -> sqlite3.Connection:
    if path:
        path.unlink(missing_ok=True)
        create_private(path)
    db = sqlite3.connect(path or ":memory:", isolation_level=None)
    db.execute("PRAGMA journal_mode = MEMORY")
    db.execute("PRAGMA synchronous = OFF")
    return db


def for_writing(path: Path) -> sqlite3.Connection:
    """Each commit is on the disk before it returns, and readers never hold it up."""
    db = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # A Mac's plain fsync leaves the data in the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA temp_store = MEMORY")
    except BaseException:
        db.close()
        raise
    return db


def for_reading(path: Path, *, past_locks: bool = False) -> sqlite3.Connection:
    """Never changes the file. Reading `past_locks` is safe in that a half-written row fails its checksum."""
    if path.stat().st_size == 0:
        # SQLite would delete the log that lies beside an emptied file.
        raise DamagedDataError("the file is empty")
    failures: list[sqlite3.Error] = []
    for query, locking in _WAYS_TO_READ:
        db = None
        try:
            address = f"{path.absolute().as_uri()}?{query}"
            db = sqlite3.connect(address, timeout=_BUSY_SECONDS, uri=True, isolation_level=None)
            db.execute(f"PRAGMA locking_mode = {locking}")
            schema.version_of(db)
        except BaseException as error:
            if db:
                db.close()
            locked = _code(error) == sqlite3.SQLITE_BUSY and not past_locks
            if not isinstance(error, sqlite3.Error) or (not failures and (is_damage(error) or locked)):
                raise
            failures.append(error)
        else:
            return db
    raise failures[0]


def inspect(db: sqlite3.Connection, path: Path, *, thoroughly: bool) -> int:
    """The file's format, if it is sound. Unless `thoroughly`, only its first pages are looked at."""
    version = schema.version_of(db)
    if version > schema.VERSION and not _version_is_flipped(db, version):
        raise NewerDataError(
            f"{path} was saved by a newer pigtable (format {version}; this one reads up to "
            f"{schema.VERSION}). Upgrade pigtable, or choose another --data-dir."
        )
    ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    if not ours or version not in schema.LAYOUTS or (version == schema.VERSION and not schema.is_as_made(db)):
        raise DamagedDataError("it is not a database of pigtable's")
    if thoroughly and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedDataError("its pages are damaged")
    if version == schema.VERSION:
        rows.head(db)
        if thoroughly:
            rows.verify(db, moves=True)
    return version


def _version_is_flipped(db: sqlite3.Connection, version: int) -> bool:
    """The header has no checksum, but the head row has. The next format gets the benefit of the doubt."""
    with suppress(*FAULTS, TypeError):
        one_bit = (version ^ schema.VERSION).bit_count() == 1 and version != schema.VERSION + 1
        return one_bit and rows.head(db).format == schema.VERSION
    return False


def _code(error: BaseException) -> int | None:
    if isinstance(error, sqlite3.Error):
        return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF
    return None
