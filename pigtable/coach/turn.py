"""One turn, worked backwards from its highest total, for many positions at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pigtable.coach.throws import Floats, Ints, Throws

# [slot, position]: the row of Throws to throw, or HOLD. A slot is a turn total with a memory: `Throws.slot`.
Plan: TypeAlias = NDArray[np.int8]
HOLD = -1

# Choices whose worth differs by less than this share are equally good; the rest is rounding.
_TIE = 1e-12


class TurnSolver:
    """Solves one turn, with a column for each position.

    `ended[points]` is the worth of ending the turn with that many points banked, and `wiped` the worth of
    losing the bank. The player holds at `depth` or above, so `ended` needs `depth + throws.reach` rows.
    With each position's bank in `banks`, a score that the rules forbid loses the turn.
    """

    def __init__(
        self, throws: Throws, ended: Floats, wiped: Floats, depth: int, banks: Ints | None = None
    ) -> None:
        self._moves, self._memories = throws.moves, len(throws.memories)
        self._slots = depth * self._memories if throws.can_hold else 1
        self._forbidden = None
        if banks is not None and throws.forbids_scores:
            forbidden = throws.forbidden(banks, np.arange(len(ended))[:, np.newaxis])
            ended = np.where(forbidden, ended[0], ended)
            self._forbidden = forbidden.repeat(self._memories, axis=0)
        self._ending = throws.endings @ ended[: throws.endings.shape[2]] + np.outer(throws.wipes, wiped)
        self.ended = ended
        # [slot, position], once `play_best` or `follow` has run.
        self.worth = ended.repeat(self._memories, axis=0)

    def rolling(self, slot: int) -> Floats:
        """[row of Throws, position]: the worth of throwing on from this slot."""
        memory = slot % self._memories
        following = slot - memory + self._memories
        worth: Floats = self._moves[memory] @ self.worth[following : following + self._moves.shape[2]]
        worth += self._ending[memory]
        return worth

    def play_best(self) -> Floats:
        """Make the best choice everywhere, and return the worth of the turn's start."""
        for slot in range(self._slots - 1, 0, -1):
            rolling = self.rolling(slot)
            best = rolling[0] if len(rolling) == 1 else rolling.max(axis=0)
            if self._forbidden is not None:
                best = np.where(self._forbidden[slot], self.worth[slot], best)
            np.maximum(self.worth[slot], best, out=self.worth[slot])
        self.worth[0] = self.rolling(0).max(axis=0)
        return np.array(self.worth[0])

    def best_plan(self) -> Plan:
        """Of equally good choices it holds, or else throws the most dice, which saves time."""
        self.play_best()
        good_enough = self.worth[: self._slots] * (1 - _TIE)
        plan = np.zeros(good_enough.shape, dtype=np.int8)
        if self._moves.shape[1] > 1:
            for slot in range(self._slots):
                good = self.rolling(slot) >= good_enough[slot]
                plan[slot] = len(good) - 1 - good[::-1].argmax(axis=0)
        holding = self.ended[np.arange(1, self._slots) // self._memories]
        plan[1:][holding >= good_enough[1:]] = HOLD
        return plan

    def follow(self, plan: Plan) -> Floats:
        """Play by `plan`, holding past its last row, and return the worth of the turn's start."""
        for slot in range(min(self._slots, len(plan)) - 1, -1, -1):
            for row, rolling in enumerate(self.rolling(slot)):
                np.copyto(self.worth[slot], rolling, where=plan[slot] == row)
        return np.array(self.worth[0])
