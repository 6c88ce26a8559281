"""What the reader reports."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypeAlias

from numpy.typing import NDArray

# Height x width x 3 bytes, in OpenCV's blue, green, red order.
Image: TypeAlias = NDArray[Any]
Status: TypeAlias = Literal["ok", "unsure", "empty"]


class Region(NamedTuple):
    """A rectangle of a frame, in pixels."""

    x: int
    y: int
    width: int
    height: int


class Doubt(StrEnum):
    """Why a die cannot be scored, in words for the player."""

    COCKED = "a die is not lying flat"
    STACKED = "a die is on top of another"
    HIDDEN = "a die is partly hidden"
    BLURRED = "a die is blurred"
    OTHER_SHAPE = "a die is not six-sided"
    UNCLEAR = "a die is hard to read"
    MAYBE_NOT_A_DIE = "something here may or may not be a die"


@dataclass(frozen=True)
class Die:
    """A top face: its centre and side in pixels. With a `doubt`, `value` is only a best guess.

    `lean` is where the face points in the picture: (0, 0) at the camera, of length 1 edge-on.
    """

    value: int
    x: float
    y: float
    size: float
    confidence: float
    doubt: Doubt | None = None
    lean: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Reading:
    """The verdict on one picture. `reason` says why it is unsure."""

    status: Status
    dice: tuple[Die, ...] = ()
    reason: str = ""

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)
