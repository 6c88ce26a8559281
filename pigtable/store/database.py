"""Opening the SQLite file, and telling a damaged one from a disk that cannot be written."""

import sqlite3
from contextlib import closing
from json import JSONDecodeError
from pathlib import Path

from pigtable.store import schema
from pigtable.store.errors import AlreadyRunningError, DamagedDataError, NewerDataError

FILE_NAME = "games.sqlite3"
# Short, because the table waits. A move that cannot be written now is written with the next one.
_BUSY_SECONDS = 0.25
# On a read-only or full disk SQLite cannot make its shared-memory file. The second way reads the
# write-ahead log without one; the third is for when there is no log either.
_WAYS_TO_READ = (("mode=ro", "NORMAL"), ("mode=ro&vfs=unix-none", "EXCLUSIVE"), ("immutable=1", "NORMAL"))


def is_damage(error: BaseException) -> bool:
    """Whether the fault lies in the file's contents, and not in the disk, a lock or a permission."""
    if isinstance(error, sqlite3.Error):
        # A missing table or column is a plain SQLITE_ERROR; text that is not UTF-8 has no code at all.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        return code in damage and not isinstance(error, sqlite3.ProgrammingError)
    return isinstance(error, DamagedDataError | JSONDecodeError | UnicodeDecodeError)


def in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    schema.migrate(db)
    return db


def for_writing(path: Path) -> sqlite3.Connection:
    """Each commit is on the disk before it returns, and readers never hold it up."""
    db = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        schema.migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def for_reading(path: Path, *, check: bool) -> sqlite3.Connection:
    """Never changes the file. With `check`, every page is looked at first."""
    if path.stat().st_size == 0:
        # SQLite would delete the log that lies beside an emptied file.
        return sqlite3.connect(":memory:", isolation_level=None)
    db = _read_only(path)
    try:
        _inspect(db, path, check)
    except BaseException:
        db.close()
        raise
    return db


def up_to_date(db: sqlite3.Connection) -> sqlite3.Connection:
    """The database itself or, if its layout is older, a migrated copy in memory."""
    if schema.version_of(db) == schema.latest_version():
        return db
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(db):
        db.backup(copy)
    schema.migrate(copy)
    return copy


def _read_only(path: Path) -> sqlite3.Connection:
    failures: list[sqlite3.Error] = []
    for query, locking in _WAYS_TO_READ:
        db = None
        try:
            db = sqlite3.connect(f"{path.absolute().as_uri()}?{query}", uri=True, isolation_level=None)
            db.execute(f"PRAGMA locking_mode = {locking}")
            schema.version_of(db)
        except sqlite3.Error as error:
            if db:
                db.close()
            if not failures and (is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_BUSY):
                raise
            failures.append(error)
        else:
            return db
    raise failures[0]


def _inspect(db: sqlite3.Connection, path: Path, check: bool) -> None:
    version = schema.version_of(db)
    if version > schema.latest_version():
        raise NewerDataError(
            f"{path} was saved by a newer pigtable (format {version}; this one reads up to "
            f"{schema.latest_version()}). Upgrade pigtable, or choose another --data-dir."
        )
    has_tables = db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID and version > 0
    if has_tables and not ours:
        raise DamagedDataError(f"{path} is not a database of pigtable's.")
    if check and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedDataError(f"{path} is damaged.")


def lock(folder: Path) -> sqlite3.Connection:
    """Claim the folder until the result is closed or the process dies, however it dies.

    SQLite's own file lock works on every platform and needs no space on the disk.
    """
    claim = sqlite3.connect(folder / "table.lock", timeout=0, isolation_level=None)
    try:
        claim.execute("PRAGMA journal_mode = OFF")
        claim.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        claim.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise AlreadyRunningError(
                f"Another pigtable is already running with the games in {folder}. "
                "Stop it first, or choose another --data-dir."
            ) from None
        if not is_damage(error):
            raise
        # The lock holds no data, so one that something has scribbled on is simply emptied.
        (folder / "table.lock").write_bytes(b"")
        return lock(folder)
    return claim
