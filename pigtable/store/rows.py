"""Rows that prove themselves sound. SQLite checks its own structure, but not what is kept in it.

A row is a game (its key is a number) or a note (its key is text), with a JSON body. Its checksum covers the
seal of a game's moves, and the head row adds up every checksum, so that a missing row shows too.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from pigtable.store import schema
from pigtable.store.errors import DamagedDataError

Key = int | str
HEAD = "head"
# The body of what has been deleted. The row stays, so that an older copy cannot bring it back.
GONE = "null"


@dataclass(frozen=True)
class StoredRow:
    key: Key
    body: str
    moves: tuple[str, ...] = ()
    revision: int = 0  # of the transaction that wrote it: among copies, the highest is the truth

    @property
    def value(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Head:
    lineage: str  # shared by a database and its backups
    format: int = schema.VERSION
    games: int = 0
    checksums: int = 0
    revision: int = 0


def new_key() -> str:
    return os.urandom(8).hex()


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def table_of(key: Key) -> str:
    """The head is rewritten with every move, so it shares no page with anything else."""
    return "games" if isinstance(key, int) else HEAD if key == HEAD else "notes"


def checked(columns: Sequence[Any]) -> StoredRow:
    """The row that `SELECT *` found, without its moves."""
    key, revision, body, seal, checksum = columns
    if checksum != _checksum(key, revision, body, seal):
        raise DamagedDataError("a stored value has changed")
    return StoredRow(key, body, revision=revision)


def with_moves(db: sqlite3.Connection, columns: Sequence[Any]) -> StoredRow:
    row = checked(columns)
    if isinstance(row.key, str):
        return row
    found = db.execute("SELECT number, move FROM moves WHERE game = ? ORDER BY number", (row.key,)).fetchall()
    moves = tuple(move for place, (number, move) in enumerate(found) if number == place and type(move) is str)
    if len(moves) < len(found) or _seal(moves) != columns[3]:
        raise DamagedDataError(f"the moves of game {row.key} have changed")
    return replace(row, moves=moves)


def get(db: sqlite3.Connection, key: Key) -> StoredRow | None:
    columns = _find(db, key)
    return with_moves(db, columns) if columns else None


def scan_games(db: sqlite3.Connection, containing: str = "", after: int = 0) -> Iterator[StoredRow]:
    """In the order of their keys, without their moves."""
    query = "SELECT * FROM games WHERE key > ?2 AND (?1 = '' OR instr(body, ?1)) ORDER BY key"
    return map(checked, db.execute(query, (containing, after)))


def fingerprint(db: sqlite3.Connection, through: int) -> int:
    """The sum of the checksums of the games up to this one, found without reading them."""
    query = "SELECT checksum FROM notes UNION ALL SELECT checksum FROM games WHERE key > ?"
    (others,) = db.execute(f"SELECT total(checksum) FROM ({query})", (through,)).fetchone()
    return head(db).checksums - int(others)


def notes(db: sqlite3.Connection) -> dict[str, StoredRow]:
    return {str(row.key): row for row in map(checked, db.execute("SELECT * FROM notes ORDER BY key"))}


def last_game(db: sqlite3.Connection, before: int = 2**62) -> StoredRow | None:
    """Without its moves. It may be GONE."""
    columns = db.execute("SELECT * FROM games WHERE key < ? ORDER BY key DESC LIMIT 1", (before,)).fetchone()
    return checked(columns) if columns else None


def head(db: sqlite3.Connection) -> Head:
    row = get(db, HEAD)
    if row is None:
        raise DamagedDataError("the head row is missing")
    return Head(**row.value)


def put(db: sqlite3.Connection, row: StoredRow, stored: Sequence[str] = ()) -> int:
    """Write one row and return its checksum. `stored` are the moves that the database is known to hold."""
    seal = _seal(row.moves)
    checksum = _checksum(row.key, row.revision, row.body, seal)
    columns = (row.key, row.revision, row.body, seal, checksum)
    db.execute(f"REPLACE INTO {table_of(row.key)} VALUES (?, ?, ?, ?, ?)", columns)
    if isinstance(row.key, int):
        kept = min(len(stored), len(row.moves))
        kept = kept if row.moves[:kept] == stored[:kept] else 0
        db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (row.key, kept))
        fresh = ((row.key, number, move) for number, move in enumerate(row.moves[kept:], kept))
        db.executemany("INSERT INTO moves VALUES (?, ?, ?)", fresh)
    return checksum


def put_head(db: sqlite3.Connection, new: Head) -> None:
    put(db, StoredRow(HEAD, as_json(asdict(new)), revision=new.revision))


def write(db: sqlite3.Connection, changes: Iterable[StoredRow], known: StoredRow | None = None) -> int:
    """Store `changes` under the next revision, and return it. `known` is a game as the database holds it."""
    before = head(db)
    games, checksums, revision = before.games, before.checksums, before.revision + 1
    for row in changes:
        if old := _find(db, row.key):
            games -= is_game(checked(old))
            checksums -= old[4]
        games += is_game(row)
        stored = known.moves if known and known.key == row.key else ()
        checksums += put(db, replace(row, revision=revision), stored)
    put_head(db, replace(before, games=games, checksums=checksums, revision=revision))
    return revision


def verify(db: sqlite3.Connection, *, moves: bool) -> None:
    """Check every row, and that they add up to what the head says."""
    expected = head(db)
    games = checksums = 0
    for table in ("notes", "games"):
        for columns in db.execute(f"SELECT * FROM {table}"):
            row = with_moves(db, columns) if moves else checked(columns)
            if moves and _find(db, row.key) != columns:
                raise DamagedDataError("a row is out of its place")
            games += is_game(row)
            checksums += columns[4]
    if (games, checksums) != (expected.games, expected.checksums):
        raise DamagedDataError("a row is missing")


def _find(db: sqlite3.Connection, key: Key) -> Any:
    return db.execute(f"SELECT * FROM {table_of(key)} WHERE key = ?", (key,)).fetchone()


def is_game(row: StoredRow) -> bool:
    return isinstance(row.key, int) and row.body != GONE


def _seal(moves: Sequence[str]) -> int:
    return zlib.crc32("\n".join(moves).encode())


def _checksum(*columns: object) -> int:
    # The types count too: one flipped bit turns text into a blob.
    return zlib.crc32(" ".join(f"{type(value).__name__}:{value}" for value in columns).encode())
