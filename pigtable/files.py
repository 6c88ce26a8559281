"""Writing files so that a power cut leaves the old one or the new one, whole. Failures are OSError."""

import os
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """The folder must exist. After a failure, an earlier file of that name is as it was."""
    draft = path.with_name(f".{path.name[:40]}-{os.urandom(6).hex()}.partial")
    try:
        draft.write_bytes(content)
        move_atomically(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def move_atomically(draft: Path, path: Path) -> None:
    """For a file that something else wrote, such as SQLite. Both lie on one file system."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    """With its parents. A new folder is lost in a power cut until the one above it is synced."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def sync_folder(folder: Path) -> None:
    """Makes new, renamed and deleted names last. Windows and some network drives cannot, and need not."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
