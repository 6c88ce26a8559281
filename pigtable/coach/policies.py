"""A strategy's choices in a two-player game, for many moments at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from pigtable.coach.adviser import Adviser, has_exact_solution
from pigtable.coach.prospects import POINT_WORTH
from pigtable.coach.rule import Moment, Rule
from pigtable.coach.strategies import choose
from pigtable.coach.throws import Ints, throws_of
from pigtable.coach.turn import HOLD, Plan, TurnSolver
from pigtable.rules import Rules, State
from pigtable.rules.state import Player

_LONGEST_TURN = 130  # points, where best play is estimated
# Best play is planned for each of the rival's last banks, and for as many again spread over the earlier ones.
_BANKS_PLANNED = 100


class Moments(NamedTuple):
    """Many moments of two-player games, as arrays."""

    turn: ArrayLike
    throws: ArrayLike
    memory: ArrayLike  # an index into Throws.memories
    me: Ints
    them: Ints
    seat: ArrayLike = 0


@dataclass(frozen=True)
class Policy:
    """A strategy that chooses for many moments at once.

    `choose` gives a row of Throws, or HOLD. What a policy ignores need not be told apart.
    """

    choose: Callable[[Moments], Plan]
    sees_them: bool
    counts_throws: bool


def policy_of(rule: Rule | None, rules: Rules, adviser: Adviser) -> Policy:
    """The policy of a rule, or of best play if there is none."""
    if rule is None:
        return Policy(_BestPlay(rules, adviser).choose, sees_them=True, counts_throws=False)
    throws = throws_of(rules)

    def by_rule(at: Moments) -> Plan:
        goal = np.maximum(rules.target, at.them + rules.allows_score(rules.target + 1))
        last_round = at.them >= rules.target
        need = np.where(last_round, goal, rules.target) - at.me
        return choose(
            rule, throws, Moment(at.turn, at.throws, at.me, at.them, rules.target), need, ~last_round
        )

    return Policy(by_rule, "them" in rule.quantities, "throws" in rule.quantities)


class _BestPlay:
    """The optimal policy. It plays as against an optimal opponent, whoever the opponent really is."""

    def __init__(self, rules: Rules, adviser: Adviser) -> None:
        self._rules, self._throws, self._exact = rules, throws_of(rules), has_exact_solution(rules)
        self._outlook, target = adviser.outlook(rules, self._exact), rules.target
        self._depth = target if self._exact else _LONGEST_TURN
        # After the banks below the target come those of a fair finish's last round.
        banks = np.arange(target + (self._depth + self._throws.reach if rules.finishes_round else 0))
        spacing = max(1, target // _BANKS_PLANNED) if not self._exact else 1
        rounded = np.where(banks < target - _BANKS_PLANNED, banks - banks % spacing, banks)
        planned, self._columns = np.unique(rounded, return_inverse=True)
        seats = range(1 + rules.finishes_round)
        self._plans = np.array([[self._plan(seat, int(them)) for them in planned] for seat in seats])

    def choose(self, at: Moments) -> Plan:
        last = self._plans.shape[2] - 1
        slots = np.minimum(np.multiply(at.turn, len(self._throws.memories)) + at.memory, last)
        seats = np.minimum(at.seat, len(self._plans) - 1)
        return np.asarray(self._plans[seats, self._columns[at.them], slots, at.me])

    def _plan(self, seat: int, them: int) -> Plan:
        """[slot, bank], with a last row that holds."""
        target = self._rules.target
        players = (Player("me"), Player("them", them, turns=seat))
        state = State(self._rules, players[::-1] if seat else players, seat)
        worth = self._outlook(state, target + self._depth + self._throws.reach - 1)[:, seat]
        if not self._exact:
            worth = worth + POINT_WORTH * np.minimum(np.arange(len(worth)), max(target, them + 1))
        ended = sliding_window_view(worth, target)
        plan = TurnSolver(
            self._throws, ended, np.full(target, worth[0]), self._depth, np.arange(target)
        ).best_plan()
        return np.vstack([plan, np.full((1, target), HOLD, dtype=np.int8)])
