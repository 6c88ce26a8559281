"""What the scenes are made of: pigs, and the hands, dice and lumps that must not be taken for them."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from calibration.training.chance import Array, Rng, any_colour, contrasting, happens, hsv
from pigtable.sim.cube import draw_die, lying, turn
from pigtable.sim.hand import Grip, draw_hand
from pigtable.sim.look import Colour, Look
from pigtable.sim.pigs.clay import Clay
from pigtable.sim.pigs.mould import Figure
from pigtable.sim.pigs.pig import Pig
from pigtable.sim.sprite import Sprite


def _bytes(colour: Array) -> Colour:
    blue, green, red = (round(float(level) * 255) for level in colour)
    return blue, green, red


def _skin(rng: Rng) -> Array:
    return hsv(rng.uniform(-0.03, 0.09), rng.uniform(0.15, 0.6), rng.uniform(0.4, 1))


def _hand(rng: Rng) -> Sprite:
    look = Look(skin=_bytes(_skin(rng)), sleeve=_bytes(any_colour(rng)))
    return draw_hand(look, list(Grip)[rng.integers(len(Grip))], rng.uniform(0, math.tau), rng.uniform(14, 44))


def _die(rng: Rng) -> Sprite:
    body = _skin(rng) if happens(rng, 0.3) else any_colour(rng)
    look = replace(
        Look.random(int(rng.integers(2**31))), body=_bytes(body), pips=_bytes(contrasting(rng, body))
    )
    attitude = turn((1, 0, 0), rng.normal(0, 0.4)) @ lying(int(rng.integers(1, 7)), rng.uniform(0, math.tau))
    return draw_die(look, attitude, 2 * rng.uniform(16, 50), np.zeros(2), 0).halved()


def _lump(rng: Rng) -> Figure:
    """A sweet, a pawn or a bent finger, in a pig's own plastic."""
    clay, joint = Clay(), rng.uniform(-0.25, 0.25, 3) * (1, 1, 0.3)
    for _ in range(rng.integers(1, 5)):
        end = rng.uniform(-0.3, 0.3, 3) * (1.3, 1, 0.4)
        clay.limb(joint, end, (rng.uniform(0.06, 0.2), rng.uniform(0.06, 0.2)))
        joint = end if happens(rng, 0.6) else joint
    skin = clay.skin()
    marks = np.linalg.norm(skin.points[:, None] - rng.choice(skin.points, 4), axis=2) < rng.uniform(
        0, 0.08, 4
    )
    points = (skin.points - skin.centre_of_mass).astype(np.float32)
    return Figure(points, skin.normals, skin.openness, marks.astype(np.float32))


@dataclass(frozen=True)
class Props:
    pigs: list[Pig]
    lumps: list[Figure]
    dice: list[Sprite]
    hands: list[Sprite]

    @classmethod
    def make(cls, rng: Rng, pigs: int) -> Self:
        few = range(1 + pigs // 5)
        return cls(
            [Pig.random(rng) for _ in range(pigs)],
            [_lump(rng) for _ in few],
            [_die(rng) for _ in range(2 * pigs)],
            [_hand(rng) for _ in few],
        )
