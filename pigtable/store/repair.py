"""Building a new database from every copy there is: the cure for damage, and the upgrade from format 1.

Nothing is touched until the new file is whole and synced under the name `replacing-NAME`. From then on it is
the truth, and `finish` moves the old file to NAME and the new one into place, as often as it is interrupted.
"""

import itertools
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path

from pigtable.files import move_atomically, sync_folder
from pigtable.store import backups, database, rows, salvage, schema
from pigtable.store.database import FAULTS, FILE_NAME
from pigtable.store.errors import NewerDataError
from pigtable.store.format1 import Format1
from pigtable.store.reports import Repaired

# The note that holds a repair's report until someone has been told.
NOTICE = "notice"
_DRAFT, _READY = "rebuilding.sqlite3", "replacing-"
_DAMAGED, _UPGRADED = "damaged", "before-upgrade"


def rebuild(folder: Path, *, damaged: bool) -> None:
    """Put a sound database of the present format in place. With nothing to build on, it is a new one."""
    draft = folder / _DRAFT
    if is_unused(folder):
        (folder / FILE_NAME).unlink(missing_ok=True)
    try:
        with closing(database.blank(draft)) as db:
            report = gather(folder, db, damaged=damaged)
            name = _unused(folder, _DAMAGED if report else _UPGRADED)
            if report:
                report = replace(report, set_aside=name if (folder / FILE_NAME).exists() else None)
                rows.write(db, [rows.StoredRow(NOTICE, rows.as_json(asdict(report)))])
        move_atomically(draft, folder / f"{_READY}{name}")
    finally:
        with suppress(OSError):
            draft.unlink()
    finish(folder)


def finish(folder: Path) -> None:
    if ready := replacement(folder):
        name = ready.name.removeprefix(_READY)
        for end in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                (folder / f"{FILE_NAME}{end}").replace(folder / f"{name}{end}")
        # The old log must be gone for certain, or it could be replayed into the new file.
        sync_folder(folder)
        move_atomically(ready, folder / FILE_NAME)


def replacement(folder: Path) -> Path | None:
    """A rebuilt database that has not yet been moved into place."""
    return next(folder.glob(f"{_READY}*.sqlite3"), None)


def is_unused(folder: Path) -> bool:
    """Whether nothing was ever stored. A file emptied by a power cut has a log or a backup beside it."""
    files = (folder / FILE_NAME, folder / f"{FILE_NAME}-wal")
    written = any(path.exists() and path.stat().st_size for path in files)
    return not (written or replacement(folder) or backups.newest_first(folder))


def leftovers(folder: Path) -> list[Path]:
    """Every file that a repair or an upgrade has set aside or left half made."""
    patterns = (f"{_DAMAGED}-*.sqlite3*", f"{_UPGRADED}-*.sqlite3*", f"{_DRAFT}*", "games.restoring")
    return [path for pattern in patterns for path in folder.glob(pattern)]


def gather(folder: Path, target: sqlite3.Connection, *, damaged: bool) -> Repaired | None:
    """Fill a blank database with the latest sound version of each row. None if nothing was amiss."""
    live = replacement(folder) or folder / FILE_NAME
    older = backups.newest_first(folder)
    exists = live.exists() and not is_unused(folder)
    merger, old = _Merger(target), Format1()
    with target:
        target.execute("BEGIN")
        for db in _views(live, 1) if exists else ():
            merger.offer(old.games(db, live=True))
        # A file of format 1 that has been put back owes nothing to backups of a later one.
        if not old.has_live:
            for path in [live] * exists + older:
                for db in _views(path, schema.VERSION, backup=path != live):
                    merger.read(db, live=path == live)
                # The newest backup is always read, since it may be ahead of the database.
                if merger.complete and path != live:
                    break
        if merger.head is None or merger.games < merger.head.games:
            for path in older + sorted(folder.glob(f"{_UPGRADED}-*.sqlite3"), reverse=True):
                for db in _views(path, 1, backup=True):
                    merger.offer(old.games(db, live=False))
            merger.offer(old.remainder())
        complete = merger.complete or (old.has_live and not old.lost and not damaged)
        merger.write_head()
    games = merger.games
    if not (damaged or old.was_damaged) and (exists or not (older or games)):
        return None
    lost = max(0, merger.head.games - games) if merger.head else old.lost
    return Repaired(FILE_NAME if exists else None, games, lost, complete)


class _Merger:
    def __init__(self, target: sqlite3.Connection) -> None:
        self._target = target
        self._revisions: dict[rows.Key, int] = {}
        self._checksums: dict[rows.Key, int] = {}
        self._head_is_live = False
        self._games: set[rows.Key] = set()
        self.head: rows.Head | None = None  # the latest that any copy holds

    @property
    def games(self) -> int:
        return len(self._games)

    @property
    def complete(self) -> bool:
        return bool(self.head and self._head_is_live and self.head.checksums == sum(self._checksums.values()))

    def read(self, db: sqlite3.Connection, *, live: bool) -> None:
        with suppress(*FAULTS):
            head = rows.head(db)
            if self.head and head.lineage != self.head.lineage:
                return
            if not self.head or head.revision > self.head.revision:
                self.head, self._head_is_live = head, live
        for table in ("notes", "games"):
            for columns in salvage.readable(db, table, "key", numbered=table == "games"):
                try:
                    row = rows.with_moves(db, columns) if self._wants(rows.checked(columns)) else None
                except (*FAULTS, ValueError):
                    continue
                if row:
                    self.offer([row])

    def offer(self, found: Iterable[rows.StoredRow]) -> None:
        for row in filter(self._wants, found):
            self._checksums[row.key] = rows.put(self._target, row)
            self._revisions[row.key] = row.revision
            (self._games.add if rows.is_game(row) else self._games.discard)(row.key)

    def write_head(self) -> None:
        games, checksums = self.games, sum(self._checksums.values())
        head = self.head or rows.head(self._target)
        revision = max(head.revision, *self._revisions.values(), 0) + 1
        rows.put_head(self._target, replace(head, games=games, checksums=checksums, revision=revision))

    def _wants(self, row: rows.StoredRow) -> bool:
        return row.key != rows.HEAD and row.revision > self._revisions.get(row.key, -1)


def _views(path: Path, version: int, *, backup: bool = False) -> Iterator[sqlite3.Connection]:
    """The file as SQLite sees it, if it is of that format; then, if it is damaged, mended as that format."""
    try:
        with closing(database.for_reading(path, past_locks=True)) as db:
            found = 0
            try:
                found = database.inspect(db, path, thoroughly=schema.version_of(db) == version)
            except FAULTS as error:
                if not database.is_damage(error):
                    raise
            if schema.version_of(db) == version:
                yield db
            if found and (backup or found != version or not salvage.logged_revision(path)):
                return
    except FAULTS as error:
        # A database that is merely out of reach must not be replaced by less.
        if isinstance(error, NewerDataError) or not (backup or database.is_damage(error)):
            raise
    try:
        mended = salvage.mended(path, version)
    except FAULTS:
        if backup:
            return
        raise
    with closing(mended):
        yield mended


def _unused(folder: Path, stem: str) -> str:
    names = (f"{stem}-{number}.sqlite3" for number in itertools.count(1))
    return next(name for name in names if not any(folder.glob(f"{name}*")))
