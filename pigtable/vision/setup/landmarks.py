"""How the scene looked at set-up, to tell later whether the light or the framing has changed."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pigtable.vision.dice import Die, Image

SIZE = (64, 48)
_REACH = (16, 12)
_LEAST_LIKENESS = 0.5


@dataclass(frozen=True)
class Landmarks:
    """`edges` holds a byte for each cell of a 64 by 48 grid: outlines only, too coarse to be a picture."""

    brightness: float
    edges: bytes

    @classmethod
    def of(cls, image: Image, dice: Sequence[Die] = ()) -> "Landmarks":
        small = cv2.medianBlur(cv2.resize(image, SIZE, interpolation=cv2.INTER_AREA), 7)
        # In logarithms an edge is as strong under a dim lamp as under a bright one.
        logs = np.log(small.astype(np.float32) + 8)
        steps = cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
        # The cap keeps a white die from outweighing a faint rim.
        edges = (np.minimum(steps, 0.4) * 600).astype(np.uint8)
        # Dice lie somewhere else after every throw.
        across, down = SIZE[0] / image.shape[1], SIZE[1] / image.shape[0]
        for die in dice:
            cv2.circle(edges, (int(die.x * across), int(die.y * down)), int(die.size * across) + 1, (0,), -1)
        return cls(float(np.median(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))), edges.tobytes())

    def shift_to(self, later: "Landmarks") -> tuple[float, float] | None:
        """How far the scene has moved across and down, in shares of the picture; None if it is gone."""
        then, now = self._grid(), later._grid()
        everywhere = np.ones_like(then)
        # Each shift is judged on the part that both views share, since the rim may have left the picture.
        energy = _at_each_shift(then**2, everywhere) * _at_each_shift(everywhere, now**2)
        _, likeness, _, (x, y) = cv2.minMaxLoc(
            _at_each_shift(then, now) / np.sqrt(energy + 0.1 * energy.max() + 1)
        )
        if likeness < _LEAST_LIKENESS:
            return None
        return (x - _REACH[0]) / SIZE[0], (y - _REACH[1]) / SIZE[1]

    def _grid(self) -> Image:
        grid = np.frombuffer(self.edges, np.uint8).reshape(SIZE[1], SIZE[0]).astype(np.float32)
        return np.asarray(grid - grid.mean(), np.float32)


def _at_each_shift(still: Image, moved: Image) -> Image:
    """The sum of their products, for every shift within reach."""
    across, down = _REACH
    return cv2.matchTemplate(np.pad(moved, ((down, down), (across, across))), still, cv2.TM_CCORR)
