"""How camera set-up stands, as a value that can be worded and drawn."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class SetupStep(Enum):
    TRAY = auto()
    EDGES = auto()
    PICTURE = auto()
    LOCKING = auto()
    FACES = auto()
    SAVE = auto()
    FINISHED = auto()


class Edge(StrEnum):
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"


class PictureFault(Enum):
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    FAR = auto()


class Cure(StrEnum):
    """The shipped profiles name the one that suits their camera."""

    LAMP_ON = auto()
    LAMP_ASIDE = auto()
    FOCUS = auto()
    TURN_LENS = auto()
    AUTOFOCUS = auto()
    RAISE_WEBCAM = auto()
    NEARER = auto()
    LOWER = auto()
    LOWER_BY_LENS = auto()
    LOWER_WEBCAM = auto()


@dataclass(frozen=True)
class SetupProgress:
    step: SetupStep
    edge: Edge = Edge.LEFT
    has_picture: bool = True
    tray_marked: bool = False
    problems: tuple[tuple[PictureFault, Cure], ...] = ()
    die_seen: bool = False
    locked: bool = False
    faces_seen: tuple[int, ...] = ()
