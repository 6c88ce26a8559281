"""A USB webcam, through OpenCV."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.hardware.camera import CameraError, CameraFault, Controls, Frame
from pigtable.hardware.capture import Capture
from pigtable.hardware.opencv import next_image, open_capture

_PLATFORM = sys.platform
_SYSFS = Path("/sys/class/video4linux")
_DEV = Path("/dev")
_MJPG = int.from_bytes(b"MJPG", "little")
_SETTLING_FRAMES = 20
_LARGEST_JUMP = 0.15
_MOST_PROBED = 4


@dataclass(frozen=True)
class _Control:
    """A V4L2 setting, and the switch that takes it between automatic and manual."""

    value: int
    switch: int
    automatic: int = 1
    manual: int = 0


_CONTROLS = {
    "Focus": _Control(cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS),
    "Exposure": _Control(cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, automatic=3, manual=1),
    "WhiteBalance": _Control(cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB),
}


def _webcams() -> list[tuple[Path, str]]:
    """Each webcam's device and model, in the order of the USB ports.

    /dev/video0 will not do: a Pi's own camera receiver and codecs are video devices too, each webcam has
    a second one for metadata, and plugging in again changes the number.
    """
    found = []
    for node in sorted(_SYSFS.glob("video*"), key=lambda node: node.resolve()):
        try:
            if "/usb" in str(node.resolve()) and (node / "index").read_text().strip() == "0":
                found.append((_DEV / node.name, (node / "name").read_text(errors="replace").strip()))
        except OSError:
            continue
    return found


def webcam_models(in_use: int = 0) -> list[str]:
    """The model of `usb:0`, `usb:1` and so on.

    Away from Linux a model is "", and webcams are found by opening those after the first `in_use`.
    """
    if _PLATFORM == "linux":
        return [model for _, model in _webcams()]
    for index in range(in_use, _MOST_PROBED):
        capture = _open_numbered(index)
        opened = capture.isOpened()
        capture.release()
        if not opened:
            return [""] * index
    return [""] * _MOST_PROBED


def _open_numbered(index: int) -> cv2.VideoCapture:
    # Windows' default, Media Foundation, takes seconds to open and for each change of size.
    return open_capture(index, cv2.CAP_DSHOW if _PLATFORM == "win32" else cv2.CAP_ANY)


def ask_permission(index: int) -> None:
    """Call on the main thread, the only one from which macOS lets a program ask for the camera."""
    if _PLATFORM == "darwin" and os.environ.get("OPENCV_AVFOUNDATION_SKIP_AUTH") != "1":
        open_capture(index, cv2.CAP_ANY).release()
        # The camera's own thread then just keeps trying, until the answer is yes.
        os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "1"


class Webcam:
    def __init__(self, index: int, capture: Capture) -> None:
        self._size = capture.size
        self._device: Path | None
        self._device, model = self._find(index) if _PLATFORM == "linux" else (None, str(index))
        self.name = f"usb:{model}"
        self._capture = (
            open_capture(str(self._device), cv2.CAP_V4L2) if self._device else _open_numbered(index)
        )
        self._ask_for(capture)
        if next_image(self._capture, attempts=3) is None:
            self.close()
            if self._device:
                raise CameraError(CameraFault.BUSY, "The webcam is busy. Close the program that is using it.")
            raise CameraError(CameraFault.ABSENT, f"No webcam at usb:{index}. Plug it in and allow its use.")
        # A webcam remembers the last program's manual settings until it is unplugged.
        self.apply({})

    def read(self) -> Frame:
        image = next_image(self._capture, attempts=2)
        if image is not None:
            return Frame(self._fitted(image), time.monotonic(), live=True)
        # isOpened() stays true after unplugging, so ask the file system.
        if self._device and not self._device.exists():
            raise CameraError(CameraFault.UNPLUGGED, "The webcam is unplugged. Plug it in again.")
        raise CameraError(
            CameraFault.STALLED, "The webcam has stopped. Check its cable and the power supply."
        )

    def lock(self) -> Controls:
        if not self._device:
            return {}
        self.apply({})
        locked = {}
        colour = self._settled_colour()
        for name, control in _CONTROLS.items():
            value = self._capture.get(control.value)
            froze = value >= 0 and self._set_manual(control, value)
            # Many webcams report a stale value while on automatic, and fixing that would ruin the picture.
            if froze and np.all(abs(self._settled_colour() - colour) <= _LARGEST_JUMP * colour + 2):
                locked[name] = value
            else:
                self._capture.set(control.switch, control.automatic)
                colour = self._settled_colour()
        return locked

    def apply(self, controls: Controls) -> None:
        if not self._device:
            return
        for name, control in _CONTROLS.items():
            if name not in controls or not self._set_manual(control, controls[name]):
                self._capture.set(control.switch, control.automatic)

    def close(self) -> None:
        self._capture.release()

    @staticmethod
    def _find(index: int) -> tuple[Path, str]:
        webcams = _webcams()
        if not webcams:
            raise CameraError(CameraFault.ABSENT, "No webcam is plugged in. Plug one in.")
        if index >= len(webcams):
            choices = ", ".join(f"usb:{number} ({model})" for number, (_, model) in enumerate(webcams))
            raise CameraError(CameraFault.ABSENT, f"No webcam at usb:{index}. Choose from {choices}.")
        device, model = webcams[index]
        if not os.access(device, os.R_OK | os.W_OK):
            raise CameraError(CameraFault.DENIED, f"This user may not open {device}. Join the video group.")
        return device, model

    def _ask_for(self, capture: Capture) -> None:
        # MJPG, because uncompressed video over USB 2 limits the sizes and rates on offer.
        video_format = {cv2.CAP_PROP_FOURCC: _MJPG}
        size = {cv2.CAP_PROP_FRAME_WIDTH: capture.size[0], cv2.CAP_PROP_FRAME_HEIGHT: capture.size[1]}
        rate = {cv2.CAP_PROP_FPS: capture.fps}
        # V4L2 wants the format first. DirectShow forgets it at each later change.
        wanted = rate | size | video_format if _PLATFORM == "win32" else video_format | size | rate
        # Each change restarts the webcam. Width and height count only as a pair.
        if all(self._capture.get(setting) == value for setting, value in size.items()):
            wanted = {setting: value for setting, value in wanted.items() if setting not in size}
        for setting, value in wanted.items():
            self._capture.set(setting, value)

    def _set_manual(self, control: _Control, value: float) -> bool:
        return self._capture.set(control.switch, control.manual) and self._capture.set(control.value, value)

    def _settled_colour(self) -> NDArray[np.float64]:
        for _ in range(_SETTLING_FRAMES):
            frame = self.read()
        return np.array(cv2.mean(frame.image)[:3])

    def _fitted(self, image: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A webcam may ignore the size asked for. Shrink a far larger picture, keeping its shape."""
        scale = self._size[0] / image.shape[1]
        if scale > 0.75:
            return image
        return cast(
            NDArray[np.uint8], cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        )
