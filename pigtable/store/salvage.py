"""Reading what is left of a damaged file, without changing it. Whatever is found must still prove itself."""

import re
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pigtable.store import schema
from pigtable.store.database import FAULTS
from pigtable.store.schema import PAGE_SIZE

_LOG_HEADER, _FRAME_HEADER = 32, 24
_HEAD_REVISION = re.compile(rb'"checksums":\d+,"revision":(\d+)')
# Ids are dense, so this many missing in a row means that the last has been passed.
_LONGEST_GAP = 500


def mended(path: Path, version: int) -> sqlite3.Connection:
    """A copy in memory, with the whole of its log applied, under a sound first page of that format."""
    image = bytearray(path.read_bytes())
    image += bytes(-len(image) % PAGE_SIZE)
    logged = _logged_pages(path)
    # A damaged page number must not ask for gigabytes.
    most = len(image) // PAGE_SIZE + len(logged) + _LONGEST_GAP
    for number, page in logged.items():
        if 0 < number <= most:
            image += bytes(max(0, number * PAGE_SIZE - len(image)))
            image[(number - 1) * PAGE_SIZE : number * PAGE_SIZE] = page
    image[:PAGE_SIZE] = schema.first_page(version)
    image[28:32] = (len(image) // PAGE_SIZE).to_bytes(4, "big")
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.deserialize(image)
    return db


def logged_revision(path: Path) -> int:
    """The latest revision in the write-ahead log. SQLite drops all that follows a bad frame, in silence."""
    found = (_HEAD_REVISION.findall(page) for page in _logged_pages(path).values())
    return max((int(revision) for revisions in found for revision in revisions), default=0)


def has_sound_header(path: Path) -> bool:
    """SQLite takes a wrong bit in the file's write version for a wish that it be read-only."""
    with path.open("rb") as file:
        return file.read(20)[18:] in (b"\1\1", b"\2\2")


def readable(db: sqlite3.Connection, table: str, key: str, *, numbered: bool) -> list[Any]:
    """Every row that can be reached: from the front, and past a bad page from the back and one by one."""
    found: list[Any] = []
    if _collect(db, found, f"SELECT * FROM {table} ORDER BY {key}"):
        return found
    _collect(db, found, f"SELECT * FROM {table} ORDER BY {key} DESC")
    number = gap = 0
    while numbered and gap < _LONGEST_GAP:
        number, before = number + 1, len(found)
        _collect(db, found, f"SELECT * FROM {table} WHERE {key} = {number}")
        gap = 0 if len(found) > before else gap + 1
    return list(dict.fromkeys(found))


def _collect(db: sqlite3.Connection, found: list[Any], query: str) -> bool:
    with suppress(*FAULTS):
        for row in db.execute(query):
            found.append(row)
        return True
    return False


def _logged_pages(path: Path) -> dict[int, bytes]:
    try:
        log = Path(f"{path}-wal").read_bytes()
    except FileNotFoundError:
        return {}
    committed: dict[int, bytes] = {}
    waiting: dict[int, bytes] = {}
    for number, commits, page in _frames(log):
        waiting[number] = page
        if commits:
            committed |= waiting
            waiting = {}
    return committed


def _frames(log: bytes) -> Iterator[tuple[int, bool, bytes]]:
    size = _FRAME_HEADER + PAGE_SIZE
    for start in range(_LOG_HEADER, len(log) - size + 1, size):
        number, commits, *salts = struct.unpack_from(">II4s4s", log, start)
        # Frames left over from before a checkpoint have two other salts. Damage is unlikely to change both.
        if salts[0] != log[16:20] and salts[1] != log[20:24]:
            return
        yield number, bool(commits), log[start + _FRAME_HEADER : start + size]
