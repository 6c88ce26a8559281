"""What a client can ask of the match."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias

from pigtable.match.roster import Entrant
from pigtable.rules import Move, Rules
from pigtable.rules.pieces import Face


class Access(Enum):
    HOST = auto()
    """Anything. Whoever stands at the table's own buttons is a host."""
    PLAYER = auto()
    """Their own seat and their own profile."""


@dataclass(frozen=True)
class Sender:
    """The client vouches for this. `player` is a `SavedPlayer.id`, once the client knows who is asking."""

    client: str
    access: Access
    player: str | None = None


@dataclass(frozen=True)
class Play:
    """Any move of the rules. A Roll is one that was entered, and it answers a spoilt throw or a guess."""

    move: Move


@dataclass(frozen=True)
class Undo:
    """Take back the last thing that a person did: a move, or starting this game in place of the last."""


@dataclass(frozen=True)
class CorrectRoll:
    """The roll at `game.moves[index]` really showed `values`."""

    index: int
    values: tuple[Face, ...]


@dataclass(frozen=True)
class InsertMove:
    """`move`, such as a Sit that nobody recorded, came just before `game.moves[index]`."""

    index: int
    move: Move


@dataclass(frozen=True)
class Answer:
    """Close the camera's question. Only one that is `yes_or_no` can be scored by answering."""

    was_throw: bool


@dataclass(frozen=True)
class AnswerSum:
    """What the turn makes, in the opinion of a child who is practising. None asks to be told."""

    value: int | None


@dataclass(frozen=True)
class CarryOn:
    """End the wait after a bust."""


@dataclass(frozen=True)
class NewGame:
    """A `marathon` that is not under way starts with this game."""

    rules: Rules
    entrants: tuple[Entrant, ...]
    roll_off: bool = False
    marathon: str | None = None


@dataclass(frozen=True)
class FinishMarathon:
    name: str


@dataclass(frozen=True)
class TakeOver:
    """A robot of this `strategy` plays the seat called `name` from now on. None hands it back."""

    name: str
    strategy: str | None


@dataclass(frozen=True)
class Admit:
    """Give someone a seat in the game that is being played."""

    entrant: Entrant


@dataclass(frozen=True)
class Enrol:
    """Remember a person, who need not be playing. One who is known already stays as they are."""

    name: str
    animal: str | None = None


@dataclass(frozen=True)
class EditPlayer:
    """Change whoever is called `name`, at the table or only remembered. `preferences` add to their own.

    Those that the table heeds are the fields of `Helps`.
    """

    name: str
    new_name: str | None = None
    animal: str | None = None
    preferences: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Forget:
    """Erase a person from everything that is stored, for good."""

    name: str


@dataclass(frozen=True)
class ForgetLearning:
    """Erase the faces that the camera was taught, and the trust that it has earned with toy pigs."""


@dataclass(frozen=True)
class ChangeSetting:
    """`name` is a field of `TableSettings`."""

    name: str
    value: bool | int | str


@dataclass(frozen=True)
class Pause:
    """While any client has it on, the camera's throws do not count and robots wait."""

    on: bool


Request: TypeAlias = (
    Play
    | Undo
    | CorrectRoll
    | InsertMove
    | Answer
    | AnswerSum
    | CarryOn
    | NewGame
    | FinishMarathon
    | TakeOver
    | Admit
    | Enrol
    | EditPlayer
    | Forget
    | ForgetLearning
    | ChangeSetting
    | Pause
)


@dataclass(frozen=True)
class Command:
    """`revision` is that of the snapshot which the sender had seen."""

    sender: Sender
    revision: int
    request: Request
