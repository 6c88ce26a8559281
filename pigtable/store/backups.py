"""A few checked copies of the database, and putting one in place of a damaged file."""

import itertools
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from pigtable.files import move_atomically
from pigtable.store import database, schema
from pigtable.store.errors import NewerDataError, StoreError

KEPT = 3
_COMPANIONS = ("-wal", "-shm", "-journal")


class Backups:
    def __init__(self, data_dir: Path) -> None:
        self._source = data_dir / database.FILE_NAME
        self._folder = data_dir / "backups"
        self._thread: threading.Thread | None = None
        self.found_damage = False

    def newest_first(self) -> list[Path]:
        return sorted(self._folder.glob("games-" + "[0-9]" * 8 + ".sqlite3"), reverse=True)

    def last_good(self) -> Path | None:
        for path in self.newest_first():
            try:
                with closing(database.for_reading(path, check=True)) as db:
                    if schema.version_of(db):
                        return path
            except NewerDataError:
                raise
            except (OSError, sqlite3.Error, StoreError, ValueError):
                continue
        return None

    def start(self) -> bool:
        """Make one while play goes on: a large database takes seconds on a Pi. False if one is under way."""
        if self._thread and self._thread.is_alive():
            return False
        self._thread = threading.Thread(target=self.make, name="backup")
        self._thread.start()
        return True

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def make(self) -> None:
        """Only a complete copy of a sound database displaces an older one. A failure costs nothing."""
        partial = self._folder / "partial"
        try:
            self._folder.mkdir(exist_ok=True)
            partial.unlink(missing_ok=True)
            with (
                closing(database.for_reading(self._source, check=True)) as db,
                closing(sqlite3.connect(partial)) as copy,
            ):
                copy.execute("PRAGMA journal_mode = OFF")
                db.backup(copy)
            with closing(sqlite3.connect(partial)) as copy:
                # The copy inherits write-ahead logging, and reading it would then leave files beside it.
                copy.execute("PRAGMA journal_mode = DELETE")
            older = self.newest_first()
            number = int(older[0].stem.removeprefix("games-")) + 1 if older else 1
            move_atomically(partial, self._folder / f"games-{number:08}.sqlite3")
            for path in older[KEPT - 1 :]:
                path.unlink()
        except (OSError, sqlite3.Error, StoreError, ValueError) as error:
            self.found_damage = database.is_damage(error)
            with suppress(OSError):
                partial.unlink()

    def recover(self, *, afresh: bool) -> tuple[Path, str]:
        """Put the last good backup in the database's place. Returns where that went, and what to tell."""
        self.wait()
        backup = None if afresh else self.last_good()
        restored = self._source.with_suffix(".restoring")
        # Copy first: if the disk is full, everything stays as it was.
        if backup:
            shutil.copyfile(backup, restored)
        existed, name = self._source.exists(), self._set_aside()
        what = f"were damaged, and are set aside as {name}" if existed else "were missing"
        if backup:
            move_atomically(restored, self._source)
        self.found_damage = False
        cure = "The last good backup is in use." if backup else "There was no good backup to go back to."
        return self._source.with_name(name), f"The saved games {what}. {cure}"

    def _set_aside(self) -> str:
        names = (f"damaged-{number}.sqlite3" for number in itertools.count(1))
        name = next(name for name in names if not any(self._source.parent.glob(f"{name}*")))
        # The log goes first, so that it can never be replayed into the restored file.
        for end in (*_COMPANIONS, ""):
            with suppress(FileNotFoundError):
                Path(f"{self._source}{end}").rename(self._source.with_name(name + end))
        return name
