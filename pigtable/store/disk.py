"""Keeping a data folder's rows on a disk that may be full, read-only, locked or damaged."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from pigtable.files import make_folder, move_atomically, sync_folder, write_atomically
from pigtable.store import database, table_files
from pigtable.store.errors import AlreadyRunningError, DamagedDataError, NewerDataError
from pigtable.store.folder import DRAFTS, FILE_NAME, MIRROR, REPLACING, copies, load, unused_name
from pigtable.store.lock import FolderLock
from pigtable.store.privacy import close_to_others
from pigtable.store.reports import Repaired, SaveProblem
from pigtable.store.rows import GONE, Contents, Head, Key, StoredRow, as_json
from pigtable.store.spares import Spares
from pigtable.store.sqlite import FAULTS, is_damage, problem_of

# The entry that holds a repair's report until someone has been told.
NOTICE = "notice"
# The entry that says that something has been erased, and that older copies may still hold it.
PURGE = "purge"
# The entry that holds a restored table's files until they have been unpacked.
FILES = "files"
# On a disk that spoils whatever is written, more would only fill it with damaged copies.
_MOST_REPAIRS = 3


class Disk:
    """A data folder's rows, in memory and in its database.

    With no folder, nothing is written. Opening raises AlreadyRunningError or NewerDataError.
    """

    def __init__(self, folder: Path | None, on_long_work: Callable[[], None] = lambda: None) -> None:
        self.folder = folder
        self.contents = Contents()  # with the rows that are not yet on the disk
        self.problem: SaveProblem | None = None
        self.renumbered: dict[str, int] = {}  # by a game's own key, where its number proved to be taken
        self._folder, self._on_long_work = folder or Path(), on_long_work
        self._lock = FolderLock(folder) if folder else None
        self._spares = Spares(self._folder)
        self._waiting: dict[Key, StoredRow] = {}
        self._saved: Head | None = None  # the database's head, unless it has to be read again
        self._damaged, self._repairs, self._replaced = False, 0, False
        try:
            if self._lock:
                self._save(self._lock)
        except (AlreadyRunningError, NewerDataError):
            self._release()
            raise
        except FAULTS as error:
            self.problem = problem_of(error)
            with suppress(*FAULTS):
                self._catch_up(load(self._folder, on_long_work=on_long_work).contents)

    def queue(self, changes: Iterable[StoredRow]) -> None:
        revision = self.contents.revision + 1
        for row in changes:
            self._waiting[row.key] = replace(row, revision=revision)
            self.contents.put(self._waiting[row.key])

    def flush(self) -> bool:
        """Writes what is waiting, as one transaction. If it cannot, it is False and `problem` says why."""
        for _ in range(2):
            try:
                if self._lock and not self._replaced:
                    self._save(self._lock)
            except FAULTS as error:
                self.problem = problem_of(error)
                if not is_damage(error):
                    break
                self._saved, self._damaged = None, True
            else:
                self.problem = None
                return True
        return False

    def replace_all(self, contents: Contents) -> None:
        """Replaces the database in one step, or raises OSError. No later change to the old rows is saved."""
        write_atomically(self._folder / FILE_NAME, database.image(contents), private=True)
        self._replaced = True
        self._spares.renew(contents)

    def close(self) -> None:
        if self._lock and not self._replaced and self.flush():
            self._spares.renew(self.contents)
        self._release()

    def _save(self, lock: FolderLock) -> None:
        if not (self._saved and lock.held and (self._folder / FILE_NAME).exists() and self._commit()):
            self._open(lock)
            if not self._commit():
                raise DamagedDataError("the database does not hold what was written to it")
        if (files := self.contents.get(FILES)) and files.body != GONE:
            table_files.write(self._folder, files.value)
            self.queue([StoredRow(FILES, GONE)])
            self._commit()
        if (purge := self.contents.get(PURGE)) and purge.value:
            self._purge()

    def _commit(self) -> bool:
        """False if the database is not as it was left."""
        rows, old, new = self._waiting.values(), self._saved, self.contents.head
        if rows and old:
            if not database.commit(self._folder / FILE_NAME, rows, old, new, journal=True):
                return False
            self._waiting, self._saved = {}, new
            self._spares.follow(rows, old, self.contents)
        return True

    def _open(self, lock: FolderLock) -> None:
        """Brings the folder to where it holds a sound database of the present format, and its copies."""
        self._saved = None
        self._spares.wait()
        make_folder(self._folder)
        lock.claim()
        close_to_others(self._folder)
        for path in (path for pattern in DRAFTS for path in self._folder.glob(pattern)):
            path.unlink()
        _finish_replacing(self._folder)
        found = load(self._folder, damaged=self._damaged, on_long_work=self._on_long_work)
        if not found.current:
            self._replace(found.contents, found.repaired)
        self._saved, self._damaged = found.contents.head, False
        self._spares.renew(found.contents)
        self._catch_up(found.contents)

    def _replace(self, contents: Contents, report: Repaired | None) -> None:
        name = unused_name(self._folder, "damaged" if report else "before-upgrade")
        if report:
            if self._repairs >= _MOST_REPAIRS:
                raise DamagedDataError("the saved games keep being damaged")
            report = replace(report, set_aside=report.set_aside and name)
            contents.put(StoredRow(NOTICE, as_json(asdict(report)), revision=contents.revision + 1))
        write_atomically(self._folder / f"{REPLACING}{name}", database.image(contents), private=True)
        _finish_replacing(self._folder)
        self._repairs += bool(report)

    def _catch_up(self, found: Contents) -> None:
        """Adopts what the folder holds, and queues again whatever it lacks."""
        mine = self._waiting
        if found.lineage == self.contents.lineage or not found.games:
            lacks = (r for r in self.contents if not (old := found.get(r.key)) or old.revision < r.revision)
            mine = {row.key: row for row in lacks} | mine
        free, changes = max([0, *found.games, *self.contents.games]), []
        for key, row in mine.items():
            other = found.games.get(key) if isinstance(key, int) else None
            if other and row.value and (other.value or {}).get("key") != row.value["key"]:
                free = self.renumbered[row.value["key"]] = free + 1
                changes.append(replace(row, key=free))
            else:
                changes.append(row)
        self.contents, self._waiting = found, {}
        self.queue(changes)

    def _purge(self) -> None:
        """Leaves no trace of what has been deleted: in free pages, a backup or a file set aside."""
        self._on_long_work()
        self._spares.wait()
        write_atomically(self._folder / FILE_NAME, database.image(self.contents), private=True)
        # A glob would pass over a folder that it cannot read.
        with suppress(FileNotFoundError, NotADirectoryError):
            list((self._folder / MIRROR).parent.iterdir())
        for path in copies(self._folder):
            path.unlink()
            sync_folder(path.parent)
        self.queue([StoredRow(PURGE, GONE)])
        self._commit()
        self._spares.renew(self.contents)

    def _release(self) -> None:
        self._spares.wait()
        if self._lock:
            self._lock.close()
        self._lock = None


def _finish_replacing(folder: Path) -> None:
    """Sets the database aside and moves the new one into its place, however often this is cut short."""
    for new in list(folder.glob(f"{REPLACING}*.sqlite3")):
        for end in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                (folder / f"{FILE_NAME}{end}").replace(folder / f"{new.name.removeprefix(REPLACING)}{end}")
        # The old journal must be gone for certain, or it could be played into the new file.
        sync_folder(folder)
        move_atomically(new, folder / FILE_NAME)
