"""What the hand throws: dice or toy pigs. Either lands with a value from 1 to 6."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np

from pigtable.sim import cube
from pigtable.sim.look import Look
from pigtable.sim.pigs.drawing import Lamp, Paint, draw_figure, draw_shadow, view_from
from pigtable.sim.pigs.pig import Pig, random_paint
from pigtable.sim.pigs.resting import SHARES, touching_distance
from pigtable.sim.sprite import LAMP, Pixels, Sprite

# In die sides.
_PIG_LENGTH = 1.6
_LAMPS = [Lamp(LAMP, 0.5, 0.05)]


@dataclass(frozen=True)
class Cubes:
    look: Look
    # The distance, in sides, at which two are well clear of each other.
    elbow_room = 1.55

    def chance(self, luck: random.Random) -> int:
        return luck.randint(1, 6)

    def lying(self, value: int, heading: float) -> Pixels:
        return cube.lying(value, heading)

    def nearest_rest(self, attitude: Pixels) -> tuple[int, Pixels]:
        """The value on top, and the attitude in which it is left. A die may stay cocked."""
        return cube.top_value(attitude), attitude

    def draw(self, attitude: Pixels, side: float, lean: Pixels, lift: float, still: bool) -> Sprite:
        """`lean` is how far perspective shifts a point for each unit of height; `lift` is in sides."""
        if still:
            return cube.draw_die(self.look, attitude, 2 * side, lean, 2 * lift).halved()
        return cube.draw_die(self.look, attitude, side, lean, 2 * lift)


@dataclass(frozen=True)
class MouldedPigs:
    """Pigs from one mould, which the seed chooses. It is made when first needed."""

    seed: int
    elbow_room = 1.5 * _PIG_LENGTH

    @cached_property
    def _pig(self) -> Pig:
        return Pig.random(self._rng("mould"))

    @cached_property
    def _paint(self) -> Paint:
        return random_paint(self._rng("paint"))

    def _rng(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng(random.Random(f"{purpose} {self.seed}").getrandbits(128))

    def chance(self, luck: random.Random) -> int:
        return luck.choices(range(1, 7), list(SHARES.values()))[0]

    def lying(self, value: int, heading: float) -> Pixels:
        return self._pig.lying(value, heading)

    def nearest_rest(self, attitude: Pixels) -> tuple[int, Pixels]:
        return self._pig.nearest_rest(attitude)

    def touching_distance(self, first: Pixels, second: Pixels, heading: float) -> float:
        """In sides, between pigs in these attitudes, the second lying along `heading` from the first."""
        figure = self._pig.figure
        return _PIG_LENGTH * touching_distance(figure.stood(first), figure.stood(second), heading)

    def draw(self, attitude: Pixels, side: float, lean: Pixels, lift: float, still: bool) -> Sprite:
        figure, view, length = self._pig.figure, view_from(*-lean), _PIG_LENGTH * side
        layers = draw_figure(figure, self._paint, attitude, view, _LAMPS, length)
        shadow = draw_shadow(figure, attitude, view, _LAMPS, length, min(lift, 0.5) / _PIG_LENGTH)
        alpha = layers[..., 3]
        colour = cv2.convertScaleAbs(np.sqrt(layers[..., :3] / (alpha[..., None] + 1e-6)), alpha=255)
        return Sprite.of(colour, alpha, 1 - np.sqrt(1 - shadow), (len(alpha) // 2,) * 2)


Kind: TypeAlias = Cubes | MouldedPigs
