"""Exact chances for two players.

Only the start of each turn is stored: `table[mine, theirs]` is the chance that the player about to throw
wins. Any moment within a turn follows from it in a millisecond, so a table to 200 takes 320 kB.

Banks only grow, so positions are solved from the highest sum of banks down, a band of sums at a time. What
is left is that a bust leads from (mine, theirs) to (theirs, mine) and back, which Newton's method settles for
each such pair. Where a throw can wipe a bank out, the whole sweep is repeated until it changes nothing.
"""

from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pigtable.coach.fixed_point import settle
from pigtable.coach.throws import Floats, Ints, Throws
from pigtable.coach.turn import TurnSolver
from pigtable.rules import State

MAX_TARGET = 200

_TOLERANCE = 1e-10
_BAND_POSITIONS = 800  # few enough that a band's arrays stay in the processor's cache
_SLOPE_STEP = 1e-7
_SWEEPS_WITH_NEW_SLOPES = 3


class Band:
    """The positions whose banks add up to `low` or more, but less than `high`."""

    def __init__(self, target: int, low: int, high: int) -> None:
        sums = np.add.outer(np.arange(target), np.arange(target))
        self.mine, self.theirs = np.nonzero((low <= sums) & (sums < high))
        self.mirror = np.lexsort((self.mine, self.theirs))  # where (theirs, mine) is
        self.needs: Ints = target - self.mine

    def turn(self, throws: Throws, opponent: Floats, bust_bonus: float = 0) -> TurnSolver:
        """The turn from each position, against the opponent's table."""
        depth = int(self.needs.max()) if throws.can_hold else 1
        rows = depth + throws.reach
        after = np.ones((len(opponent), len(opponent) + rows))
        after[:, : len(opponent)] -= opponent
        ended = np.ascontiguousarray(sliding_window_view(after, rows, axis=1)[self.theirs, self.mine].T)
        ended[0] += bust_bonus
        return TurnSolver(throws, ended, after[self.theirs, 0], depth, self.mine)


def solve(throws: Throws, target: int) -> Floats:
    """The table when both play their best."""
    throws, width = throws.worth_solving(), max(1, _BAND_POSITIONS // target)
    bands = [Band(target, high - width, high) for high in range(2 * target - 1, 0, -width)]
    table, slopes, sweeps = np.full((target, target), 0.5), np.zeros((target, target)), count()

    def sweep(start: Floats) -> Floats:
        swept, new_slopes = start.reshape(target, target).copy(), next(sweeps) < _SWEEPS_WITH_NEW_SLOPES
        for band in bands:
            _improve(throws, band, swept, slopes, new_slopes)
        return swept.reshape(start.shape)

    if throws.wipes.any():
        return settle(sweep, table.reshape(1, -1), _TOLERANCE).reshape(target, target).clip(0, 1)
    for band in bands:
        while _improve(throws, band, table, slopes, new_slopes=True) > _TOLERANCE:
            pass
    return table.clip(0, 1)


def after_turn(table: Floats, state: State, banks: int) -> Floats:
    """[bank, seat]: everyone's chance if the turn of `state` ends with that bank."""
    (rival,) = (seat for seat, player in enumerate(state.players) if seat != state.seat and not player.out)
    chances = np.zeros((banks, len(state.players)))
    chances[: len(table), rival] = table[state.players[rival].score]
    chances[:, state.seat] = 1 - chances[:, rival]
    return chances


def _improve(throws: Throws, band: Band, table: Floats, slopes: Floats, new_slopes: bool) -> float:
    """One Newton step for a band, in place. Returns how far from settled it was."""
    here = band.mine, band.theirs
    worth = band.turn(throws, table).play_best()
    error = worth - table[here]
    largest = float(np.abs(error).max())
    if new_slopes and largest > _TOLERANCE:
        # How the turn's worth follows the worth of a bust: that is the chance that it ends in one.
        slopes[here] = (band.turn(throws, table, _SLOPE_STEP).play_best() - worth) / _SLOPE_STEP
    busts = slopes[here]
    table[here] += (error - busts * error[band.mirror]) / (1 - busts * busts[band.mirror])
    return largest
