"""What a phone posts, and whether it may. Nothing here decodes a picture."""

import hmac
import math
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from aiohttp import web

from pigtable.hardware.jpeg import jpeg_size
from pigtable.hardware.phone import PhoneCamera
from pigtable.web import limits
from pigtable.web.auth import read_body
from pigtable.web.refusals import RefusalCode, WebError

# Before each JPEG: when it was taken, in seconds by the table's clock, and its length.
PICTURE_HEAD = struct.Struct(">dI")
_LONGEST_NAME = 64


class _Page(NamedTuple):
    """A `phone` keeps its name through a reload. Of its pages, the one `opened` last is the camera."""

    phone: str
    opened: int


class PicturePosts:
    """Lets one phone at a time fill a `PhoneCamera`, if it holds the `secret`."""

    def __init__(self, camera: PhoneCamera, secret: str) -> None:
        self.secret = secret
        self.describe: Callable[[], Mapping[str, object]] = dict
        """What the table sees, for the page. The server's thread calls it, in the phone's language."""
        self._camera = camera
        self._posts = limits.RateLimit(limits.POSTS, camera.clock)
        self._pictures = limits.RateLimit(limits.PICTURES, camera.clock)
        self._holder, self._held_at, self._held_by_secret = _Page("", 0), -math.inf, secret

    @property
    def sending(self) -> bool:
        """Whether a phone is the camera just now."""
        recent = self._camera.clock() - self._held_at < limits.CAMERA_GONE_SECONDS
        return recent and self._held_by_secret == self.secret

    async def receive(self, request: web.Request) -> web.Response:
        """A post with no pictures asks whether it may send some, and for the time."""
        page = self._admit(request)
        if not self._posts.spend(request.remote or ""):
            raise WebError(RefusalCode.TOO_FAST)
        pictures = list(self._split(await read_body(request, limits.MOST_POST_BYTES)))
        if pictures:
            # Another may have come first while these were on their way.
            self._holder, secret = self._admit(request), self.secret
            for jpeg, taken in pictures:
                self._camera.put(jpeg, taken)
            self._held_at, self._held_by_secret = self._camera.clock(), secret
        width, height = self._camera.size
        shrink = min(1.0, math.sqrt(limits.MOST_PIXELS / (width * height)))
        return web.json_response(
            {
                "size": [int(width * shrink), int(height * shrink)],
                "seen": self.describe() if self.sending and page == self._holder else None,
                "now": self._camera.clock(),
            }
        )

    def _admit(self, request: web.Request) -> _Page:
        given = request.headers.get("Authorization", "")
        if not (given.isascii() and hmac.compare_digest(given, f"Bearer {self.secret}")):
            raise WebError(RefusalCode.WRONG_KEY)
        phone, opened = request.query.get("phone", ""), request.query.get("opened", "")
        if not (0 < len(phone) <= _LONGEST_NAME and opened.isdecimal() and len(opened) <= _LONGEST_NAME):
            raise WebError(RefusalCode.BAD_MESSAGE)
        if self.sending and (phone != self._holder.phone or int(opened) < self._holder.opened):
            raise WebError(RefusalCode.CAMERA_TAKEN)
        return _Page(phone, int(opened))

    def _split(self, body: bytes) -> Iterator[tuple[bytes, float]]:
        at = 0
        for _ in range(limits.MOST_PICTURES_A_POST):
            if at == len(body):
                return
            if at + PICTURE_HEAD.size > len(body):
                raise WebError(RefusalCode.BAD_MESSAGE)
            if not self._pictures.spend():
                raise WebError(RefusalCode.TOO_FAST)
            taken, length = PICTURE_HEAD.unpack_from(body, at)
            at += PICTURE_HEAD.size + length
            if at > len(body) or not math.isfinite(taken):
                raise WebError(RefusalCode.BAD_MESSAGE)
            yield _checked(body[at - length : at]), taken
        if at < len(body):
            raise WebError(RefusalCode.TOO_LARGE)


def _checked(jpeg: bytes) -> bytes:
    size = jpeg_size(jpeg)
    if size is None or min(size) < limits.PICTURE_SIDES.start:
        raise WebError(RefusalCode.BAD_MESSAGE)
    if max(size) not in limits.PICTURE_SIDES or math.prod(size) > limits.MOST_PIXELS:
        raise WebError(RefusalCode.TOO_LARGE)
    return jpeg
