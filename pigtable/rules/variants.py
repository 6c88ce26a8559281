"""The Pig family. Each kind of game is a class that overrides the few rules that it changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self

from pigtable.rules.keeps import Keep
from pigtable.rules.outcomes import Cause, Effect, Outcome
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import FACES, Face, Pieces, Pigs, is_whole

_BUST = Outcome(Effect.BUST)


class Flow(StrEnum):
    """Who a throw is for."""

    TURNS = "turns"  # one player at a time, in a race to the target
    TOGETHER = "together"  # all who stand, for a fixed number of rounds


class Targets(NamedTuple):
    """The scores that a game may be played to."""

    allowed: range
    default: int
    shortlist: tuple[int, ...]


class Line(NamedTuple):
    """A line of how to play, with a throw or an icon for those who cannot read yet."""

    text: Phrase
    example: tuple[Face, ...] = ()
    icon: str = ""


@dataclass(frozen=True)
class Variant:
    """Pig with dice, played in turns. `dice` holds the numbers of dice (or pigs) that a throw may have."""

    name: str
    title: Phrase
    summary: Phrase
    dice: range
    two_bad: Outcome = _BUST
    doubles_times: int = 1
    one_throw: bool = False
    rounds: str = ""  # a letter for each round, where each throw counts for all who stand
    pigs: bool = False
    max_players: int = 12

    flow: ClassVar[Flow] = Flow.TURNS
    columns: ClassVar[tuple[Phrase, ...]] = (N_("Turn"), N_("Bank"))  # for each player on a score sheet
    players_per_page: ClassVar[int] = 6
    turns_per_page: ClassVar[int] = 20
    scoring: ClassVar[str] = "pig"  # stored: points add up only over games of the same scoring
    targets: ClassVar[Targets] = Targets(range(10, 1001), 100, (20, 30, 50, 100, 150, 200, 300, 500, 1000))
    scale: ClassVar[int] = 1  # how many of its points are like one in Pig
    step: ClassVar[int] = 1  # every throw's points are a multiple of this
    keeps_dice: ClassVar[bool] = False  # dice that score are set aside, and the rest thrown again
    last_turns: ClassVar[bool] = False  # once a bank reaches the target, each of the others has one more turn
    ignores_other_options: ClassVar[bool] = True  # or else it refuses those that do not apply to it

    @property
    def has_target(self) -> bool:
        """Whether the target, the fair finish and the roll-off apply."""
        return not self.rounds

    @property
    def has_bad_number(self) -> bool:
        return not self.pigs

    @property
    def pieces(self) -> Pieces:
        return Pieces(self.dice)

    @property
    def emblem(self) -> tuple[Face, ...]:
        """A throw that is typical of the game."""
        return (5, 5) if self.doubles_times > 1 else (5, 2, 4)[: self.dice[-1]]

    def score(self, values: Sequence[Face], bad: int) -> Outcome:
        """What a throw of this game's pieces does."""
        if bad in values:
            if values.count(bad) == 1:
                return Outcome(Effect.BUST, cause=Cause.BAD_NUMBER)
            return replace(self.two_bad, cause=Cause.TWO_BAD)
        pips = sum(map(int, values))
        if self.doubles_times > 1 and len(values) == 2 and values[0] == values[1]:
            return Outcome(Effect.ADD, pips * self.doubles_times, Cause.DOUBLE)
        return Outcome(Effect.ADD, pips)

    def keeps(self, values: Sequence[Face]) -> tuple[Keep, ...]:
        """The best keep for each number of dice that can be kept from a throw, most points first."""
        return ()

    def explain(self, cause: Cause, points: int, bad: int) -> Phrase | None:
        if cause is Cause.TWO_BAD and self.two_bad.effect is Effect.BANK:
            return N_("Two {bad}s end the turn with {points}.", bad=bad, points=points)
        if cause is Cause.DOUBLE or (cause is Cause.TWO_BAD and points):
            return N_("A double! That is {points}.", points=points)
        if cause is Cause.TWO_BAD and self.two_bad.effect is Effect.WIPE_OUT:
            return N_("That is two {bad}s.", bad=bad)
        return N_("That is a {bad}.", bad=bad) if cause in (Cause.BAD_NUMBER, Cause.TWO_BAD) else None

    def how_to_play(self, bad: int) -> list[Line]:
        """All but how the game ends, which is the options' to say."""
        good, bust = self._examples(bad)
        if len(self.dice) > 1:
            least, most = self.dice[0], self.dice[-1]
            throw = N_(
                "Choose {least} to {most} dice for each throw, and add up the pips.", least=least, most=most
            )
            lose = N_("Any {bad} ends your turn and loses its points.", bad=bad)
        elif self.dice[0] == 1:
            throw = N_("Throw the die as often as you dare, and add up the pips.")
            lose = N_("A {bad} ends your turn and loses its points.", bad=bad)
        else:
            throw = N_("Throw two dice as often as you dare, and add up the pips.")
            lose = N_("One {bad} ends your turn and loses its points.", bad=bad)
        hold = N_("Hold to bank your points and end your turn.")
        return [Line(throw, good), Line(hold, icon="coin"), Line(lose, bust), *self._doubles(bad)]

    def parameters(self) -> dict[str, Any]:
        """Every number that a score depends on, as plain data."""
        return {
            "dice": [self.dice[0], self.dice[-1]],
            "two_bad": [self.two_bad.effect.value, self.two_bad.points],
            "doubles_times": self.doubles_times,
            "max_players": self.max_players,
        }

    def with_parameters(self, data: Mapping[str, Any]) -> Self:
        """The inverse of `parameters`. Damaged data raises KeyError, TypeError or ValueError."""
        (least, most), (effect, points) = data["dice"], data["two_bad"]
        if not 1 <= stored_count(least) <= stored_count(most):
            raise ValueError(f"no throw has {least} to {most} dice")
        return replace(
            self,
            dice=range(least, most + 1),
            two_bad=Outcome(Effect(effect), stored_count(points)),
            doubles_times=stored_count(data["doubles_times"]),
            max_players=stored_count(data["max_players"]),
        )

    def _examples(self, bad: int) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
        """A throw that scores, and one that does not."""
        good, dice = [face for face in reversed(FACES) if face != bad][1:], min(self.dice[-1], 2)
        return tuple(good[:dice]), (bad, good[0])[:dice]

    def _doubles(self, bad: int) -> list[Line]:
        points = self.two_bad.points
        two_bad = {
            Effect.WIPE_OUT: N_("Two {bad}s lose your whole bank as well.", bad=bad),
            Effect.ADD: N_("Two {bad}s add {points}, and you carry on.", bad=bad, points=points),
            Effect.BANK: N_(
                "Two {bad}s end your turn and bank {points} instead of its points.", bad=bad, points=points
            ),
        }.get(self.two_bad.effect)
        lines = [Line(two_bad, (bad, bad))] if two_bad else []
        if self.doubles_times > 1:
            face = next(face for face in FACES[1:] if face != bad)
            points = self.score((face, face), bad).points
            text = N_("Other doubles count twice: {face} and {face} make {points}.", face=face, points=points)
            lines.append(Line(text, (face, face)))
        return lines


@dataclass(frozen=True)
class OneThrow(Variant):
    """A variant in which a turn is one throw, which banks by itself."""

    one_throw: bool = True

    columns = (N_("Dice"), *Variant.columns)
    players_per_page = 4

    def score(self, values: Sequence[Face], bad: int) -> Outcome:
        result = super().score(values, bad)
        return replace(result, effect=Effect.BANK) if result.effect is Effect.ADD else result

    def how_to_play(self, bad: int) -> list[Line]:
        (good, bust), least, most = self._examples(bad), self.dice[0], self.dice[-1]
        return [
            Line(N_("Choose {least} to {most} dice and throw them once.", least=least, most=most), good),
            Line(N_("Their sum goes straight into your bank."), icon="coin"),
            Line(N_("If any die shows a {bad}, you score nothing this turn.", bad=bad), bust),
        ]


@dataclass(frozen=True)
class Skunk(Variant):
    """A variant in which each throw counts for everyone who is standing."""

    rounds: str = "SKUNK"
    max_players: int = 40

    flow = Flow.TOGETHER

    def how_to_play(self, bad: int) -> list[Line]:
        good, bust = self._examples(bad)
        return [
            Line(
                N_("Play a round for each letter of {word}. Everyone starts it standing.", word=self.rounds)
            ),
            Line(N_("Two dice are thrown for all who stand. Add up the pips."), good),
            Line(N_("Sit between throws to bank the round's points."), icon="coin"),
            Line(N_("One {bad} ends the round: those standing lose its points.", bad=bad), bust),
            Line(N_("Two {bad}s take their earlier rounds' points too.", bad=bad), (bad, bad)),
            Line(N_("The highest total after the last round wins."), icon="crown"),
        ]

    def parameters(self) -> dict[str, Any]:
        return {**super().parameters(), "rounds": self.rounds}

    def with_parameters(self, data: Mapping[str, Any]) -> Self:
        if not isinstance(data["rounds"], str) or not data["rounds"]:
            raise ValueError("the rounds have no letters")
        return replace(super().with_parameters(data), rounds=data["rounds"])


class Position(NamedTuple):
    """What a toy pig scores beside a different one, and what two alike score together."""

    name: str
    alone: int
    both: int


@dataclass(frozen=True)
class ToyPigs(Variant):
    """A variant that is played with two toy pigs."""

    pigs: bool = True
    positions: tuple[Position, ...] = (
        Position("side", 0, 1),
        Position("dot", 0, 1),
        Position("razorback", 5, 20),
        Position("trotter", 5, 20),
        Position("snouter", 10, 40),
        Position("jowler", 15, 60),
    )

    @property
    def pieces(self) -> Pieces:
        return Pigs(self.dice)

    @property
    def emblem(self) -> tuple[Face, ...]:
        return ("trotter",)

    def score(self, values: Sequence[Face], bad: int) -> Outcome:
        if values[0] == "touching":
            return Outcome(Effect.WIPE_OUT, cause=Cause.TOUCHING)
        if values[0] == "piggyback":
            return Outcome(Effect.OUT, cause=Cause.PIGGYBACK)
        landed = [position for position in self.positions if position.name in values]
        points = landed[0].both if len(landed) == 1 else sum(position.alone for position in landed)
        return Outcome(Effect.ADD, points) if points else Outcome(Effect.BUST, cause=Cause.OPPOSITE_SIDES)

    def explain(self, cause: Cause, points: int, bad: int) -> Phrase | None:
        return {
            Cause.OPPOSITE_SIDES: N_("The pigs lie on opposite sides."),
            Cause.TOUCHING: N_("The pigs are touching."),
            Cause.PIGGYBACK: N_("Piggyback!"),
        }.get(cause)

    def how_to_play(self, bad: int) -> list[Line]:
        each = N_(
            "Each pig scores: razorback {razorback}, trotter {trotter}, snouter {snouter}, jowler {jowler}.",
            **{position.name: position.alone for position in self.positions},
        )
        return [
            Line(N_("Toss both pigs as often as you dare. Hold to bank."), icon="coin"),
            Line(each, ("trotter", "snouter")),
            Line(N_("Two alike score twice their sum. Two on the same side score 1."), ("razorback",) * 2),
            Line(N_("One side and one dot end your turn and lose its points."), ("side", "dot")),
            Line(N_("Touching pigs lose your bank too. A piggyback puts you out."), ("touching",)),
        ]

    def parameters(self) -> dict[str, Any]:
        positions = {name: [alone, both] for name, alone, both in self.positions}
        return {**super().parameters(), "positions": positions}

    def with_parameters(self, data: Mapping[str, Any]) -> Self:
        stored = data["positions"]
        positions = tuple(
            Position(known.name, *map(stored_count, stored[known.name])) for known in self.positions
        )
        return replace(super().with_parameters(data), positions=positions)


def stored_count(value: Any) -> int:
    if not is_whole(value) or value < 0:
        raise ValueError(f"{value!r} is not a whole number")
    return int(value)
