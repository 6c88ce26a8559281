"""Finding the cameras that are plugged in, and finding the same one again on another day.

A camera's key is `pi`, or `usb:N:MODEL` for the Nth webcam of that model, whichever port it is in.
Only Linux tells the model; elsewhere the key is `usb:N`.
"""

import re
from typing import NamedTuple

from pigtable.hardware.camera import Camera, CameraError, CameraFault
from pigtable.hardware.capture import Capture
from pigtable.hardware.source import Source, open_camera

RIBBON = "pi"


class MissingCameraError(CameraError):
    """A camera that was chosen is not there. `camera` is its key."""

    def __init__(self, camera: str, cause: object = "It is not plugged in.") -> None:
        message = f"The chosen camera is {camera}. {cause} Another can be chosen in the table's Settings."
        super().__init__(CameraFault.ABSENT, message)
        self.camera = camera


class WebcamKey(NamedTuple):
    number: int
    model: str

    def __str__(self) -> str:
        return f"usb:{self.number}:{self.model}" if self.model else f"usb:{self.number}"

    @classmethod
    def parse(cls, key: str) -> "WebcamKey | None":
        found = re.fullmatch(r"usb:([0-9]{1,3})(?::(.+))?", key)
        return cls(int(found[1]), found[2] or "") if found else None


def is_plugged_in_kind(key: str) -> bool:
    """Whether the key is of a camera module or a webcam, which only one reader can have open."""
    return key in ("auto", RIBBON) or WebcamKey.parse(key) is not None


def webcam_keys(in_use: int = 0) -> list[str]:
    """In the order of `usb:N`. The first `in_use` are open already, and are not disturbed."""
    from pigtable.hardware.webcam import webcam_models

    models = webcam_models(in_use)
    return [str(WebcamKey(models[:at].count(model), model)) for at, model in enumerate(models)]


def source_of(key: str) -> Source:
    """Where that camera is now. Raises MissingCameraError."""
    if (webcam := WebcamKey.parse(key)) is None:
        return Source("pi" if key == RIBBON else "auto")
    if not webcam.model:
        return Source("usb", webcam.number)
    if key not in (keys := webcam_keys()):
        raise MissingCameraError(key)
    return Source("usb", keys.index(key))


def open_by_key(key: str, capture: Capture) -> Camera:
    """Raises CameraError."""
    source = source_of(key)
    try:
        return open_camera(source, capture)
    except CameraError as error:
        raise MissingCameraError(key, error) if error.fault is CameraFault.ABSENT else error from None
