"""A pig fit for the game: one that can rest in all six positions."""

import colorsys
import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from pigtable.sim.cube import turn
from pigtable.sim.pigs.drawing import Paint
from pigtable.sim.pigs.mould import Figure, mould
from pigtable.sim.pigs.resting import SHARES, hull, position, topple
from pigtable.sim.sprite import Pixels

# Chance alone would seldom find the rare positions, so drops start with about these sides on top.
_AIMS = np.array([(-0.8, 0.55, 0.25), (-0.7, 0, 0.7), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)])
_DROPS = 4
_BOUNCE = 0.06


@dataclass(frozen=True)
class Pig:
    """`rests` has, for each position's value, the directions in the pig's own axes that may then be up."""

    figure: Figure
    rests: dict[int, list[Pixels]]

    @classmethod
    def random(cls, rng: np.random.Generator) -> Self:
        while True:
            figure = mould(rng)
            if len(rests := _rests(rng, hull(figure.points))) == len(SHARES):
                return cls(figure, rests)

    def lying(self, value: int, heading: float) -> Pixels:
        """An attitude at rest. Where the position has several, `heading` also chooses among them."""
        ups = self.rests[value]
        return np.asarray(turn((0, 0, 1), heading) @ raising(ups[int(heading * 1000) % len(ups)]))

    def nearest_rest(self, attitude: Pixels) -> tuple[int, Pixels]:
        """The value and attitude at rest that are the least turn away."""
        options = ((value, up) for value, ups in self.rests.items() for up in ups)
        value, up = max(options, key=lambda option: float(option[1] @ attitude[2]))
        return value, raising(attitude @ up) @ attitude


def raising(up: Pixels) -> Pixels:
    """The least rotation that brings `up` to the top."""
    return turn((up[1] + 1e-12, -up[0], 0), math.atan2(math.hypot(up[0], up[1]), up[2]))


def _rests(rng: np.random.Generator, corners: Pixels) -> dict[int, list[Pixels]]:
    rests: dict[int, list[Pixels]] = {}
    for aim in _AIMS.repeat(_DROPS, 0):
        landed = topple(corners, aim + rng.normal(0, 0.2, 3))
        # A last bounce takes it off any perch too narrow for a real toss to end on.
        up = topple(corners, landed + rng.normal(0, _BOUNCE, 3))
        if up @ landed > 0.98 and (value := position(up)):
            rests.setdefault(value, []).append(up)
    return rests


def _colour(hue: float, saturation: float, value: float) -> Pixels:
    return np.array([level**2 for level in colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1]])


def random_paint(rng: np.random.Generator) -> Paint:
    """Mostly pink, with a dark dot. Hooves and snout may be bare."""
    between, kind = rng.uniform, rng.random()
    if kind < 0.75:
        body = _colour(between(-0.07, 0.08), between(0.12, 0.5), between(0.78, 1))
    elif kind < 0.95:
        body = _colour(rng.random(), between(0, 0.75), between(0.65, 1))
    else:
        body = _colour(rng.random(), between(0, 0.4), between(0.2, 0.35))
    ink = _colour(rng.random(), between(0, 0.4), between(0.05, 0.28) if kind < 0.95 else between(0.8, 1))
    trim = _colour(between(0.7, 1.1), between(0.25, 0.75), between(0.25, 0.9))
    hooves, snout = (trim if rng.random() < 0.7 else body for _ in range(2))
    eyes = ink if rng.random() < 0.9 else body
    return Paint(np.array([body, hooves, snout, eyes, ink]), between(0, 0.8) ** 2, between(0, 0.6))
