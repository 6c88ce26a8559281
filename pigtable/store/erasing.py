"""Taking a person out of the notes, the games and the log."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from pigtable.rules.names import name_key
from pigtable.store.folder import copies
from pigtable.store.games import Body
from pigtable.store.library import CLASS, MARATHON, PLAYER

_LOGS = "pigtable.log*"
_BLANK = "…"


class Eraser:
    """`spellings` are the person's name as it was stored, and `ids` are their ids."""

    def __init__(self, spellings: Collection[str], ids: Collection[str]) -> None:
        self._ids = set(ids)
        self._keys = {name_key(name) for name in spellings}
        self._words = "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in spellings)

    def note(self, kind: str, note: Any) -> Any:
        if kind == PLAYER:
            return note | {part: self.value(note[part]) for part in ("preferences", "badges")}
        if kind == CLASS:
            note = note | {"pupils": [pupil for pupil in note["pupils"] if not self._is_name(pupil)]}
        if kind in (CLASS, MARATHON):
            return note | {"name": re.sub(self._words, _BLANK, note["name"], flags=re.IGNORECASE)}
        return self.value(note)

    def game(self, body: Body, stand_in: str) -> Body:
        """A person's seat is nameless already. A guest's gets `stand_in`, the id of nobody."""
        seats = [
            {field: value for field, value in seat.items() if field != "name"} | {"player": stand_in}
            if self._is_name(seat.get("name", ""))
            else seat
            for seat in body["seats"]
        ]
        return {**body, "seats": seats, "details": self.value(body["details"])}

    def value(self, value: Any) -> Any:
        """Letter case counts here, so that forgetting Max leaves a setting called "max" alone."""
        if isinstance(value, dict):
            pairs = ((key, item) for key, item in value.items() if not (self._is(key) or self._is(item)))
            return {self.value(key): self.value(item) for key, item in pairs}
        if isinstance(value, list):
            return [self.value(item) for item in value if not self._is(item)]
        if self._is(value):
            return None
        return re.sub(self._words, _BLANK, value) if isinstance(value, str) else value

    def _is_name(self, text: str) -> bool:
        return name_key(text) in self._keys

    def _is(self, value: object) -> bool:
        return isinstance(value, str) and (value in self._ids or bool(re.fullmatch(self._words, value)))


def is_in_older_copies(folder: Path, name: str) -> bool:
    """A name that a player has given up, or that a repair could not save, is still to be forgotten."""
    quoted = {json.dumps(each).encode().lower() for each in (name, name.title(), name.upper(), name.lower())}
    for path in copies(folder):
        with suppress(OSError):
            if any(map(path.read_bytes().lower().__contains__, quoted)):
                return True
    return False


def erase_from_logs(folder: Path, name: str = "") -> None:
    """Drop each line that holds `name`, or every line. In place, since a running table has the file open."""
    for path in folder.glob(_LOGS):
        with path.open("r+", encoding="utf-8", errors="replace") as log:
            kept = [line for line in log if name_key(name) not in name_key(line)]
            log.seek(0)
            log.writelines(kept)
            log.truncate()
