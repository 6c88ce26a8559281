"""Rescuing the games played since the last backup. Most damage spoils only a few pages of a file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from pigtable.store import database, queries, writes
from pigtable.store.errors import StoreError
from pigtable.store.writes import Entry, Series

# The table waits meanwhile.
_MOST_GAMES = 200


def salvage(damaged: Path, db: sqlite3.Connection) -> None:
    """Copy into `db` the latest games that it lacks, as far as they can be read and replayed."""
    # The backup's own last game may have gone on since.
    (first,) = db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    with (
        suppress(OSError, sqlite3.Error, StoreError, ValueError),
        closing(database.up_to_date(database.for_reading(damaged, check=False))) as source,
    ):
        latest = source.execute(
            "SELECT id, marathon, resumable FROM games WHERE id >= ? ORDER BY id DESC LIMIT ?",
            (first, _MOST_GAMES),
        ).fetchall()
        marathons = source.execute("SELECT * FROM marathons").fetchall()
        entries = []
        for game_id, marathon_id, resumable in latest:
            with suppress(sqlite3.Error):
                if saved := queries.game(source, game_id):
                    entries.append((Entry(saved, None, resumable=bool(resumable)), marathon_id))
        with db:
            db.execute("BEGIN IMMEDIATE")
            for row in marathons:
                writes.write_series(db, Series(*row))
            for entry, marathon_id in entries:
                writes.write_game(db, entry, marathon_id, generation=0)
