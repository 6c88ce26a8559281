"""Repeats a sweep until it changes nothing, which takes about 20 sweeps with Anderson's mixing."""

from collections.abc import Callable, Sequence

import numpy as np

from pigtable.coach.throws import Floats
from pigtable.errors import PigtableError

_SWEEPS_MIXED = 12
_MOST_SWEEPS = 300


def settle(sweep: Callable[[Floats], Floats], start: Floats, tolerance: float) -> Floats:
    """The fixed point of `sweep`. Each row of `start` is a separate problem, and its values are chances."""
    results: list[Floats] = []
    changes: list[Floats] = []
    for _ in range(_MOST_SWEEPS):
        results.append(sweep(start))
        changes.append(results[-1] - start)
        if np.abs(changes[-1]).max() <= tolerance:
            return results[-1]
        start = np.array(
            [_blend([r[row] for r in results], [c[row] for c in changes]) for row in range(len(start))]
        )
        if len(results) == _SWEEPS_MIXED:
            results, changes = [], []
    raise PigtableError("The exact odds did not settle. Try another target.")


def _blend(results: Sequence[Floats], changes: Sequence[Floats]) -> Floats:
    """The blend of recent sweeps whose changes come nearest to cancelling."""
    weights = np.linalg.lstsq((changes[-1] - np.array(changes))[:-1].T, changes[-1], rcond=None)[0]
    return np.asarray((np.append(weights, 1 - weights.sum()) @ np.array(results)).clip(0, 1))
