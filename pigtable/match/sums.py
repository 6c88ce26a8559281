"""Sums practice: which sum a throw makes for a child, and how their level follows their answers.

A child's progress is a count of steps, `STEPS_A_LEVEL` to each of the `LEVELS`.
"""

from collections.abc import Sequence

from pigtable.rules import State

LEVELS = (12, 20, 50, None)
"""The largest answer at each level. The last has no limit, and may have three terms."""
STEPS_A_LEVEL = 5
MOST_STEPS = len(LEVELS) * STEPS_A_LEVEL - 1
TRIES = 2
# The level settles where three first tries in four are right. Guessing gets one in three.
_STEPS_LOST_BY_A_MISS = 3


def level(steps: int) -> int:
    return steps // STEPS_A_LEVEL


def middle_of(level: int) -> int:
    return level * STEPS_A_LEVEL + STEPS_A_LEVEL // 2


def question(state: State, steps: int) -> tuple[int, ...]:
    """The terms of the hardest sum that the last throw makes at this level. Empty if it makes none."""
    latest = state.turn[-1]
    before = [state.turn_total - latest.points] if state.turn_total > latest.points else []
    # Where dice are kept, their pips are not their points.
    pips = [face for face in latest.values if isinstance(face, int) and not latest.kept]
    each_die = [*before, *pips] if sum(pips) == latest.points else []
    hardest_first = (each_die, [*before, latest.points], pips[:2])
    sums = (tuple(terms) for terms in hardest_first if len(terms) > 1 and all(terms))
    return next((terms for terms in sums if _fits(terms, level(steps), state.rules.step)), ())


def after_answer(steps: int, terms: Sequence[int], right_first_time: bool, unit: int = 1) -> int:
    """A sum that belongs to a lower level earns no step. `unit` is the game's `Rules.step`."""
    if not right_first_time:
        return max(0, steps - _STEPS_LOST_BY_A_MISS)
    easy = level(steps) > 0 and _fits(terms, level(steps) - 1, unit)
    return steps if easy else min(MOST_STEPS, steps + 1)


def _fits(terms: Sequence[int], level: int, unit: int) -> bool:
    """In a game of round numbers, 300 + 200 is as hard as 3 + 2, and 100 + 50 as 10 + 5."""
    while unit > 1 and all(term % 10 == 0 for term in terms):
        terms = [term // 10 for term in terms]
    most = LEVELS[level]
    return len(terms) <= 3 if most is None else len(terms) == 2 and sum(terms) <= most
