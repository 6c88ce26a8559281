"""Finding a name in the files beside the database."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pigtable.rules.names import name_key
from pigtable.store.folder import copies

_LOGS = "pigtable.log*"
_TIME_OF_A_LINE = re.compile(r"[\d-]{10} [\d:,]{12} ")


def is_in_older_copies(folder: Path, name: str) -> bool:
    """A name that a player has given up, or that a repair could not save, is still to be forgotten."""
    spellings = {json.dumps(each).lower() for each in (name, name.title(), name.upper(), name.lower())}
    wanted = [f'"name":{each}'.encode() for each in spellings]
    for path in copies(folder):
        with suppress(OSError):
            if any(map(path.read_bytes().lower().__contains__, wanted)):
                return True
    return False


def erase_from_logs(folder: Path, names: Sequence[str] | None) -> None:
    """Drop each line that speaks of one of `names`, or else every line. A running table has the file open."""
    words = [re.compile(rf"(?<!\w){re.escape(name_key(name))}(?!\w)") for name in names or ()]
    for path in folder.glob(_LOGS):
        with path.open("r+", encoding="utf-8", errors="replace") as log:
            lines = [(line, name_key(_TIME_OF_A_LINE.sub("", line, 1))) for line in log if names is not None]
            log.seek(0)
            log.writelines(line for line, text in lines if not any(word.search(text) for word in words))
            log.truncate()
