"""The rows of a data folder, which are all held in memory.

A row is a game (its key is a number) or an entry (its key is text), with a JSON body. SQLite checks its own
structure but not what is kept in it, so each row has a checksum. The head adds them up: a missing row shows.
"""

import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Key = int | str
VERSION = 3
# The body of what has been deleted. The row stays, so that an older copy cannot bring it back.
GONE = "null"


@dataclass(frozen=True)
class StoredRow:
    key: Key
    body: str
    packed: bytes = b""  # a game's moves, from `pack`
    revision: int = 0  # of the change that wrote it: among copies, the highest is the truth

    @property
    def value(self) -> Any:
        return json.loads(self.body)

    @property
    def moves(self) -> tuple[str, ...]:
        """The JSON of each move."""
        return tuple(zlib.decompress(self.packed).decode().split("\n")) if self.packed else ()

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.packed, zlib.crc32(f"{self.key!r} {self.revision!r} {self.body}".encode()))


@dataclass(frozen=True)
class Head:
    """What a file should hold. It is stored as one more row."""

    lineage: str  # a random id, shared by a database and its copies
    format: int
    games: int
    checksums: int
    revision: int

    def is_ahead_of(self, other: "Head") -> bool:
        return self.lineage == other.lineage and self.revision > other.revision


class Contents:
    """A set of rows: `games` in ascending order, and `entries`. Of two with one key, the later is kept."""

    def __init__(self, rows: Iterable[StoredRow] = (), lineage: str | None = None, revision: int = 0) -> None:
        self.lineage, self.revision = lineage or new_key(), revision
        self.games: dict[int, StoredRow] = {}
        self.entries: dict[str, StoredRow] = {}
        self._game_count = self._checksums = 0
        for row in sorted(rows, key=lambda row: row.key if isinstance(row.key, int) else 0):
            self.put(row)

    def __iter__(self) -> Iterator[StoredRow]:
        yield from self.entries.values()
        yield from self.games.values()

    @property
    def head(self) -> Head:
        return Head(self.lineage, VERSION, self._game_count, self._checksums, self.revision)

    def get(self, key: Key) -> StoredRow | None:
        return self.games.get(key) if isinstance(key, int) else self.entries.get(key)

    def put(self, row: StoredRow) -> None:
        old = self.get(row.key)
        self._checksums += row.checksum - (old.checksum if old else 0)
        self.revision = max(self.revision, row.revision)
        if isinstance(row.key, str):
            self.entries[row.key] = row
            return
        self._game_count += (row.body != GONE) - bool(old and old.body != GONE)
        in_order = old or row.key > next(reversed(self.games), 0)
        self.games[row.key] = row
        if not in_order:
            self.games = dict(sorted(self.games.items()))

    def fingerprint(self, through: int) -> int:
        """A number that changes if any game up to this one does."""
        return sum(row.checksum for number, row in self.games.items() if number <= through)


def pack(moves: Sequence[str]) -> bytes:
    """Compressed, a game's moves take a tenth of the room."""
    return zlib.compress("\n".join(moves).encode()) if moves else b""


def new_key() -> str:
    return os.urandom(8).hex()


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
