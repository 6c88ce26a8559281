"""What the rest of a picture says of a doubtful find: dice come in sets, and clutter does not match them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from pigtable.vision.consistency import consistent, overlap
from pigtable.vision.dice import Doubt, Image
from pigtable.vision.judge import CONDITIONS, Prediction, Spot

_CLEAR, _SETTLED = 0.9, 0.97
# How far one set's dice differ, in the logarithms of their sides and of their colours' channels.
_SIZE_SPREAD, _COLOUR_SPREAD = 0.3, 0.35
# Odds: of a numbered die beside its like; of one with no number, of another colour, another size, and alone.
_COMPANY, _OTHER_COLOUR, _ODD_ONE, _LONE = 3, 0.1, 0.03, 0.5
# A camera is aimed at the dice, so what its edge cuts is mostly something else. In the renders it is not.
_AT_THE_EDGE = 0.25
# How far flat dice differ in their lean, and the odds for one that leans just as its fellow does.
_LEAN_SPREAD, _LEVEL = 0.2, 8


def _bell(gap: float, spread: float) -> float:
    return math.exp(-((gap / spread) ** 2) / 2)


def _colour(image: Image, spot: Spot) -> list[float]:
    """The median, which is the face's own whatever is marked on it."""
    step = spot.size / 12
    warp = np.array([[step, 0, spot.x - 4 * step], [0, step, spot.y - 4 * step]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    samples = cv2.warpAffine(image, warp, (9, 9), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return [math.log(level + 40) for level in np.sort(samples.reshape(-1, 3), 0)[40].tolist()]


def _cut_off(image: Image, spot: Spot) -> bool:
    return min(spot.x, spot.y, image.shape[1] - spot.x, image.shape[0] - spot.y) < spot.size / 2


def _outbids(rival: Prediction, one: Prediction) -> bool:
    alike = 0.5 < rival.spot.size / one.spot.size < 2
    return (
        alike and rival.value != one.value and rival.presence > one.presence and overlap(one.spot, rival.spot)
    )


def _level_with(one: Prediction, flat: Sequence[Prediction]) -> Prediction:
    """A die that leans just as a flat one does is flat too: it is the camera that slants."""
    alike = max((_bell(math.dist(one.lean, other.lean), _LEAN_SPREAD) for other in flat), default=0)
    conditions = one.conditions.copy()
    conditions[CONDITIONS.index(Doubt.COCKED)] /= max(1, _LEVEL * alike)
    return replace(one, conditions=conditions / conditions.sum())


def in_company(image: Image, predictions: Sequence[Prediction]) -> list[Prediction]:
    """A thing of a clear die's size and colour is likelier a die. One with no number needs such company."""
    clear = consistent([each for each in predictions if each.values[each.value] > _CLEAR])
    colour = cache(lambda spot: _colour(image, spot))

    def weighed(one: Prediction) -> Prediction:
        numbered, others = 1.0, _ODD_ONE if any(other is not one for other in clear) else _LONE
        for other in (other for other in clear if other is not one):
            size = _bell(math.log(one.spot.size / other.spot.size), _SIZE_SPREAD)
            hue = _bell(math.dist(colour(one.spot), colour(other.spot)) / 3**0.5, _COLOUR_SPREAD)
            numbered = max(numbered, _COMPANY * size * hue)
            # With no number to vouch for it, its size must match more closely.
            others = max(others, size**3 * max(hue, _OTHER_COLOUR))
        # Company cannot choose between two readings of one place.
        if any(_outbids(other, one) for other in predictions):
            numbered = 1
        edge = _AT_THE_EDGE if _cut_off(image, one.spot) else 1
        flat = [other for other in clear if other is not one and other.conditions[0] > 0.5]
        # Chances that are spread over many values say only that no number is to be seen.
        legible = one.legibility
        return _level_with(one, flat).weighted(edge * (legible * numbered + (1 - legible) * others))

    return [weighed(one) if one.presence > 0.1 and one.confidence < _SETTLED else one for one in predictions]
