"""One moment of a film, and the shape of the hand in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.films.world import Array, Colour, Player, World

_CUP = (0.25, 0.14, 0.1)
# How far each finger is to the side of the middle, and its length against the longest.
_FINGERS = ((0.029, 0.9), (0.01, 1), (-0.009, 0.92), (-0.027, 0.65))


@dataclass(frozen=True, eq=False)
class Moment:
    dice: Array  # the position and quaternion of each
    hand: Array  # x, y and z of the fingertips, and how far they are closed
    player: Player
    cup: bool = False
    shake: tuple[float, ...] = (0.0, 0.0)
    light: float = 1.0


class Limb(NamedTuple):
    """A capsule, or the cup's cylinder."""

    start: Array
    end: Array
    radius: float
    colour: Colour
    is_cup: bool = False


def limbs(moment: Moment) -> list[Limb]:
    player, tips, closed = moment.player, moment.hand[:3], moment.hand[3]
    ahead = np.array([*player.ahead, 0])
    axes = np.array([ahead, [-ahead[1], ahead[0], 0], [0, 0, 1]]) * player.size
    origin = tips + (np.array([0, 0, 0.055]) - 0.02 * ahead if moment.cup else 0)

    def at(opened: tuple[float, ...], shut: tuple[float, ...] | None = None) -> Array:
        """A joint, from where it is in the open hand and in the closed one."""
        return np.asarray(
            origin + (np.array(opened) * (1 - closed) + np.array(shut or opened) * closed) @ axes
        )

    bones = []
    for side, length in _FINGERS:
        root, knuckle = at((-0.115, side * 0.5, 0.06)), at((-0.05, side, 0.06))
        joint = at((-0.05 + 0.042 * length, side * 1.2, 0.055), (-0.05 + 0.04 * length, side * 0.8, 0.047))
        tip = at((-0.05 + 0.085 * length, side * 1.45, 0.032), (0.017 * length, side * 0.55, 0.008))
        bones += [(root, knuckle, 0.014), (knuckle, joint, 0.0095), (joint, tip, 0.008)]
    wrist, cuff, elbow = at((-0.125, 0, 0.062)), at((-0.17, 0, 0.075)), at((-0.5, 0, 0.17))
    thumb = at((-0.07, 0.05, 0.04), (-0.06, 0.035, 0.03))
    thumb_tip = at((-0.03, 0.07, 0.025), (-0.017, 0.004, 0.008))
    bones += [(wrist, thumb, 0.015), (thumb, thumb_tip, 0.01), (wrist, cuff, 0.025)]
    parts = [Limb(start, end, radius * player.size, player.skin) for start, end, radius in bones]
    parts.append(Limb(cuff, elbow, 0.031 * player.size, player.sleeve))
    if moment.cup:
        parts.append(Limb(tips, tips + np.array([0, 0, 0.085]), 0.046, _CUP, is_cup=True))
    return parts


def covers_a_die(world: World, moment: Moment, dice: list[int]) -> bool:
    sight = np.concatenate([np.linspace(die[:3], world.camera, 40) for die in moment.dice[dice]])
    for limb in limbs(moment):
        bone, offsets = limb.end - limb.start, sight - limb.start
        along = np.clip(offsets @ bone / (bone @ bone), 0, 1)
        nearest = np.linalg.norm(offsets - np.outer(along, bone), axis=1).min()
        if nearest < limb.radius + world.die_side * 0.75:
            return True
    return False


def path(start: Array, goal: Array, moments: int) -> list[Array]:
    """The smoothest way there, as arms move."""
    parts = np.linspace(0, 1, moments)[1:]
    return [start + (goal - start) * part**3 * (10 - 15 * part + 6 * part**2) for part in parts]
