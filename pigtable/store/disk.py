"""The rows of a data folder, kept through a full disk, a read-only one, a locked file and a damaged one."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pigtable.files import make_folder, sync_folder
from pigtable.store import backups, database, repair, rows, salvage, schema
from pigtable.store.database import FAULTS, FILE_NAME
from pigtable.store.errors import AlreadyRunningError, DamagedDataError, NewerDataError, StoreError
from pigtable.store.lock import FolderLock
from pigtable.store.privacy import close_to_others
from pigtable.store.reading import ReadOnly, is_small
from pigtable.store.reports import SaveProblem
from pigtable.store.rows import GONE, Key, StoredRow

T = TypeVar("T")

# The note that says that something has been erased, and that older copies may still hold it.
PURGE = "purge"
# An hour between backups for each 60 MB spares the memory card.
_BACKUP_BYTES_A_SECOND = 16_000
# On a disk that spoils whatever is written, more would only fill it with damaged copies.
_MOST_REPAIRS = 3


class Disk:
    """With no folder, everything stays in memory. Opening raises AlreadyRunningError or NewerDataError.

    `notes` holds every note. `waiting` holds the rows that are not yet on the disk.
    """

    def __init__(self, folder: Path | None, on_long_work: Callable[[], None]) -> None:
        self.problem: SaveProblem | None = None
        self.notes: dict[str, StoredRow] = {}
        self.waiting: dict[Key, StoredRow] = {}
        self.renumbered: dict[str, int] = {}  # by a game's own key, where its number proved to be taken
        self._files = _Files(folder, on_long_work) if folder else None
        self._db: sqlite3.Connection | None = None if folder else database.blank()
        self._standby: sqlite3.Connection | None = None
        self._last_game: StoredRow | None = None  # as the database holds it
        self._needs_backup = False
        self._next_backup = 0.0
        try:
            self._connection()
        except (AlreadyRunningError, NewerDataError):
            self._release()
            raise
        except FAULTS as error:
            self._fail(error)
            self.notes = self.read(rows.notes)
        else:
            self.flush()

    def queue(self, changes: Iterable[StoredRow]) -> None:
        for row in changes:
            self.waiting[row.key] = row
            if isinstance(row.key, str):
                self.notes[row.key] = row

    def flush(self) -> bool:
        """True if nothing is left waiting. Otherwise `problem` says why."""
        for _ in range(2):
            try:
                db = self._connection()
                if self.waiting:
                    self._write(db)
                if PURGE in self.notes and self.notes[PURGE].value:
                    self._purge(db)
            except FAULTS as error:
                self._fail(error)
                if not database.is_damage(error):
                    break
            else:
                self.problem = None
                return True
        return False

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Answer from the database; failing that, from the best that can be read, or else from nothing."""
        for _ in range(2):
            if self._db:
                try:
                    return query(self._db)
                except FAULTS as error:
                    self._fail(error)
                    self.flush()
        with suppress(*FAULTS):
            if self._standby is None and self._files:
                self._files.on_long_work()
                with closing(ReadOnly(self._files.folder)) as source:
                    self._standby = source.read(_in_memory)
            if self._standby:
                return query(self._standby)
        with closing(database.blank()) as db:
            return query(db)

    def copy(self) -> sqlite3.Connection:
        """In memory, without the rows that are waiting."""
        return self.read(_in_memory)

    def back_up_soon(self) -> None:
        files = self._files
        if self._db and files and time.monotonic() >= self._next_backup and files.backups.start():
            self._needs_backup = False
            self._next_backup = time.monotonic() + self.read(_size) / _BACKUP_BYTES_A_SECOND

    def close(self) -> None:
        if self._files:
            self._files.backups.wait()
            if self.flush() and self._needs_backup:
                self._files.backups.try_to_make()
                # The next start-up might not look closely enough to find damage again.
                self.flush()
        self._release()

    def _write(self, db: sqlite3.Connection) -> None:
        with db:
            db.execute("BEGIN IMMEDIATE")
            revision = rows.write(db, self.waiting.values(), self._last_game)
        for key, row in self.waiting.items():
            if isinstance(key, str):
                self.notes[key] = replace(row, revision=revision)
            else:
                self._last_game = replace(row, revision=revision)
        self.waiting, self._needs_backup = {}, True

    def _purge(self, db: sqlite3.Connection) -> None:
        if self._files:
            self._files.purge(db)
        self.queue([StoredRow(PURGE, GONE)])
        self._write(db)

    def _connection(self) -> sqlite3.Connection:
        if self._files and not (self._db and self._files.in_place):
            self._disconnect()
            self._db = self._files.open()
            self._catch_up(self._db)
            if self._standby:
                self._standby.close()
                self._standby = None
        if self._db is None:
            raise StoreError("The store is closed.")
        return self._db

    def _catch_up(self, db: sqlite3.Connection) -> None:
        """A file that has been opened anew may lack what is held here, or hold what could not be seen."""
        held, stored = self.notes, rows.notes(db)
        behind = [
            row for key, row in held.items() if key not in stored or stored[key].revision < row.revision
        ]
        if game := self._last_game:
            found = rows.get(db, game.key)
            behind += [game] if not found or found.revision < game.revision else []
        waiting = {row.key: row for row in behind} | self.waiting
        last = rows.last_game(db)
        free = max([0, *(key for key in [*waiting, last and last.key] if isinstance(key, int))])
        changes = []
        for key, row in waiting.items():
            other = rows.get(db, key) if isinstance(key, int) else None
            if other and row.value and (other.value or {}).get("key") != row.value["key"]:
                free = self.renumbered[row.value["key"]] = free + 1
                changes.append(replace(row, key=free))
            else:
                changes.append(row)
        self.notes, self.waiting, self._last_game = stored, {}, None
        self.queue(changes)

    def _fail(self, error: BaseException) -> None:
        self.problem = database.problem_of(error)
        if self._files:
            self._files.damaged |= database.is_damage(error)
            # Through these two the connection still reads. After any other fault it is not to be trusted.
            if self.problem not in (SaveProblem.DISK_FULL, SaveProblem.LOCKED):
                self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _release(self) -> None:
        self._disconnect()
        if self._standby:
            self._standby.close()
        if self._files:
            self._files.backups.wait()
            self._files.lock.close()
        self._files = self._standby = None


class _Files:
    """Brings the folder to the point where it holds a sound database of the present format."""

    def __init__(self, folder: Path, on_long_work: Callable[[], None]) -> None:
        self.on_long_work = on_long_work
        self.folder, self.lock, self.backups = folder, FolderLock(folder), backups.Backups(folder)
        self.damaged = False
        self._path = folder / FILE_NAME
        self._inode = self._repairs = 0

    @property
    def in_place(self) -> bool:
        """Writes to a file that has been deleted or replaced would succeed, and vanish."""
        sound = self.lock.held and not self.backups.found_damage
        return sound and self._path.exists() and self._path.stat().st_ino == self._inode

    def open(self) -> sqlite3.Connection:
        self.backups.wait()
        make_folder(self.folder)
        self.lock.claim()
        close_to_others(self.folder)
        repair.finish(self.folder)
        self.damaged |= self.backups.found_damage
        log = Path(f"{self._path}-wal")
        cut_off = not self._inode and log.exists() and log.stat().st_size > 0
        rebuild = self._version() != schema.VERSION or self.damaged
        if rebuild:
            if self.damaged and self._repairs >= _MOST_REPAIRS:
                raise DamagedDataError("the saved games keep being damaged")
            self.on_long_work()
            repair.rebuild(self.folder, damaged=self.damaged)
            self._repairs += self.damaged
            self.damaged = self.backups.found_damage = False
        db = database.for_writing(self._path)
        self._inode = self._path.stat().st_ino
        # A table that is always switched off at the wall never makes its closing backup.
        if (rebuild or cut_off) and rows.last_game(db):
            self.backups.start()
        return db

    def purge(self, db: sqlite3.Connection) -> None:
        """Leave no trace of what has been deleted: in free pages, the log, a backup or a file set aside."""
        self.on_long_work()
        self.backups.wait()
        db.execute("VACUUM")
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            busy = sqlite3.OperationalError("a reader still uses the log")
            busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise busy
        fresh = self.backups.make(kept=1)
        for path in [*fresh.parent.glob("games-*"), *repair.leftovers(self.folder)]:
            if path != fresh:
                path.unlink()
        sync_folder(fresh.parent)
        sync_folder(self.folder)

    def _version(self) -> int:
        """Found without writing to the file; 0 if it is missing, blank or damaged."""
        if not self._path.exists() or repair.is_unused(self.folder):
            return 0
        try:
            sound, logged = salvage.has_sound_header(self._path), salvage.logged_revision(self._path)
            with closing(database.for_reading(self._path)) as db:
                unchecked = self._path.stat().st_ino != self._inode and is_small(self._path)
                thoroughly = unchecked or schema.version_of(db) < schema.VERSION
                version = database.inspect(db, self._path, thoroughly=thoroughly)
                if version == schema.VERSION:
                    head = rows.head(db)
                    sound &= logged <= head.revision and not backups.is_ahead_of(self.folder, head)
        except FAULTS as error:
            if not database.is_damage(error):
                raise
            sound, version = False, 0
        self.damaged |= not sound
        return version


def _in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = database.draft()
    db.backup(copy)
    return copy


def _size(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA page_count").fetchone()[0]) * schema.PAGE_SIZE
