"""How camera set-up stands, as a value that can be worded and drawn."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from pigtable.vision.setup.advice import ViewProblem
from pigtable.vision.setup.trial import TrialProgress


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
    problems: tuple[ViewProblem, ...] = ()
    die_seen: bool = False
    locked: bool = False
    faces_seen: tuple[int, ...] = ()


# What the panel is to show: a step, the ten throws, the cause for which set-up is offered, or none of these.
SetupNews: TypeAlias = SetupProgress | TrialProgress | ViewProblem | None
