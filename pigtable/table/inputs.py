"""What the table can be told. Each goes to `Table.handle` with the time at which it happened."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from pigtable.table.view import Buttons, CameraSetup, CameraState, Face


class Button(Enum):
    HOLD = auto()
    NEXT = auto()


@dataclass(frozen=True)
class ButtonDown:
    """A raw edge. The table itself debounces, and tells long from short."""

    button: Button


@dataclass(frozen=True)
class ButtonUp:
    button: Button


class Action(Enum):
    """A finished press, from a key or a touch."""

    HOLD = auto()
    NEXT = auto()
    LONG_NEXT = auto()
    PREVIOUS = auto()
    UNDO = auto()
    MUTE = auto()
    ERASE = auto()


@dataclass(frozen=True)
class Pick:
    """A click on a menu's item, or on a seat in Skunk."""

    index: int


@dataclass(frozen=True)
class TypedText:
    text: str


@dataclass(frozen=True)
class TypedFace:
    """One die or pig, entered by key. The table gathers as many as a throw needs."""

    face: Face


@dataclass(frozen=True)
class MadeUpToss:
    """The toy pigs that are about to be entered were tossed by the program, and must not count as real."""


@dataclass(frozen=True)
class Throw:
    """Dice that the camera has read. `picture` is the app's key for the frame."""

    values: tuple[int, ...]
    picture: str | None = None


@dataclass(frozen=True)
class UnsureThrow:
    """A throw that cannot be scored. `guess` only starts the picker on the likeliest faces."""

    reason: str
    picture: str | None = None
    guess: tuple[int, ...] = ()


@dataclass(frozen=True)
class MaybeThrow:
    """The dice now show `values`, but they may only have been nudged."""

    values: tuple[int, ...]
    picture: str | None = None


@dataclass(frozen=True)
class CameraChanged:
    """Send it after the throw that the same frame gave, if any. Hold waits while dice are `in_flight`."""

    state: CameraState
    note: str = ""
    in_flight: bool = False


@dataclass(frozen=True)
class Trouble:
    """A warning that stays on screen until the same `source` sends an empty `text`."""

    source: str
    text: str


@dataclass(frozen=True)
class ShowSetup:
    """Show this step of camera set-up, and hand presses to the app until `EndSetup`."""

    page: CameraSetup
    buttons: Buttons


@dataclass(frozen=True)
class EndSetup:
    pass


Sighting: TypeAlias = Throw | UnsureThrow | MaybeThrow
Input: TypeAlias = (
    ButtonDown
    | ButtonUp
    | Action
    | Pick
    | TypedText
    | TypedFace
    | MadeUpToss
    | Sighting
    | CameraChanged
    | Trouble
    | ShowSetup
    | EndSetup
)
