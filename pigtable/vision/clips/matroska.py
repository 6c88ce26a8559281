"""JPEG pictures as a Matroska video with one text tag, and back again.

Any player opens the result. PyAV could write it, but importing that costs a running table 25 MB.
"""

import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum


class _Id(IntEnum):
    """The elements in use, under their names in RFC 9559."""

    EBML = 0x1A45DFA3
    DOC_TYPE = 0x4282
    DOC_TYPE_VERSION = 0x4287
    DOC_TYPE_READ_VERSION = 0x4285
    SEGMENT = 0x18538067
    INFO = 0x1549A966
    MUXING_APP = 0x4D80
    WRITING_APP = 0x5741
    DURATION = 0x4489
    TRACKS = 0x1654AE6B
    TRACK_ENTRY = 0xAE
    TRACK_NUMBER = 0xD7
    TRACK_UID = 0x73C5
    TRACK_TYPE = 0x83
    DEFAULT_DURATION = 0x23E383
    CODEC_ID = 0x86
    VIDEO = 0xE0
    PIXEL_WIDTH = 0xB0
    PIXEL_HEIGHT = 0xBA
    TAGS = 0x1254C367
    TAG = 0x7373
    TARGETS = 0x63C0
    SIMPLE_TAG = 0x67C8
    TAG_NAME = 0x45A3
    TAG_STRING = 0x4487
    CLUSTER = 0x1F43B675
    TIMESTAMP = 0xE7
    SIMPLE_BLOCK = 0xA3


# Track 1, at its cluster's own time, a key frame.
_BLOCK_HEADER = b"\x81\x00\x00\x80"
_USUAL_STEP = 1 / 15
_ENTERED = (_Id.SEGMENT, _Id.TAGS, _Id.TAG, _Id.SIMPLE_TAG, _Id.CLUSTER)
# The tag's name comes within this many bytes of the start.
HEADER_BYTES = 1024


def write(frames: Sequence[tuple[float, bytes]], size: tuple[int, int], name: str, text: str) -> bytes:
    """A video of these pictures, each with its seconds from the start, and with the tag `name`."""
    versions = _element(_Id.DOC_TYPE_VERSION, 2), _element(_Id.DOC_TYPE_READ_VERSION, 2)
    info = (
        _element(_Id.MUXING_APP, b"pigtable"),
        _element(_Id.WRITING_APP, b"pigtable"),
        _element(_Id.DURATION, struct.pack(">d", 1000 * (frames[-1][0] + _USUAL_STEP))),
    )
    track = (
        *(_element(each, 1) for each in (_Id.TRACK_NUMBER, _Id.TRACK_UID, _Id.TRACK_TYPE)),
        _element(_Id.DEFAULT_DURATION, round(1e9 * _USUAL_STEP)),
        _element(_Id.CODEC_ID, b"V_MJPEG"),
        _element(_Id.VIDEO, _element(_Id.PIXEL_WIDTH, size[0]), _element(_Id.PIXEL_HEIGHT, size[1])),
    )
    tag = _element(_Id.TAG_STRING, text.encode())
    clusters = (
        _element(
            _Id.CLUSTER,
            _element(_Id.TIMESTAMP, round(1000 * seconds)),
            _element(_Id.SIMPLE_BLOCK, _BLOCK_HEADER, jpeg),
        )
        for seconds, jpeg in frames
    )
    return _element(_Id.EBML, _element(_Id.DOC_TYPE, b"matroska"), *versions) + _element(
        _Id.SEGMENT,
        _element(_Id.INFO, *info),
        _element(_Id.TRACKS, _element(_Id.TRACK_ENTRY, *track)),
        _element(
            _Id.TAGS,
            _element(_Id.TAG, _element(_Id.TARGETS), _element(_Id.SIMPLE_TAG, _tag_name(name), tag)),
        ),
        *clusters,
    )


def has_tag(header: bytes, name: str) -> bool:
    """Whether a file that begins so came from `write` with this tag. Another program's copy does not."""
    return header.startswith(_Id.EBML.to_bytes(4)) and _tag_name(name) in header


def read(video: bytes) -> tuple[str, list[bytes]]:
    """The tag's text and the pictures that `write` was given. Raises ValueError if the file is cut short."""
    text, pictures = "", []
    for name, body in _leaves(memoryview(video)):
        if name == _Id.TAG_STRING:
            text = str(body, "utf-8")
        elif name == _Id.SIMPLE_BLOCK:
            pictures.append(bytes(body[len(_BLOCK_HEADER) :]))
    return text, pictures


def _tag_name(name: str) -> bytes:
    return _element(_Id.TAG_NAME, name.encode())


def _element(name: _Id, *parts: bytes | int) -> bytes:
    """Every length takes eight bytes, and every number four."""
    body = [part.to_bytes(4) if isinstance(part, int) else part for part in parts]
    length = b"\x01" + sum(map(len, body)).to_bytes(7)
    return b"".join([name.to_bytes(4).lstrip(b"\0"), length, *body])


def _leaves(data: memoryview) -> Iterator[tuple[int, memoryview]]:
    while data:
        # A name begins with as many zero bits as it has further bytes.
        start = 9 - data[0].bit_length() + 8
        name, length = int.from_bytes(data[: start - 8]), int.from_bytes(data[start - 7 : start])
        if start + length > len(data):
            raise ValueError("it is cut short")
        if name not in _ENTERED:
            yield name, data[start : start + length]
        data = data[start if name in _ENTERED else start + length :]
