"""Dice with 4, 8, 10, 12 and 20 sides, as the planes that bound them, each resting on one."""

import itertools

import cv2
import numpy as np

from calibration.training.chance import Array

_GOLDEN = (1 + 5**0.5) / 2


def _mirrored(*corner: float) -> Array:
    signed = np.array(list(itertools.product((1, -1), repeat=3))) * corner
    return np.unique(np.concatenate([np.roll(signed, turn, 1) for turn in range(3)]) + 0.0, axis=0)


def _resting(normals: Array, inradius: float) -> Array:
    """For each plane: its normal, and the two axes of what is printed on it."""
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    axis = np.cross(normals[0], (0, 0, -1))
    normals = normals @ cv2.Rodrigues(axis / np.linalg.norm(axis) * np.arccos(-normals[0, 2]))[0].T
    across = np.cross(normals, (0.6, 0.8, 0.1))
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    planes = np.zeros((20, 3, 3))
    planes[: len(normals)] = np.stack([normals / inradius, across, np.cross(normals, across)], 1)
    return planes


_KITES = np.array([(np.cos(n * np.pi / 5), np.sin(n * np.pi / 5), 0.8 * (-1) ** n) for n in range(10)])
_SHAPES = [
    (np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]), 0.27),
    (_mirrored(1, 1, 1), 0.45),
    (_KITES, 0.48),
    (_mirrored(0, 1, _GOLDEN), 0.57),
    (np.concatenate([_mirrored(1, 1, 1), _mirrored(0, 1 / _GOLDEN, _GOLDEN)]), 0.62),
]
# By a solid's `shape`, of which 0 is a box. A point is inside where no scaled normal takes it past 1.
PLANES = np.array([np.zeros((20, 3, 3))] + [_resting(*shape) for shape in _SHAPES])
INRADII = np.array([0.5] + [inradius for _, inradius in _SHAPES])
SIDES = np.array([6] + [len(normals) for normals, _ in _SHAPES])
# A face's numeral is this many times smaller than on a cube.
SMALL_PRINT = np.array([1, 1.5, 1.25, 1.35, 1.4, 2.1])
