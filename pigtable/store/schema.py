"""The database's layout, as the steps that build it. A released step never changes: add another."""

import sqlite3

from pigtable.store.errors import StoreError

APPLICATION_ID = int.from_bytes(b"PIGT", "big")

MIGRATIONS = (
    """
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
)


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def latest_version() -> int:
    return len(MIGRATIONS)


def migrate(db: sqlite3.Connection) -> None:
    """Bring the database up to date. Each step happens whole or not at all."""
    for version in range(version_of(db), latest_version()):
        try:
            with db:
                db.executescript(
                    f"BEGIN IMMEDIATE; {MIGRATIONS[version]};"
                    f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version + 1};"
                )
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            # The step is at fault and not the file, which must not be set aside as damaged.
            raise StoreError(f"the saved games cannot be upgraded ({error}).") from None
