"""The reader's second step: a close look at one spot, scaled so that every face is the same size."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Doubt, Image
from pigtable.vision.network import Network

CROP, FACE = 48, 26
# The chances above which a die is taken to be there, and its value to be known.
PRESENT, SURE = 0.8, 0.8
CONDITIONS = (None, Doubt.COCKED, Doubt.STACKED, Doubt.HIDDEN, Doubt.BLURRED)
# The network's outputs. Shift is x, y and the log of the size.
VALUE, CONDITION, SHIFT, LEAN, OUTPUTS = slice(0, 9), slice(9, 14), slice(14, 17), slice(17, 19), 19
# The values besides 1 to 6: 0 is "no top face here"; a face with a logo, or nothing to be seen; not a cube.
NO_NUMBER, OTHER_SHAPE = 7, 8
# A face that leans further is told from a side face only by being the upper one, so its crop is never turned.
ANY_WAY_UP = 0.55
# The share of a face that fills its place in the crop, in a look at a small numeral.
CLOSER = 0.7
# No die looks surer than about this to be sound, as a stack or a tilt may not show.
_SOUND = 0.95
# The certainty that needs no more looks, once two have it.
_AGREED = 0.9
# A finder's score that is believed in full, and not overruled lightly.
BOLD = 0.7
# Of the chances that a die is there: the least that means anything, enough to mention if one value is
# plain, and enough in any case.
_TRACE, _GLIMPSED, _POSSIBLE = 0.005, 0.2, 0.4
_SAME = np.eye(3)


class Spot(NamedTuple):
    """Where a top face may be: its centre and side, in pixels."""

    x: float
    y: float
    size: float

    def apart(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


@dataclass(frozen=True)
class Prediction:
    """What the judge makes of one spot: the chance of each value and of each condition."""

    spot: Spot
    values: NDArray[Any]
    conditions: NDArray[Any]
    lean: tuple[float, float]

    @cached_property
    def presence(self) -> float:
        return 1 - float(self.values[0])

    @cached_property
    def value(self) -> int:
        return 1 + int(self.values[1:NO_NUMBER].argmax())

    @cached_property
    def confidence(self) -> float:
        """The chance that this is a die, fit to be scored, that shows `value`."""
        return float(self.values[self.value] * self.conditions[0])

    @cached_property
    def certainty(self) -> float:
        """The chance of the likeliest face, with a number or without, unless the die may well be spoilt."""
        return float(self.values[1:].max() * min(1, self.conditions[0] / _SOUND))

    @cached_property
    def settled(self) -> bool:
        """Whether it is so plain that no other look is needed."""
        return self.certainty > 0.98 and self.values[1:].max() > 0.995

    @property
    def legibility(self) -> float:
        """The chance of `value`, if this is a top face at all. Clutter's is spread over many values."""
        return float(self.values[self.value] / max(self.presence, 1e-6))

    @property
    def cube_middle(self) -> tuple[float, float]:
        """Where the middle of the die is in the picture: half a side behind this face."""
        x, y, size = self.spot
        return x - self.lean[0] * size / 2, y - self.lean[1] * size / 2

    @property
    def may_be_a_die(self) -> bool:
        return self.presence > (_GLIMPSED if self.legibility > SURE else _POSSIBLE)

    def with_score(self, score: float) -> "Prediction":
        """Weighed with the finder's `score`.

        If the finder is bold and one value is plain, the networks differ only over the outline, as of a
        round or dark die. That must leave a doubt.
        """
        if score > BOLD and self.legibility > 0.9 and _TRACE < self.presence < _POSSIBLE:
            return self.weighted(_POSSIBLE / (1 - _POSSIBLE) * (1 - self.presence) / self.presence)
        return self if score >= BOLD else self.weighted((score / BOLD) ** 2)

    def weighted(self, odds: float) -> "Prediction":
        """With the odds of a die multiplied."""
        values = self.values.copy()
        values[1:] *= odds
        return replace(self, values=values / values.sum())


def halved(image: Image) -> Image:
    """Exact halving is far quicker than averaging by any other factor."""
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def standardised(pixels: NDArray[Any]) -> NDArray[Any]:
    """Without the lamp's strength and colour."""
    mean, spread = cv2.meanStdDev(pixels)
    gain = 1 / (math.hypot(*spread.flat) / math.sqrt(3) + 3)
    return cv2.transform(pixels.astype(np.float32), np.concatenate([_SAME, -mean], 1) * gain)


def cut(image: Image, spot: Spot, stretch: float = 1) -> tuple[Image, tuple[slice, slice]]:
    """The part of the spot's crop that lies inside the image, and where in the crop it belongs."""
    source, target = [], []
    for middle, limit, scale in ((spot.y, image.shape[0], 1 / stretch), (spot.x, image.shape[1], stretch)):
        span = spot.size * scale * CROP / FACE
        start = middle - span / 2
        low = min(max(round(start), 0), limit - 1)
        high = max(min(round(start + span), limit), low + 1)
        first = 0 if start >= 0 else min(round(-start * CROP / span), CROP - 1)
        last = CROP if start + span <= limit else max(round((limit - start) * CROP / span), first + 1)
        source.append(slice(low, high))
        target.append(slice(first, last))
    rows, columns = target
    method = cv2.INTER_AREA if spot.size > FACE * 1.2 else cv2.INTER_LINEAR
    shape = (columns.stop - columns.start, rows.stop - rows.start)
    return cv2.resize(image[source[0], source[1]], shape, interpolation=method), (rows, columns)


def framed(pixels: Image, place: tuple[slice, slice]) -> NDArray[Any]:
    crop = np.zeros((CROP, CROP, 3), np.float32)
    crop[place] = standardised(pixels)
    return crop


def softmax(scores: NDArray[Any]) -> NDArray[Any]:
    weights = np.exp(scores - max(scores.tolist()))
    return np.asarray(weights / sum(weights.tolist()))


def _pooled(looks: list[Prediction]) -> Prediction:
    """The looks' mean place, and the geometric mean of their chances."""
    places = zip(*((*look.spot, *look.lean) for look in looks), strict=True)
    x, y, size, lean_x, lean_y = (sum(each) / len(looks) for each in places)
    values = softmax(np.log(np.array([look.values for look in looks]) + 1e-9).mean(0))
    conditions = softmax(np.log(np.array([look.conditions for look in looks]) + 1e-9).mean(0))
    return Prediction(Spot(x, y, size), values, conditions, (lean_x, lean_y))


def _glance(network: Network, image: Image, spot: Spot, turns: int = 0) -> Prediction:
    """One look, with the crop given so many quarter turns."""
    crop = framed(*cut(image, spot))
    output = network(np.rot90(crop, turns) if turns else crop).ravel()
    right, down, growth = (min(max(part, -0.5), 0.5) for part in output[SHIFT].tolist())
    shift, lean = complex(right, down) * 1j**turns * spot.size, complex(*output[LEAN].tolist()) * 1j**turns
    return Prediction(
        Spot(spot.x + shift.real, spot.y + shift.imag, spot.size * math.exp(growth)),
        softmax(output[VALUE]),
        softmax(output[CONDITION]),
        (lean.real, lean.imag),
    )


def _promising(look: Prediction, score: float, least: float = _GLIMPSED) -> bool:
    """Whether more looks might make a die of it. With no plain value, its chance must pass `least`."""
    return look.with_score(score).presence > (_GLIMPSED / 4 if look.legibility > SURE else least)


class Judge:
    """Reads a spot with a quick network, and asks a thorough one wherever that leaves doubt."""

    def __init__(self, model: Path) -> None:
        self._quick, self._thorough = Network(model / "quick-judge.onnx"), Network(model / "judge.onnx")

    def examine(self, image: Image, spot: Spot, score: float) -> Prediction:
        """What is at a spot to which the finder gave `score`. The lower that is, the sooner it gives up."""
        left, top = (max(0, round(middle - 1.7 * spot.size)) for middle in spot[:2])
        near, zoom = image[top : round(spot.y + 1.7 * spot.size), left : round(spot.x + 1.7 * spot.size)], 1
        if spot.size < 2 * FACE or not near.size:
            return self._weigh(image, spot, score)
        # Averaging a large face down is slow, so its surroundings are halved once for all the glances.
        while spot.size / zoom >= 2 * FACE and min(near.shape[:2]) > 1:
            near, zoom = halved(near), zoom * 2
        within = Spot((spot.x - left) / zoom, (spot.y - top) / zoom, spot.size / zoom)
        prediction = self._weigh(near, within, score)
        x, y, size = prediction.spot
        return replace(prediction, spot=Spot(left + x * zoom, top + y * zoom, size * zoom))

    def lean(self, image: Image, spot: Spot, roughly: tuple[float, float]) -> tuple[float, float]:
        """Where a face points, from several thorough looks."""
        turn = int(math.hypot(*roughly) < ANY_WAY_UP)
        sizes = (spot._replace(size=spot.size * share) for share in (1, 0.92, 1.08, 1))
        return _pooled([_glance(self._thorough, image, at, n * turn) for n, at in enumerate(sizes)]).lean

    def _weigh(self, image: Image, spot: Spot, score: float) -> Prediction:
        """One quick glance where that settles it. Otherwise the glance only centres the thorough looks."""
        first = _glance(self._quick, image, spot)
        centred = first.spot.apart(spot) < 0.15 * spot.size
        if (first.settled and centred) or (score < BOLD and not _promising(first, score, _GLIMPSED / 2)):
            return first
        if first.presence < _GLIMPSED:
            # Where it sees no die, its idea of the die's middle means nothing.
            first = replace(first, spot=spot)
        elif not (centred and 0.85 < first.spot.size / spot.size < 1.18):
            # It corrects a size only part of the way.
            first = _glance(self._quick, image, first.spot)
            if first.settled:
                return first
        second = _glance(self._thorough, image, first.spot)
        if min(first.certainty, second.certainty) > _AGREED:
            return second
        return self._study(image, second, score) if _promising(second, score) else second

    def _study(self, image: Image, first: Prediction, score: float) -> Prediction:
        """A hesitant look, pooled with turned, wider and closer ones."""
        look = partial(_glance, self._thorough, image)
        x, y, size = first.spot
        turn = int(math.hypot(*first.lean) < ANY_WAY_UP)
        looks = [first, look(first.spot, 2 * turn)]
        if min(each.certainty for each in looks) < _AGREED and _promising(looks[1], score):
            looks += [look(Spot(x, y, size * 0.9), turn), look(Spot(x, y, size * 1.1), 3 * turn)]
        pooled = _pooled(looks)
        if pooled.with_score(score).presence < 0.5 or pooled.values[1:].max() > 0.9 * pooled.presence:
            return pooled
        # A closer look shows a small numeral better, but too little round it to say whether it is on a die.
        closer = pooled.spot._replace(size=pooled.spot.size * CLOSER)
        closer_looks = (look(closer, turns) for turns in range(3 if turn else 1))
        values = _pooled([pooled, *closer_looks]).values
        values[0], values[1:] = pooled.values[0], values[1:] / values[1:].sum() * pooled.presence
        return replace(pooled, values=values)
