"""Calling the dice for a board game: what is on show, what a client may ask, and what it is told."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from pigtable.match.questions import CameraReport
from pigtable.rules import Origin
from pigtable.rules.pieces import Pieces
from pigtable.store.journal import Store
from pigtable.vision.tracking.events import SpoiltThrow, TrayEvent

MOST_DICE = 10
# A preference, for a restart. While the table calls, it is the number of dice, or 0 for any.
_CALLING = "calling"


class CallStatus(Enum):
    """Only a call that `STANDS` counts towards the dice's fairness."""

    STANDS = auto()
    TAKEN_BACK = auto()
    MAYBE_NUDGED = auto()
    """The faces are sure, but they may not have been thrown."""
    MAYBE_MISREAD = auto()
    MAYBE_LATE = auto()
    """They came just after the call before, and may belong to it."""
    SPOILT = auto()
    """Dice are missing or too many, so no answer can make it stand."""
    UNANSWERED = auto()
    """Another throw came before anyone had answered its doubt."""


@dataclass(frozen=True)
class Call:
    """One throw. Its `number` tells it from an equal one. One that was entered has no `report`."""

    number: int
    values: tuple[int, ...]
    status: CallStatus
    origin: Origin
    report: CameraReport | None = None

    @property
    def throw(self) -> TrayEvent | None:
        return self.report.throw if self.report else None

    @property
    def stands(self) -> bool:
        return self.status is CallStatus.STANDS

    @property
    def taken_back(self) -> bool:
        return self.status is CallStatus.TAKEN_BACK

    @property
    def in_doubt(self) -> bool:
        return not (self.stands or self.taken_back)

    @property
    def asks(self) -> bool:
        """Whether its doubt is still put to the players."""
        return self.in_doubt and self.status is not CallStatus.UNANSWERED

    @property
    def spoilt_throw(self) -> SpoiltThrow | None:
        return self.throw if isinstance(self.throw, SpoiltThrow) else None


@dataclass(frozen=True)
class Calling:
    """The last few `calls`, oldest first. `dice` is how many are in a throw, or None for any number."""

    dice: int | None = None
    calls: tuple[Call, ...] = ()
    game_waits: bool = False
    """An unfinished game comes back when the calling stops."""

    @property
    def latest(self) -> Call | None:
        return self.calls[-1] if self.calls else None

    @property
    def pieces(self) -> Pieces:
        return Pieces(range(self.dice or 1, (self.dice or MOST_DICE) + 1))


@dataclass(frozen=True)
class CallDice:
    """Put any game aside and call each throw, or go on calling with another number of `dice`."""

    dice: int | None = None


@dataclass(frozen=True)
class StopCalling:
    """Bring back the game that was put aside, if it was unfinished."""


@dataclass(frozen=True)
class AnswerCall:
    """Say yes or no to the latest call, which has this `number`: to its doubt, or else to its standing."""

    number: int
    yes: bool


@dataclass(frozen=True)
class EnterCall:
    """A throw that the camera missed."""

    values: tuple[int, ...]


CallRequest: TypeAlias = CallDice | StopCalling | AnswerCall | EnterCall


@dataclass(frozen=True)
class CallingChanged:
    """The table has begun to call the dice, has stopped, or expects another number of them."""


@dataclass(frozen=True)
class Called:
    """A new call or, if it is an `answer`, what has become of the latest. It `replaces` one that stood."""

    call: Call
    answer: bool = False
    replaces: Call | None = None


def note_calling(store: Store, calling: Calling | None) -> None:
    dice = (calling.dice or 0) if calling else None
    if dice != store.preference(_CALLING):
        store.set_preference(_CALLING, dice)


def stored_calling(store: Store) -> CallDice | None:
    """How to carry on, if the table was calling the dice when it stopped."""
    dice = store.preference(_CALLING)
    return CallDice(dice or None) if dice in range(MOST_DICE + 1) else None
