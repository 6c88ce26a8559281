"""Bringing the rows of an older format up to the present one."""

from pigtable.store.rows import Contents


def upgrade(contents: Contents, version: int) -> None:
    """Changes the rows in place. It writes no file, and gives the same result each time."""
