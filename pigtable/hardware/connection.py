"""What the kinds of stream have in common."""

import math
from collections.abc import Iterator
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pigtable.hardware.address import Address
from pigtable.hardware.camera import CameraError, CameraFault

P = TypeVar("P")

PATIENCE = 4.0
"""The longest wait for an answer or a picture, in seconds."""


class Connection(Protocol[P]):
    """One thread takes the `pictures` and then closes it. Another turns some of them into `pixels`."""

    def pictures(self) -> Iterator[tuple[P, int, float | None]]:
        """Each picture, its bytes in memory and any timestamp in seconds, until the stream ends or stalls."""

    def pixels(self, picture: P) -> NDArray[np.uint8] | None:
        """In BGR, at the size that was asked for. None if the picture is damaged."""

    def close(self) -> None: ...


def fitted(size: tuple[int, int], wanted: tuple[int, int]) -> tuple[int, int]:
    """A phone chooses its own size. One far too large is brought down to as many pixels as were wanted."""
    scale = math.sqrt(math.prod(wanted) / math.prod(size))
    return size if scale > 0.75 else (max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))


def stream_error(address: Address, fault: CameraFault, what: str) -> CameraError:
    """Never pass on a library's own words, which may quote the address with its password."""
    return CameraError(fault, f"The camera at {address} {what}.")


def refusal(address: Address, status: int | None) -> CameraError:
    """The error for a status of HTTP or RTSP, or for no answer at all."""
    if status is None:
        what = "does not answer. Start its app, and check the Wi-Fi and the address"
        return stream_error(address, CameraFault.ABSENT, what)
    if status in (401, 403, 407):
        if address.user or address.password:
            return stream_error(
                address, CameraFault.LOGIN, "refused that name and password. Check them in its app"
            )
        return stream_error(
            address, CameraFault.LOGIN, "wants a password. Put name:password@ before its host"
        )
    if status in (409, 429, 503):
        return stream_error(address, CameraFault.BUSY, "is busy. Close whatever else is watching it")
    what = (
        f"has no stream at that path ({address.scheme[:4].upper()} {status}). Copy the address from its app"
    )
    return stream_error(address, CameraFault.ABSENT, what)
