"""A phone's browser as a camera. A server hands it the pictures, each with the time at which it was taken."""

import math
import threading
import time
from collections.abc import Callable

from pigtable.hardware.backlog import SHORTEST_STEP, Backlog
from pigtable.hardware.camera import CameraError, CameraFault, Controls, Frame
from pigtable.hardware.jpeg import decode_jpeg

# All in seconds. A stall shorter than this is not mentioned. Its pictures are read either way.
_PATIENCE = 2.75
# A picture that is older than this, or this far in the future, was timed by a clock that has since jumped.
_OLDEST, _SOONEST = 8.0, 0.25


class PhoneCamera:
    """One thread may `put` while another reads. Pictures wait as JPEGs, and only those read are decoded."""

    def __init__(
        self, size: tuple[int, int], clock: Callable[[], float] = time.monotonic, patience: float = _PATIENCE
    ) -> None:
        self.size, self.clock, self._patience = size, clock, patience
        self.name = "phone"
        """An upright picture has a name of its own, and so its own set-up: the tray lies elsewhere in it."""
        self.first_taken = math.inf
        self._waiting: Backlog[tuple[bytes, float]] = Backlog(clock)
        self._newest = -math.inf
        self._arrived = threading.Event()
        self._ended = False

    def put(self, jpeg: bytes, taken: float) -> None:
        """Add a picture, `taken` by `clock`. One that has been sent before is ignored."""
        now = self.clock()
        if max(now - _OLDEST, self._newest + SHORTEST_STEP) <= taken <= now + _SOONEST:
            self._newest, self.first_taken = min(taken, now), min(taken, self.first_taken)
            self._waiting.put((jpeg, self._newest), self._newest, len(jpeg), still=False)
            self._arrived.set()

    def read(self) -> Frame | None:
        deadline = time.monotonic() + self._patience
        while True:
            self._arrived.clear()
            if self._ended:
                return None
            if waiting := self._waiting.take():
                if (image := decode_jpeg(waiting[0], self.size)) is not None:
                    self.name = "phone-upright" if image.shape[0] > image.shape[1] else "phone"
                    return Frame(image, waiting[1], live=True)
            elif not self._arrived.wait(deadline - time.monotonic()):
                raise CameraError(
                    CameraFault.NO_PHONE, "No phone is sending pictures. Wake it, or scan the camera's code."
                )

    def end(self) -> None:
        """There will be no more pictures."""
        self._ended = True
        self._arrived.set()

    def lock(self) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """The phone finds its own focus and light."""

    def close(self) -> None:
        """A feed closes its camera at every fault, and the phone may come back."""
