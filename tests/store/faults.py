"""Real faults from the operating system, on a test's own files."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager

NOBODY = 65534


@contextmanager
def full_disk():
    """No file can be written to at all."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder, mode=0o555):
    """Permissions do not bind root, so root drops its own. The folder's parents must be open."""
    paths = [folder, *folder.rglob("*")]
    root = os.geteuid() == 0
    for path in reversed(paths):
        path.chmod(mode if path.is_dir() else 0o444)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        for path in paths:
            if path.exists():
                path.chmod(0o755 if path.is_dir() else 0o644)


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(sql)


def spoil_one_page(path, table="rows"):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def spoil_moves(path, game):
    """Change one bit of a game's moves."""
    with closing(sqlite3.connect(path)) as db:
        (packed,) = db.execute("SELECT moves FROM rows WHERE key = ?", (game,)).fetchone()
    flip(path, packed, 5)


def flip(path, text, offset=0, bit=1):
    """Change one bit, wherever `text` lies in the file."""
    data = path.read_bytes()
    assert text in data
    path.write_bytes(data.replace(text, text[:offset] + bytes([text[offset] ^ bit]) + text[offset + 1 :]))
