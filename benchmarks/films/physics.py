"""Dice that have left the hand."""

from collections.abc import Sequence
from typing import Any, Self

import mujoco
import numpy as np

from benchmarks.films.scenery import STEPS_A_MOMENT
from benchmarks.films.world import FACES, Array, World

_CALM_MOMENTS = 30


def _to_die_axes(direction: Array, quaternion: Array) -> Array:
    turned = np.zeros(3)
    mujoco.mju_rotVecQuat(turned, direction, quaternion * [1, -1, -1, -1])
    return turned


def turned(quaternion: Array, cosine: float, sine: float) -> Array:
    """About the vertical, by the angle whose half has this cosine and sine."""
    result = np.zeros(4)
    mujoco.mju_mulQuat(result, np.array([cosine, 0, 0, sine]), quaternion)
    return result


def top_face(die: Array) -> int:
    up = _to_die_axes(np.array([0, 0, 1.0]), die[3:])
    return max(FACES, key=lambda face: float(up @ FACES[face]))


def lies_flat(world: World, die: Array) -> bool:
    """Neither cocked nor on top of anything."""
    up = _to_die_axes(np.array([0, 0, 1.0]), die[3:])
    return bool(np.abs(up).max() > 0.99 and die[2] < world.die_side * 0.7)


class Tumble:
    """The `dice` as they lie, until some are let go among them."""

    def __init__(self, world: World, model: Any, dice: Array) -> None:
        self._world, self._model, self._data = world, model, mujoco.MjData(model)
        self.dice: Array = self._data.qpos.reshape(-1, 7)
        self.dice[:] = dice
        self._motion = self._data.qvel.reshape(-1, 6)
        self._calm = 0

    def release(
        self, held: Sequence[int], spot: Array, height: float, speeds: Array, spins: Array, flat: bool = False
    ) -> Self:
        """Let go of these in a ring round `spot`, any way up or, from a cup, `flat`."""
        world = self._world
        count, side = len(held), world.die_side
        ring = side * {1: 0, 2: 0.95, 6: 1.75}.get(count, 1.5)
        for place, die in enumerate(held):
            angle, turn = 2 * np.pi * place / count, world.random.normal(size=4)
            if flat:
                upright = np.zeros(4)
                mujoco.mju_quatZ2Vec(upright, np.array(FACES[int(world.random.integers(1, 7))], float))
                turn = turned(upright, turn[0], turn[3])
            turn /= np.linalg.norm(turn)
            x, y = spot[0] + ring * np.cos(angle), spot[1] + ring * np.sin(angle)
            self.dice[die] = [x, y, height + side / 2, *turn]
            self._motion[die] = [*speeds[place], *_to_die_axes(spins[place], turn)]
        return self

    @property
    def over(self) -> bool:
        return self._calm >= _CALM_MOMENTS

    def step(self) -> bool:
        """Go on by a moment, and say whether any die is moving."""
        mujoco.mj_step(self._model, self._data, STEPS_A_MOMENT)
        moving = bool(np.abs(self._motion[:, :3]).max() > 0.006 or np.abs(self._motion[:, 3:]).max() > 0.6)
        self._calm = 0 if moving else self._calm + 1
        return moving
