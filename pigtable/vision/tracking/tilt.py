"""Learns which way is up. In one picture, a cocked die looks like a flat one under a slanting camera."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import chain
from statistics import median
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.tracking.thumbnail import BESIDE, logarithm, sides_apart

# How much a flat face's lean changes across the picture's shorter side: for a usual lens, and how many
# dice it takes to outweigh that.
_USUAL_SPREAD, _USUAL_WEIGHT = 0.42, 0.5
_MEMORY = 30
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
    """How flat dice have leaned on this table. A die's `fellows` are the others of its throw."""

    def __init__(self) -> None:
        self._seen: deque[Die] = deque(maxlen=_MEMORY)
        self._refused: list[Die] = []

    def to_data(self) -> dict[str, list[list[float]]]:
        kinds = {"flat": self._seen, "cocked": self._refused}
        return {kind: [[die.x, die.y, *die.lean] for die in dice] for kind, dice in kinds.items()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        ground = cls()
        for kind, dice in (("flat", ground._seen), ("cocked", ground._refused)):
            rows = ([float(number) for number in row] for row in data.get(kind, ()))
            dice.extend(Die(1, x, y, 1, 1, lean=(across, down)) for x, y, across, down in rows)
        return ground

    def flat_lean(self, die: Die, fellows: Sequence[Die], image: Image) -> complex:
        """How a flat die would lean at this one's place, as far as can be told."""
        (slant,) = _slants([die], [*self._seen, *fellows], image)
        known = self._seen or fellows or np.linalg.norm(slant) <= _TILTED
        return complex(*die.lean) - (complex(*slant) if known else 0)

    def is_cocked(self, die: Die, fellows: Sequence[Die], others: Sequence[Die], image: Image) -> bool:
        """Whether it slants, against the rim or one of the `others` in the tray."""
        (slant,) = _slants([die], list(self._seen), image)
        # With nothing learned, a die is flat if it faces up, or leans as another does.
        alike = () if self._seen else (_slants([die], [other], image) for other in (*fellows, *self._refused))
        steepness = min(float(np.linalg.norm(each)) for each in chain([slant], alike)) / _TILTED
        if steepness <= 1 or (steepness > 1.5 and self._seen):
            return steepness > 1
        return any(sides_apart(die, other) < BESIDE for other in others) or _is_propped(die, slant, image)

    def learn(self, dice: Sequence[Die]) -> None:
        """Take note of a throw that has had its verdict."""
        cocked = [die for die in dice if die.doubt is Doubt.COCKED]
        self._refused = [*self._refused, *cocked[:1]] if cocked else []
        if len(self._refused) >= 3:
            # Three in a row is not bad luck: the camera has been turned.
            self._seen, self._refused = deque(self._refused, _MEMORY), []
        self._seen.extend(die for die in dice if die.doubt is None)
