"""A camera on the network, such as an old phone: MJPEG over http, or rtsp."""

import contextlib
import threading
import time
from typing import Any, Generic

from pigtable.hardware import connection
from pigtable.hardware.address import Address
from pigtable.hardware.backlog import Backlog
from pigtable.hardware.camera import CameraError, CameraFault, Controls, Frame
from pigtable.hardware.capture import Capture
from pigtable.hardware.connection import Connection, P, stream_error
from pigtable.hardware.timing import Timing

# How often a lost stream is sought, and the seconds between tries.
_RETRIES, _RETRY_PAUSE = 8, 0.5


class Stream:
    """Rides out a short loss of the network itself. No fault of it is STALLED, as no restart would help."""

    name = "stream"

    def __init__(self, address: Address, capture: Capture) -> None:
        self._address, self._size = address, capture.size
        self._receiver, first = self._connect()
        self._first: Frame | None = first

    def read(self) -> Frame:
        frame, self._first = self._first or self._receiver.frame() or self._reconnect(), None
        return frame

    def lock(self) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """Focus and exposure are set in the phone's app."""

    def close(self) -> None:
        self._receiver.close()

    def _connect(self) -> "tuple[_Receiver[Any], Frame]":
        receiver = _Receiver(_open(self._address, self._size))
        if (frame := receiver.frame()) is None:
            receiver.close()
            raise stream_error(
                self._address, CameraFault.ABSENT, "sends no pictures. Start the video in its app"
            )
        return receiver, frame

    def _reconnect(self) -> Frame:
        self._receiver.close()
        deadline = time.monotonic() + connection.PATIENCE
        for _ in range(_RETRIES):
            time.sleep(_RETRY_PAUSE)
            try:
                self._receiver, frame = self._connect()
                return frame
            except CameraError as error:
                if error.fault is CameraFault.LOGIN:
                    raise
                if time.monotonic() > deadline:
                    break
        raise stream_error(self._address, CameraFault.UNPLUGGED, "has stopped. Check its app and the Wi-Fi")


class _Receiver(Generic[P]):
    """Takes pictures off the network as they come, on its own thread, so that none queue in the camera."""

    def __init__(self, source: Connection[P]) -> None:
        self._source = source
        self._backlog: Backlog[tuple[P, float]] = Backlog(time.monotonic)
        self._ended = self._closing = False
        self._arrived = threading.Event()
        self._thread = threading.Thread(target=self._run, name="stream", daemon=True)
        self._thread.start()

    def frame(self) -> Frame | None:
        """None once the stream has ended or stalled."""
        deadline = time.monotonic() + connection.PATIENCE
        while (left := deadline - time.monotonic()) > 0:
            self._arrived.clear()
            ended = self._ended
            if timed := self._backlog.take():
                if (image := self._source.pixels(timed[0])) is not None:
                    return Frame(image, timed[1], live=True)
            elif ended:
                break
            else:
                self._arrived.wait(left)
        return None

    def close(self) -> None:
        self._closing = True
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        timing: Timing[tuple[P, int]] = Timing()
        previous = None
        try:
            with contextlib.closing(self._source):
                for newest, size, stated in self._source.pictures():
                    for (picture, its_size), taken in timing.add((newest, size), time.monotonic(), stated):
                        if self._backlog.wants(taken):
                            self._backlog.put((picture, taken), taken, its_size, still=picture == previous)
                            previous = picture
                            self._arrived.set()
                    if self._closing or timing.falling_behind:
                        return
        finally:
            self._ended = True
            self._arrived.set()


def _open(address: Address, size: tuple[int, int]) -> Connection[Any]:
    if not address.scheme.startswith("rtsp"):
        from pigtable.hardware.mjpeg import Mjpeg

        return Mjpeg(address, size)
    try:
        from pigtable.hardware.rtsp import Rtsp  # No other camera pays for loading PyAV.
    except ImportError:
        what = "needs PyAV. Run the installer again, or use the camera's http:// address"
        raise stream_error(address, CameraFault.ABSENT, what) from None
    return Rtsp(address, size)
