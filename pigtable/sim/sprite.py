"""A cut-out with its shadow, which two byte-wide operations lay onto a picture."""

from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[Any]

# Where a shadow falls, for each unit of height.
SHADOW_SLANT = np.array([0.3, 0.38])
# Towards the lamp.
LAMP = np.append(-SHADOW_SLANT, 1) / np.linalg.norm(np.append(SHADOW_SLANT, 1))


@dataclass(frozen=True)
class Sprite:
    """`keep` is how much of the picture shows through, of 255; `paint` is added to that."""

    keep: Pixels
    paint: Pixels
    anchor: tuple[int, int]

    @classmethod
    def of(cls, colour: Pixels, alpha: Pixels, shadow: Pixels, anchor: tuple[int, int]) -> Self:
        """`colour` is bytes; `alpha` and `shadow` run to 1."""
        keep, cover = (
            cv2.cvtColor(cv2.convertScaleAbs(share, alpha=255), cv2.COLOR_GRAY2BGR)
            for share in ((1 - alpha) * (1 - shadow), alpha)
        )
        return cls(keep, cv2.multiply(colour, cover, scale=1 / 255), anchor)

    def halved(self) -> "Sprite":
        keep, paint = (
            cv2.resize(layer, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            for layer in (self.keep, self.paint)
        )
        return Sprite(keep, paint, (self.anchor[0] // 2, self.anchor[1] // 2))

    def smeared(self, dx: float, dy: float) -> "Sprite":
        """As a camera sees it when it moves this far while the shutter is open."""
        # Odd lengths only: OpenCV 5 leaves a dark edge when the box has two pixels.
        streak = (int(abs(dx)) | 1, int(abs(dy)) | 1)
        return Sprite(cv2.blur(self.keep, streak), cv2.blur(self.paint, streak), self.anchor)

    def draw(self, picture: Pixels, x: float, y: float) -> None:
        left, top = round(x) - self.anchor[0], round(y) - self.anchor[1]
        x0, y0 = max(left, 0), max(top, 0)
        x1 = min(left + self.keep.shape[1], picture.shape[1])
        y1 = min(top + self.keep.shape[0], picture.shape[0])
        if x0 < x1 and y0 < y1:
            part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
            behind = cv2.multiply(picture[y0:y1, x0:x1], self.keep[part], scale=1 / 255)
            picture[y0:y1, x0:x1] = cv2.add(behind, self.paint[part])
