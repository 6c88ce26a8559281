"""A copy of the saved games as one checked file, to take away."""

from contextlib import closing, suppress
from pathlib import Path

from pigtable.files import create_private, move_atomically
from pigtable.store import database, rows
from pigtable.store.errors import StoreError


def write_export(copy: bytes, path: Path) -> None:
    """`copy` is a serialised database. The file opens as a data folder's own."""
    draft = path.with_name(f"{path.name}.partial")
    try:
        with closing(database.draft()) as db:
            # A copy in memory cannot have a write-ahead log, which these two bytes of its header may ask for.
            db.deserialize(copy[:18] + b"\1\1" + copy[20:])
            rows.verify(db, moves=True)
            draft.unlink(missing_ok=True)
            create_private(draft)
            db.execute("VACUUM INTO ?", (str(draft),))
        move_atomically(draft, path)
    except database.FAULTS as error:
        with suppress(OSError):
            draft.unlink()
        raise StoreError(f"Cannot write a backup to {path}: {error}.") from None
