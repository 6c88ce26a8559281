"""Rectangles in layout units, and ways to share one out."""

import math
from typing import NamedTuple

GAP = 10.0


class Area(NamedTuple):
    """A rectangle to lay out in.

    Each `cut_` returns the piece cut off, then the rest. No size is ever negative.
    """

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return self.middle(self.w - 2 * across, self.h - 2 * down)

    def middle(self, w: float, h: float) -> "Area":
        x, y = self.centre
        return around(x, y, max(w, 0), max(h, 0))

    def moved(self, across: float, down: float) -> "Area":
        return Area(self.x + across, self.y + down, self.w, self.h)

    def fitted(self, aspect: float = 1) -> "Area":
        """The largest area inside this one that is `aspect` times as wide as high."""
        h = min(self.h, self.w / aspect)
        return self.middle(h * aspect, h)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Area", "Area"]:
        h, used = min(h, self.h), min(h + gap, self.h)
        return Area(self.x, self.y, self.w, h), Area(self.x, self.y + used, self.w, self.h - used)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Area", "Area"]:
        h, used = min(h, self.h), min(h + gap, self.h)
        return Area(self.x, self.bottom - h, self.w, h), Area(self.x, self.y, self.w, self.h - used)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Area", "Area"]:
        w, used = min(w, self.w), min(w + gap, self.w)
        return Area(self.x, self.y, w, self.h), Area(self.x + used, self.y, self.w - used, self.h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Area", "Area"]:
        w, used = min(w, self.w), min(w + gap, self.w)
        return Area(self.right - w, self.y, w, self.h), Area(self.x, self.y, self.w - used, self.h)

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Area"]:
        """Equal cells in reading order."""
        w, h = (self.w + gap) / max(columns, 1), (self.h + gap) / max(rows, 1)
        return [
            Area(self.x + column * w, self.y + row * h, max(w - gap, 0), max(h - gap, 0))
            for row in range(rows)
            for column in range(columns)
        ]

    def tiles(
        self, count: int, aspect: float, gap: float, tallest: float = math.inf, most_columns: int = 0
    ) -> list["Area"]:
        """`count` cells, in the grid that best holds things `aspect` times as wide as high."""
        if count == 0:
            return []

        def merit(columns: int) -> tuple[float, int]:
            rows = math.ceil(count / columns)
            height = min((self.w + gap) / columns / aspect, (self.h + gap) / rows, tallest + gap)
            return height * (count / (rows * columns)) ** 0.5, -rows

        columns = max(range(1, min(count, most_columns or count) + 1), key=merit)
        rows = math.ceil(count / columns)
        used = self.middle(self.w, min(self.h, rows * (tallest + gap) - gap))
        return used.grid(columns, rows, gap)[:count]


def around(x: float, y: float, w: float, h: float | None = None) -> Area:
    h = w if h is None else h
    return Area(x - w / 2, y - h / 2, w, h)
