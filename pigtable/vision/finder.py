"""The reader's first step: a quick search of a reduced picture for anything like a top face."""

import itertools
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Image
from pigtable.vision.judge import Spot, halved
from pigtable.vision.network import Network

STRIDE = 8
# The network knows faces of these sizes; larger ones are met on smaller copies of the picture.
SMALLEST, TYPICAL, LARGEST = 9, 16, 36
# From one copy to the next. Small copies cost little, so they are closer, and show a large face at its best.
_FIRST_SHRINK, _SHRINK = 2.5, 1.7
_LEAST_SCORE, _BOLD = 0.1, 0.9
# With a die at this size, one of under half its size is still found.
_BESIDE_A_DIE = 20
# A smaller face is placed only roughly, and must not crowd out what a larger copy shows.
WELL_SEEN, _ROUGH_SCORE = 14, 0.5
USUAL_SPOTS = 40
# What is taken from levels of 0 to 4.
_MIDDLE = 1.8


class _Find(NamedTuple):
    score: float
    spot: Spot
    size_in_level: float
    level: Image


def _gain(image: Image) -> float:
    return 4 / max(int(image[::2].max()), 50)


def levelled(image: Image) -> NDArray[Any]:
    """As the network takes it: centred on zero, and brightened if dim."""
    return np.asarray(image * np.float32(_gain(image)) - np.float32(_MIDDLE))


class _Pyramid:
    """Reduced copies of one picture, which share the work of halving it."""

    def __init__(self, image: Image) -> None:
        self._halves = [image]

    def at(self, scale: float) -> Image:
        height, width = (max(1, round(side * scale)) for side in self._halves[0].shape[:2])
        for step in itertools.count():
            source = self._halves[step]
            if source.shape[0] < 2 * height or source.shape[1] < 2 * width:
                break
            if source is self._halves[-1]:
                self._halves.append(halved(source))
        return cv2.resize(source, (width, height), interpolation=cv2.INTER_LINEAR)

    def below(self, scale: float) -> list[Image]:
        """Ever smaller copies than that at `scale`, until a face could fill one."""
        levels, shrink = [], _FIRST_SHRINK
        while min(self._halves[0].shape[:2]) * scale > LARGEST * 1.3:
            scale, shrink = scale / shrink, _SHRINK
            levels.append(self.at(scale))
        return levels


def reduced(image: Image, scale: float) -> Image:
    return _Pyramid(image).at(scale)


def _cells(pixels: int) -> int:
    return -(-pixels // STRIDE)


def _side_by_side(levels: list[Image]) -> tuple[NDArray[Any], list[tuple[int, int]]]:
    """All levels on one sheet, the small ones in a row beyond the first, and each one's first cell."""
    upright = levels[0].shape[0] > levels[0].shape[1]
    corners, along = [(0, 0)], 0
    beyond = _cells(levels[0].shape[0 if upright else 1]) + 1
    for level in levels[1:]:
        corners.append((beyond, along) if upright else (along, beyond))
        along += _cells(level.shape[1 if upright else 0]) + 1
    rows, columns = (
        max(corner[axis] + _cells(level.shape[axis]) for corner, level in zip(corners, levels, strict=True))
        for axis in (0, 1)
    )
    # Held one colour after another, as the network takes it: reordering bytes is quicker than floats.
    sheet = np.zeros((3, rows * STRIDE, columns * STRIDE), np.float32)
    for (row, column), level in zip(corners, levels, strict=True):
        place = sheet[:, row * STRIDE :, column * STRIDE :][:, : level.shape[0], : level.shape[1]]
        gain = _gain(level)
        for colour, out in zip(cv2.split(level), place, strict=True):
            cv2.addWeighted(colour, gain, colour, 0, -_MIDDLE, out, cv2.CV_32F)
    return sheet.transpose(1, 2, 0), corners


class Finder:
    def __init__(self, model: Path) -> None:
        self._network = Network(model)

    def search(
        self, image: Image, scale: float, every_size: bool = True, most: int = USUAL_SPOTS
    ) -> list[tuple[float, Spot]]:
        """The `most` best scores and spots, from the picture at `scale` and, for `every_size`, smaller."""
        pyramid = _Pyramid(image)
        levels = [pyramid.at(scale), *(pyramid.below(scale) if every_size else [])]
        return _distinct(self._search_sheet(image, levels), levels[0], most)

    def survey(
        self, image: Image, scale: float, most: int, size_of_die: Callable[[Spot], float | None]
    ) -> list[tuple[float, Spot]]:
        """The same, on fewer pixels: once a die is known, only sizes from half to twice its own are sought.

        `size_of_die` gives the side of the die at a spot, if there plainly is one.
        """
        pyramid, middling = _Pyramid(image), scale / _FIRST_SHRINK
        others = pyramid.below(scale)

        def smallest_die(found: list[_Find]) -> float | None:
            bold = _distinct([each for each in found if each.score > _BOLD], others[0])
            spots = sorted((spot for score, spot in bold if score > _BOLD), key=lambda spot: spot.size)
            return next(filter(None, map(size_of_die, spots)), None)

        found = self._search_sheet(image, others[:1]) if others else []
        size = smallest_die(found) if found else None
        if not size or 2 * size * middling > LARGEST:
            found += [each for level in others[1:] for each in self._search_sheet(image, [level])]
            size = size or (smallest_die(found) if found else None)
        if size and _BESIDE_A_DIE / size < middling:
            return _distinct(found, others[0], most)
        finest = pyramid.at(min(scale, _BESIDE_A_DIE / size) if size else scale)
        return _distinct(found + self._search_sheet(image, [finest]), finest, most)

    def _search_sheet(self, image: Image, levels: list[Image]) -> list[_Find]:
        sheet, corners = _side_by_side(levels)
        output = self._network(sheet)
        found = []
        for (top, left), level in zip(corners, levels, strict=True):
            cells = output[:, top : top + _cells(level.shape[0]), left : left + _cells(level.shape[1])]
            across, down = image.shape[1] / level.shape[1], image.shape[0] / level.shape[0]
            rows, columns = np.nonzero(cells[0] > math.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
            marked = zip(rows.tolist(), columns.tolist(), *cells[:, rows, columns].tolist(), strict=True)
            for row, column, score, right, below, growth in marked:
                x, y = (column + 0.5 + right) * STRIDE * across, (row + 0.5 + below) * STRIDE * down
                size = TYPICAL * math.exp(growth)
                found.append(_Find(1 / (1 + math.exp(-score)), Spot(x, y, size * across), size, level))
        return found


def _distinct(
    found: list[_Find], finest: Image | None = None, most: int = USUAL_SPOTS
) -> list[tuple[float, Spot]]:
    """The `most` best, with only one of a place and size."""
    scored = [
        (min(score, _ROUGH_SCORE) if size < WELL_SEEN and level is not finest else score, spot)
        for score, spot, size, level in found
    ]
    kept: list[tuple[float, Spot]] = []
    for score, spot in sorted(scored, reverse=True):
        x, y, size = spot
        for _, (other_x, other_y, other) in kept:
            if 0.55 < other / size < 1.8 and math.hypot(x - other_x, y - other_y) <= 0.4 * max(size, other):
                break
        else:
            kept.append((score, spot))
            if len(kept) == most:
                break
    return kept
