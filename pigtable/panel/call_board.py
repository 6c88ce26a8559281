"""The page that calls the dice, as a value."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ShownCall:
    """A throw's `faces`, with a question mark if it is `doubtful`. `number` tells equal throws apart."""

    number: int
    faces: tuple[int, ...]
    doubtful: bool = False
    taken_back: bool = False

    @property
    def total(self) -> str:
        return f"{sum(self.faces)}{'?' * self.doubtful}"


@dataclass(frozen=True)
class CallBoard:
    """The `latest` throw, and those `earlier`, the newest first."""

    title: str
    headline: str
    latest: ShownCall | None = None
    earlier: tuple[ShownCall, ...] = ()
    note: str = ""
