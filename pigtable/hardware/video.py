"""A video file as a camera."""

import math
import stat
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import cv2

from pigtable.hardware.camera import Camera, CameraError, CameraFault, Controls, Frame
from pigtable.hardware.containers import is_cut_short
from pigtable.hardware.opencv import next_image, open_capture

_DAMAGED_FRAMES_SKIPPED = 60
# FFmpeg will render a text file as a film of a terminal.
_TEXT_CODEC = int.from_bytes(b"ansi", "little")


class VideoFile:
    """Gives frames as fast as they are asked for, each with the file's own timestamp."""

    name = "file"

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stream = self._open_file()
        self._capture = open_capture(self._name_for_ffmpeg(), cv2.CAP_FFMPEG)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / rate if 1 <= rate <= 500 else 1 / 30
        self._time: float | None = None
        is_text = self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC
        self._first = None if is_text else self._decode()
        if self._first is None:
            cut_short = is_cut_short(self._stream)
            self.close()
            if cut_short:
                raise self._error("is cut short, and none of it can be played. Copy or record it again")
            raise self._error("is not a video, or is damaged. MP4, MKV, AVI and WebM files work")

    def read(self) -> Frame | None:
        frame, self._first = self._first or self._decode(), None
        if frame is None and is_cut_short(self._stream):
            raise self._error(f"is cut short after {self._time:.1f} s. Copy or record it again")
        return frame

    def lock(self) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """A recording has nothing to adjust."""

    def close(self) -> None:
        self._capture.release()
        self._stream.close()

    def _open_file(self) -> BinaryIO:
        try:
            status = self._path.stat()
            if stat.S_ISDIR(status.st_mode):
                raise self._error("is a folder, not a video file")
            if not stat.S_ISREG(status.st_mode):
                raise self._error("is not a video file. For a webcam, use usb:0")
            if not status.st_size:
                raise self._error("is empty")
            return self._path.open("rb")
        except FileNotFoundError:
            raise self._error("does not exist. Name a video file, or a camera: pi or usb:0") from None
        except OSError as error:
            raise self._error(f"cannot be read: {error.strerror}") from None

    def _name_for_ffmpeg(self) -> str:
        # An absolute path is never taken for a URL. OpenCV crashes on a name that is not UTF-8.
        name = str(self._path.absolute())
        return name if name.isprintable() else f"/dev/fd/{self._stream.fileno()}"

    def _decode(self) -> Frame | None:
        image = next_image(self._capture, _DAMAGED_FRAMES_SKIPPED)
        if image is None:
            return None
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._time is None:
            self._time = max(stamp, 0.0)
        elif stamp > self._time:
            self._time = stamp
        else:
            # A raw stream has no timestamps, and OpenCV 4.6 loses those of a file's last few frames.
            self._time += self._interval
        return Frame(image, self._time)

    def _error(self, what: str) -> CameraError:
        return CameraError(CameraFault.UNREADABLE, f"{self._path} {what}.")


class PacedCamera:
    """Plays a recording no faster than real time. After a delay it plays on from where it was."""

    def __init__(
        self,
        recording: Camera,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.name = recording.name
        self._recording = recording
        self._clock = clock
        self._sleep = sleep
        self._start = -math.inf

    def read(self) -> Frame | None:
        frame = self._recording.read()
        if frame is None:
            return None
        now = self._clock()
        self._start = max(self._start, now - frame.time)
        self._sleep(max(0.0, self._start + frame.time - now))
        return frame

    def lock(self) -> Controls:
        return self._recording.lock()

    def apply(self, controls: Controls) -> None:
        self._recording.apply(controls)

    def close(self) -> None:
        self._recording.close()
