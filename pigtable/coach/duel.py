"""Exact chances for two players.

Only the start of each turn is stored: `table[mine, theirs]` is the chance that the player about to throw
wins. Any moment within a turn follows from it in a millisecond, so a table to 200 takes 320 kB.

Banks only grow, so positions are solved from the highest sum of banks down, a band of sums at a time. What
is left is that a bust leads from (mine, theirs) to (theirs, mine) and back, which Newton's method settles for
each such pair. Where a throw can wipe a bank out, the whole sweep is repeated until it changes nothing.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pigtable.coach.throws import Floats, Ints, Throws
from pigtable.coach.turn import Plan, Turn
from pigtable.errors import PigtableError
from pigtable.rules import State

MAX_TARGET = 200

_TOLERANCE = 1e-10
_BAND_POSITIONS = 800  # few enough that a band's arrays stay in the processor's cache
_SLOPE_STEP = 1e-7
_SWEEPS_MIXED = 12
_MOST_SWEEPS = 300  # about 20 are needed


class Band:
    """The positions whose banks add up to `low` or more, but less than `high`."""

    def __init__(self, target: int, low: int, high: int) -> None:
        sums = np.add.outer(np.arange(target), np.arange(target))
        self.mine, self.theirs = np.nonzero((low <= sums) & (sums < high))
        self.mirror = np.lexsort((self.mine, self.theirs))  # where (theirs, mine) is
        self.needs: Ints = target - self.mine

    def turn(self, throws: Throws, opponent: Floats, depth: int | None = None, bust_bonus: float = 0) -> Turn:
        """The turn from each position, against the opponent's table."""
        depth = depth or (int(self.needs.max()) if throws.can_hold else 1)
        rows = depth + throws.reach
        after = np.ones((len(opponent), len(opponent) + rows))
        after[:, : len(opponent)] -= opponent
        ended = np.ascontiguousarray(sliding_window_view(after, rows, axis=1)[self.theirs, self.mine].T)
        ended[0] += bust_bonus
        return Turn(throws, ended, after[self.theirs, 0], depth)


# How a player plays from each position of a band.
Planner: TypeAlias = Callable[[Band], Plan]


def solve(throws: Throws, target: int) -> Floats:
    """The table when both play their best."""
    table: Floats = _settle(throws.worth_solving(), target, [None])[0]
    return table


def evaluate(throws: Throws, target: int, first: Planner, second: Planner) -> tuple[float, float]:
    """The chance that each of two ways of playing beats the other when it starts."""
    tables = _settle(throws, target, [first, second])
    return float(tables[0, 0, 0]), float(tables[1, 0, 0])


def best_planner(throws: Throws, table: Floats) -> Planner:
    """Play as against an optimal opponent, whoever the opponent really is."""
    return lambda band: band.turn(throws, table).best_plan()


def after_turn(table: Floats, state: State, banks: int) -> Floats:
    """[bank, seat]: everyone's chance if the turn of `state` ends with that bank."""
    (rival,) = (seat for seat, player in enumerate(state.players) if seat != state.seat and not player.out)
    chances = np.zeros((banks, len(state.players)))
    chances[: len(table), rival] = table[state.players[rival].score]
    chances[:, state.seat] = 1 - chances[:, rival]
    return chances


def _settle(throws: Throws, target: int, planners: Sequence[Planner | None]) -> Floats:
    """A table for each planner, which meets the other or, if alone, itself. None plays its best."""
    width = max(1, _BAND_POSITIONS // target)
    bands = [Band(target, high - width, high) for high in range(2 * target - 1, 0, -width)]
    plans = [[planner(band) if planner else None for planner in planners] for band in bands]
    tables = np.full((len(planners), target, target), 0.5)
    slopes = np.zeros_like(tables)
    if not throws.wipes.any():
        for band, plan in zip(bands, plans, strict=True):
            while _improve(throws, band, plan, tables, slopes, new_slopes=True) > _TOLERANCE:
                pass
        return tables.clip(0, 1)

    starts: list[Floats] = []
    results: list[Floats] = []
    for _ in range(_MOST_SWEEPS):
        starts.append(tables.copy())
        new_slopes = len(starts) <= 3
        for band, plan in zip(bands, plans, strict=True):
            _improve(throws, band, plan, tables, slopes, new_slopes)
        if np.abs(tables - starts[-1]).max() <= _TOLERANCE:
            return tables.clip(0, 1)
        results.append(tables)
        tables = _extrapolate(starts, results)
        if len(starts) == _SWEEPS_MIXED:
            starts, results = [], []
    raise PigtableError(f"The exact odds to {target} did not settle. Try another target.")


def _improve(
    throws: Throws, band: Band, plans: Sequence[Plan | None], tables: Floats, slopes: Floats, new_slopes: bool
) -> float:
    """One Newton step for a band, in place. Returns how far from settled it was."""
    here = np.s_[:, band.mine, band.theirs]

    def play(bust_bonus: float) -> Floats:
        return np.array(
            [
                band.turn(throws, opponent, None, bust_bonus).play_best()
                if plan is None
                else band.turn(throws, opponent, len(plan), bust_bonus).follow(plan)
                for plan, opponent in zip(plans, tables[::-1], strict=True)
            ]
        )

    worth = play(0)
    error = worth - tables[here]
    largest = float(np.abs(error).max())
    if new_slopes and largest > _TOLERANCE:
        # How the turn's worth follows the worth of a bust: that is the chance that it ends in one.
        slopes[here] = (play(_SLOPE_STEP) - worth) / _SLOPE_STEP
    busts = slopes[here]
    their_error, their_busts = error[::-1, band.mirror], busts[::-1, band.mirror]
    tables[here] += (error - busts * their_error) / (1 - busts * their_busts)
    return largest


def _extrapolate(starts: Sequence[Floats], results: Sequence[Floats]) -> Floats:
    """Anderson's mixing: the blend of recent sweeps whose changes come nearest to cancelling."""
    changes = np.array([(result - start).ravel() for start, result in zip(starts, results, strict=True)])
    weights = np.linalg.lstsq((changes[-1] - changes[:-1]).T, changes[-1], rcond=None)[0]
    blend = np.tensordot(np.append(weights, 1 - weights.sum()), np.array(results), axes=1)
    return np.asarray(blend.clip(0, 1))
