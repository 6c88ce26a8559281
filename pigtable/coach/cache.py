"""Solved tables, kept in files. The cache is only ever a short cut: whatever is wrong with it, we solve."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path

import numpy as np

from pigtable.coach import duel
from pigtable.coach.throws import Floats, Throws
from pigtable.files import write_atomically

# It is part of each file's name, so that no version reads or overwrites another's tables.
VERSION = 1

_MOST_FILES = 64
_CHECKSUM_BYTES = 32
_log = logging.getLogger(__name__)


def solved_table(throws: Throws, target: int, folder: Path) -> Floats:
    """The two-player table, from `folder` if it is there and whole."""
    path = folder / _file_name(throws.worth_solving(), target)
    table = _load(path, target)
    if table is None:
        table = duel.solve(throws, target)
        try:
            _save(path, table)
        except OSError as error:
            _log.info("The odds are not cached: %s", error)
    return table


def _file_name(throws: Throws, target: int) -> str:
    """Named after the outcomes, not the variant: a change to the rules can never meet an old table."""
    parts = (throws.moves, throws.endings, throws.wipes, np.flatnonzero(~throws.allowed))
    outcomes = repr([part.round(12).tolist() for part in parts])
    return f"odds-v{VERSION}-{target}-{hashlib.sha256(outcomes.encode()).hexdigest()[:16]}.bin"


def _checksum(path: Path, numbers: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + numbers).digest()


def _load(path: Path, target: int) -> Floats | None:
    size = _CHECKSUM_BYTES + 8 * target**2
    try:
        with path.open("rb") as file:
            content = file.read(size + 1)
    except OSError:
        return None
    checksum, numbers = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if len(content) != size or checksum != _checksum(path, numbers):
        _log.info("%s is damaged, and is being rebuilt.", path)
        return None
    return np.frombuffer(numbers, "<f8").reshape(target, target)


def _save(path: Path, table: Floats) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers = table.astype("<f8").tobytes()
    write_atomically(path, _checksum(path, numbers) + numbers)
    with suppress(FileNotFoundError):  # another copy of the program is tidying too
        files = sorted(path.parent.glob(f"*odds-v{VERSION}-*"), key=lambda file: file.stat().st_mtime)
        for old in [file for file in files if file != path][: 1 - _MOST_FILES]:
            old.unlink()
