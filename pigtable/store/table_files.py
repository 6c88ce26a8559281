"""The small files that move with a table: camera set-ups and what the camera has learned."""

import re
from collections.abc import Mapping
from pathlib import Path

from pigtable.files import make_folder, sync_folder, write_atomically

_FOLDERS = ("cameras", "learned")
NAME = re.compile(rf"({'|'.join(_FOLDERS)})/[\w.-]{{0,120}}\.json", re.ASCII)


def read(folder: Path) -> dict[str, str]:
    """Each file by its name in the data folder, a character to a byte. Raises OSError."""
    return {name: (folder / name).read_bytes().decode("latin-1") for name in _names(folder)}


def write(folder: Path, files: Mapping[str, str]) -> None:
    """Leaves just these files, of those that `read` finds. Raises OSError."""
    for name in _names(folder):
        (folder / name).unlink()
        sync_folder((folder / name).parent)
    for name in filter(NAME.fullmatch, files):
        make_folder((folder / name).parent)
        write_atomically(folder / name, files[name].encode("latin-1"), private=True)


def _names(folder: Path) -> list[str]:
    found = (
        f"{each}/{path.name}"
        for each in _FOLDERS
        if (folder / each).is_dir()
        for path in (folder / each).iterdir()
    )
    return sorted(filter(NAME.fullmatch, found))
