"""One table to a data folder."""

import os
import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import filelock

from pigtable.files import make_private
from pigtable.store.errors import AlreadyRunningError


class FolderLock:
    """Held from `claim` until it is closed or the process dies, however it dies."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "table.lock"
        self._file = filelock.FileLock(self._path, timeout=0)
        self._inode: int | None = None
        self._parent: int | None = None

    @property
    def held(self) -> bool:
        """False once the lock's file has been deleted or replaced."""
        with suppress(OSError):
            return self._path.stat().st_ino == self._inode
        return False

    def claim(self) -> None:
        """Raises AlreadyRunningError. The folder must exist."""
        if self.held:
            return
        self.close()
        with suppress(filelock.Timeout):
            if self._claim_name():
                self._file.acquire()
                make_private(self._path)
                self._inode = self._path.stat().st_ino
                return
        self.close()
        raise AlreadyRunningError(
            f"Another pigtable is already running with the games in {self._path.parent}. "
            "Stop it first, or choose another --data-dir."
        )

    def close(self) -> None:
        self._file.release(force=True)
        if self._parent is not None:
            os.close(self._parent)
        self._inode = self._parent = None

    def _claim_name(self) -> bool:
        """A lock inside the folder goes when the folder is deleted. Linux can also lock a byte of its parent.

        A folder takes only shared locks, so this takes one and then asks whether anyone else has it too.
        """
        if sys.platform == "linux":
            import fcntl

            folder = self._path.parent.resolve()
            byte, kinds = zlib.crc32(os.fsencode(folder.name)), (fcntl.F_RDLCK, fcntl.F_WRLCK)
            shared, sole = (struct.pack("hhqqi0q", kind, 0, byte, 1, 0) for kind in kinds)
            with suppress(OSError):
                self._parent = os.open(folder.parent, os.O_RDONLY)
                fcntl.fcntl(self._parent, fcntl.F_OFD_SETLK, shared)
                answer = fcntl.fcntl(self._parent, fcntl.F_OFD_GETLK, sole)
                return bool(struct.unpack_from("h", answer)[0] == fcntl.F_UNLCK)
        return True
