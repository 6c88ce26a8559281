"""What one throw is worth, and how likely each outcome is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pigtable.rules.outcomes import Outcome
from pigtable.rules.pieces import Face
from pigtable.rules.ruleset import Rules


def outcome(rules: Rules, values: Sequence[Face]) -> Outcome:
    """What throwing `values` does, unless a house rule steps in.

    >>> outcome(Rules("big-pig"), (5, 5)).points
    20
    """
    return rules.score(tuple(values))


def possible_throws(rules: Rules, dice: int | None = None) -> Iterator[tuple[tuple[Face, ...], float]]:
    """Each distinct throw of `dice` dice (default: the fewest allowed), with its probability."""
    count = rules.pieces.counts[0] if dice is None else dice
    rules.pieces.check_count(count, rules.variant)
    return rules.pieces.throws(count)


def distribution(rules: Rules, dice: int | None = None) -> dict[Outcome, float]:
    """The probability of each outcome of a throw of `dice` dice, house rules aside."""
    chances: defaultdict[Outcome, float] = defaultdict(float)
    for values, chance in possible_throws(rules, dice):
        chances[outcome(rules, values)] += chance
    return dict(chances)
