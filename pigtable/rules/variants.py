"""The Pig family as data, and the options that combine with it."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from pigtable.rules.errors import InvalidRulesError

FACES = range(1, 7)
TARGETS = range(10, 1001)
MIN_PLAYERS = 2


class Effect(StrEnum):
    """What a throw does."""

    ADD = "add"  # its points join the turn total
    BUST = "bust"  # the turn total is lost
    WIPE_OUT = "wipe-out"  # the turn total and the bank are lost
    BANK = "bank"  # the turn ends, and its points are banked in place of the turn total
    OUT = "out"  # the player is out of the game


@dataclass(frozen=True, slots=True)
class Outcome:
    effect: Effect
    points: int = 0


@dataclass(frozen=True, slots=True)
class Variant:
    """One game of the family. `dice` holds the numbers of dice (or pigs) that a throw may have."""

    name: str
    title: str
    summary: str
    dice: range
    two_bad: Outcome = Outcome(Effect.BUST)
    doubles_times: int = 1
    one_throw: bool = False
    rounds: str = ""  # a letter for each round, where all players ride the same throws
    pigs: bool = False
    max_players: int = 12

    @property
    def has_target(self) -> bool:
        """Whether the target, the fair finish and the roll-off apply."""
        return not self.rounds

    @property
    def has_bad_number(self) -> bool:
        return not self.pigs


_ONE, _TWO, _UP_TO_TEN = range(1, 2), range(2, 3), range(1, 11)
_WIPE_OUT = Outcome(Effect.WIPE_OUT)
_FAMILY = (
    Variant("classic", "Pig", "One die. Throw again, or hold?", _ONE),
    Variant("two-dice", "Two-Dice Pig", "Two dice, and your bank is at risk", _TWO, _WIPE_OUT),
    Variant("big-pig", "Big Pig", "Two dice. Doubles count twice", _TWO, Outcome(Effect.ADD, 25), 2),
    Variant("gentle", "Gentle Pig", "Two dice, and a surprise 25", _TWO, Outcome(Effect.BANK, 25), 2),
    Variant("hog", "Hog", "As many dice as you dare", _UP_TO_TEN),
    Variant("hog-once", "One-Throw Hog", "Up to ten dice, one throw a turn", _UP_TO_TEN, one_throw=True),
    Variant("skunk", "Skunk", "Everyone plays at once", _TWO, _WIPE_OUT, rounds="SKUNK", max_players=40),
    Variant("pigs", "Toy Pigs", "Toss two toy pigs", _TWO, pigs=True),
)
VARIANTS: Mapping[str, Variant] = MappingProxyType({variant.name: variant for variant in _FAMILY})


def is_whole(value: object) -> bool:
    """True for a plain int. True and 1.0 equal 1, but are not stored or printed as 1."""
    return type(value) is int


def suggestion(word: str, choices: list[str]) -> str:
    """The nearest right spelling if there is one, else all the choices."""
    nearest = difflib.get_close_matches(word, choices, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from {', '.join(choices)}."


@dataclass(frozen=True, slots=True)
class Rules:
    """A variant and its options. Skunk ignores `target` and `fair_finish`; pigs ignores `bad`.

    >>> Rules("big-pig", target=50).game.title
    'Big Pig'
    """

    variant: str = "classic"
    target: int = 100
    bad: int = 1
    fair_finish: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.variant, str) or self.variant not in VARIANTS:
            cure = suggestion(str(self.variant), list(VARIANTS))
            raise InvalidRulesError(f"There is no variant called {self.variant!r}. {cure}")
        if not is_whole(self.target) or self.target not in TARGETS:
            raise InvalidRulesError(
                f"The target must be a whole number from {TARGETS[0]} to {TARGETS[-1]}, not {self.target!r}."
            )
        if not is_whole(self.bad) or self.bad not in FACES:
            raise InvalidRulesError(f"The bad number must be a face of the die, 1 to 6, not {self.bad!r}.")
        if not isinstance(self.fair_finish, bool):
            raise InvalidRulesError(f"The fair finish is true or false, not {self.fair_finish!r}.")

    @property
    def game(self) -> Variant:
        """The variant's data."""
        return VARIANTS[self.variant]
