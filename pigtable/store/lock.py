"""One table to a data folder."""

import os
import sqlite3
import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from pigtable.store.database import is_damage
from pigtable.store.errors import AlreadyRunningError


class FolderLock:
    """Held from `claim` until it is closed or the process dies, however it dies."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "table.lock"
        self._file: sqlite3.Connection | None = None
        self._inode = 0
        self._parent: int | None = None

    @property
    def held(self) -> bool:
        """False once the lock's file has been deleted or replaced."""
        try:
            return self._file is not None and self._path.stat().st_ino == self._inode
        except OSError:
            return False

    def claim(self) -> None:
        """Raises AlreadyRunningError. The folder must exist."""
        if self._parent is None:
            self._claim_name()
        if self.held:
            return
        self._release_file()
        try:
            self._claim_file()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            # The lock holds no data, so one that something has scribbled on is simply emptied.
            self._path.write_bytes(b"")
            self._claim_file()

    def close(self) -> None:
        self._release_file()
        if self._parent is not None:
            os.close(self._parent)
            self._parent = None

    def _claim_file(self) -> None:
        """SQLite's own file lock works on every platform and needs no space on the disk."""
        claim = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            claim.execute("PRAGMA journal_mode = OFF")
            claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            claim.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise self._refusal() from None
            raise
        self._file, self._inode = claim, self._path.stat().st_ino

    def _claim_name(self) -> None:
        """A lock inside the folder goes when the folder is deleted. Linux can also lock a byte of its parent.

        A folder takes only shared locks, so this takes one and then asks whether anyone else has it too.
        """
        if sys.platform != "linux":
            return
        import fcntl

        folder = self._path.parent.resolve()
        byte, others = zlib.crc32(os.fsencode(folder.name)), False
        with suppress(OSError):
            self._parent = os.open(folder.parent, os.O_RDONLY)
            shared, sole = (
                struct.pack("hhqqi0q", kind, 0, byte, 1, 0) for kind in (fcntl.F_RDLCK, fcntl.F_WRLCK)
            )
            fcntl.fcntl(self._parent, fcntl.F_OFD_SETLK, shared)
            answer = fcntl.fcntl(self._parent, fcntl.F_OFD_GETLK, sole)
            others = struct.unpack_from("h", answer)[0] != fcntl.F_UNLCK
        if others:
            self.close()
            raise self._refusal()

    def _release_file(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _refusal(self) -> AlreadyRunningError:
        return AlreadyRunningError(
            f"Another pigtable is already running with the games in {self._path.parent}. "
            "Stop it first, or choose another --data-dir."
        )
