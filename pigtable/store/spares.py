"""The database's spare copies: a mirror that follows each change, and a few backups.

Play can be saved without them, so no fault of theirs is raised.
"""

import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pigtable.files import make_folder, write_atomically
from pigtable.store import database
from pigtable.store.folder import MIRROR, backups
from pigtable.store.rows import Contents, Head, StoredRow
from pigtable.store.sqlite import FAULTS, image_of

BACKUPS_KEPT = 3
# Changes between backups: about one game's. It grows with the games stored, to spare the memory card.
_LEAST_CHANGES = 100


class Spares:
    def __init__(self, folder: Path) -> None:
        self._folder, self._mirror = folder, folder / MIRROR
        self._backed_up = 0  # the revision
        self._thread: threading.Thread | None = None

    def renew(self, contents: Contents) -> None:
        """Brings the mirror and the newest backup level with the database."""
        self.wait()
        self._renew_mirror(contents)
        self._backed_up = contents.revision
        self._back_up(contents)

    def follow(self, rows: Iterable[StoredRow], old: Head, contents: Contents) -> None:
        """Repeats a change that the database has taken. A backup that is due is made while play goes on."""
        mirrored = False
        with suppress(*FAULTS):
            mirrored = database.commit(self._mirror, rows, old, contents.head, journal=False)
        if not mirrored:
            # A mirror that is behind would pass for the latest. One that cannot be made again stays away.
            with suppress(OSError):
                self._mirror.unlink()
                self._renew_mirror(contents)
        if contents.revision - self._backed_up >= max(_LEAST_CHANGES, len(contents.games) // 2):
            self.wait()
            self._backed_up, now = contents.revision, Contents(contents, contents.lineage, contents.revision)
            self._thread = threading.Thread(target=self._back_up, args=[now], name="backup")
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _renew_mirror(self, contents: Contents) -> None:
        with suppress(*FAULTS):
            make_folder(self._mirror.parent)
            found = database.read(image_of(self._mirror), self._mirror)
            if not (found.whole and found.head == contents.head):
                self._mirror.unlink(missing_ok=True)
                write_atomically(self._mirror, database.image(contents), private=True)

    def _back_up(self, contents: Contents) -> None:
        with suppress(*FAULTS):
            older = backups(self._folder)
            if any(contents) and not (older and database.head_of(older[0]) == contents.head):
                number = int(older[0].stem.removeprefix("games-")) + 1 if older else 1
                path = self._mirror.with_name(f"games-{number:08}.sqlite3")
                write_atomically(path, database.image(contents), private=True)
                for old in older[BACKUPS_KEPT - 1 :]:
                    old.unlink()
