"""Learns which way is up. In one picture, a cocked die looks like a flat one under a slanting camera."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.tracking.thumbnail import BESIDE, logarithm, sides_apart

# How much a flat face's lean changes across the picture's shorter side: for a usual lens, and how many
# dice it takes to outweigh that.
_USUAL_SPREAD, _USUAL_WEIGHT = 0.42, 0.5
_MEMORY = 15
# About 22 degrees.
_TILTED = 0.38
# On the log scale: how much a rim differs from the floor.
_RIM = 16


def _slants(dice: Sequence[Die], flat: Sequence[Die], image: Image) -> NDArray[np.float64]:
    """How each die leans, less what the `flat` dice predict at its place, or else an overhead camera."""
    height, width = image.shape[:2]
    places = (np.array([(die.x, die.y) for die in (*flat, *dice)]) - (width / 2, height / 2)) / min(
        height, width
    )
    leans, known = np.array([die.lean for die in (*flat, *dice)]), len(flat)
    if not known:
        return np.asarray(leans - _USUAL_SPREAD * places)
    away = places[:known] - places[:known].mean(0)
    spread = ((away * leans[:known]).sum() + _USUAL_SPREAD * _USUAL_WEIGHT) / (
        (away**2).sum() + _USUAL_WEIGHT
    )
    slants = leans - spread * places
    return np.asarray(slants[known:] - [median(axis) for axis in slants[:known].T])


def _is_propped(die: Die, slant: NDArray[np.float64], image: Image) -> bool:
    """Whether something behind a slanting die holds it up: the ground there is unlike that in front."""
    ahead = slant / np.linalg.norm(slant) * die.size
    middle = np.array([die.x, die.y]) - np.array(die.lean) * die.size / 2
    behind, beside = middle - ahead, ahead[::-1] * (1, -1)
    if not all(0 <= place < length for place, length in zip(behind, image.shape[1::-1], strict=True)):
        return True

    def colour_at(place: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = np.clip(place, 0, np.array(image.shape[1::-1]) - 1).tolist()
        span = max(1, round(die.size / 2))
        colour = cv2.getRectSubPix(image, (span, span), (x, y))
        return np.asarray(logarithm(colour).mean((0, 1)))

    # A rim runs on to either side, which the die's own shadow does not.
    steps = [
        colour_at(behind + side * beside) - colour_at(behind + side * beside + 2 * ahead)
        for side in (-1.2, 1.2)
    ]
    return min(float(np.abs(step).max()) for step in steps) > _RIM


class GroundPlane:
    """How flat dice have leaned on this table."""

    def __init__(self) -> None:
        self._seen: deque[Die] = deque(maxlen=_MEMORY)
        self._refused: list[Die] = []

    def checked(self, dice: Sequence[Die], image: Image) -> list[Die]:
        """The same dice, with a doubt on each that is not lying flat."""
        return [
            replace(die, doubt=Doubt.COCKED) if not die.doubt and self._is_cocked(die, dice, image) else die
            for die in dice
        ]

    def flat_lean(self, die: Die, throw: Sequence[Die], image: Image) -> complex:
        """How a flat die would lean at this one's place, as far as can be told."""
        (slant,) = _slants([die], list(self._seen) or [other for other in throw if other is not die], image)
        return complex(*die.lean) - (complex(*slant) if np.linalg.norm(slant) <= _TILTED else 0)

    def learn(self, dice: Sequence[Die]) -> None:
        """Take note of a throw that has had its verdict."""
        cocked = [die for die in dice if die.doubt is Doubt.COCKED]
        self._refused = [*self._refused, *cocked[:1]] if cocked else []
        if len(self._refused) >= 3:
            # Three in a row is not bad luck: the camera has been turned.
            self._seen, self._refused = deque(self._refused, _MEMORY), []
        self._seen.extend(die for die in dice if die.doubt is None)

    def _is_cocked(self, die: Die, throw: Sequence[Die], image: Image) -> bool:
        if self._seen:
            (slant,) = _slants([die], list(self._seen), image)
            steepness = float(np.linalg.norm(slant)) / _TILTED
            # A lean is read only roughly, and a die cannot stand on its edge by itself.
            beside = any(other is not die and sides_apart(die, other) < BESIDE for other in throw)
            return steepness > 1.5 or (steepness > 1 and (beside or _is_propped(die, slant, image)))
        # With nothing learned, a die is flat if it faces up, leans as another does, or leans on nothing.
        (slant,) = _slants([die], [], image)
        others = [other for other in (*throw, *self._refused) if other is not die]
        slants = chain([slant], (_slants([die], [other], image) for other in others))
        if any(np.linalg.norm(each) <= _TILTED for each in slants):
            return False
        return len(throw) > 1 or _is_propped(die, slant, image)
