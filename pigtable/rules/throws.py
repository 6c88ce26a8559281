"""What one throw is worth, and how likely each outcome is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

from pigtable.rules.errors import InvalidMoveError
from pigtable.rules.variants import FACES, Effect, Outcome, Rules, is_whole, suggestion

# The pips of a die, or the position of a toy pig.
Face = int | str


class Position(NamedTuple):
    alone: int
    both: int
    share: float


# Shares are from Kern, J. Statistics Education 14(3), 2006. They are rounded, and add up to 99.91%.
POSITIONS: Mapping[str, Position] = {
    "side": Position(0, 1, 0.349),
    "dot": Position(0, 1, 0.302),
    "razorback": Position(5, 20, 0.224),
    "trotter": Position(5, 20, 0.088),
    "snouter": Position(10, 40, 0.030),
    "jowler": Position(15, 60, 0.0061),
}
# One word describes both pigs.
WHOLE_TOSSES: Mapping[str, Outcome] = {"touching": Outcome(Effect.WIPE_OUT), "piggyback": Outcome(Effect.OUT)}
_TOUCHING_SHARE = 0.004
_BUST = Outcome(Effect.BUST)


def outcome(rules: Rules, values: Sequence[Face]) -> Outcome:
    """What throwing `values` does.

    >>> outcome(Rules("big-pig"), (5, 5)).points
    20
    """
    game = rules.game
    if game.pigs:
        return _toss_outcome(values)
    faces = checked_faces(values)
    _check_count(rules, len(faces))
    bad = faces.count(rules.bad)
    if bad:
        return _BUST if bad == 1 else game.two_bad
    double = len(faces) == 2 and faces[0] == faces[1]
    points = sum(faces) * (game.doubles_times if double else 1)
    return Outcome(Effect.BANK if game.one_throw else Effect.ADD, points)


def checked_faces(values: Sequence[Face]) -> list[int]:
    for value in values:
        if not is_whole(value) or value not in FACES:
            raise InvalidMoveError(f"A die shows 1 to 6, not {value!r}.")
    return [int(value) for value in values]


def _check_count(rules: Rules, count: int) -> None:
    dice = rules.game.dice
    if count not in dice:
        wanted = f"{dice[0]} to {dice[-1]} dice" if len(dice) > 1 else "2 dice" if dice[0] == 2 else "1 die"
        raise InvalidMoveError(f"A throw in {rules.variant} has {wanted}, not {count}.")


def _toss_outcome(values: Sequence[Face]) -> Outcome:
    words = [str(value) for value in values]
    known = [*POSITIONS, *WHOLE_TOSSES]
    for word in words:
        if word not in known:
            raise InvalidMoveError(f"{word!r} is not a pig's position. {suggestion(word, known)}")
        if word in WHOLE_TOSSES:
            if len(words) > 1:
                raise InvalidMoveError(f"{word!r} describes both pigs, so it stands alone.")
            return WHOLE_TOSSES[word]
    if len(words) != 2:
        raise InvalidMoveError(f"A toss has 2 positions, one for each pig, not {len(words)}.")
    first, second = (POSITIONS[word] for word in words)
    if words[0] == words[1]:
        return Outcome(Effect.ADD, first.both)
    points = first.alone + second.alone
    return Outcome(Effect.ADD, points) if points else _BUST


def possible_throws(rules: Rules, dice: int | None = None) -> Iterator[tuple[tuple[Face, ...], float]]:
    """Each distinct throw of `dice` dice (default: the fewest allowed), with its probability.

    A piggyback is too rare to have been measured, and is left out.
    """
    count = rules.game.dice[0] if dice is None else dice
    _check_count(rules, count)
    if rules.game.pigs:
        scale = (1 - _TOUCHING_SHARE) / sum(position.share for position in POSITIONS.values()) ** 2
        for first, second in product(POSITIONS, repeat=2):
            yield (first, second), POSITIONS[first].share * POSITIONS[second].share * scale
        yield ("touching",), _TOUCHING_SHARE
        return
    for faces in combinations_with_replacement(FACES, count):
        orders = factorial(count) // prod(factorial(alike) for alike in Counter(faces).values())
        yield faces, orders / 6**count


def distribution(rules: Rules, dice: int | None = None) -> dict[Outcome, float]:
    """The probability of each outcome of a throw of `dice` dice."""
    chances: defaultdict[Outcome, float] = defaultdict(float)
    for values, chance in possible_throws(rules, dice):
        chances[outcome(rules, values)] += chance
    return dict(chances)
