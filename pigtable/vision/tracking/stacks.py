"""Finds a die that lies on another. The reader takes the lower die for a side of the upper one."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Die, Image
from pigtable.vision.tracking.thumbnail import BESIDE, Mask, logarithm, square

# Pixels to a side, in a picture of three sides by three round the die.
_SIDE = 16
# How much of a colour may be left in a shadow, and how far it may differ on the log scale besides.
_SHADOW, _SAME_COLOUR = 0.35, 14
# From the middle of a face to its rounded corner, in sides.
_CORNER = 0.66
# The least of a lower die that shows, in squares of a side; and what that adds to the lean that is read.
_STICKS_OUT, _FALSE_LEAN = 0.05, 0.2
_MIDDLE = complex(BESIDE, BESIDE)
_TURNS = np.exp(1j * (np.linspace(0, np.pi / 2, 8, endpoint=False)[:, None] + np.arange(4) * np.pi / 2))


def _around(image: Image, die: Die) -> Image:
    step = die.size / _SIDE
    warp = np.array([[step, 0, die.x - BESIDE * die.size], [0, step, die.y - BESIDE * die.size]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        image, warp, (round(2 * BESIDE * _SIDE),) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def _could_be(seen: Image, colour: Image) -> NDArray[np.bool_]:
    """Where `seen` is that colour, lit or shaded."""
    light = np.clip(seen.sum(2) / (colour.sum(-1) + 1), _SHADOW, 1)
    expected = (colour * light[..., None]).astype(np.uint8)
    return np.asarray(cv2.absdiff(logarithm(seen), logarithm(expected)).max(2) < _SAME_COLOUR)


def _outside_the_cube(body: Mask, corners: NDArray[np.complex128], lean: complex) -> int:
    top = corners + _MIDDLE
    points = np.concatenate([top, top - lean]) * _SIDE
    hull = cv2.convexHull(np.column_stack([points.real, points.imag]).round().astype(np.int32))
    rest = cv2.fillConvexPoly(body.copy(), hull, (0,))
    return cv2.countNonZero(cv2.morphologyEx(rest, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)))


def is_stacked(die: Die, lean: complex, others: Sequence[Die], image: Image, table: Image) -> bool:
    """Whether more of the die's colour lies round it than one cube can show whose top has that `lean`."""
    seen = _around(image, die)
    samples = np.sort(seen[_SIDE + 1 : 2 * _SIDE, _SIDE + 1 : 2 * _SIDE].reshape(-1, 3), axis=0)
    face = samples[len(samples) // 2]
    like_the_die = _could_be(seen, face)
    if like_the_die.mean() > 1 / 3:
        # More than two dice could cover: they are of the table's own colour.
        return False
    body: Mask = (like_the_die & ~_could_be(seen, _around(table, die))).astype(np.uint8)
    for other in others:
        middle = (complex(other.x - die.x, other.y - die.y) / die.size - lean / 2 + _MIDDLE) * _SIDE
        cv2.circle(body, (round(middle.real), round(middle.imag)), _SIDE, (0,), cv2.FILLED)
    parts = cv2.connectedComponents(cv2.dilate(body, square(1)))[1]
    body &= np.isin(parts, parts[_SIDE : 2 * _SIDE, _SIDE : 2 * _SIDE])
    body = cv2.morphologyEx(body, cv2.MORPH_CLOSE, square(1))
    outside = min(_outside_the_cube(body, _CORNER * turn, lean) for turn in _TURNS) / _SIDE**2
    false_lean = abs(complex(*die.lean) - lean) / _FALSE_LEAN
    # The lower die may be so deep in shadow that little of it shows, and the lean must then say more.
    if outside < _STICKS_OUT:
        return outside > 0 and false_lean > 1.5
    # One cube whose lean was misjudged is still convex. Two are so only if they line up.
    outline = max(cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    notches = (cv2.contourArea(cv2.convexHull(outline)) - cv2.contourArea(outline)) / _SIDE**2
    return notches > 1.5 * _STICKS_OUT or false_lean > 1
