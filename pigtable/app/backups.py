"""Moving a whole table to another machine: its data folder and its settings file together."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pigtable.config import portable
from pigtable.config.folders import DRAFT_SUFFIX, settings_drafts
from pigtable.config.loader import parse_config
from pigtable.config.settings import ConfigError
from pigtable.files import make_folder, sync_folder, write_atomically
from pigtable.store import backup, database
from pigtable.store.backup import Backup
from pigtable.store.disk import Disk
from pigtable.store.errors import BackupError
from pigtable.store.folder import FILE_NAME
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
    ours, replaced, fault, needs_address = None, None, None, False
    if settings_file and disk.folder:
        finish_restore(disk.folder, settings_file)
    with suppress(OSError, ConfigError):
        ours = _settings_in(settings_file)
    if settings_file and found.settings is not None and found.settings != ours:
        try:
            needs_address = _write_draft(found.settings, settings_file, found.contents.lineage)
            replaced = _bytes_in(settings_file)
        except OSError as error:
            fault = error.strerror
    try:
        kept = backup.restore(disk, found, ours, replaced)
    except BackupError:
        _discard_drafts(settings_file)
        raise
    if settings_file and finish_restore(kept.parent, settings_file):
        fault = "it cannot be replaced"
    _discard_drafts(settings_file)
    return Restored(found.contents.head.games, kept, fault, needs_address)


def finish_restore(folder: Path, settings_file: Path) -> Path | None:
    """Moves into place the settings that came with the folder's games. Returns their draft if it cannot."""
    head, draft = database.head_of(folder / FILE_NAME), None
    with suppress(OSError):
        if head and (waiting := _draft(settings_file, head.lineage)).exists():
            (draft := waiting).replace(settings_file.resolve())
            sync_folder(draft.parent)
    return draft if draft and draft.exists() else None


def _settings_in(file: Path | None) -> str | None:
    return portable.portable_text(file) if file and file.exists() else None


def _bytes_in(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def _draft(file: Path, lineage: str) -> Path:
    """Where new settings wait. They count once the games have this lineage, unless the file is edited."""
    file = file.resolve()
    return file.with_name(f".{file.name}-{lineage}-{zlib.crc32(_bytes_in(file)):x}{DRAFT_SUFFIX}")


def _discard_drafts(file: Path | None) -> None:
    for draft in settings_drafts(file) if file else ():
        with suppress(OSError):
            draft.unlink()


def _write_draft(text: str, file: Path, lineage: str) -> bool:
    """Returns whether a stream's address has to be completed."""
    whole = text
    with suppress(ConfigError):
        whole = portable.with_known_address(text, file)
    make_folder(file.parent)
    write_atomically(_draft(file, lineage), whole.encode(errors="replace"), private=whole != text)
    return whole == text and bool(parse_config(text.encode(errors="replace"), file).camera.address)
