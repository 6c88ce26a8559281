"""The database's layouts. A released one never changes."""

import sqlite3
from contextlib import closing
from functools import cache

APPLICATION_ID = int.from_bytes(b"PIGT", "big")
VERSION = 2
PAGE_SIZE = 4096

LAYOUTS = {
    1: """
    CREATE TABLE marathons (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        started TEXT NOT NULL,
        finished TEXT
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started TEXT NOT NULL,
        rules TEXT NOT NULL,
        players TEXT NOT NULL,
        roll_off INTEGER NOT NULL,
        computers TEXT NOT NULL,
        details TEXT NOT NULL,
        marathon INTEGER,
        simulated INTEGER NOT NULL,
        resumable INTEGER NOT NULL
    );
    CREATE INDEX games_by_marathon ON games (marathon) WHERE marathon IS NOT NULL;
    CREATE TABLE moves (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        player TEXT NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    -- Results and faces follow from the moves. They are kept so that totals need no replay.
    CREATE TABLE results (
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        busts INTEGER NOT NULL,
        best_turn INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE faces (
        origin TEXT NOT NULL,
        player TEXT NOT NULL,
        face TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (origin, player, face)
    ) WITHOUT ROWID;
    CREATE TABLE names (key TEXT PRIMARY KEY, name TEXT NOT NULL, used INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
    2: """
    CREATE TABLE games (key INTEGER PRIMARY KEY, revision INTEGER, body TEXT, seal INTEGER, checksum INTEGER);
    CREATE TABLE notes (
        key TEXT PRIMARY KEY, revision INTEGER, body TEXT, seal INTEGER, checksum INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE head (key TEXT PRIMARY KEY, revision INTEGER, body TEXT, seal INTEGER, checksum INTEGER)
        WITHOUT ROWID;
    CREATE TABLE moves (game INTEGER, number INTEGER, move TEXT, PRIMARY KEY (game, number)) WITHOUT ROWID;
    """,
}


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def create(db: sqlite3.Connection, version: int = VERSION) -> None:
    db.executescript(
        f"PRAGMA page_size = {PAGE_SIZE}; BEGIN; {LAYOUTS[version]}"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}; COMMIT;"
    )


def is_as_made(db: sqlite3.Connection) -> bool:
    """Whether the tables are declared as they were made. Others beside them do no harm."""
    return _declarations(db) >= _blank(VERSION)[0]


def first_page(version: int) -> bytes:
    """The header and the list of tables, which are the same in every database of a format."""
    return _blank(version)[1]


def _declarations(db: sqlite3.Connection) -> set[tuple[object, ...]]:
    return set(db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master"))


@cache
def _blank(version: int) -> tuple[set[tuple[object, ...]], bytes]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        create(db, version)
        return _declarations(db), db.serialize()[:PAGE_SIZE]
