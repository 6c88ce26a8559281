"""What a client can ask of the match. A `player` is a person's id, and a `key` is a `SavedSeat.key`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeAlias

from pigtable.match.calls import CallRequest
from pigtable.match.lesson import LessonRequest
from pigtable.match.roster import Entrant
from pigtable.rules import Move, Rules
from pigtable.rules.pieces import Face


class Access(Enum):
    HOST = auto()
    """Anything. Whoever stands at the table's own buttons is a host."""
    PLAYER = auto()
    """Their own seat, profile and work."""


@dataclass(frozen=True)
class Sender:
    """Who asks, as the client vouches. `player` is set once the client knows which person that is."""

    client: str
    access: Access
    player: str | None = None


@dataclass(frozen=True)
class Play:
    """Any move of the rules. A Roll is one that was entered, and it answers a spoilt throw or a guess."""

    move: Move


@dataclass(frozen=True)
class Undo:
    """Take back the last thing that a person did: a move, a correction, or starting this game."""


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
class Pause:
    """While it is on, the camera's throws do not count and robots wait. Any host may end it.

    One `for_menu` lasts while the panel's menus are open, and never ends a pause that someone asked for.
    """

    on: bool
    for_menu: bool = False


@dataclass(frozen=True)
class PlanGame:
    """Change the next game. None leaves a part as it is, and an empty `marathon` is no marathon."""

    rules: Rules | None = None
    marathon: str | None = None
    on_paper: bool | None = None
    head_starts: Mapping[str, int] = field(default_factory=dict)  # by key, in that game's points


@dataclass(frozen=True)
class LineUp:
    """Add someone to the next game, and remember them if they are new."""

    entrant: Entrant


@dataclass(frozen=True)
class StepOut:
    """Take someone out of the line-up."""

    key: str


@dataclass(frozen=True)
class SetLineUp:
    entrants: tuple[Entrant, ...]


@dataclass(frozen=True)
class MovePlayer:
    """To a `place` in the line-up, from 1. A game in play follows the new order."""

    key: str
    place: int


@dataclass(frozen=True)
class Start:
    """Begin the next game, with any last `changes`. A marathon that is not under way starts with it."""

    changes: PlanGame = PlanGame()


@dataclass(frozen=True)
class PlayAgain:
    """Repeat the latest game, whatever has been planned since: rules, players, head starts and marathon."""


@dataclass(frozen=True)
class NewGame:
    """Begin a game at once, in place of whatever was planned. One played `aside` leaves the plan as it is."""

    rules: Rules
    entrants: tuple[Entrant, ...]
    roll_off: bool = False
    marathon: str | None = None
    aside: bool = False


@dataclass(frozen=True)
class FinishMarathon:
    name: str


@dataclass(frozen=True)
class Admit:
    """Give someone a seat in the game that is being played."""

    entrant: Entrant


@dataclass(frozen=True)
class TakeOver:
    """A robot of this `strategy` plays this person's seat from now on. None hands it back."""

    player: str
    strategy: str | None


@dataclass(frozen=True)
class EditPlayer:
    """Change a person, or a robot's name or head start. `preferences` add to their own: see `Helps`."""

    key: str
    new_name: str | None = None
    animal: str | None = None
    preferences: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Merge:
    """Two records are one person's: all that `player` has goes `into` the other, who keeps their name."""

    player: str
    into: str


@dataclass(frozen=True)
class Forget:
    """Erase a person, for good."""

    player: str


@dataclass(frozen=True)
class SaveClass:
    """Keep a register, in place of that of any class with this name."""

    name: str
    pupils: tuple[str, ...]


@dataclass(frozen=True)
class DeleteClass:
    """Its register and lesson go. Its pupils' games stay."""

    class_id: str


@dataclass(frozen=True)
class ChangeClass:
    """Put away the people, game and lesson that are on show, and bring out this class's. "" is no class."""

    class_id: str


@dataclass(frozen=True)
class ForgetLearning:
    """Erase the faces that the camera was taught, and the trust that it has earned with toy pigs."""


@dataclass(frozen=True)
class ChangeSetting:
    """`name` is a field of `TableSettings`."""

    name: str
    value: bool | int | str


PlayRequest: TypeAlias = Play | Undo | CorrectRoll | InsertMove | Answer | AnswerSum | CarryOn
StartRequest: TypeAlias = Start | PlayAgain | NewGame
PlanRequest: TypeAlias = PlanGame | LineUp | StepOut | SetLineUp | MovePlayer
PeopleRequest: TypeAlias = (
    Admit | TakeOver | EditPlayer | Merge | Forget | SaveClass | DeleteClass | ChangeClass
)
TableRequest: TypeAlias = Pause | FinishMarathon | ForgetLearning | ChangeSetting
Request: TypeAlias = (
    PlayRequest | StartRequest | PlanRequest | PeopleRequest | LessonRequest | TableRequest | CallRequest
)


@dataclass(frozen=True)
class Command:
    """`revision` is that of the snapshot which the sender had seen."""

    sender: Sender
    revision: int
    request: Request
