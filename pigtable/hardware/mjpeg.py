"""MJPEG over http. It is read here because FFmpeg would decode every picture, and at full size."""

import http.client
import re
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from pigtable.hardware import connection
from pigtable.hardware.address import Address
from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.connection import refusal, stream_error
from pigtable.hardware.jpeg import decode_jpeg

_LARGEST_JPEG = 8_000_000
# In bytes. On a slow table each read must take all that has come, or the camera's queue grows.
_LARGEST_READ, _START_OF_A_PAGE = 1 << 20, 1 << 14
_JPEG_START = b"\xff\xd8\xff"
_LENGTH = re.compile(rb"(?i)content-length:[ \t]*([0-9]{1,9})")
_TIMESTAMP = re.compile(rb"(?i)x-timestamp:[ \t]*([0-9]{1,12}\.[0-9]{1,9})")
# Apps misstate their boundary, but it starts with dashes. A thumbnail inside a JPEG is followed by none.
_END_OF_PART = re.compile(rb"\xff\xd9[\0\s]*--")
_LOGIN_FORM = re.compile(rb"""(?i)type=["']?password""")
_NETWORK_ERRORS = (OSError, ValueError, http.client.HTTPException)


class Mjpeg:
    """A `Connection` whose pictures are JPEGs."""

    def __init__(self, address: Address, size: tuple[int, int]) -> None:
        self._size = size
        self._decoded: tuple[bytes, NDArray[np.uint8] | None] = (b"", None)
        self._response = _request(address)
        if self._response.headers.get_content_maintype() != "multipart":
            with self._response:
                raise _not_video(address, self._receive(_START_OF_A_PAGE))

    def pictures(self) -> Iterator[tuple[bytes, int, float | None]]:
        buffer, last = bytearray(), time.monotonic()
        while time.monotonic() - last < connection.PATIENCE and len(buffer) < _LARGEST_JPEG:
            if not (data := self._receive(_LARGEST_READ)):
                return
            buffer += data
            while part := take_jpeg(buffer):
                jpeg, timestamp = part
                yield jpeg, len(jpeg), timestamp
                last = time.monotonic()

    def pixels(self, picture: bytes) -> NDArray[np.uint8] | None:
        # Apps repeat a picture to keep up their rate.
        if picture != self._decoded[0]:
            self._decoded = (picture, decode_jpeg(picture, self._size))
        return self._decoded[1]

    def close(self) -> None:
        self._response.close()

    def _receive(self, most: int) -> bytes:
        try:
            return self._response.read1(most)
        except _NETWORK_ERRORS:
            return b""


def take_jpeg(buffer: bytearray) -> tuple[bytes, float | None] | None:
    """Remove the first picture from a multipart body once all of it has arrived, with any timestamp."""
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
    jpeg, stamps = bytes(buffer[start:end]), _TIMESTAMP.findall(buffer, 0, start)
    del buffer[:end]
    return jpeg, float(stamps[-1]) if stamps else None


class _LastStatus(urllib.request.BaseHandler):
    """urllib raises ValueError, and loses the 401, when it meets a kind of login that it does not know."""

    status: int | None = None

    def http_request(self, request: urllib.request.Request) -> urllib.request.Request:
        self.status = None
        return request

    def http_response(self, _: object, response: http.client.HTTPResponse) -> http.client.HTTPResponse:
        self.status = response.status
        return response

    https_request, https_response = http_request, http_response


def _request(address: Address) -> http.client.HTTPResponse:
    passwords, last = urllib.request.HTTPPasswordMgrWithDefaultRealm(), _LastStatus()
    if address.user or address.password:
        passwords.add_password(None, repr(address), address.user, address.password)
    opener = urllib.request.build_opener(
        # A proxy for the internet cannot reach a phone in the room, and should not see its password.
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPDigestAuthHandler(passwords),
        urllib.request.HTTPBasicAuthHandler(passwords),
        last,
    )
    try:
        return cast(http.client.HTTPResponse, opener.open(address.url(), timeout=connection.PATIENCE))
    except urllib.error.HTTPError as error:
        failure = refusal(address, error.code)
    except _NETWORK_ERRORS as error:
        failure = refusal(address, None)
        if last.status == 401:
            what = "wants a kind of login that pigtable lacks. Set its password to Basic, or turn it off"
            failure = stream_error(address, CameraFault.LOGIN, what)
        elif isinstance(getattr(error, "reason", None), ssl.SSLError):
            what = "has no certificate that this computer trusts. Use its http:// address"
            failure = stream_error(address, CameraFault.ABSENT, what)
    raise failure


def _not_video(address: Address, page: bytes) -> CameraError:
    if b"droidcam_busy" in page.lower():
        return refusal(address, 503)
    if _LOGIN_FORM.search(page):
        what = "gives a login page, not video. Use its stream's address, with name:password@ before the host"
        return stream_error(address, CameraFault.LOGIN, what)
    what = "gives a page or a file, not MJPEG video. Use its stream's address, often ending in /video"
    return stream_error(address, CameraFault.ABSENT, what)
