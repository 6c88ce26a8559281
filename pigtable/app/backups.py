"""Moving a whole table to another machine: its data folder and its settings file together."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pigtable.config import portable
from pigtable.config.loader import parse_config
from pigtable.config.settings import ConfigError
from pigtable.files import make_folder, write_atomically
from pigtable.store import backup
from pigtable.store.backup import Backup
from pigtable.store.disk import Disk
from pigtable.store.errors import BackupError
from pigtable.store.rows import Contents


@dataclass(frozen=True)
class Restored:
    """What a restore did."""

    games: int
    kept: Path  # a backup of what it replaced
    settings_fault: str | None = None  # why the backup's settings file is not in place
    needs_address: bool = False  # the settings name a stream by its host alone


def make_backup(contents: Contents, folder: Path | None, settings_file: Path | None) -> bytes:
    """Any thread may call it, with `Contents(store.disk.contents)`. Raises BackupError or ConfigError."""
    try:
        return backup.make(contents, folder, _settings_in(settings_file))
    except OSError as error:
        raise BackupError(f"Cannot read {error.filename}: {error.strerror}. Check who owns it.") from None


def check_backup(data: bytes, name: str) -> Backup:
    """Changes nothing, so any thread may call it. Raises StoreError, which calls the data by `name`."""
    found = backup.check(data, name)
    try:
        parse_config((found.settings or "version = 1").encode(errors="replace"), Path(name))
    except ConfigError as error:
        raise BackupError(f"The settings in the backup cannot be used. {error}") from None
    return found


def restore(disk: Disk, found: Backup, settings_file: Path | None) -> Restored:
    """Raises BackupError, having changed nothing. Otherwise the table must be closed and opened again."""
    ours = None
    with suppress(OSError, ConfigError):
        ours = _settings_in(settings_file)
    games, kept = found.contents.head.games, backup.restore(disk, found, ours)
    if settings_file is None or found.settings in (None, ours):
        return Restored(games, kept)
    try:
        return Restored(games, kept, needs_address=_install(str(found.settings), settings_file, kept))
    except OSError as error:
        return Restored(games, kept, settings_fault=error.strerror)


def _settings_in(file: Path | None) -> str | None:
    return portable.portable_text(file) if file and file.exists() else None


def _install(text: str, file: Path, kept: Path) -> bool:
    """Returns whether a stream's address has to be completed."""
    whole = text
    if file.exists():
        write_atomically(kept.with_suffix(".toml"), file.read_bytes(), private=True)
        with suppress(ConfigError):
            whole = portable.with_known_address(text, file)
    make_folder(file.parent)
    write_atomically(file.resolve(), whole.encode(errors="replace"), private=whole != text)
    return whole == text and bool(parse_config(text.encode(errors="replace"), file).camera.address)
