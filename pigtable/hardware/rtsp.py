"""RTSP through PyAV, which unlike OpenCV says why a stream would not open."""

import contextlib
from collections.abc import Iterator
from typing import Any, cast

import av
import av.error
import av.logging
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from packaging.version import Version

from pigtable.hardware import connection
from pigtable.hardware.address import Address
from pigtable.hardware.camera import CameraFault
from pigtable.hardware.connection import fitted, refusal, stream_error

_STATUSES: dict[type[Exception], int] = {
    av.error.HTTPUnauthorizedError: 401,
    av.error.HTTPForbiddenError: 403,
    av.error.HTTPNotFoundError: 404,
    av.error.HTTPServerError: 503,
}


class Rtsp:
    """A `Connection` whose pictures are decoded already, since each depends on those before it."""

    def __init__(self, address: Address, size: tuple[int, int]) -> None:
        self._size, self._converter = size, VideoReformatter()
        self._container = _open(address)
        if not self._container.streams.video:
            self.close()
            raise stream_error(address, CameraFault.ABSENT, "sends no video. Turn that on in its app")

    def pictures(self) -> Iterator[tuple[av.VideoFrame, int, float | None]]:
        video = self._container.streams.video[0]
        with contextlib.suppress(av.error.FFmpegError):
            for packet in self._container.demux(video):
                # A damaged packet spoils the picture only until the next key frame.
                with contextlib.suppress(av.error.FFmpegError):
                    for picture in video.decode(packet):
                        yield picture, sum(plane.buffer_size for plane in picture.planes), picture.time

    def pixels(self, picture: av.VideoFrame) -> NDArray[np.uint8]:
        width, height = fitted((picture.width, picture.height), self._size)
        converted = self._converter.reformat(picture, width, height, "bgr24", interpolation="AREA")
        return np.array(converted.to_ndarray(), np.uint8, order="C")

    def close(self) -> None:
        with contextlib.suppress(av.error.FFmpegError):
            self._container.close()


def _open(address: Address) -> "av.container.InputContainer":
    # FFmpeg's log may quote the address.
    av.logging.set_level(av.logging.PANIC)
    # Opening waits for a key frame, which may be seconds away.
    patience = (2 * connection.PATIENCE, connection.PATIENCE)
    settings: dict[str, Any] = {"options": {"rtsp_flags": "prefer_tcp"}, "timeout": patience}
    # A camera's title need not be UTF-8. PyAV 19 no longer takes this argument.
    if Version(av.__version__).major < 19:
        settings["metadata_errors"] = "replace"
    try:
        return cast("av.container.InputContainer", av.open(address.url(with_login=True), "r", **settings))
    except av.error.FFmpegError as error:
        status = _STATUSES.get(type(error))
    raise refusal(address, status)
