"""Saved games: `journal.Store` writes them for the table, and `archive.Archive` reads them for anyone."""
