"""How camera set-up stands, as a value that can be worded and drawn."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from pigtable.vision.setup.advice import Cure, PictureFault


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
