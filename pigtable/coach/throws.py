"""The rules engine's outcomes, as arrays for the solver and as random throws for simulated players."""

import random
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pigtable.rules import Effect, Rules, distribution
from pigtable.rules.throws import Face, possible_throws

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Throws:
    """Probabilities, with a row for each number of dice that a player may choose."""

    dice: tuple[int, ...]
    adds: Floats  # [row, points - 1]: the turn goes on
    ends: Floats  # [row, points]: the turn ends and banks these points instead; 0 is a bust
    wipes: Floats  # [row]: the bank is lost as well

    @property
    def reach(self) -> int:
        """The most that one throw can score."""
        return int(max(self.adds.shape[1], self.ends.shape[1] - 1))

    @property
    def can_hold(self) -> bool:
        return bool(self.adds.size)

    @property
    def risks(self) -> Floats:
        """The chance that the throw scores nothing and loses the turn."""
        return self.ends[:, 0] + self.wipes

    @property
    def mean_scores(self) -> Floats:
        """What a throw that scores is worth on average."""
        points = self.adds @ np.arange(1, self.adds.shape[1] + 1) + self.ends @ np.arange(self.ends.shape[1])
        return np.asarray(points / (1 - self.risks))

    def worth_solving(self) -> "Throws":
        """Only the first row, if every other is that throw repeated with no chance to stop, as in Hog."""
        if not self.can_hold or self.ends.shape[1] > 1 or self.wipes.any():
            return self
        once = np.trim_zeros(self.adds[0], "b")
        repeated = once
        for row in self.adds[1:]:
            repeated = np.convolve(repeated, np.append(0, once))
            if not np.allclose(np.pad(repeated, (0, len(row)))[: len(row)], row, rtol=0, atol=1e-12):
                return self
        return Throws(self.dice[:1], once[np.newaxis], self.ends[:1], self.wipes[:1])


@lru_cache(maxsize=16)
def throws_of(rules: Rules) -> Throws:
    dice = tuple(rules.game.dice)
    rows = [distribution(rules, count) for count in dice]

    def most(effect: Effect) -> int:
        return max((result.points for row in rows for result in row if result.effect is effect), default=0)

    adds, ends = np.zeros((len(dice), most(Effect.ADD))), np.zeros((len(dice), most(Effect.BANK) + 1))
    wipes = np.zeros(len(dice))
    for index, row in enumerate(rows):
        for result, chance in row.items():
            if result.effect is Effect.ADD:
                adds[index, result.points - 1] += chance
            elif result.effect is Effect.WIPE_OUT:
                wipes[index] += chance
            else:
                ends[index, result.points] += chance
    return Throws(dice, adds, ends, wipes)


def random_throw(rules: Rules, rng: random.Random, dice: int | None = None) -> tuple[Face, ...]:
    """A fair throw of `dice` dice (default: the fewest allowed). Toy pigs land by their measured odds."""
    throws, cumulative = _throw_table(rules, dice)
    return rng.choices(throws, cum_weights=cumulative)[0]


@lru_cache(maxsize=32)
def _throw_table(rules: Rules, dice: int | None) -> tuple[list[tuple[Face, ...]], list[float]]:
    throws = list(possible_throws(rules, dice))
    return [values for values, _ in throws], list(accumulate(chance for _, chance in throws))
