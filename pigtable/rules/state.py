"""A moment in a game. Immutable: a move makes a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from pigtable.rules.errors import IllegalMoveError, Refusal
from pigtable.rules.keeps import Keep
from pigtable.rules.names import name_key
from pigtable.rules.outcomes import Cause
from pigtable.rules.phrase import N_, Phrase, ngettext
from pigtable.rules.pieces import ONE_DIE, Face, Pieces
from pigtable.rules.ruleset import Rules
from pigtable.rules.turn import HasTurn, ScoredThrow, as_sum
from pigtable.rules.variants import Flow


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    score: int = 0
    turns: int = 0  # turns finished
    head_start: int = 0
    out: bool = False  # pigs: put out by a piggyback
    sat_with: int | None = None  # Skunk: the points banked in this round; None while standing
    finished: bool = False  # has had their last turn, where the others get one after the target

    @property
    def standing(self) -> bool:
        return self.sat_with is None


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
    RESEAT = "reseat"


LOSSES = (EventKind.BUST, EventKind.WIPE_OUT, EventKind.OUT)


@dataclass(frozen=True, slots=True)
class Event(HasTurn):
    """What the last move did. It also won the game if the state is `over`."""

    kind: EventKind
    player: str | None  # None where it befell all who stood in Skunk
    values: tuple[Face, ...] = ()  # the throw, if it was one
    points: int = 0  # added to the turn, or banked
    lost: int = 0  # the turn total lost, and in a wipe-out the player's bank as well
    turn: Sequence[ScoredThrow] = ()  # the scoring throws of the turn that it ended
    cause: Cause | None = None
    kept: Keep | None = None  # what this throw showed to have been kept from the one before

    @property
    def hot_dice(self) -> bool:
        """Whether every die of the throw scores, so that the whole set may be thrown again."""
        return self.cause is Cause.HOT_DICE


@dataclass(frozen=True, slots=True)
class RollOff:
    """The present round of the roll-off: who is in it, and what they have thrown so far."""

    contenders: tuple[str, ...]
    thrown: tuple[int, ...] = ()


class Mark(NamedTuple):
    """A result that counts towards a personal best. Lower is better, among those of the same contest."""

    contest: str
    value: int


@dataclass(frozen=True, slots=True)
class State(HasTurn):
    """The scores, the turn and whose throw it is, at one moment of a game."""

    rules: Rules
    players: tuple[Player, ...]
    seat: int = 0  # index of the player to throw
    turn: Sequence[ScoredThrow] = ()  # the scoring throws of this turn, or of this Skunk round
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
        return None if self.over or self.rules.flow is Flow.TOGETHER else self.players[self.seat].name

    @property
    def actors(self) -> tuple[str, ...]:
        """Who has a decision to make."""
        return (self.current,) if self.current else self.standing

    @property
    def turn_total(self) -> int:
        """What Hold would bank. It counts the best keep of the latest throw."""
        return self.linked_turn.total

    @property
    def turn_sum(self) -> str:
        return as_sum(self.turn)

    @property
    def pieces(self) -> Pieces:
        """What the next throw is made with."""
        if self.roll_off:
            return ONE_DIE
        if not self.rules.keeps_dice:
            return self.rules.pieces
        return Pieces(tuple(sorted(keep.left for keep in self.keeps) or self.rules.pieces.counts[-1:]))

    @property
    def dice(self) -> Sequence[int]:
        """The numbers of dice that the next throw may have, in order. There may be gaps."""
        return self.pieces.counts

    @property
    def keeps(self) -> tuple[Keep, ...]:
        """What the turn's latest throw offers, most points first. Empty in games that keep no dice."""
        latest = self.linked_turn.latest
        return self.rules.definition.keeps(latest.values) if latest else ()

    def keep_for(self, dice: int) -> Keep | None:
        """The keep that leaves this many dice to throw."""
        return next((keep for keep in self.keeps if keep.left == dice), None)

    def total_with(self, keep: Keep) -> int:
        """The turn total, if this is what is kept from the latest throw."""
        return self.linked_turn.earlier.total + keep.points

    @property
    def least_to_hold(self) -> int:
        """The opening, until the player to throw has banked. After that, and in games with none, 0."""
        if self.current is None or self.players[self.seat].score > self.players[self.seat].head_start:
            return 0
        return self.rules.first_bank

    @property
    def letter(self) -> str | None:
        """Skunk: the letter of this round."""
        return self.rules.definition.rounds[self.round : self.round + 1] or None

    @property
    def standing(self) -> tuple[str, ...]:
        """Skunk: those for whom the next throw counts."""
        return tuple(player.name for player in self.players if player.standing) if self.letter else ()

    @property
    def last_round(self) -> bool:
        """Whether someone has banked the target, and others still have a turn to beat it."""
        playing = self.rules.goal is not None and not self.over
        return playing and any(player.score >= self.rules.target for player in self.players)

    @property
    def notes(self) -> tuple[Phrase, ...]:
        """What the rules in force add to the scoreboard just now."""
        if self.current is None or self.roll_off:
            return ()
        player = self.players[self.seat]
        notes = [rule.note(player.score, self.linked_turn) for rule in self.rules.house_rules]
        if self.rules.alone:
            notes.insert(0, N_("Turn {number}", number=player.turns + 1))
        if self.turn_total < self.least_to_hold:
            notes.append(N_("{opening} to open", opening=self.least_to_hold))
        if self.last_round:
            best = max(self.scores.values())
            beatable = self.rules.allows_score(best + 1)
            notes.append(
                N_("Last turn to beat {score}", score=best)
                if beatable
                else N_("Last turn to match {score}", score=best)
            )
        return tuple(filter(None, notes))

    @property
    def explanation(self) -> Phrase | None:
        """Why the last throw did something other than add its face value."""
        return (
            self.rules.explain(self.last.cause, self.last.points) if self.last and self.last.cause else None
        )

    @property
    def culprits(self) -> tuple[int, ...]:
        """The places, in the last throw, of the pieces that lost the turn."""
        if self.last is None or self.last.kind not in LOSSES:
            return ()
        guilty = 6 if self.last.cause is Cause.THIRD_SIX else self.rules.bad_face
        values = self.last.values
        return tuple(place for place, face in enumerate(values) if face == guilty or guilty not in values)

    @property
    def verdict(self) -> Phrase | None:
        """How the game ended, where naming the winners would not say it."""
        if not (self.rules.alone and self.winners):
            return None
        return ngettext(
            "{name} reached {target} in {count} turn",
            "{name} reached {target} in {count} turns",
            self.players[0].turns,
            name=self.players[0].name,
            target=self.rules.target,
        )

    @property
    def is_contest(self) -> bool:
        """Whether it is played against a personal best."""
        return self.rules.alone and not self.players[0].head_start

    @property
    def mark(self) -> Mark | None:
        return Mark(self.rules.contest, self.players[0].turns) if self.is_contest and self.winners else None

    def seat_of(self, name: str) -> int:
        """Where `name` sits, whatever its letter case."""
        key = name_key(name)
        for seat, player in enumerate(self.players):
            if name_key(player.name) == key:
                return seat
        raise IllegalMoveError(f"Nobody called {name!r} is playing.", cause=Refusal.NO_SUCH_PLAYER, name=name)

    def changed(self, **changes: Any) -> "State":
        """As `dataclasses.replace`, but it shares the turn and does not copy it."""
        return replace(self, **{"turn": self.linked_turn, **changes})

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
        if self.rules.flow is Flow.TOGETHER:
            record["round"] = None if self.over else self.round + 1
            record["standing"] = list(self.standing)
        if self.rules.definition.pigs:
            record["out"] = [player.name for player in self.players if player.out]
        if self.rules.keeps_dice:
            record["dice"] = [] if self.over else list(self.dice)
            record["keeps"] = [
                {"values": list(keep.faces), "points": keep.points, "left": keep.left} for keep in self.keeps
            ]
            record["last_round"] = self.last_round
        if self.rules.alone:
            record["turns"] = self.players[0].turns
        if self.roll_off:
            record["roll_off"] = True
        return record
