"""Writing files that outlast a power cut, and closing them to other accounts. Failures are OSError."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """The folder must exist. After a failure, an earlier file of that name is as it was."""
    draft = path.with_name(f".{path.name[:40]}-{os.urandom(6).hex()}.partial")
    try:
        if private:
            create_private(draft)
        draft.write_bytes(content)
        move_atomically(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def move_atomically(draft: Path, path: Path) -> None:
    """For a file that something else wrote, such as SQLite. Both lie on one file system."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves the data in the drive's cache. Network drives refuse this.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    draft.replace(path)
    sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    """Makes a folder that only its owner can enter, and any missing parents."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(0o700, parents=True, exist_ok=True)
    # A new folder is lost in a power cut until the one above it is synced.
    for each in missing:
        sync_folder(each.parent)


def create_private(path: Path) -> None:
    """Makes an empty file that only its owner can read, unless the file exists."""
    path.touch(0o600)


def make_private(path: Path) -> None:
    """Closes a file or folder to other accounts, where its owner and its file system allow that."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & ~0o077)


def sync_folder(folder: Path) -> None:
    """Makes new, renamed and deleted names last. Windows and some network drives cannot, and need not."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
