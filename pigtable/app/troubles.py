"""Faults of the devices, shown on the screen and logged once each."""

from pigtable.app.logs import log
from pigtable.table.inputs import Trouble

NOTICE_SECONDS = 8.0


class Troubles:
    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._expiries: dict[str, float] = {}
        self._changes: list[Trouble] = []

    def set(self, source: str, fault: object) -> None:
        """Show `fault` until this source has none. Saying the same again costs nothing."""
        text = str(fault or "")
        if text != self._texts.get(source, ""):
            self._texts[source] = text
            self._expiries.pop(source, None)
            self._changes.append(Trouble(source, text))
            if text:
                log.warning("%s", text)

    def mention(self, source: str, fault: object, now: float) -> None:
        """Show it for a few seconds: nobody can act on it at the table, or nobody need."""
        self.set(source, fault)
        self._expiries[source] = now + NOTICE_SECONDS

    def take_changes(self, now: float) -> list[Trouble]:
        for source, expiry in list(self._expiries.items()):
            if now >= expiry:
                self.set(source, None)
        changes, self._changes = self._changes, []
        return changes
