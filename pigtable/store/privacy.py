"""Closing a data folder to other accounts: it holds names, pictures and the phones' secrets."""

import stat
from contextlib import suppress
from pathlib import Path

from pigtable.files import make_private

_OURS = (
    "games.*",
    "*.sqlite3*",
    "pigtable.log*",
    "table.lock",
    "backups",
    "*before-restore-*",
    "cache",
    "cameras",
    "learned",
    "misreads",
    "phone-camera",
    "voices",
)


def close_to_others(folder: Path) -> None:
    """Closes what pigtable keeps in the folder, and the folder too unless other things are kept there."""
    with suppress(OSError):
        entries = list(folder.iterdir())
        ours = [entry for entry in entries if any(map(entry.match, _OURS))]
        for entry in ours:
            make_private(entry)
        if ours == entries and not folder.stat().st_mode & stat.S_ISVTX:
            make_private(folder)
