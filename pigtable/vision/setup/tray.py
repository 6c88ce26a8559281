"""Where the tray lies in the picture: found by its rim, or set an edge at a time."""

from typing import NamedTuple

import cv2
import numpy as np

from pigtable.vision.dice import Image, Region
from pigtable.vision.setup.progress import Edge

_SEARCH_WIDTH = 160
_RIM_STEP = 14
_SMALLEST_TRAY = 0.12
_LARGEST_TRAY = 0.92
# A die's top face stands above the floor, so against the rim it is seen a little outside it.
_MARGIN = 0.02
_EDGE_STEP = 0.04
NARROWEST = 0.2
# From sRGB's bytes to light, on to CIE XYZ as shares of white, and from their cube roots to Lab's bytes.
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LIGHT = np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)
_XYZ = np.array([[0.1898, 0.3762, 0.4340], [0.0722, 0.7152, 0.2127], [0.8728, 0.1095, 0.0178]])
_LAB = np.array([[0, 295.8, 0, -40.8], [500, -500, 0, 128], [0, 200, -200, 128]])


class TrayBounds(NamedTuple):
    """Edges as shares of the picture, from 0 to 1, so that they hold at any resolution."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def region(self, image: Image) -> Region:
        height, width = image.shape[:2]
        x, y = min(round(self.left * width), width - 1), min(round(self.top * height), height - 1)
        return Region(x, y, max(1, round(self.right * width) - x), max(1, round(self.bottom * height) - y))

    def shifted(self, across: float, down: float) -> "TrayBounds":
        return _clipped(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def narrowed(self, edge: Edge) -> "TrayBounds":
        """Move one edge a step inwards; when it can go no further it starts again from outside."""
        outermost = getattr(WHOLE_PICTURE, edge)
        step = -_EDGE_STEP if outermost else _EDGE_STEP
        moved = self._replace(**{edge.value: round(getattr(self, edge) + step, 3)})
        if min(moved.right - moved.left, moved.bottom - moved.top) < NARROWEST:
            return self._replace(**{edge.value: outermost})
        return moved


WHOLE_PICTURE = TrayBounds()


def find_tray(image: Image) -> TrayBounds | None:
    """The even surface in the middle of the picture, if a rim closes round it."""
    height = max(1, round(image.shape[0] * _SEARCH_WIDTH / image.shape[1]))
    small = cv2.resize(image, (_SEARCH_WIDTH, height), interpolation=cv2.INTER_AREA)
    # The median wipes out weave, grain and pips, and keeps the rim sharp.
    colour = _lab(cv2.medianBlur(small, 5))
    steps = cv2.morphologyEx(colour, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(
        (steps < _RIM_STEP).astype(np.uint8), connectivity=4
    )
    middle = labels[height // 3 : height - height // 3, _SEARCH_WIDTH // 3 : -_SEARCH_WIDTH // 3]
    if not middle.any():
        return None
    x, y, across, down, area = (int(number) for number in boxes[np.bincount(middle[middle > 0]).argmax()])
    open_sides = (x == 0) + (y == 0) + (x + across == _SEARCH_WIDTH) + (y + down == height)
    share = across * down / labels.size
    if open_sides > 2 or area < across * down / 2 or not _SMALLEST_TRAY < share < _LARGEST_TRAY:
        return None
    return _clipped(
        x / _SEARCH_WIDTH - _MARGIN,
        y / height - _MARGIN,
        (x + across) / _SEARCH_WIDTH + _MARGIN,
        (y + down) / height + _MARGIN,
    )


def _lab(image: Image) -> Image:
    """As cv2.COLOR_BGR2Lab, whose tables take 5 MB, and take a Pi seconds to build."""
    xyz = cv2.transform(_LIGHT[image], _XYZ)
    roots = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return cv2.convertScaleAbs(cv2.transform(roots, _LAB))


def _clipped(*edges: float) -> TrayBounds:
    return TrayBounds(*(round(min(1.0, max(0.0, edge)), 3) for edge in edges))
