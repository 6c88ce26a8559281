"""What can be wrong with the camera's view, and what cures it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple


class PictureFault(StrEnum):
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    FAR = auto()
    LOW = auto()
    SLOW = auto()


class Cure(StrEnum):
    """A change that people can make. The shipped profiles name the one that suits their camera."""

    LAMP_ON = auto()
    LAMP_ASIDE = auto()
    FOCUS = auto()
    TURN_LENS = auto()
    AUTOFOCUS = auto()
    RAISE_WEBCAM = auto()
    NEARER = auto()
    LARGER_PICTURE = auto()
    LOWER = auto()
    LOWER_BY_LENS = auto()
    LOWER_WEBCAM = auto()
    FROM_ABOVE = auto()
    MORE_LIGHT = auto()
    NEARER_WIFI = auto()
    WIPE_LENS = auto()
    PLAIN_DICE = auto()
    LET_ROLL = auto()
    CLEAR_TRAY = auto()


CURES = {
    PictureFault.DARK: Cure.LAMP_ON,
    PictureFault.GLARE: Cure.LAMP_ASIDE,
    PictureFault.BLURRED: Cure.FOCUS,
    PictureFault.FAR: Cure.NEARER,
    PictureFault.LOW: Cure.FROM_ABOVE,
    PictureFault.SLOW: Cure.MORE_LIGHT,
}


class ViewProblem(NamedTuple):
    fault: PictureFault
    cure: Cure


@dataclass(frozen=True)
class ViewVerdict:
    """What is wrong with the view. The first of the `problems` is the one whose cure would help most."""

    problems: tuple[ViewProblem, ...] = ()
    die_seen: bool = False
