"""The database files of a data folder, and the best that can be read from them together."""

import itertools
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pigtable.store import database, format2, migration
from pigtable.store.database import Copy
from pigtable.store.errors import DamagedDataError, StoreError
from pigtable.store.format1 import Format1
from pigtable.store.reports import Repaired
from pigtable.store.rows import VERSION, Contents, StoredRow
from pigtable.store.sqlite import FAULTS, image_of, in_memory

FILE_NAME = "games.sqlite3"
MIRROR = "backups/mirror.sqlite3"
# A new database, whole and synced, waits under this name while the old one moves to the rest of the name.
REPLACING = "replacing-"
DRAFTS = (
    ".*.sqlite3-*.partial",
    ".before-*.partial",
    "backups/.*.partial",
    "backups/partial*",
    "rebuilding.sqlite3*",
)


@dataclass(frozen=True)
class Loaded:
    contents: Contents
    current: bool  # the database is sound, of the present format, and holds just these rows
    repaired: Repaired | None = None

    @property
    def warning(self) -> str | None:
        if self.repaired is None:
            return None
        state = "damaged" if self.repaired.set_aside else "missing"
        return f"{FILE_NAME} is {state}, so its backups were read too. {self.repaired.outcome}"


class _Best(NamedTuple):
    contents: Contents
    lost: int = 0  # games
    complete: bool = False
    from_database: bool = False  # it needed no other copy


def backups(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"backups/games-{'[0-9]' * 8}.sqlite3"), reverse=True)


def copies(folder: Path) -> list[Path]:
    """Every file but the database that may hold rows, past or present."""
    set_aside = ("damaged-*.sqlite3*", "before-upgrade-*.sqlite3*", "before-restore-*", "games.restoring")
    patterns = (f"{MIRROR}*", "backups/games-*", *set_aside, *DRAFTS)
    return [path for pattern in patterns for path in folder.glob(pattern)]


def unused_name(folder: Path, stem: str) -> str:
    names = (f"{stem}-{number}.sqlite3" for number in itertools.count(1))
    return next(name for name in names if not any(folder.glob(f"{name}*")))


def read(folder: Path) -> Loaded:
    """As `load`, for a command that only reads. Failures are StoreError."""
    path = folder / FILE_NAME
    try:
        found = load(folder)
    except (OSError, sqlite3.Error, MemoryError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot read the saved games in {path}: {cause}. Check who owns them.") from None
    if found.repaired and found.repaired.set_aside and not (found.repaired.games or found.repaired.complete):
        raise DamagedDataError(f"{path} is damaged, and has no backup. 'pigtable play' will set it aside.")
    return found


def load(folder: Path, *, damaged: bool = False, on_long_work: Callable[[], None] = lambda: None) -> Loaded:
    """Reads the folder, repairing and upgrading in memory. Raises if the database is out of reach."""
    path = next(folder.glob(f"{REPLACING}*.sqlite3"), folder / FILE_NAME)
    # A running table writes these after the database, so they are looked at before it.
    heads = [database.head_of(spare) for spare in (folder / MIRROR, *backups(folder)[:1])]
    main = database.read(image_of(path), path)
    head = main.head if main.whole and main.version == VERSION and not damaged else None
    if head and not any(other.is_ahead_of(head) for other in heads if other):
        return Loaded(Contents(main.rows, head.lineage, head.revision), current=True)
    on_long_work()
    live = [main, database.read(format2.with_whole_log(path), path), *_readable([folder / MIRROR])]
    found = [*live, *_readable(backups(folder)[: 1 if main.whole else None])]
    version = next((copy.version for copy in found if copy.version), VERSION)
    found = [copy for copy in found if copy.version == version]
    best = _convert(found, live) if version == 1 else _merge(found, live)
    if version < VERSION:
        migration.upgrade(best.contents, version)
    exists = path.exists() and bool(found or path.stat().st_size)
    if (main.intact and best.from_database and not damaged) or not (exists or found):
        return Loaded(best.contents, current=False)
    report = Repaired(FILE_NAME if exists else None, best.contents.head.games, best.lost, best.complete)
    return Loaded(best.contents, current=False, repaired=report)


def _readable(paths: list[Path]) -> Iterator[Copy]:
    for path in paths:
        image = b""
        with suppress(*FAULTS):
            image = image_of(path)
        yield database.read(image, path)


def _merge(found: list[Copy], live: list[Copy]) -> _Best:
    """Each row's latest revision. Only a `live` copy can vouch that no later play is missing."""
    lineage = next((copy.head.lineage for copy in found if copy.head), None)
    # A backup that has lost its head may be of the table that a restore replaced.
    found = [c for c in found if (c.head.lineage == lineage if c.head else c in live or not lineage)]
    contents = Contents(sorted((row for copy in found for row in copy.rows), key=lambda row: row.revision))
    latest = max(found, key=lambda copy: copy.head.revision if copy.head else -1, default=None)
    if not (latest and latest.head):
        return _Best(contents)
    contents.revision = max(contents.revision, latest.head.revision)
    # An upgrade begins a new lineage, so that rows of two upgrades are never mixed.
    if latest.version == VERSION:
        contents.lineage = latest.head.lineage
    lost = max(0, latest.head.games - contents.head.games)
    return _Best(
        contents, lost, latest in live and latest.adds_up(contents), latest is live[0] and latest.whole
    )


def _convert(found: list[Copy], live: list[Copy]) -> _Best:
    """As `_merge`, for format 1."""
    old, rows = Format1(), list[StoredRow]()
    for copy in found:
        with in_memory(copy.image) as db:
            rows += old.games(db, live=copy in live)
    contents = Contents([*rows, *old.remainder()])
    return _Best(contents, old.lost, live[0].intact and not old.lost, not old.was_damaged)
