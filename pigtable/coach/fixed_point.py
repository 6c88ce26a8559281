"""Repeats a sweep until it changes nothing, which takes about 20 sweeps with Anderson's mixing."""

from collections.abc import Callable

import numpy as np

from pigtable.coach.throws import Floats
from pigtable.errors import PigtableError

_SWEEPS_MIXED = 12
_MOST_SWEEPS = 300


def settle(sweep: Callable[[Floats], Floats], start: Floats, tolerance: float) -> Floats:
    """Each row of `start` is a separate problem, and its values are chances."""
    results: list[Floats] = []
    changes: list[Floats] = []
    for _ in range(_MOST_SWEEPS):
        results.append(sweep(start))
        changes.append(results[-1] - start)
        if np.abs(changes[-1]).max() <= tolerance:
            return results[-1]
        start = _blend(np.stack(results, axis=-1), np.stack(changes, axis=-1))
        if len(results) == _SWEEPS_MIXED:
            results, changes = [], []
    raise PigtableError("The exact odds did not settle. Try another target.")


def _blend(results: Floats, changes: Floats) -> Floats:
    """The blend of recent sweeps whose changes come nearest to cancelling."""
    last, change = results[..., -1:], changes[..., -1:]
    if results.shape[-1] > 1:
        weights = np.linalg.pinv(change - changes[..., :-1], rcond=1e-12) @ change
        last = last + (results[..., :-1] - last) @ weights
    return np.asarray(last[..., 0].clip(0, 1))
