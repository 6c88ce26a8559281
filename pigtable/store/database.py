"""One database file: the rows that it holds, a new one, and a change to one."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pigtable.store import format2
from pigtable.store.errors import NewerDataError
from pigtable.store.rows import VERSION, Contents, Head, StoredRow, as_json
from pigtable.store.sqlite import FAULTS, connect, in_memory, readable

_LAYOUT = "CREATE TABLE rows (key UNIQUE, body TEXT, moves BLOB, revision INTEGER, checksum INTEGER)"
_HEAD = "head"
_APPLICATION_ID = int.from_bytes(b"PIGT", "big")
# Each format has a table that the others lack. The number in the file's header has no checksum.
_FORMATS = {"names": 1, "notes": 2, "rows": VERSION}


@dataclass(eq=False)
class Copy:
    """What could be read of one file."""

    version: int = 0  # 0 if it is not recognised
    intact: bool = False  # SQLite finds no fault, and the header is ours
    head: Head | None = None
    rows: list[StoredRow] = field(default_factory=list)
    image: bytes = b""  # only of format 1, whose rows are left to `format1`

    @property
    def whole(self) -> bool:
        return self.intact and self.adds_up(self.rows)

    def adds_up(self, rows: Iterable[StoredRow]) -> bool:
        """Whether these are all the rows that its head counts."""
        checksums = (format2.checksum(row) if self.version == 2 else row.checksum for row in rows)
        return self.head is not None and sum(checksums) == self.head.checksums


def read(image: bytes, name: object, *, salvage: bool = True) -> Copy:
    """Keeps the rows that match their checksums. Raises NewerDataError, which calls the file by `name`.

    Unless it may `salvage`, it reads no row of a file that is not intact.
    """
    copy, stated = Copy(), 0
    with suppress(*FAULTS, TypeError, ValueError), in_memory(image) as db:
        stated = db.execute("PRAGMA user_version").fetchone()[0] if is_marked(image) else 0
        tables = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
        copy.version = max((_FORMATS.get(table, 0) for table in tables), default=0)
        copy.image = image if copy.version == 1 else b""
        # SQLite takes a wrong bit in byte 18 for a wish that the file be read-only.
        if stated == copy.version > 0 and image[18] <= 2 and tables.get("rows", _LAYOUT) == _LAYOUT:
            with suppress(*FAULTS):
                copy.intact = db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
        if copy.intact or salvage:
            found = {row.key: row for row in (format2.rows(db) if copy.version == 2 else _rows(db))}
            copy.head = Head(**found.pop(_HEAD).value) if _HEAD in found else None
            copy.rows = list(found.values())
    if stated > VERSION and not (copy.head and (stated ^ copy.head.format).bit_count() == 1):
        raise NewerDataError(
            f"{name} was saved by a newer pigtable (format {stated}; this one reads up to {VERSION}). "
            "Upgrade pigtable."
        )
    return copy


def is_marked(image: bytes) -> bool:
    """Whether its header says that it is a database of pigtable's."""
    return image.startswith(b"SQLite format 3") and int.from_bytes(image[68:72]) == _APPLICATION_ID


def head_of(path: Path) -> Head | None:
    """A quick look at a file of the present format."""
    with suppress(*FAULTS), closing(connect(path, "immutable=1", timeout=0)) as db:
        return _head(db)
    return None


def image(contents: Contents) -> bytes:
    """A new database that holds these rows."""
    with in_memory() as db:
        db.executescript(f"{_LAYOUT}; PRAGMA application_id={_APPLICATION_ID}; PRAGMA user_version={VERSION}")
        _write(db, contents, contents.head)
        return db.serialize()


def commit(path: Path, rows: Iterable[StoredRow], old: Head, new: Head, *, journal: bool) -> bool:
    """Writes the rows and syncs them, unless the file's head is not `old`: then it returns False.

    Without a `journal` there is one sync in place of five, and a power cut may damage the file.
    """
    # The wait for a lock is short, because the table waits too.
    with closing(connect(path, "mode=rw", timeout=0.25)) as db:
        mode, syncing = ("DELETE", "EXTRA") if journal else ("MEMORY", "NORMAL")
        db.executescript(f"PRAGMA journal_mode={mode}; PRAGMA synchronous={syncing}; PRAGMA secure_delete=ON")
        # A Mac's plain fsync leaves the data in the drive's cache.
        db.execute("PRAGMA fullfsync=ON")
        if _head(db) != old:
            return False
        _write(db, rows, new)
        return True


def _write(db: sqlite3.Connection, rows: Iterable[StoredRow], head: Head) -> None:
    rows = (*rows, StoredRow(_HEAD, as_json(asdict(head)), revision=head.revision))
    with db:
        db.execute("BEGIN IMMEDIATE")
        columns = ((row.key, row.body, row.packed, row.revision, row.checksum) for row in rows)
        db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?, ?)", columns)


def _rows(db: sqlite3.Connection) -> Iterable[StoredRow]:
    return filter(None, map(_checked, readable(db, "rows", "rowid")))


def _head(db: sqlite3.Connection) -> Head | None:
    row = _checked(db.execute("SELECT * FROM rows WHERE key = ?", (_HEAD,)).fetchone())
    return Head(**row.value) if row else None


def _checked(columns: object) -> StoredRow | None:
    match columns:
        case (int() | str() as key, str(body), bytes(packed), int(revision), int(checksum)):
            row = StoredRow(key, body, packed, revision)
            return row if row.checksum == checksum else None
    return None
