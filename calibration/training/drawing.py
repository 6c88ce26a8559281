"""What flat things are drawn with."""

import math
from typing import TypeAlias

import cv2
import numpy as np

from calibration.training.chance import Array

# Centre and size, in pixels, of something that a reader might take for a die.
Decoy: TypeAlias = tuple[float, float, float]
SMOOTH = cv2.LINE_AA


def as_ink(colour: Array) -> list[float]:
    return [float(channel) * 255 for channel in colour]


def point(position: Array) -> tuple[int, int]:
    return int(position[0]), int(position[1])


def heading(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def box(centre: Array, width: float, height: float, degrees: float) -> Array:
    return cv2.boxPoints((point(centre), (width, height), degrees)).astype(np.int32)


def paste(table: Array, picture: Array, centre: Array, degrees: float) -> None:
    middle = np.array(picture.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D(point(middle), degrees, 1)
    turn[:, 2] += centre - middle
    cv2.warpAffine(picture, turn, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)


def stamp(picture: Array, ink: Array, centre: Array, side: float, colour: Array, degrees: float = 0) -> None:
    """Print a square of `ink`, in bytes, `side` pixels wide."""
    ink = cv2.resize(ink, (int(side) + 2,) * 2, interpolation=cv2.INTER_AREA)
    cover = np.zeros(picture.shape[:2], np.uint8)
    paste(cover, ink, centre, degrees)
    left, top, width, height = cv2.boundingRect(cover)
    part = np.s_[top : top + height, left : left + width]
    picture[part] = picture[part] + (colour * 255 - picture[part]) * (cover[part][..., None] / 255)
