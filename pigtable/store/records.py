"""What the store hands out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pigtable.rules import Game
from pigtable.rules.names import name_key
from pigtable.rules.totals import leaders


@dataclass(frozen=True)
class SavedPlayer:
    """A person. Games know them by `id` alone, so their record outlasts any change of name."""

    id: str
    name: str
    animal: str | None = None
    preferences: Mapping[str, Any] = field(default_factory=dict)
    badges: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedSeat:
    """A place in one game: a person's, a robot's, or that of a guest, who is only a name."""

    name: str  # as the game's rules know it
    player: str | None = None  # a SavedPlayer's id
    animal: str | None = None
    strategy: str | None = None  # set if a robot plays it
    robot_from: int = 0  # how many moves had been played when the robot took over
    forgotten: bool = False  # its player has been erased, and `name` is a stand-in


@dataclass(frozen=True)
class SavedGame:
    id: int  # its number in the history
    key: str  # tells it from a game of the same number in another copy of the data
    started: str  # ISO 8601, with the offset from UTC
    game: Game
    seats: tuple[SavedSeat, ...] = ()  # everyone who has sat in it, even if they left
    marathon: str | None = None  # its name
    simulated: bool = False
    details: Mapping[str, Any] = field(default_factory=dict)  # any JSON of the caller's
    marathon_key: str | None = None

    def seat(self, name: str) -> SavedSeat:
        key = name_key(name)
        return next((seat for seat in self.seats if name_key(seat.name) == key), SavedSeat(name))

    @property
    def computers(self) -> dict[str, str]:
        """The strategy of each robot now at the table."""
        playing = self.game.state.names
        return {seat.name: seat.strategy for seat in self.seats if seat.strategy and seat.name in playing}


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

    @property
    def games(self) -> int:
        return len(self.finals)

    @property
    def winners(self) -> tuple[str, ...]:
        return leaders(self.totals) if self.finished else ()


@dataclass(frozen=True)
class PlayerRecord:
    """Totals over finished games."""

    name: str
    games: int
    wins: int
    points: int
    turns: int
    busts: int
    best_turn: int
