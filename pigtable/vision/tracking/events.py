"""What the tracker reports: events that happen once, and the sight that the screen shows."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from pigtable.vision.dice import Die, Image


class State(StrEnum):
    """What the tray is doing, in words for the player."""

    READY = "ready"
    HAND = "hand in tray"
    ROLLING = "rolling"
    READ = "read"
    NEEDS_A_LOOK = "needs a look"
    TOO_DARK = "too dark"


@dataclass(frozen=True)
class Sight:
    """The tray now. `note` is a few more words, such as "1 of 2"; `dice` are those to mark."""

    state: State = State.READY
    note: str = ""
    dice: tuple[Die, ...] = ()
    # A throw has begun and has no verdict yet, so a Hold must wait.
    in_flight: bool = False


@dataclass(frozen=True)
class _Verdict:
    t: float
    dice: tuple[Die, ...]
    image: Image = field(repr=False, compare=False)

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)


@dataclass(frozen=True)
class Roll(_Verdict):
    """A throw, to be scored."""


@dataclass(frozen=True)
class Unsure(_Verdict):
    """A throw that cannot be scored. `values` is the best guess, and may hold too few or too many."""

    reason: str


@dataclass(frozen=True)
class Question(_Verdict):
    """The dice moved, and it may have been a nudge or a throw. If a throw, it was `values`."""

    reason: str = "was that a nudge or a throw?"


Event: TypeAlias = Roll | Unsure | Question
