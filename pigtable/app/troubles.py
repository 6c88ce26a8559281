"""Faults of the devices, shown on the screen and logged once each."""

from pigtable.app.logs import log
from pigtable.messages.faults import Fault, Trouble, warning

NOTICE_SECONDS = 8.0


class Troubles:
    def __init__(self) -> None:
        self._faults: dict[str, Fault] = {}
        self._logged: dict[str, str] = {}
        self._expiries: dict[str, float] = {}

    def set(self, source: str, fault: Fault | None, detail: object = None) -> None:
        """Show `fault` until this source has none. Saying the same again costs nothing."""
        self._expiries.pop(source, None)
        self.show(source, fault)
        self.log(source, detail or (warning(fault) if isinstance(fault, Trouble) else fault))

    def show(self, source: str, fault: Fault | None) -> None:
        """The same, for a source that writes to the log itself."""
        if fault is None:
            self._faults.pop(source, None)
        else:
            self._faults[source] = fault

    def mention(self, source: str, fault: Fault, now: float, detail: object = None) -> None:
        """Show it for a few seconds: nobody can act on it at the table, or nobody need."""
        self.set(source, fault, detail)
        self._expiries[source] = now + NOTICE_SECONDS

    def log(self, source: str, detail: object) -> None:
        text = str(detail or "")
        if text and text != self._logged.get(source):
            log.warning("%s", text)
        self._logged[source] = text

    def current(self, now: float) -> list[Fault]:
        for source, expiry in list(self._expiries.items()):
            if now >= expiry:
                self.set(source, None)
        return list(self._faults.values())
