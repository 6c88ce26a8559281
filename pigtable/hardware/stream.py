"""A camera on the network, such as an old phone: MJPEG over http, or rtsp."""

import http.client
import io
import math
import re
import ssl
import time
import urllib.error
import urllib.request
from typing import Protocol, TypeAlias, cast

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from pigtable.hardware.address import Address
from pigtable.hardware.camera import CameraError, CameraFault, Controls, Frame
from pigtable.hardware.capture import Capture
from pigtable.hardware.opencv import next_image, open_capture

_Pixels: TypeAlias = NDArray[np.uint8]

# In seconds: the longest wait for an answer or a picture, and how long a lost stream is sought.
_PATIENCE = 4.0
_RETRIES, _RETRY_PAUSE = 8, 0.5
_SHORTEST_STEP, _LONGEST_LAG = 0.01, 2.0
# A stream's clock is run slightly fast, so that it creeps up to ours and never drifts behind.
_CATCHING_UP = 1.02
_LARGEST_JPEG = 8_000_000
_MOST_PIXELS = 20_000_000
_JPEG_START = b"\xff\xd8\xff"
_LENGTH = re.compile(rb"(?i)content-length:[ \t]*([0-9]{1,9})")
# Apps misstate their boundary, but it starts with dashes. A thumbnail inside a JPEG is followed by none.
_END_OF_PART = re.compile(rb"\xff\xd9[\0\s]*--")


class _Connection(Protocol):
    def frame(self) -> Frame | None:
        """None once the stream has ended or stalled."""

    def close(self) -> None: ...


class Stream:
    """Rides out a short loss of the network itself. No fault of it is STALLED, as no restart would help."""

    name = "stream"

    def __init__(self, address: Address, capture: Capture) -> None:
        self._address, self._size = address, capture.size
        self._connection, first = self._connect()
        self._first: Frame | None = first

    def read(self) -> Frame:
        frame, self._first = self._first or self._connection.frame() or self._reconnect(), None
        shape = _fitted((frame.image.shape[1], frame.image.shape[0]), self._size)
        return Frame(
            cast(_Pixels, cv2.resize(frame.image, shape, interpolation=cv2.INTER_AREA)), frame.time, True
        )

    def lock(self) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """Focus and exposure are set in the phone's app."""

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> tuple[_Connection, Frame]:
        address = self._address
        connection = _Rtsp(address) if address.scheme.startswith("rtsp") else _Mjpeg(address, self._size)
        if (frame := connection.frame()) is None:
            connection.close()
            raise _error(address, CameraFault.ABSENT, "sends no pictures. Start the video in its app")
        return connection, frame

    def _reconnect(self) -> Frame:
        self._connection.close()
        deadline = time.monotonic() + _PATIENCE
        for _ in range(_RETRIES):
            time.sleep(_RETRY_PAUSE)
            try:
                self._connection, frame = self._connect()
                return frame
            except CameraError as error:
                if error.fault is CameraFault.DENIED:
                    raise
                if time.monotonic() > deadline:
                    break
        raise _error(self._address, CameraFault.UNPLUGGED, "has stopped. Check its app and the Wi-Fi")


class _Mjpeg:
    """Read here and not by FFmpeg, which never says why it failed and decodes every picture at full size."""

    def __init__(self, address: Address, size: tuple[int, int]) -> None:
        self._size = size
        self._buffer = bytearray()
        self._response = _request(address)
        if self._response.headers.get_content_maintype() != "multipart":
            self.close()
            what = "gives a page or a file, not MJPEG video. Use its stream's address, often ending in /video"
            raise _error(address, CameraFault.ABSENT, what)

    def frame(self) -> Frame | None:
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline and len(self._buffer) < _LARGEST_JPEG:
            if (jpeg := take_jpeg(self._buffer)) is None:
                if not self._receive():
                    break
            elif (image := self._decode(jpeg)) is not None:
                return Frame(image, time.monotonic())
        return None

    def close(self) -> None:
        self._response.close()

    def _receive(self) -> bool:
        try:
            data = self._response.read1(1 << 16)
        except (OSError, ValueError, http.client.HTTPException):
            return False
        self._buffer += data
        return bool(data)

    def _decode(self, jpeg: bytes) -> _Pixels | None:
        try:
            with PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
                if picture.width * picture.height > _MOST_PIXELS:
                    return None
                picture.draft(None, _fitted(picture.size, self._size))
                pixels = picture.convert("RGB").tobytes("raw", "BGR")
                return np.frombuffer(pixels, np.uint8).reshape(picture.height, picture.width, 3)
        except (OSError, ValueError, PIL.Image.DecompressionBombError):
            return None


class _Rtsp:
    def __init__(self, address: Address) -> None:
        self._timing = Timing(time.monotonic())
        # Opening waits for a key frame, which may be seconds away.
        options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(_PATIENCE * 2000)]
        options += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(_PATIENCE * 1000)]
        # Each decoding thread holds one frame back. OpenCV 4.6 offers no choice.
        if hasattr(cv2, "CAP_PROP_N_THREADS"):
            options += [cv2.CAP_PROP_N_THREADS, 1]
        self._capture = open_capture(address.url(with_login=True), cv2.CAP_FFMPEG, options)
        if not self._capture.isOpened():
            what = "gives no video. Start its app, and check the Wi-Fi, the address and any password"
            raise _error(address, CameraFault.ABSENT, what)

    def frame(self) -> Frame | None:
        if (image := next_image(self._capture)) is None:
            return None
        position = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return Frame(image, self._timing.stamp(position, time.monotonic()))

    def close(self) -> None:
        self._capture.release()


class Timing:
    """Frames come in bursts, after opening and over Wi-Fi. This gives them back their own spacing."""

    def __init__(self, opened: float) -> None:
        self._time, self._position = opened, 0.0

    def stamp(self, position: float, now: float) -> float:
        """When the frame at `position` seconds of the stream was taken, by our clock."""
        step, self._position = max(position - self._position, _SHORTEST_STEP), position
        self._time = min(now, max(self._time + step * _CATCHING_UP, now - _LONGEST_LAG))
        return self._time


def take_jpeg(buffer: bytearray) -> bytes | None:
    """Remove the first picture from a multipart body, once all of it has arrived."""
    if (start := buffer.find(_JPEG_START)) < 0:
        return None
    if lengths := _LENGTH.findall(buffer, 0, start):
        end = start + max(int(lengths[-1]), 1)
    elif boundary := _END_OF_PART.search(buffer, start):
        end = boundary.start() + 2
    else:
        return None
    if end > len(buffer):
        return None
    jpeg = bytes(buffer[start:end])
    del buffer[:end]
    return jpeg


def _request(address: Address) -> http.client.HTTPResponse:
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if address.user or address.password:
        passwords.add_password(None, repr(address), address.user, address.password)
    opener = urllib.request.build_opener(
        # A proxy for the internet cannot reach a phone in the room, and should not see its password.
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPDigestAuthHandler(passwords),
        urllib.request.HTTPBasicAuthHandler(passwords),
    )
    # The libraries' own words are never passed on: they may quote the address.
    try:
        return cast(http.client.HTTPResponse, opener.open(address.url(), timeout=_PATIENCE))
    except urllib.error.HTTPError as error:
        fault, what = _refusal(error.code)
    except (OSError, ValueError, http.client.HTTPException) as error:
        fault, what = (
            CameraFault.ABSENT,
            "does not answer. Start its app, and check the Wi-Fi and the address",
        )
        if isinstance(getattr(error, "reason", None), ssl.SSLError):
            what = "has no certificate that this computer trusts. Use its http:// address"
    raise _error(address, fault, what)


def _refusal(status: int) -> tuple[CameraFault, str]:
    if status in (401, 403):
        return CameraFault.DENIED, "wants the right password. Put name:password@ before its host"
    if status in (409, 429, 503):
        return CameraFault.BUSY, "is busy. Close whatever else is watching it"
    return CameraFault.ABSENT, f"has no stream at that path (HTTP {status}). Copy the address from its app"


def _fitted(size: tuple[int, int], wanted: tuple[int, int]) -> tuple[int, int]:
    """A phone chooses its own size. One far too large is brought down to as many pixels as were wanted."""
    scale = math.sqrt(math.prod(wanted) / math.prod(size))
    return size if scale > 0.75 else (max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))


def _error(address: Address, fault: CameraFault, what: str) -> CameraError:
    return CameraError(fault, f"The camera at {address} {what}.")
