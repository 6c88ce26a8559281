"""The rules engine's outcomes, as arrays for the solver and as random throws for simulated players."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pigtable.rules import Effect, Outcome, Rules, State
from pigtable.rules.pieces import Face
from pigtable.rules.throws import possible_throws
from pigtable.rules.turn import NO_THROWS, ScoredThrow

Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Throws:
    """The probabilities of a throw's outcomes, with a row for each number of dice that a player may choose.

    House rules reach the solvers in two ways: they forbid some scores, and they remember something of the
    turn so far. Without them there is one memory, and every score is allowed.
    """

    dice: tuple[int, ...]
    memories: tuple[tuple[int, ...], ...]  # as `Rules.memory` gives them; a turn starts with the first
    moves: Floats  # [memory, row, slot gained - one total's slots]: the turn goes on
    endings: Floats  # [memory, row, points]: the turn ends and banks these points instead; 0 is a bust
    wipes: Floats  # [row]: the bank is lost as well
    allowed: Bools  # [score]; the last stands for all above it

    @cached_property
    def adds(self) -> Floats:
        """[row, points - 1], for a turn's first throw."""
        points = self.moves.shape[2] // len(self.memories)
        return np.asarray(self.moves[0].reshape(len(self.dice), points, len(self.memories)).sum(axis=2))

    @property
    def ends(self) -> Floats:
        """[row, points], for a turn's first throw."""
        return np.asarray(self.endings[0])

    @cached_property
    def forbids_scores(self) -> bool:
        return not self.allowed.all()

    def forbidden(self, banks: ArrayLike, points: ArrayLike) -> Bools:
        """Whether these points on top of these banks lose the turn.

        Nobody can have a forbidden bank. The solvers let it play on, so that every position has an end.
        """
        if not self.forbids_scores:
            return np.array(False)
        scores = np.add(banks, points)
        return np.asarray(
            self.allowed.take(np.asarray(banks), mode="clip") & ~self.allowed.take(scores, mode="clip")
        )

    def slot(self, state: State) -> int:
        """One number for the turn total and the memory. With one memory it is the turn total."""
        return state.turn_total * len(self.memories) + self.memories.index(
            state.rules.memory(state.linked_turn)
        )

    def risk(self, state: State, dice: int) -> float:
        """The chance that throwing this many dice now loses the turn."""
        row, memories = self.dice.index(dice), len(self.memories)
        total, memory = divmod(self.slot(state), memories)
        bank = state.players[state.seat].score if state.current else 0
        moves, endings = self.moves[memory, row], self.endings[memory, row]
        overshoots = moves.sum(where=self.forbidden(bank, total + 1 + np.arange(len(moves)) // memories))
        overshoots += endings.sum(where=self.forbidden(bank, np.arange(len(endings))))
        return float(min(endings[0] + self.wipes[row] + overshoots, 1))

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

    @cached_property
    def mean_scores(self) -> Floats:
        """What a throw that scores is worth on average."""
        points = self.adds @ np.arange(1, self.adds.shape[1] + 1) + self.ends @ np.arange(self.ends.shape[1])
        return np.asarray(points / (1 - self.risks))

    def worth_solving(self) -> "Throws":
        """Only the first row, if every other is that throw repeated with no chance to stop, as in Hog."""
        if not self.can_hold or self.ends.shape[1] > 1 or self.wipes.any() or len(self.memories) > 1:
            return self
        once = np.trim_zeros(self.adds[0], "b")
        repeated = once
        for row in self.adds[1:]:
            repeated = np.convolve(repeated, np.append(0, once))
            if not np.allclose(np.pad(repeated, (0, len(row)))[: len(row)], row, rtol=0, atol=1e-12):
                return self
        return replace(
            self,
            dice=self.dice[:1],
            moves=once.reshape(1, 1, -1),
            endings=self.endings[:, :1],
            wipes=self.wipes[:1],
        )


@lru_cache(maxsize=16)
def throws_of(rules: Rules) -> Throws:
    dice = tuple(rules.pieces.counts)
    turns = [NO_THROWS]  # an example of each memory, as they are met
    memories = [rules.memory(NO_THROWS)]
    chances: defaultdict[tuple[int, int, Outcome, int], float] = defaultdict(float)
    for memory, turn in enumerate(turns):
        for row, count in enumerate(dice):
            for values, chance in possible_throws(rules, count):
                result = rules.judge(None, turn, values)
                longer = (
                    turn.then(ScoredThrow(values, result.points))
                    if result.effect is Effect.ADD
                    else NO_THROWS
                )
                if (remembered := rules.memory(longer)) not in memories:
                    turns.append(longer)
                    memories.append(remembered)
                chances[memory, row, result, memories.index(remembered)] += chance

    def most(effect: Effect) -> int:
        return max((result.points for _, _, result, _ in chances if result.effect is effect), default=0)

    moves = np.zeros((len(memories), len(dice), most(Effect.ADD) * len(memories)))
    endings, wipes = np.zeros((len(memories), len(dice), most(Effect.BANK) + 1)), np.zeros(len(dice))
    for (memory, row, result, following), chance in chances.items():
        if result.effect is Effect.ADD:
            moves[memory, row, (result.points - 1) * len(memories) + following] += chance
        elif result.effect is not Effect.WIPE_OUT:
            endings[memory, row, result.points] += chance
        elif memory == 0:
            wipes[row] += chance
    allowed = np.array([rules.allows_score(score) for score in range(rules.target + 2)])
    return Throws(dice, tuple(memories), moves, endings, wipes, allowed)


def random_throw(rules: Rules, rng: random.Random, dice: int | None = None) -> tuple[Face, ...]:
    """A fair throw of `dice` dice (default: the fewest allowed). Toy pigs land by their measured odds."""
    throws, cumulative = _throw_table(rules, dice)
    return rng.choices(throws, cum_weights=cumulative)[0]


@lru_cache(maxsize=32)
def _throw_table(rules: Rules, dice: int | None) -> tuple[list[tuple[Face, ...]], list[float]]:
    throws = list(possible_throws(rules, dice))
    return [values for values, _ in throws], list(accumulate(chance for _, chance in throws))
