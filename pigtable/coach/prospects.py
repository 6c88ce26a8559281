"""What every total of the present turn is worth, to everyone at the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from pigtable.coach.throws import Floats, throws_of
from pigtable.coach.turn import HOLD, TurnSolver
from pigtable.rules import State
from pigtable.rules.turn import NO_THROWS

# Given a state and a number of banks: [bank, seat], everyone's chance if the turn ends with that bank.
Outlook: TypeAlias = Callable[[State, int], Floats]

ESTIMATE_SERVES = 80

_ESTIMATE_LOOKS_AHEAD = 250
_OVERSHOOT = 80  # how far past the leader a fair finish could be worth throwing on
# Where an estimate cannot tell two choices apart, as when 900 points ahead, more points are better.
POINT_WORTH = 1e-9


class Prospects:
    """Everyone's chance to win from each moment of one turn.

    If exact, it serves the whole turn of `state`; an estimate, the next ESTIMATE_SERVES points of it.

    A `slot` is a moment of the turn, as `Throws.slot` gives it.
    """

    def __init__(self, state: State, outlook: Outlook, exact: bool) -> None:
        self._names, self._throws = state.names, throws_of(state.rules)
        bank = state.players[state.seat].score
        goal = state.rules.target
        if state.rules.finishes_round:
            goal = max(goal, bank + state.turn_total, *state.scores.values()) + _OVERSHOOT
        self._depth = goal - bank if exact else min(goal - bank, state.turn_total + _ESTIMATE_LOOKS_AHEAD)
        after = outlook(state, bank + self._depth + self._throws.reach)
        self._ended, self._wiped, self._bank = after[bank:], after[0], np.array([bank])
        mine = after[:, [state.seat]]
        if not exact:
            mine = mine + POINT_WORTH * np.arange(len(mine))[:, np.newaxis]
        self._plan = TurnSolver(self._throws, mine[bank:], mine[0], self._depth, self._bank).best_plan()
        if state.rules.finishes_round:
            self._hold_when_safe(state.seat)

    def best_dice(self, slot: int) -> int | None:
        """How many dice to throw now, or None to hold."""
        row = self._plan[slot, 0] if slot < len(self._plan) else HOLD
        return None if row == HOLD else self._throws.dice[row]

    def at_best(self, slot: int) -> dict[str, float]:
        return self._by_name(self._turn.worth[min(slot, len(self._turn.worth) - 1)])

    def holding(self, total: int) -> dict[str, float]:
        return self._by_name(self._ended[min(total, len(self._ended) - 1)])

    def rolling(self, slot: int, dice: int | None = None) -> dict[str, float]:
        """After choosing to throw `dice` dice (default: the fewest), and playing well from then on."""
        row = self._throws.dice.index(dice) if dice else 0
        return self._by_name(self._turn.rolling(min(slot, len(self._plan) - 1))[row])

    @cached_property
    def _turn(self) -> TurnSolver:
        turn = TurnSolver(self._throws, self._ended, self._wiped, self._depth, self._bank)
        turn.follow(self._plan)
        return turn

    def _hold_when_safe(self, seat: int) -> None:
        """A certain win is never risked for more points."""
        certain = self._ended[np.arange(len(self._plan)) // len(self._throws.memories), seat] == 1
        certain[0] = False
        self._plan[certain] = HOLD

    def _by_name(self, chances: Floats) -> dict[str, float]:
        return dict(zip(self._names, chances.clip(0, 1).tolist(), strict=True))


def start_of_turn(state: State) -> State:
    """Equal for all moments of one turn."""
    return replace(state, turn=NO_THROWS, last=None)
