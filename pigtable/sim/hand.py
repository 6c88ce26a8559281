"""Draws a child's hand and sleeve from above, out of rounded limbs."""

import math
from enum import Enum
from functools import lru_cache

import cv2
import numpy as np

from pigtable.sim.look import Look
from pigtable.sim.sprite import LAMP, SHADOW_SLANT, Pixels, Sprite

# Lengths are in die sides, from the middle of the palm: forwards, then across.
FINGERTIP = (4.5, -1.1)
_KNUCKLES = ((1.45, -1.1), (1.6, -0.35), (1.5, 0.4), (1.25, 1.1))
_ARM_LENGTH = 16.0
# The hand is smooth, so it is shaded small and then enlarged.
_DRAWN_SIDE = 16


class Grip(Enum):
    """The tips of the thumb and the four fingers."""

    OPEN = ((1.5, -2.9), (4.1, -1.65), (4.5, -0.45), (4.2, 0.75), (3.4, 1.85))
    CUPPED = ((1.7, -2.3), (3.1, -1.25), (3.35, -0.4), (3.15, 0.5), (2.65, 1.3))
    FIST = ((1.6, -1.8), (2.1, -1.1), (2.3, -0.35), (2.15, 0.4), (1.85, 1.1))
    POINTING = ((1.5, -1.8), (FINGERTIP[0] - 0.4, FINGERTIP[1]), (2.3, -0.35), (2.15, 0.4), (1.85, 1.1))


def facing(heading: float) -> Pixels:
    """Turns (forwards, across) into the picture's (x, y)."""
    return np.array([[math.cos(heading), -math.sin(heading)], [math.sin(heading), math.cos(heading)]])


class _Clay:
    """A height map to which limbs are added."""

    def __init__(self, heading: float) -> None:
        self._facing = facing(heading)
        extremes = np.array([(5, -3.5), (5, 3), (-_ARM_LENGTH, -2), (-_ARM_LENGTH, 2)]) @ self._facing.T
        self.corner = extremes.min(0) - 0.6
        width, height = (extremes.max(0) + 1.8 - self.corner) * _DRAWN_SIDE
        self.height = np.zeros((int(height), int(width)), np.float32)

    def limb(self, *joints: tuple[float, float], radius: float, thickness: float) -> Pixels:
        points = (np.array(joints) @ self._facing.T - self.corner) * _DRAWN_SIDE
        bones = np.full(self.height.shape, 255, np.uint8)
        cv2.fillPoly(bones, [points.round().astype(np.int32)], (0,))
        away = cv2.distanceTransform(bones, cv2.DIST_L2, 5) / (radius * _DRAWN_SIDE)
        bulge: Pixels = np.sqrt(np.maximum(1 - away * away, 0)) * thickness
        self.height = np.maximum(self.height, bulge)
        return bulge > 0


@lru_cache(maxsize=12)
def draw_hand(look: Look, grip: Grip, heading: float, side: float) -> Sprite:
    """The sprite's anchor is the middle of the palm; the fingers point along `heading`."""
    clay = _Clay(heading)
    thumb, *fingers = grip.value
    clay.limb((-1.0, -0.4), (0.9, -0.65), (0.8, 0.65), (-1.0, 0.45), radius=1.0, thickness=0.62)
    clay.limb((-1.5, 0), (-4.5, 0), radius=1.12, thickness=0.66)
    clay.limb((-0.9, -0.7), (0.3, -1.5), radius=0.66, thickness=0.5)
    clay.limb((0.3, -1.5), thumb, radius=0.46, thickness=0.44)
    nails = np.zeros(clay.height.shape, bool)
    for knuckle, tip in zip(_KNUCKLES, fingers, strict=True):
        clay.limb((knuckle[0] - 0.5, knuckle[1] * 0.95), tip, radius=0.42, thickness=0.52)
        if tip[0] > 3.3:
            nails |= clay.limb((tip[0] - 0.12, tip[1]), (tip[0] + 0.06, tip[1]), radius=0.23, thickness=0.1)
    sleeve = clay.limb((-4.9, 0), (-_ARM_LENGTH + 1.5, 0), radius=1.42, thickness=0.95)
    cuff = clay.limb((-3.7, -1.0), (-3.7, 1.0), radius=0.42, thickness=1.0)

    relief = cv2.GaussianBlur(clay.height, (0, 0), 1.3) * _DRAWN_SIDE
    slope_y, slope_x = np.gradient(relief)
    lit = (LAMP[2] - LAMP[0] * slope_x - LAMP[1] * slope_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    skin, cloth = np.array(look.skin), np.array(look.sleeve)
    palette = np.array([skin, skin * 0.75 + 62, cloth, cloth * 0.8], np.float32)
    parts = np.select([cuff, sleeve, nails], [3, 2, 1]).astype(np.uint8)
    colours: Pixels = palette.take(cv2.dilate(parts, np.ones((2, 2), np.uint8)).astype(int), axis=0)
    colours *= (0.55 + 0.5 * np.maximum(lit, 0))[..., None]
    alpha: Pixels = cv2.GaussianBlur((clay.height > 0).astype(np.float32), (0, 0), 1.2)
    fall = np.column_stack([np.eye(2), SHADOW_SLANT * 2.2 * _DRAWN_SIDE])
    shadow: Pixels = cv2.GaussianBlur(cv2.warpAffine(alpha, fall, alpha.shape[::-1]), (0, 0), 4) * 0.36

    zoom = side / _DRAWN_SIDE
    colours, alpha, shadow = (
        cv2.resize(layer, None, fx=zoom, fy=zoom) for layer in (cv2.convertScaleAbs(colours), alpha, shadow)
    )
    anchor = round(-clay.corner[0] * side), round(-clay.corner[1] * side)
    return Sprite.of(colours, np.clip(alpha * 5 - 2, 0, 1), shadow, anchor)
