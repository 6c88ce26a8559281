"""Reading format 2, which had a table for each kind of row, a row for each move, and a write-ahead log."""

import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pigtable.store.rows import StoredRow, pack
from pigtable.store.sqlite import FAULTS, readable

_PAGE, _LOG_HEADER, _FRAME_HEADER = 4096, 32, 24


def rows(db: sqlite3.Connection) -> Iterator[StoredRow]:
    """Those that match their checksums."""
    for table in ("head", "notes", "games"):
        for columns in readable(db, table, "key"):
            with suppress(*FAULTS, TypeError, ValueError):
                key, revision, body, _, stored = columns
                moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (key,))
                row = StoredRow(key, body, pack([move for (move,) in moves]), revision)
                if checksum(row) == stored:
                    yield row


def checksum(row: StoredRow) -> int:
    columns = (row.key, row.revision, row.body, zlib.crc32("\n".join(row.moves).encode()))
    return zlib.crc32(" ".join(f"{type(value).__name__}:{value}" for value in columns).encode())


def with_whole_log(path: Path) -> bytes:
    """The file with every commit of its log applied, if it has one. SQLite stops at a bad frame, silently."""
    try:
        log, image = Path(f"{path}-wal").read_bytes(), bytearray(path.read_bytes())
    except FileNotFoundError:
        return b""
    most, size, pages = len(image) + len(log), _FRAME_HEADER + _PAGE, {}
    for start in range(_LOG_HEADER, len(log) - size + 1, size):
        number, commits, *salts = struct.unpack_from(">II4s4s", log, start)
        # Frames left over from before a checkpoint have two other salts. Damage is unlikely to change both.
        if salts[0] != log[16:20] and salts[1] != log[20:24]:
            break
        if 0 < number * _PAGE <= most:
            pages[number * _PAGE] = log[start + _FRAME_HEADER : start + size]
        while commits and pages:
            end, page = pages.popitem()
            image += bytes(max(0, end - len(image)))
            image[end - _PAGE : end] = page
    return bytes(image)
