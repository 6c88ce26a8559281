"""A moment in a game. Immutable: a move makes a new one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from pigtable.rules.errors import IllegalMoveError
from pigtable.rules.names import name_key
from pigtable.rules.throws import Face
from pigtable.rules.variants import Rules


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    score: int = 0
    turns: int = 0  # turns finished
    head_start: int = 0
    out: bool = False  # pigs: put out by a piggyback
    sat_with: int | None = None  # Skunk: the points banked in this round; None while standing

    @property
    def standing(self) -> bool:
        return self.sat_with is None


@dataclass(frozen=True, slots=True)
class Throw:
    values: tuple[Face, ...]
    points: int


class EventKind(StrEnum):
    ROLL_OFF = "roll-off"  # a throw of the roll-off, which goes on
    TIE = "tie"  # the roll-off's highest are tied, and throw again
    START = "start"  # the roll-off is over; State.current starts
    ADD = "add"
    BUST = "bust"
    WIPE_OUT = "wipe-out"
    BANK = "bank"
    OUT = "out"
    PASS = "pass"
    SIT = "sit"
    STAND = "stand"
    JOIN = "join"
    LEAVE = "leave"
    HEAD_START = "head-start"


@dataclass(frozen=True, slots=True)
class Event:
    """What the last move did. It also won the game if the state is `over`."""

    kind: EventKind
    player: str | None  # None where it befell all who stood in Skunk
    values: tuple[Face, ...] = ()  # the throw, if it was one
    points: int = 0  # added to the turn, or banked
    lost: int = 0  # the turn total lost, and in a wipe-out the player's bank as well
    turn: tuple[Throw, ...] = ()  # the scoring throws of the turn that it ended


@dataclass(frozen=True, slots=True)
class RollOff:
    """The present round of the roll-off: who is in it, and what they have thrown so far."""

    contenders: tuple[str, ...]
    thrown: tuple[int, ...] = ()


def as_sum(turn: Iterable[Throw]) -> str:
    """A turn written out: '3 + 5 + 2 = 10', or '3' after one throw."""
    points = [throw.points for throw in turn]
    terms = " + ".join(map(str, points))
    return f"{terms} = {sum(points)}" if len(points) > 1 else terms


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    players: tuple[Player, ...]
    seat: int = 0  # index of the player to throw
    turn: tuple[Throw, ...] = ()  # the scoring throws of this turn, or of this Skunk round
    round: int = 0  # Skunk: rounds finished
    roll_off: RollOff | None = None
    over: bool = False
    winners: tuple[str, ...] = ()
    last: Event | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def scores(self) -> dict[str, int]:
        return {player.name: player.score for player in self.players}

    @property
    def current(self) -> str | None:
        """Who throws next. None once the game is over, and in Skunk."""
        return None if self.over or self.rules.game.rounds else self.players[self.seat].name

    @property
    def turn_total(self) -> int:
        return sum(throw.points for throw in self.turn)

    @property
    def turn_sum(self) -> str:
        return as_sum(self.turn)

    @property
    def dice(self) -> range:
        """The numbers of dice that the next throw may have."""
        return range(1, 2) if self.roll_off else self.rules.game.dice

    @property
    def letter(self) -> str | None:
        """Skunk: the letter of this round."""
        return self.rules.game.rounds[self.round : self.round + 1] or None

    @property
    def standing(self) -> tuple[str, ...]:
        """Skunk: who rides the next throw."""
        return tuple(player.name for player in self.players if player.standing) if self.letter else ()

    @property
    def last_round(self) -> bool:
        """Fair finish: someone has banked the target, and the others are finishing the round."""
        playing = self.rules.game.has_target and not self.over
        return playing and any(player.score >= self.rules.target for player in self.players)

    def seat_of(self, name: str) -> int:
        """Where `name` sits, whatever its letter case."""
        key = name_key(name)
        for seat, player in enumerate(self.players):
            if name_key(player.name) == key:
                return seat
        raise IllegalMoveError(f"Nobody called {name!r} is playing.")

    def with_player(self, seat: int, **changes: Any) -> tuple[Player, ...]:
        """The players, with one of them changed."""
        return (*self.players[:seat], replace(self.players[seat], **changes), *self.players[seat + 1 :])

    def to_json(self) -> dict[str, Any]:
        """The STATE object that the commands print."""
        record: dict[str, Any] = {
            "scores": self.scores,
            "turn_total": self.turn_total,
            "current": self.current,
            "over": self.over,
            "winners": list(self.winners),
        }
        if self.rules.game.rounds:
            record["round"] = None if self.over else self.round + 1
            record["standing"] = list(self.standing)
        if self.rules.game.pigs:
            record["out"] = [player.name for player in self.players if player.out]
        if self.roll_off:
            record["roll_off"] = True
        return record
