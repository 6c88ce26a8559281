"""Random choices that the whole renderer shares. Colours are blue, green, red from 0 to 1."""

import colorsys
import math
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = np.random.Generator


def happens(rng: Rng, probability: float) -> bool:
    return bool(rng.random() < probability)


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Rng) -> Array:
    kind = rng.random()
    if kind < 0.2:
        return hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.7, 1))
    if kind < 0.38:
        return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.03, 0.28))
    if kind < 0.5:
        return hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.25, 0.75))
    if kind < 0.68:
        return timber(rng)
    return hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.25, 1))


def timber(rng: Rng) -> Array:
    return hsv(rng.uniform(0.02, 0.13), rng.uniform(0.2, 0.8), rng.uniform(0.3, 0.9))


def brightness(colour: Array) -> float:
    return float(colour @ np.array([0.114, 0.587, 0.299]))


def contrasting(rng: Rng, colour: Array, least: float = 0.25) -> Array:
    while abs(brightness(other := any_colour(rng)) - brightness(colour)) < least:
        pass
    return other


def noise(rng: Rng, side: int, across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, with features `across` by `down` pixels."""
    cells = (int(side / (down or across)) + 2, int(side / across) + 2)
    grid = rng.standard_normal(cells, np.float32)
    return cv2.resize(grid, (side, side), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Rng, side: int, coarsest: float) -> Array:
    total = noise(rng, side, coarsest)
    fading = rng.uniform(0.4, 0.8)
    for octave in (1, 2, 3):
        total += fading**octave * noise(rng, side, max(1.5, coarsest / 2.5**octave))
    return total


def text(rng: Rng, length: int) -> str:
    letters = "ABCDEFGHJKLMNPQRSTUVWXYZabdegkmnpqs0123456789#&@%"
    return "".join(letters[index] for index in rng.integers(len(letters), size=length))
