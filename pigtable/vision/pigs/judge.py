"""A close look at one spot: is a pig there, how does it lie, and does it touch another?"""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Image
from pigtable.vision.finder import reduced
from pigtable.vision.judge import Spot, softmax, standardised
from pigtable.vision.network import Network

POSITIONS = ("side", "dot", "razorback", "trotter", "snouter", "jowler")
# A pig's size is half its length, so that two which lie side by side are as far apart as two dice.
CROP, SIZE_IN_CROP = 48, 18
# The network's outputs. Value 0 is "no pig here"; shift is x, y and the log of the size.
VALUE, TOUCH, SHIFT, OUTPUTS = slice(0, 7), slice(7, 9), slice(9, 12), 12
_CENTRED, _MOST_LOOKS = 0.04, 5


@dataclass(frozen=True)
class PigGuess:
    """The chance of each value at a spot, and that the pig there touches another."""

    spot: Spot
    values: NDArray[Any]
    touch: float

    @property
    def presence(self) -> float:
        return 1 - float(self.values[0])

    @property
    def value(self) -> int:
        return 1 + int(self.values[1:].argmax())

    @property
    def confidence(self) -> float:
        return float(self.values[self.value])

    def discounted(self, factor: float) -> "PigGuess":
        """With the odds that this is a pig at all multiplied by `factor`."""
        values = np.concatenate([self.values[:1], self.values[1:] * factor])
        return replace(self, values=values / values.sum())


def crop(image: Image, spot: Spot, warp: NDArray[Any] | None = None) -> Image:
    """The spot at the network's scale, turned or mirrored about its middle by the 2 x 2 `warp`."""
    middle, limits = np.array(spot[:2]), np.array(image.shape[1::-1])
    reach = spot.size * CROP / SIZE_IN_CROP * 0.72
    low = np.clip(middle - reach, 0, limits - 1).astype(int)
    high = np.clip(middle + reach, low + 1, limits).astype(int)
    zoom = SIZE_IN_CROP / spot.size
    near = reduced(image[low[1] : high[1], low[0] : high[0]], min(1, zoom * 1.3))
    shrunk = np.array(near.shape[1::-1]) / (high - low)
    matrix = (np.eye(2) if warp is None else warp) * zoom / shrunk
    shift = (CROP - 1) / 2 - matrix @ ((middle - low) * shrunk - 0.5)
    both = np.column_stack([matrix, shift])
    return cv2.warpAffine(near, both, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)


class PigJudge:
    def __init__(self, model: Path) -> None:
        self._network = Network(model)

    def examine(self, image: Image, spot: Spot) -> PigGuess:
        """One glance where that settles it; otherwise more, until the crop is centred on the whole pig."""
        guess = _pooled([self._glance(image, spot, 1)])
        for look in range(_MOST_LOOKS):
            centred = math.dist(guess.spot, spot) < _CENTRED * spot.size
            if guess.presence < 0.02 or (centred and (look or guess.confidence > 0.995)):
                break
            spot, guess = guess.spot, self.study(image, guess.spot)
        return guess

    def study(self, image: Image, spot: Spot) -> PigGuess:
        return _pooled([self._glance(image, spot, side) for side in (1, -1)])

    def _glance(self, image: Image, spot: Spot, side: int) -> tuple[Spot, NDArray[Any]]:
        output = self._network(standardised(crop(image, spot)[:, ::side].copy())).ravel()
        right, down, growth = np.clip(output[SHIFT], -0.5, 0.5).tolist()
        x, y, size = spot
        return Spot(x + side * right * size, y + down * size, size * math.exp(growth)), output


def _pooled(glances: list[tuple[Spot, NDArray[Any]]]) -> PigGuess:
    spot, output = (np.mean(part, 0) for part in zip(*glances, strict=True))
    return PigGuess(Spot(*spot.tolist()), softmax(output[VALUE]), float(softmax(output[TOUCH])[1]))
