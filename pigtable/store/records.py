"""What the store hands out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pigtable.rules import Game, Move, Rules
from pigtable.rules.family import PIG_SCORING, SCORINGS
from pigtable.rules.names import name_key
from pigtable.rules.phrase import Phrase
from pigtable.rules.totals import leaders


@dataclass(frozen=True)
class SavedPlayer:
    """A person. All else that is stored knows them by `id`, so this is the only place with their name.

    One with no `name` is "the cat" or, with a `number`, whoever sits in that seat.
    """

    id: str
    name: str | None = None
    animal: str | None = None
    preferences: Mapping[str, Any] = field(default_factory=dict)
    badges: Mapping[str, Any] = field(default_factory=dict)
    number: int | None = None
    class_id: str = ""
    used: int = 0  # rises each time that they sit down outside a class; with 0 they are not offered there
    label: str = ""  # what to call them now; not stored


@dataclass(frozen=True)
class SavedSeat:
    """A place in a game or in the line-up: a person's or a robot's."""

    name: str  # what the rules and the screen call it now; not stored
    player: str | None = None  # a SavedPlayer's id
    animal: str | None = None
    strategy: str | None = None  # set if a robot plays it
    robot_from: int = 0  # how many moves had been played when the robot took over
    forgotten: bool = False  # whoever it was named after has been erased, and `name` is a stand-in
    author: str | None = None  # the person whose rule a robot plays
    alias: str | None = None  # the SavedPlayer that holds the name which a robot was given

    @property
    def key(self) -> str:
        """Who sits here: the same in every game and language, and under any name."""
        return self.player or f"{self.alias or ''}/{self.author or ''}/{self.strategy}"


class PastCorrection(NamedTuple):
    """How to undo a correction that left its game with `length` moves: put back `moves` from `start` on."""

    length: int
    start: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class SavedGame:
    id: int  # its number in the history
    key: str  # tells it from a game of the same number in another copy of the data
    started: str  # ISO 8601, with the offset from UTC
    game: Game
    seats: tuple[SavedSeat, ...] = ()  # everyone who has sat in it, even if they left
    marathon: str | None = None  # its name
    simulated: bool = False
    marathon_key: str | None = None
    class_id: str = ""
    corrections: tuple[PastCorrection, ...] = ()  # oldest first

    def seat(self, name: str) -> SavedSeat:
        key = name_key(name)
        return next((seat for seat in self.seats if name_key(seat.name) == key), SavedSeat(name))

    @property
    def computers(self) -> dict[str, str]:
        """The strategy of each robot now at the table."""
        playing = self.game.state.names
        return {seat.name: seat.strategy for seat in self.seats if seat.strategy and seat.name in playing}


@dataclass(frozen=True)
class NextGame:
    """The game that Start will begin. A class that plays `on_paper` leaves the line-up out of it."""

    rules: Rules = field(default_factory=Rules)
    line_up: tuple[SavedSeat, ...] = ()
    # By seat key, in place of the usual. They are in Pig's points, so that they suit a change of game.
    head_starts: Mapping[str, int] = field(default_factory=dict)
    marathon: str | None = None
    on_paper: bool = False
    # By scoring: how the other kinds of game were last set up, for when one is chosen again.
    other_rules: Mapping[str, Rules] = field(default_factory=dict)

    @property
    def seats(self) -> tuple[SavedSeat, ...]:
        return () if self.on_paper and not self.rules.needs_players else self.line_up

    def seat(self, key: str | None) -> SavedSeat | None:
        return next((seat for seat in self.line_up if seat.key == key), None)

    def rules_for(self, variant: str) -> Rules:
        """Its rules if this variant is chosen. Pig has its own target back after a game of Farkle."""
        earlier = self.other_rules.get(Rules(variant).scoring, self.rules)
        return earlier.with_options(variant=variant, **self.rules.shared_options)

    def replacing(self, earlier: "NextGame") -> "NextGame":
        """This plan, remembering how the `earlier` one had set up other kinds of game."""
        known = {**earlier.other_rules, earlier.rules.scoring: earlier.rules}
        known.pop(self.rules.scoring, None)
        return replace(self, other_rules=known)


# The parts of a stored lesson that are keyed by player, and so follow a merge and go with the forgotten.
WORK_BY_PLAYER = ("tallies", "rules", "votes")


@dataclass(frozen=True)
class SavedClass:
    id: str
    name: str
    pupils: tuple[str, ...]  # their ids, in the register's order


@dataclass(frozen=True)
class SeatResult:
    """A Skunk round counts as a turn, and a shared win as a win."""

    seat: SavedSeat
    score: int
    won: bool
    turns: int
    busts: int
    best_turn: int
    head_start: int


@dataclass(frozen=True)
class GameResult:
    id: int
    started: str
    simulated: bool
    seats: tuple[SeatResult, ...]
    class_id: str = ""


@dataclass(frozen=True)
class Bests:
    """None where there is nothing to beat yet. A score or a win with a head start sets no best."""

    best_turn: int | None = None
    best_score: int | None = None
    fewest_turns: int | None = None  # in a game won


@dataclass(frozen=True)
class Marathon:
    id: int
    name: str
    started: str
    finished: str | None
    finals: tuple[Mapping[str, int], ...]  # the scores of each finished game: only they count
    totals: Mapping[str, int]
    seats: tuple[SavedSeat, ...] = ()  # as each player last sat, in the order of `totals`
    scoring: str | None = None  # of its games, once one is finished

    @property
    def games(self) -> int:
        return len(self.finals)

    @property
    def winners(self) -> tuple[str, ...]:
        return leaders(self.totals) if self.finished else ()


@dataclass(frozen=True)
class PlayerRecord:
    """Totals over the finished games of one scoring: Pig's points and Farkle's are never added."""

    name: str
    games: int
    wins: int
    points: int
    turns: int
    busts: int
    best_turn: int
    scoring: str = field(default=PIG_SCORING, kw_only=True)

    @property
    def game(self) -> Phrase | None:
        """What to call these games, unless they are Pig's."""
        return None if self.scoring == PIG_SCORING else SCORINGS[self.scoring]
