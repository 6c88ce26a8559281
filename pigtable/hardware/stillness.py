"""Whether a live picture moves, keeps still, or is the very same picture over and over."""

import cv2
import numpy as np

from pigtable.hardware.camera import Frame

_THUMBNAIL = (80, 60)
# In grey levels, for any pixel of the thumbnail. A dim picture's noise may pass for movement, which is safe.
_LEAST_CHANGE = 16
# A sensor always has noise, but a video codec may hide it until the next key frame.
FROZEN_SECONDS = 8.0


class Stillness:
    """Compares each frame with the last one that moved, so that a slow creep adds up."""

    def __init__(self) -> None:
        self.frozen = False
        """Every frame for `FROZEN_SECONDS` has been the same, to the last bit."""
        self._moved: np.ndarray | None = None
        self._fresh: Frame | None = None

    def is_still(self, frame: Frame) -> bool:
        # Averaging is only quick when it halves, so sample down to twice the size first.
        twice = cv2.resize(frame.image, (2 * _THUMBNAIL[0], 2 * _THUMBNAIL[1]))
        small = cv2.resize(twice, _THUMBNAIL, interpolation=cv2.INTER_AREA)
        still = self._moved is not None and cv2.norm(small, self._moved, cv2.NORM_INF) < _LEAST_CHANGE
        if not still:
            self._moved = small
        # A covered lens gives one flat picture too, and that is darkness.
        repeated = still and np.ptp(small) >= _LEAST_CHANGE
        if not (repeated and self._fresh and np.array_equal(frame.image, self._fresh.image)):
            self._fresh = frame
        self.frozen = frame.time - self._fresh.time > FROZEN_SECONDS
        return still
