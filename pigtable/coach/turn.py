"""One turn, worked backwards from its highest total, for many positions at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pigtable.coach.throws import Floats, Throws

# [turn total, position]: the row of Throws to throw, or HOLD.
Plan: TypeAlias = NDArray[np.int8]
HOLD = -1

# Choices whose worth differs by less than this share are equally good; the rest is rounding.
_TIE = 1e-12


class Turn:
    """A column for each position.

    `ended[points]` is the worth of ending the turn with that many points banked, and `wiped` the worth of
    losing the bank. The player holds at `depth` or above, so `ended` needs `depth + throws.reach` rows.
    """

    def __init__(self, throws: Throws, ended: Floats, wiped: Floats, depth: int) -> None:
        self._adds, self._ended = throws.adds, ended
        self._depth = depth if throws.can_hold else 1
        self._ending = throws.ends @ ended[: throws.ends.shape[1]] + np.outer(throws.wipes, wiped)
        # [turn total, position], once `play_best` or `follow` has run.
        self.worth = ended.copy()

    def rolling(self, total: int) -> Floats:
        """[row of Throws, position]: the worth of throwing on from this turn total."""
        worth: Floats = self._adds @ self.worth[total + 1 : total + 1 + self._adds.shape[1]]
        worth += self._ending
        return worth

    def play_best(self) -> Floats:
        """Make the best choice everywhere, and return the worth of the turn's start."""
        for total in range(self._depth - 1, 0, -1):
            rolling = self.rolling(total)
            best = rolling[0] if len(rolling) == 1 else rolling.max(axis=0)
            np.maximum(self.worth[total], best, out=self.worth[total])
        self.worth[0] = self.rolling(0).max(axis=0)
        return np.array(self.worth[0])

    def best_plan(self) -> Plan:
        """Of equally good choices it holds, or else throws the most dice, which saves time."""
        self.play_best()
        good_enough = self.worth[: self._depth] * (1 - _TIE)
        plan = np.zeros(good_enough.shape, dtype=np.int8)
        if len(self._adds) > 1:
            for total in range(self._depth):
                good = self.rolling(total) >= good_enough[total]
                plan[total] = len(good) - 1 - good[::-1].argmax(axis=0)
        plan[1:][self._ended[1 : self._depth] >= good_enough[1:]] = HOLD
        return plan

    def follow(self, plan: Plan) -> Floats:
        """Play by `plan`, holding past its last row, and return the worth of the turn's start."""
        for total in range(min(self._depth, len(plan)) - 1, -1, -1):
            for row, rolling in enumerate(self.rolling(total)):
                np.copyto(self.worth[total], rolling, where=plan[total] == row)
        return np.array(self.worth[0])
