"""How a rigid figure topples to rest, what that position is called, and where two figures touch."""

import math

import numpy as np

from pigtable.sim.sprite import Pixels

# A position's value is its place here, from 1. The shares are those of real pigs.
SHARES = {"side": 34.9, "dot": 30.2, "razorback": 22.4, "trotter": 8.8, "snouter": 3.0, "jowler": 0.61}
SIDE, DOT, RAZORBACK, TROTTER, SNOUTER, JOWLER = range(1, 7)
_HULL_DIRECTIONS, _MOST_PIVOTS = 400, 200
_ON_THE_FLOOR = 1e-7
_CELL, _CELLS = 0.025, 64


def hull(points: Pixels) -> Pixels:
    """The points that can meet the floor: the farthest in each of many evenly spread directions."""
    count = np.arange(_HULL_DIRECTIONS) + 0.5
    z, angle = 1 - 2 * count / _HULL_DIRECTIONS, count * math.pi * (3 - 5**0.5)
    ring = np.sqrt(1 - z * z)
    directions = np.stack([ring * np.cos(angle), ring * np.sin(angle), z], 1).astype(np.float32)
    return np.asarray(points[np.unique((directions @ points.T).argmax(1))], float)


def _pivot(feet: Pixels) -> Pixels:
    """The point nearest the origin on any line between two of `feet`."""
    ways = feet[None] - feet[:, None]
    along = np.clip(-(feet[:, None] * ways).sum(2) / ((ways * ways).sum(2) + 1e-18), 0, 1)
    nearest = (feet[:, None] + ways * along[..., None]).reshape(-1, 3)
    return np.asarray(nearest[(nearest * nearest).sum(1).argmin()])


def topple(corners: Pixels, up: Pixels) -> Pixels:
    """Which way is up, in the figure's own axes, once it has been set down with `up` on top and let go.

    It turns about a point or an edge until another corner lands, and so on until its weight is over its feet.
    """
    down = -up / np.linalg.norm(up)
    for _ in range(_MOST_PIVOTS):
        depths = corners @ down
        clearance = depths.max() - depths
        standing = clearance < _ON_THE_FLOOR
        pivot = _pivot(corners[standing] - depths.max() * down)
        lever = math.hypot(*pivot) + 1e-12
        beyond = lever - corners @ pivot / lever
        if beyond[standing].max() > _ON_THE_FLOOR:
            break
        angle = np.arctan2(clearance, beyond)[~standing].min()
        down = down * math.cos(angle) - pivot / lever * math.sin(angle)
    return np.asarray(-down)


def position(up: Pixels) -> int | None:
    """The value of a pig that rests with `up` on top; None where the game has no name for it."""
    snout, right, back = up
    if snout < -0.45 and back > 0:
        return SNOUTER if abs(right) < 0.3 else JOWLER
    if abs(right) > 0.75 and snout > -0.3:
        return DOT if right > 0 else SIDE
    if back < -0.7:
        return RAZORBACK
    return TROTTER if back > 0.9 else None


def touching_distance(first: Pixels, second: Pixels, heading: float) -> float:
    """How far along `heading` the second cloud of points is when, slid in from afar, it meets the first."""
    cos, sin = math.cos(heading), math.sin(heading)
    fronts = np.full((2, _CELLS, _CELLS), -np.inf)
    for front, (x, y, z), way in zip(fronts, (first.T, second.T), (1, -1), strict=True):
        cells = np.array([(y * cos - x * sin) / _CELL + _CELLS / 2, z / _CELL]).clip(0, _CELLS - 1)
        np.maximum.at(front, tuple(cells.astype(int)), way * (x * cos + y * sin))
    return float(fronts.sum(0).max())
