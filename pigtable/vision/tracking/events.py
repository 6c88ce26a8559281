"""What the tracker reports: events that happen once, and the state of the tray that the screen shows."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from pigtable.vision.dice import Die, Doubt, Image


class Activity(StrEnum):
    """What is going on in the tray."""

    READY = "ready"
    HAND = "hand in tray"
    ROLLING = "rolling"
    READ = "read"
    NEEDS_A_LOOK = "needs a look"
    TOO_DARK = "too dark"


@dataclass(frozen=True)
class TrayStatus:
    """The tray now. `dice` are those to mark in the live view."""

    activity: Activity = Activity.READY
    dice: tuple[Die, ...] = ()
    # A throw has begun and has no verdict yet, so a Hold must wait.
    in_flight: bool = False
    # While part of a throw waits for the rest: how many dice have landed, and of how many.
    landed: tuple[int, int] | None = None


@dataclass(frozen=True, kw_only=True)
class _Event:
    """`dice` were thrown, or may have been. `untouched` lay there before, and are no part of it."""

    t: float
    dice: tuple[Die, ...]
    untouched: tuple[Die, ...] = ()
    image: Image = field(repr=False, compare=False)

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)


@dataclass(frozen=True, kw_only=True)
class Throw(_Event):
    """A throw, to be scored. If no die was seen to tumble, as under a cup, `tumbled` is false."""

    tumbled: bool = True


@dataclass(frozen=True, kw_only=True)
class SpoiltThrow(_Event):
    """A throw that cannot be scored, and `values` is only a guess.

    Either the dice came too `late` for the roll that they may belong to, or a die is in `doubt`, or else
    there are not as many dice as `expected`: perhaps none at all.
    """

    doubt: Doubt | None = None
    expected: int | None = None
    late: bool = False

    @property
    def reason(self) -> str:
        found = len(self.dice)
        if self.late:
            return "a die came after the others were scored"
        if self.doubt:
            return self.doubt.value
        if not found or self.expected is None:
            return "no die could be seen in the tray"
        return (
            f"{found} of {self.expected} dice"
            if found < self.expected
            else f"{found} dice, not {self.expected}"
        )


@dataclass(frozen=True, kw_only=True)
class PossibleThrow(_Event):
    """The dice lie otherwise, and may have been thrown or only nudged. If thrown, they show `values`."""

    @property
    def reason(self) -> str:
        return "was that a nudge or a throw?"


TrayEvent: TypeAlias = Throw | SpoiltThrow | PossibleThrow
