"""What every camera offers, real, recorded or simulated."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pigtable.errors import PigtableError

Controls = Mapping[str, float]
"""Focus, exposure and white balance under a camera's own names. Plain enough to save as JSON."""


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture (height x width x BGR), and when it was taken, in seconds.

    A `live` frame is timed by `time.monotonic()`, the clock of the button events, and a slow table may skip
    it. A recording keeps its own time and waits for the table.
    """

    image: NDArray[np.uint8]
    time: float
    live: bool = False


class CameraFault(Enum):
    ABSENT = "absent"
    BUSY = "busy"
    DENIED = "denied"
    FAILED = "failed"
    FROZEN = "frozen"
    LATE = "late"
    LOGIN = "login"
    NO_NETWORK = "no network"
    NO_PHONE = "no phone"
    NO_SERVER = "no server"
    STALLED = "stalled"
    UNPLUGGED = "unplugged"
    UNREADABLE = "unreadable"


class CameraError(PigtableError):
    """A camera or a video file gives no pictures."""

    def __init__(self, fault: CameraFault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class Camera(Protocol):
    @property
    def name(self) -> str:
        """The same for the same model on any day: `imx708`, `usb:HD Webcam C270`, `file`."""

    def read(self) -> Frame | None:
        """Wait for the next frame. None means that a recording has ended; a fault raises CameraError."""

    def lock(self) -> Controls:
        """Settle, then freeze focus, exposure and white balance. Return what froze, which may be nothing."""

    def apply(self, controls: Controls) -> None:
        """Use values that `lock` returned, skipping any that this camera lacks. Empty means automatic."""

    def close(self) -> None: ...
