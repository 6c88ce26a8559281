"""One player with nobody to beat: the play that reaches the target in the fewest turns on average."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pigtable.coach.throws import Floats, Throws
from pigtable.coach.turn import TurnSolver
from pigtable.rules import State

_LONGEST_TURN = 150  # points; no turn is worth taking that far
_MOST_TURNS = 600
_TOLERANCE = 1e-7  # turns
# The other solvers deal in chances, so a bank is worth 1 less this for each turn that it still needs.
_TURN_COST = 1e-3


class SoloSolver:
    """Best play for one player, by value iteration.

    `settled` is False where banks are lost so often that the race runs past _MOST_TURNS.
    """

    def __init__(self, throws: Throws, target: int) -> None:
        throws, depth = throws.worth_solving(), min(target, _LONGEST_TURN)
        self._worth, self.settled = np.ones(target), False
        for _ in range(_MOST_TURNS):
            ended = sliding_window_view(np.append(self._worth, np.ones(depth + throws.reach - 1)), target)
            turn = TurnSolver(throws, ended, np.full(target, self._worth[0]), depth, np.arange(target))
            before, self._worth = self._worth, turn.play_best() - _TURN_COST
            if np.abs(self._worth - before).max() < _TOLERANCE * _TURN_COST:
                self.settled = True
                break

    def after_turn(self, state: State, banks: int) -> Floats:
        """[bank, 0]: the worth of ending the turn with that bank."""
        return np.append(self._worth, np.ones(banks))[:banks, np.newaxis]


def turns_needed(worth: float) -> float:
    """On average, from a moment of this worth, with the turn in progress."""
    return 1 + (1 - worth) / _TURN_COST
