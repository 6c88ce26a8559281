"""Naming a camera, as `pi`, `usb:N`, `phone`, a stream's address, a video file or `none`, and opening it."""

import os
import re
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pigtable.errors import PigtableError
from pigtable.hardware.address import Address, looks_like_address, parse_address
from pigtable.hardware.board import is_raspberry_pi
from pigtable.hardware.capture import Capture

if TYPE_CHECKING:
    from pigtable.hardware.camera import Camera, Frame


@dataclass(frozen=True)
class Source:
    """Where pictures come from. `auto` is the ribbon camera if there is one, else the first webcam."""

    kind: Literal["auto", "pi", "usb", "phone", "stream", "file", "none"]
    index: int = 0
    path: Path = Path()
    address: Address | None = None

    def __str__(self) -> str:
        """Fit to show: a stream's password is left out."""
        names = {"usb": f"usb:{self.index}", "stream": str(self.address), "file": str(self.path)}
        return names.get(self.kind, self.kind)


_WORDS: dict[str, Source] = {
    source.kind: source
    for source in (Source("auto"), Source("pi"), Source("usb"), Source("phone"), Source("none"))
}


def parse_source(text: str) -> Source:
    """Anything that is not a camera's name is a file; write `./pi` for a file called `pi`."""
    word = "".join(text.lower().split())
    if word in _WORDS:
        return _WORDS[word]
    if webcam := re.fullmatch(r"usb:([0-9]{1,3})", word):
        return Source("usb", index=int(webcam[1]))
    if looks_like_address(text) and not os.path.lexists(text):
        return Source("stream", address=parse_address(text))
    if not word or "\0" in word or word.startswith(("usb:", "pi:")):
        raise PigtableError(
            f"{text!r} is not a camera. Use auto, pi, usb:0, usb:1, phone, none, a stream or a file."
        )
    return Source("file", path=Path(text))


def frames_from(source: Source) -> "Generator[Frame, None, None]":
    """Open a camera and give its frames, as `watching.frames_of` describes. Closing them releases it."""
    from pigtable.hardware.watching import frames_of

    return frames_of(open_camera(source))


def open_camera(source: Source, capture: Capture | None = None, *, paced: bool = False) -> "Camera":
    """Open a camera or raise CameraError. A `paced` file plays in real time, as if it were live."""
    from pigtable.hardware.camera import CameraError, CameraFault

    capture = capture or Capture()
    if source.kind == "none":
        raise CameraError(CameraFault.ABSENT, "The camera is set to 'none'. Use pi, usb:0 or a video file.")
    if source.kind == "phone":
        raise CameraError(
            CameraFault.ABSENT,
            "A phone sends its pictures only to a running table, which shows the code to scan. "
            "Use 'pigtable play --camera phone', with --caller to report throws without a game.",
        )
    if source.kind == "file":
        from pigtable.hardware.video import PacedCamera, VideoFile

        recording = VideoFile(source.path)
        return PacedCamera(recording) if paced else recording
    if source.address:
        from pigtable.hardware.stream import Stream

        return Stream(source.address, capture)

    from pigtable.hardware.ribbon import RibbonCamera
    from pigtable.hardware.webcam import Webcam

    if source.kind == "usb":
        return Webcam(source.index, capture)
    try:
        return RibbonCamera(capture)
    except CameraError as error:
        if source.kind == "pi" or error.fault is CameraFault.BUSY:
            raise
        try:
            return Webcam(0, capture)
        except CameraError as second:
            module_expected = is_raspberry_pi() or error.fault is not CameraFault.ABSENT
            if second.fault is not CameraFault.ABSENT or not module_expected:
                raise
        raise
