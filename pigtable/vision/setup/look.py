"""One look at a picture in which nothing moves: how bad each fault of the view is.

`benchmarks/views` measures the limits below, on renders.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from statistics import median, median_high
from typing import NamedTuple

import cv2
import numpy as np

from pigtable.vision.dice import Die, Doubt, Image, Region
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.setup import measures
from pigtable.vision.setup.advice import PictureFault
from pigtable.vision.setup.measures import Blob


class Limits(NamedTuple):
    """The measure at which throws begin to be lost, and that at which half are."""

    begins: float
    half: float

    def harm(self, measure: float) -> float:
        """0 at the first limit and 1 at the second, so that faults can be compared. Below 0 is harmless."""
        return (measure - self.begins) / (self.half - self.begins)


# Pixels across a face, in a picture of up to `_USUAL_SIDE`. A larger one is searched at that size.
FACE, _USUAL_SIDE = Limits(20, 11), 1400
# Degrees from overhead.
TILT = Limits(51, 62)
# The brightest part of a die or its surroundings, in levels of 255.
LIGHT = Limits(64, 24)
# Softness as a share of a face. A small face counts as `_SMALL_FACE` pixels, since no lens is perfect.
BLUR, _SMALL_FACE = Limits(0.045, 0.07), 28
GLARE = Limits(0.01, 0.08)
FRAME_RATE = Limits(8, 2)

# In pixels. A larger face is reduced to this before it is measured.
_USUAL_FACE = 36
# With no die to go by, a black cloth cannot be told from dusk, but only from night.
_NIGHT = Limits(32, 12)
_MOST_DICE, _MOST_BLOBS = 3, 3
# In levels of 255: the least by which a die stands out, however small or blurred.
_FAINTEST = 20
# A blob is enlarged to this many pixels for the reader.
_ENLARGED = 24
# What share of the picture a handful of tiny dice can change.
_MOST_CHANGED = 0.02
_TINY_PICTURE = 200
# Leans, down the picture: the most that a side seems to lean back, and the least that the top above it does.
_LEANS_BACK, _EDGE_ON = -0.25, -0.78
_EDGE_ON_TILT = 75
# The rounded edge of a die that is seen from above may pass for a sliver, but shows no pips.
_LEGIBLE = 0.15


class Basis(IntEnum):
    """What a look had to go by. A better one overrules a worse."""

    NOTHING = 0
    GUESS = 1
    DICE = 2


class ViewLook(NamedTuple):
    """`harms` are as `Limits.harm` gives them. The dice are `legible` if the reader doubts none of them."""

    basis: Basis
    harms: Mapping[PictureFault, float]
    legible: bool = False


def look(
    reader: DiceReader, image: Image, region: Region, dice: Sequence[Die] = (), earlier: Image | None = None
) -> ViewLook:
    """Judge the `region`. Any `dice` known to lie there save a search.

    `earlier` is that region when other dice, or none, lay in it, as `keepsake` gives it.
    """
    tray = measures.cut(image, region)
    dice = dice or reader.find(image, region)
    dice = [replace(die, x=die.x - region.x, y=die.y - region.y) for die in dice]
    smallest = max(1, max(image.shape) / _USUAL_SIDE)
    harms = {PictureFault.GLARE: GLARE.harm(measures.glare(tray))}
    if plain := [die for die in dice if die.doubt is not Doubt.MAYBE_NOT_A_DIE]:
        plain = _dice_within(reader, tray, plain[0]) if len(plain) == 1 else plain
        harms |= _of_dice(reader, tray, plain, smallest)
        return ViewLook(Basis.DICE, harms, legible=not any(die.doubt for die in plain))
    harms[PictureFault.DARK] = _NIGHT.harm(measures.highlight(measures.fitted(tray, 320)))
    blobs = [blob for blob in measures.blobs(tray)[:_MOST_BLOBS] if blob.contrast >= _FAINTEST]
    if (blur := _blur_of_all(tray, blobs)) > 0:
        return ViewLook(Basis.GUESS, harms | {PictureFault.BLURRED: blur})
    arrived = _arrivals(tray, earlier)
    spots = [*arrived, *(Blob(0, die.x, die.y, die.size) for die in dice[:1]), *blobs]
    if found := _enlarged_die(reader, tray, spots):
        return ViewLook(Basis.GUESS, harms | _of_dice(reader, tray, [found], smallest))
    if any(_is_a_side(reader, tray, die) for die in dice[:_MOST_DICE]):
        return ViewLook(Basis.GUESS, harms | {PictureFault.LOW: TILT.harm(_EDGE_ON_TILT)})
    # In so small a picture, any die would be tiny.
    things = arrived or (blobs if max(image.shape) < _TINY_PICTURE else [])
    if things and (far := FACE.harm(things[0].width / smallest)) > 0.5:
        return ViewLook(Basis.GUESS, harms | {PictureFault.FAR: far})
    return ViewLook(Basis.NOTHING, harms)


def keepsake(image: Image, region: Region) -> Image:
    """What a later look needs of this picture."""
    return measures.fitted(measures.cut(image, region), 480).copy()


def _around(image: Image, x: float, y: float, span: float, pixels: float) -> Image:
    """A square of side `span`, resized to so many `pixels`."""
    crop, side = cv2.getRectSubPix(image, (max(4, round(span)),) * 2, (x, y)), max(4, round(pixels))
    return cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA if side < span else cv2.INTER_CUBIC)


def _of_dice(reader: DiceReader, tray: Image, dice: list[Die], smallest: float) -> dict[PictureFault, float]:
    dice = sorted(dice, key=lambda die: -die.confidence)[:_MOST_DICE]
    size = median(die.size for die in dice)
    scale = min(1, _USUAL_FACE / size)
    crops = [_around(tray, die.x, die.y, 1.6 * size, 1.6 * size * scale) for die in dice]
    harms = {
        PictureFault.FAR: FACE.harm(size / smallest),
        PictureFault.DARK: LIGHT.harm(max(map(measures.highlight, crops))),
        PictureFault.BLURRED: BLUR.harm(
            median(map(measures.softness, crops)) / max(size * scale, _SMALL_FACE)
        ),
    }
    # Which way a face leans cannot be told of a die that can hardly be seen.
    if max(harms.values()) < 1:
        harms[PictureFault.LOW] = TILT.harm(median_high(_tilt(reader, tray, die) for die in dice))
    return harms


def _tilt(reader: DiceReader, tray: Image, die: Die) -> float:
    """In degrees: how far from overhead the die is seen."""
    if _is_a_side(reader, tray, die):
        return _EDGE_ON_TILT
    return math.degrees(math.asin(min(1, math.hypot(*die.lean))))


def _is_a_side(reader: DiceReader, tray: Image, die: Die) -> bool:
    """Whether the reader has taken a die's side for its top, as it does from very low down.

    The top is then a sliver just above, which the reader knows again once it is stretched.
    """
    if die.lean[1] < _LEANS_BACK:
        return False
    face = _USUAL_FACE
    above = _around(tray, die.x - die.lean[0] * die.size / 2, die.y - die.size / 2, 3 * die.size, 3 * face)
    stretched = cv2.resize(above, None, fx=1, fy=2)
    [top] = reader.recheck(stretched, [replace(die, x=1.5 * face, y=3 * face, size=face)])
    return top is not None and top.lean[1] < _EDGE_ON and top.confidence > _LEGIBLE


def _dice_within(reader: DiceReader, tray: Image, die: Die) -> list[Die]:
    """That die, unless its pip is a die: from far off, a tray with a die in it looks like a one."""
    if die.value == 1:
        inner = _enlarged_die(reader, tray, [Blob(0, die.x, die.y, die.size / 6)])
        if inner and not inner.doubt and inner.size < die.size / 4:
            return [inner]
    return [die]


def _blur_of_all(tray: Image, blobs: Sequence[Blob]) -> float:
    """The harm of blur, if something lies there and no edge is sharp. A bare table may have none at all."""
    return BLUR.harm(measures.softness(measures.fitted(tray, 480)) / _USUAL_FACE) if blobs else -1


def _arrivals(tray: Image, earlier: Image | None) -> list[Blob]:
    """The plainest small thing that has come or gone, if little else has changed."""
    now = measures.fitted(tray, 480)
    if earlier is None or earlier.shape != now.shape:
        return []
    change, zoom = measures.difference(earlier, now), tray.shape[1] / now.shape[1]
    least = max(_FAINTEST, 3 * float(np.quantile(cv2.absdiff(earlier, now)[::3, ::3], 1 - _MOST_CHANGED)))
    blobs = [blob for blob in measures.blobs(change)[:1] if blob.contrast >= least]
    return [Blob(contrast, x * zoom, y * zoom, width * zoom) for contrast, x, y, width in blobs]


def _enlarged_die(reader: DiceReader, tray: Image, spots: Sequence[Blob]) -> Die | None:
    """The first die that the reader finds when each spot is brought to a size that suits it."""
    for _, x, y, width in spots:
        # A blob may be one pip, or the die with its shadow.
        span, side = 5 * max(width, 6), 5 * _ENLARGED
        near = _around(tray, x, y, span, side)
        for die in reader.find(near):
            if die.doubt is not Doubt.MAYBE_NOT_A_DIE:
                across, down = ((part - side / 2) * span / side for part in (die.x, die.y))
                return replace(die, x=x + across, y=y + down, size=die.size * span / side)
    return None
