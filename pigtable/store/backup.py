"""A whole table in one file: a database with no secrets, whose `backup` entry holds the table's files."""

import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pigtable.files import write_atomically
from pigtable.store import database, migration, table_files
from pigtable.store.disk import FILES, NOTICE, PURGE, Disk
from pigtable.store.errors import BackupError, NewerDataError
from pigtable.store.folder import unused_name
from pigtable.store.reader import PREFERENCE, SECRET
from pigtable.store.rows import GONE, VERSION, Contents, StoredRow, as_json
from pigtable.store.sqlite import FAULTS, in_memory

BACKUP_VERSION = 1
MOST_BYTES = 100_000_000
_ENTRY = "backup"
# The last two say what this machine's settings file held when it was last obeyed.
_LEFT_OUT = (SECRET, NOTICE, PURGE, FILES, _ENTRY, f"{PREFERENCE}file_settings", f"{PREFERENCE}file_rules")
# Limits on moves once they are unpacked: in one game, and in all for each byte of the file.
_LONGEST_GAME, _MOST_GROWTH = 20_000_000, 100


@dataclass(frozen=True)
class Backup:
    """A checked backup. `files` and `settings` are None if it has no say in them."""

    contents: Contents
    files: dict[str, str] | None
    settings: str | None


def make(contents: Contents, folder: Path | None, settings: str | None) -> bytes:
    """A backup of these rows, the folder's files and the text of a settings file. Raises OSError."""
    pending = contents.get(FILES)
    files = pending.value if pending and pending.body != GONE else table_files.read(folder) if folder else {}
    entry = StoredRow(_ENTRY, as_json({"version": BACKUP_VERSION, "files": files, "settings": settings}))
    return database.image(Contents([*_portable(contents), entry]))


def check(data: bytes, name: str) -> Backup:
    """Takes what `make` made, or a database of format 2 or later. Errors call it by `name`."""
    if len(data) > MOST_BYTES:
        raise BackupError(f"{name} is too large to be a backup: the most is {MOST_BYTES // 10**6} MB.")
    if not (database.is_marked(data) and _has_plain_tables(data)):
        raise BackupError(f"{name} is not a backup of pigtable's. 'pigtable backup' makes one.")
    damaged = BackupError(f"{name} is damaged or cut short. Copy it again, or use another backup.")
    copy = database.read(data, name, salvage=False)
    if not copy.whole:
        raise damaged
    contents = Contents(copy.rows)
    try:
        _check_rows(contents, _MOST_GROWTH * len(data))
        if copy.version < VERSION:
            migration.upgrade(contents, copy.version)
        files, settings = _extras(contents.get(_ENTRY), name)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        raise damaged from None
    return Backup(Contents(_portable(contents)), files, settings)


def restore(disk: Disk, backup: Backup, settings: str | None, settings_file: bytes | None) -> Path:
    """Puts the backup in the table's place, but for its secrets, and returns a backup of what was there.

    `settings` are the table's own, for that backup, and a `settings_file` is kept whole beside it.
    The disk saves nothing more: it has to be opened again.
    """
    if disk.folder is None or not disk.flush():
        cause = disk.problem.value if disk.problem else "this table has no data folder"
        raise BackupError(f"Nothing was restored: {cause}.")
    rows = [*backup.contents, *(row for key, row in disk.contents.entries.items() if key.startswith(SECRET))]
    if backup.files is not None:
        rows.append(StoredRow(FILES, as_json(backup.files)))
    kept = disk.folder / unused_name(disk.folder, "before-restore")
    try:
        write_atomically(kept, make(disk.contents, disk.folder, settings), private=True)
        if settings_file:
            write_atomically(kept.with_suffix(".toml"), settings_file, private=True)
        disk.replace_all(Contents(rows, backup.contents.lineage))
    except OSError as error:
        for path in (kept, kept.with_suffix(".toml")):
            path.unlink(missing_ok=True)
        raise BackupError(f"Nothing was restored: {error.strerror} in {disk.folder}.") from None
    return kept


def _portable(contents: Contents) -> list[StoredRow]:
    return [row for row in contents if row.body != GONE and not str(row.key).startswith(_LEFT_OUT)]


def _has_plain_tables(data: bytes) -> bool:
    """False if SQLite would compute anything in reading it, as for a view: that might never end."""
    with suppress(*FAULTS), in_memory(data) as db:
        declared = " ".join(str(sql) for (sql,) in db.execute("SELECT sql FROM sqlite_master"))
        return not re.search(r"(?i)\b(AS|CHECK|DEFAULT|INDEX|TRIGGER|VIRTUAL)\b", declared)
    return True


def _check_rows(contents: Contents, room: int) -> None:
    for row in contents:
        json.loads(row.body)
        if row.packed:
            unpacker = zlib.decompressobj()
            room -= len(unpacker.decompress(row.packed, _LONGEST_GAME))
            if room < 0 or not unpacker.eof:
                raise ValueError("the moves are too long")


def _extras(row: StoredRow | None, name: str) -> tuple[dict[str, str] | None, str | None]:
    if row is None:
        return None, None
    extras = row.value
    if extras["version"] > BACKUP_VERSION:
        raise NewerDataError(f"{name} was saved by a newer pigtable. Upgrade pigtable.")
    for path, content in extras["files"].items():
        content.encode("latin-1")
        if not table_files.NAME.fullmatch(path):
            raise ValueError("a file does not belong in a data folder")
    if not isinstance(extras["settings"], str | None):
        raise TypeError("the settings are no text")
    return extras["files"], extras["settings"]
