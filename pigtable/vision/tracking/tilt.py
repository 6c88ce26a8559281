"""Learns which way is up. In one picture, a cocked die looks like a flat one under a slanting camera."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Die, Doubt

# How much a flat face's lean changes across the picture's shorter side: for a usual lens, and how many
# dice it takes to outweigh that.
_USUAL_SPREAD, _USUAL_WEIGHT = 0.42, 0.5
_MEMORY = 15
# About 22 degrees; more while there is only this throw to go by.
_TILTED, _TILTED_AT_FIRST = 0.38, 0.55
_RIM_BAND, _LEAN_FROM_THE_RIM = 0.15, 0.25


def _tilts(dice: Sequence[Die], flat: Sequence[Die], shorter_side: int) -> NDArray[np.float64]:
    """How far each die's lean is from what the `flat` dice predict at its place."""
    places = np.array([(die.x, die.y) for die in (*flat, *dice)]) / shorter_side
    leans = np.array([die.lean for die in (*flat, *dice)])
    known = len(flat)
    away = places[:known] - places[:known].mean(0)
    spread = ((away * leans[:known]).sum() + _USUAL_SPREAD * _USUAL_WEIGHT) / (
        (away**2).sum() + _USUAL_WEIGHT
    )
    slants = leans - spread * places
    level = [median(axis) for axis in slants[:known].T]
    return np.asarray(np.linalg.norm(slants[known:] - level, axis=1))


def _leans_on_the_rim(die: Die, size: tuple[int, int]) -> bool:
    """Near an edge, perspective turns a flat face outwards. One that is propped on the rim faces inwards."""
    band = _RIM_BAND * min(size)
    return any(
        (place < band and lean > _LEAN_FROM_THE_RIM) or (place > length - band and lean < -_LEAN_FROM_THE_RIM)
        for place, length, lean in zip((die.x, die.y), size, die.lean, strict=True)
    )


class GroundPlane:
    def __init__(self) -> None:
        self._seen: deque[Die] = deque(maxlen=_MEMORY)
        self._refusals = 0

    def checked(self, dice: Sequence[Die], size: tuple[int, int]) -> list[Die]:
        """The same dice, with a doubt on each that is not lying flat. `size` is the picture's."""
        if self._seen:
            tilted = _tilts(dice, list(self._seen), min(size)) > _TILTED
        else:
            tilted = np.array([_leans_on_the_rim(die, size) for die in dice])
            if len(dice) > 2:
                tilted |= _tilts(dice, dice, min(size)) > _TILTED_AT_FIRST
        return [
            replace(die, doubt=die.doubt or Doubt.COCKED) if cocked else die
            for die, cocked in zip(dice, tilted, strict=True)
        ]

    def learn(self, dice: Sequence[Die]) -> None:
        """Take note of a throw that has had its verdict."""
        self._refusals = self._refusals + 1 if any(die.doubt is Doubt.COCKED for die in dice) else 0
        if self._refusals >= 3:
            # Three in a row is not bad luck: the camera has been turned.
            self._seen.clear()
        self._seen.extend(die for die in dice if die.doubt is None)
