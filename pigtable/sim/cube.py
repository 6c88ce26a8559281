"""Draws one die at any attitude: a bevelled cube, trimmed by a ball, with one ray cast for each pixel."""

import itertools
import math
from functools import lru_cache

import cv2
import numpy as np

from pigtable.sim.look import Look
from pigtable.sim.sprite import LAMP, SHADOW_SLANT, Pixels, Sprite

# Lengths here are in half sides. x runs right, y down the picture and z towards the camera.
_NORMALS = {1: (0, 0, 1), 6: (0, 0, -1), 2: (0, 1, 0), 5: (0, -1, 0), 3: (1, 0, 0), 4: (-1, 0, 0)}
_DIAGONAL, _OTHER_DIAGONAL = [(-1, -1), (1, 1)], [(-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: [*_DIAGONAL, *_OTHER_DIAGONAL],
    5: [*_DIAGONAL, *_OTHER_DIAGONAL, (0, 0)],
    6: [*_DIAGONAL, *_OTHER_DIAGONAL, (-1, 0), (1, 0)],
}
_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_BEVEL = 0.2
_BODY_REACH, _SPRITE_REACH = 1.8, 2.7
_TEXTURE = 48
_RED = (36, 30, 190)


def turn(axis: tuple[float, float, float], angle: float) -> Pixels:
    """The rotation by `angle` radians about `axis`."""
    return np.asarray(cv2.Rodrigues(np.array(axis, float) * angle / math.hypot(*axis))[0])


def lying(value: int, heading: float) -> Pixels:
    """The attitude of a die that lies flat with `value` on top."""
    up = np.array(_NORMALS[value], float)
    across = np.roll(up, 1)
    return np.asarray(turn((0, 0, 1), heading) @ np.array([across, np.cross(up, across), up]))


def top_value(attitude: Pixels) -> int:
    return max(_NORMALS, key=lambda value: float(attitude[2] @ _NORMALS[value]))


@lru_cache(maxsize=8)
def _grid(reach: int) -> Pixels:
    steps = np.arange(-reach, reach, dtype=np.float32) + 0.5
    return np.stack([axis.ravel() for axis in np.meshgrid(steps, steps)])


@lru_cache(maxsize=12)
def _pip_mask(look: Look, value: int) -> Pixels:
    x, y = _grid(_TEXTURE // 2) / _TEXTURE
    radius = look.pip_diameter / 2 * (1.6 if value == 1 and look.red_one else 1)
    nearest = np.min([np.hypot(x - i * look.pip_offset, y - j * look.pip_offset) for i, j in _PIPS[value]], 0)
    return np.asarray(np.clip((radius - nearest) * _TEXTURE + 0.5, 0, 1).reshape(_TEXTURE, _TEXTURE))


def _cast(look: Look, attitude: Pixels, lean: Pixels, half: float, reach: int) -> tuple[Pixels, Pixels]:
    """For each pixel, how much of it the die covers and the normal there, in the die's own axes."""
    ray = np.array([lean[0], lean[1], -1]) @ attitude
    ray = np.where(abs(ray) < 1e-4, 1e-4, ray / np.linalg.norm(ray)).astype(np.float32)[:, None]
    start = (attitude[:2].T / half).astype(np.float32) @ _grid(reach)
    middle, span = -start / ray, 1 / abs(ray)
    along = (start * ray).sum(0)
    chord = np.sqrt(np.maximum(along * along - (start * start).sum(0) + look.corner_radius**2, 0))
    enters_cube = (middle - span).max(0)
    enters = np.maximum(enters_cube, -along - chord)
    leaves = np.minimum((middle + span).min(0), -along + chord)
    point = start + ray * enters
    normal = (point - np.clip(point, _BEVEL - 1, 1 - _BEVEL)) / _BEVEL
    normal += point * np.minimum((enters - enters_cube) * 12, 4)
    normal /= np.sqrt((normal * normal).sum(0)) + 1e-6
    return np.clip((leaves - enters) * half / 2, 0, 1), normal


def _colours(look: Look, attitude: Pixels, lean: Pixels, half: float, reach: int) -> Pixels:
    project = np.array([[1, 0, lean[0]], [0, 1, lean[1]]]) @ attitude * half
    towards_camera = np.array([-lean[0], -lean[1], 1]) @ attitude
    colours: Pixels = cv2.merge([np.full((2 * reach, 2 * reach), level, np.float32) for level in look.body])
    for value, normal in _NORMALS.items():
        if towards_camera @ normal > 0.08:
            x, y, z = normal
            sides = project @ np.array([(z, x, y), (y, z, x)]).T * 2 / _TEXTURE
            corner = project @ normal + reach - 0.5 - sides.sum(1) * (_TEXTURE - 1) / 2
            mask = cv2.warpAffine(_pip_mask(look, value), np.column_stack([sides, corner]), colours.shape[:2])
            ink = _RED if value == 1 and look.red_one else look.pips
            colours += cv2.merge([mask * (pip - body) for pip, body in zip(ink, look.body, strict=True)])
    return colours


def _shadow(look: Look, attitude: Pixels, half: float, lift: float, reach: int) -> Pixels:
    corners = _CORNERS @ attitude.T * min(1.0, look.corner_radius / 1.6)
    height = corners[:, 2:] - corners[:, 2].min() + min(lift, 1.0)
    outline = (corners[:, :2] + height * SHADOW_SLANT * 0.8) * half + reach
    shadow = np.zeros((2 * reach, 2 * reach), np.float32)
    cv2.fillConvexPoly(shadow, cv2.convexHull(outline.round().astype(np.int32)), (0.45,))
    softness = round(half * 0.3) | 1
    return cv2.blur(cv2.blur(shadow, (softness, softness)), (softness, softness))


def draw_die(look: Look, attitude: Pixels, side: float, lean: Pixels, lift: float) -> Sprite:
    """`lean` is how far perspective shifts a point for each unit of height; `lift` is in half sides."""
    half = side / 2
    reach, whole = math.ceil(half * _BODY_REACH), math.ceil(half * _SPRITE_REACH)
    alpha, normal = _cast(look, attitude, lean, half, reach)
    lit = np.maximum((LAMP @ attitude).astype(np.float32) @ normal, 0).reshape(2 * reach, 2 * reach)
    diffuse, glint = 0.46 + 0.58 * lit, np.maximum(lit - 0.96, 0) * 1100
    colours = _colours(look, attitude, lean, half, reach) * cv2.merge([diffuse] * 3) + cv2.merge([glint] * 3)
    pad = whole - reach
    colours, alpha = (
        cv2.copyMakeBorder(layer, pad, pad, pad, pad, cv2.BORDER_CONSTANT)
        for layer in (cv2.convertScaleAbs(colours), alpha.reshape(lit.shape))
    )
    return Sprite.of(colours, alpha, _shadow(look, attitude, half, lift, whole), (whole, whole))
