"""Solves one turn of a game in which dice that score are kept and the rest thrown again, as in Farkle."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from pigtable.coach.throws import Floats, Ints
from pigtable.rules import Rules

# What banking each of these turn totals is worth: never less for a higher one, and 0 where it is not allowed.
Banking: TypeAlias = Callable[[Ints], Floats]


@dataclass(frozen=True, eq=False)
class KeepThrows:
    """The chances of every throw. Throws that offer the same points for the same dice are of one kind."""

    step: int  # all points are multiples of it
    chances: Floats  # [dice thrown, kind]
    points: Ints  # [kind, keep], the most first; a kind with few keeps repeats them
    left: Ints  # [kind, keep]: the dice to throw next

    @property
    def most_dice(self) -> int:
        return len(self.chances) - 1

    def risk(self, dice: int) -> float:
        """The chance that this many dice score nothing."""
        return float(1 - self.chances[dice].sum())

    @property
    def never_worth_throwing(self) -> int:
        """The turn total from which any throw loses more than it gains, on average."""
        gains = self.chances @ self.points[:, 0]
        return 1 + int(max(gains[dice] / self.risk(dice) for dice in range(1, self.most_dice + 1)))


@lru_cache(maxsize=4)
def keep_throws_of(rules: Rules) -> KeepThrows:
    return _keep_throws(rules.without_options())


@lru_cache(maxsize=2)
def _keep_throws(rules: Rules) -> KeepThrows:
    pieces, most = rules.pieces, rules.pieces.counts[-1]
    kinds: defaultdict[tuple[tuple[int, int], ...], Floats] = defaultdict(lambda: np.zeros(most + 1))
    for dice in pieces.counts:
        for values, chance in pieces.throws(dice):
            if keeps := rules.keeps(values):
                kinds[tuple((keep.points, keep.left) for keep in keeps)][dice] += chance
    offers = np.array([(kind * most)[:most] for kind in kinds])
    return KeepThrows(rules.step, np.column_stack(list(kinds.values())), offers[..., 0], offers[..., 1])


class KeepSolver:
    """The best play of a turn, worked backwards from a total of `depth` points, where the player holds.

    Worth is measured by `banking`, and losing the turn is worth `lost`.
    """

    def __init__(self, throws: KeepThrows, banking: Banking, depth: int, lost: float = 0) -> None:
        self._throws, self._banking = throws, banking
        self._losing = lost * (1 - throws.chances.sum(axis=1))
        rows, gains, width = depth // throws.step + 1, throws.points // throws.step, throws.most_dice + 1
        # [steps of the turn total, dice left]. Hold can be offered with any keep: it is best with the best.
        best = banking(np.arange(rows + gains.max()) * throws.step).repeat(width).reshape(-1, width)
        places, self._throwing = gains * width + throws.left, np.zeros((rows, width))
        for row in reversed(range(rows)):
            self._throwing[row] = throws.chances @ best[row:].take(places).max(axis=1) + self._losing
            np.maximum(best[row], self._throwing[row], out=best[row])

    def holding(self, total: int) -> float:
        return float(self._banking(np.array([total]))[0])

    def throwing(self, dice: int, total: int) -> float:
        """The worth of throwing this many dice with `total` points at stake, and playing on well."""
        throws = self._throws
        if total // throws.step < len(self._throwing):
            return float(self._throwing[total // throws.step, dice])
        return float(throws.chances[dice] @ self._banking(total + throws.points[:, 0]) + self._losing[dice])

    @property
    def whole_turn(self) -> float:
        return self.throwing(self._throws.most_dice, 0)

    def holds_from(self, dice: int) -> int:
        """The least turn total at which holding is as good as throwing this many dice."""
        totals = np.arange(len(self._throwing)) * self._throws.step
        worth_throwing = self._throwing[:, dice] > self._banking(totals)
        return int(totals[worth_throwing].max(initial=0)) + self._throws.step


@lru_cache(maxsize=4)
def for_points(throws: KeepThrows, opening: int) -> KeepSolver:
    """Play for the most points on average, where less than `opening` cannot be banked."""
    depth = max(throws.never_worth_throwing, opening)
    return KeepSolver(throws, lambda totals: np.where(totals >= opening, totals, 0.0), depth)
