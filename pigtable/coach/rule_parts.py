"""Builds a rule from parts picked on a screen, for those who would rather not type."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pigtable.coach.errors import StrategyError
from pigtable.coach.rule import Rule
from pigtable.coach.rule_text import parse_rule
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import is_whole

# Each part as it is typed, with its label.
AMOUNTS: Mapping[str, Phrase] = {
    "turn": N_("my turn total"),
    "throws": N_("my throws this turn"),
    "me": N_("my score"),
    "them": N_("their score"),
    "me + turn": N_("my score if I hold"),
    "me + turn - them": N_("my lead if I hold"),
    "target - me - turn": N_("the points that I still need"),
    "target - them": N_("the points that they still need"),
    "target": N_("the target"),
}
COMPARISONS: Mapping[str, Phrase] = {
    ">=": N_("is at least"),
    ">": N_("is more than"),
    "=": N_("is exactly"),
    "<": N_("is less than"),
    "<=": N_("is at most"),
}


class Condition(NamedTuple):
    amount: str  # a key of AMOUNTS
    comparison: str  # a key of COMPARISONS
    other: int | str  # a whole number, or a key of AMOUNTS


def rule_from_parts(cases: Sequence[Sequence[Condition]]) -> Rule:
    """The rule that holds in any of the cases. A case is met when all its conditions are.

    >>> rule_from_parts([[Condition("turn", ">=", 15), Condition("me", ">", "them")]]).text
    'hold when turn >= 15 and me > them'
    """
    try:
        filled = [" and ".join(_typed(*condition) for condition in case) for case in cases if case]
    except (TypeError, ValueError):
        raise StrategyError("Those are not the parts that a rule is built from.") from None
    if not filled:
        raise StrategyError("A rule needs at least one condition.")
    return parse_rule(f"hold when {' or '.join(filled)}")


def _typed(amount: object, comparison: object, other: object) -> str:
    if amount not in AMOUNTS or comparison not in COMPARISONS or not (is_whole(other) or other in AMOUNTS):
        raise ValueError(amount, comparison, other)
    return f"{amount} {comparison} {other}"
