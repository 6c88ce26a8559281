"""Learns which way is up. In one picture, a cocked die looks like a flat one under a slanting camera."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pigtable.vision.dice import Die, Doubt

# How much a flat face's lean changes across the picture's shorter side: for a usual lens, and how many
# dice it takes to outweigh that.
_USUAL_SPREAD, _USUAL_WEIGHT = 0.42, 0.5
_MEMORY = 15
# About 22 degrees; more while there is only this throw to go by.
_TILTED, _TILTED_AT_FIRST = 0.38, 0.55


class Level:
    def __init__(self) -> None:
        self._seen: deque[Die] = deque(maxlen=_MEMORY)
        self._refusals = 0

    def checked(self, dice: Sequence[Die], shorter_side: int) -> list[Die]:
        """The same dice, with a doubt on each that leans unlike the others that have lain here."""
        others = list(self._seen or (dice if len(dice) > 2 else ()))
        if not others:
            return list(dice)
        places = np.array([(die.x, die.y) for die in (*others, *dice)]) / shorter_side
        leans = np.array([die.lean for die in (*others, *dice)])
        known = slice(len(others))
        away = places[known] - places[known].mean(0)
        spread = ((away * leans[known]).sum() + _USUAL_SPREAD * _USUAL_WEIGHT) / (
            (away**2).sum() + _USUAL_WEIGHT
        )
        slants = leans - spread * places
        level, limit = np.median(slants[known], axis=0), _TILTED if self._seen else _TILTED_AT_FIRST
        return [
            replace(die, doubt=die.doubt or Doubt.COCKED) if math.dist(slant, level) > limit else die
            for die, slant in zip(dice, slants[len(others) :], strict=True)
        ]

    def learn(self, dice: Sequence[Die]) -> None:
        """Take note of a throw that has had its verdict."""
        self._refusals = self._refusals + 1 if any(die.doubt is Doubt.COCKED for die in dice) else 0
        if self._refusals >= 3:
            # Three in a row is not bad luck: the camera has been turned.
            self._seen.clear()
        self._seen.extend(die for die in dice if die.doubt is None)
