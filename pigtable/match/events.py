"""What the match tells its subscribers. Each change is stored before it is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from pigtable.match.calls import Called, CallingChanged
from pigtable.match.commands import CorrectRoll, InsertMove, Sender
from pigtable.match.questions import CameraQuestion
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Move
from pigtable.rules.game import Step
from pigtable.rules.pieces import Face
from pigtable.store.records import Marathon
from pigtable.vision.tracking.events import TrayEvent


@dataclass(frozen=True)
class GameBegun:
    pass


@dataclass(frozen=True)
class GameResumed:
    """At start-up, or `by_undo` of the game that had taken its place."""

    by_undo: bool = False


@dataclass(frozen=True)
class Moved:
    """`step.after.last` says what the move did. `throw` is the camera's, if it saw one."""

    step: Step
    throw: TrayEvent | None = None


@dataclass(frozen=True)
class MoveUndone:
    """One for each move, the latest first. The `last` is the person's own."""

    step: Step
    last: bool = True
    throw: TrayEvent | None = None


@dataclass(frozen=True)
class Corrected:
    """`was` is the move that stood at that index before."""

    change: CorrectRoll | InsertMove
    was: Move


@dataclass(frozen=True)
class CorrectionUndone:
    """The game is as it was before its latest correction. `step` is back in place of `was`."""

    step: Step
    was: Move


@dataclass(frozen=True)
class MoveDropped:
    """A Hold or a Sit waited for dice that ended the turn, or that could not be read."""

    move: Move


@dataclass(frozen=True)
class Asked:
    question: CameraQuestion


@dataclass(frozen=True)
class Answered:
    """`was_throw` is None if nobody said. `values` were entered for it."""

    question: CameraQuestion
    was_throw: bool | None = None
    values: tuple[Face, ...] = ()


@dataclass(frozen=True)
class FaceLearned:
    """From now on the camera reads a face that it could not."""

    face: Face


@dataclass(frozen=True)
class TrustEarned:
    """From now on the camera scores toy pigs by itself."""


@dataclass(frozen=True)
class LearningForgotten:
    pass


@dataclass(frozen=True)
class SumAnswered:
    """A child's answer to a sum.

    `value` is None if they asked to be told. Until it is `final`, the `total` is still a secret.
    """

    value: int | None
    total: int
    final: bool

    @property
    def right(self) -> bool:
        return self.value == self.total


class Unscored(Enum):
    NO_GAME = auto()
    PAUSED = auto()
    AFTER_BUST = auto()
    ROBOTS_TURN = auto()
    ROBOT_STOPPED = auto()
    KEPT = auto()
    """It is scored once the camera's question has been answered."""


@dataclass(frozen=True)
class ThrowUnscored:
    why: Unscored


@dataclass(frozen=True)
class PlayersChanged:
    """People, classes, the next game or who plays a seat. `merged` has an old id's new one."""

    merged: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ClassChanged:
    """The snapshot now has another class's people, game and lesson."""


@dataclass(frozen=True)
class SettingChanged:
    name: str


@dataclass(frozen=True)
class MarathonFinished:
    marathon: Marathon


@dataclass(frozen=True)
class StatusChanged:
    """Only the snapshot has news, such as of the tray, a pause, a waiting move, the lesson or the disk."""


MatchEvent: TypeAlias = (
    GameBegun
    | GameResumed
    | Moved
    | MoveUndone
    | Corrected
    | CorrectionUndone
    | MoveDropped
    | Asked
    | Answered
    | FaceLearned
    | TrustEarned
    | LearningForgotten
    | SumAnswered
    | ThrowUnscored
    | PlayersChanged
    | ClassChanged
    | SettingChanged
    | MarathonFinished
    | StatusChanged
    | Called
    | CallingChanged
)


@dataclass(frozen=True)
class Update:
    """An event, and the match just after it. Revisions rise by one. Only a command has a `sender`."""

    event: MatchEvent
    snapshot: Snapshot
    sender: Sender | None = None
