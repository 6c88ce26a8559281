"""Whether a video file has been cut short, which OpenCV reports as an ordinary end.

Counting frames cannot tell, as their rate may vary. But a container is a chain of parts that each state
their length, and in a file that was cut the last of them runs past the end.

PyAV cannot do this: it reads a cut TS file as whole, and tells of a cut MKV or WebM only in a line of its
log, which it also writes for a whole file that a phone has added a note to.
"""

import os
import re
from collections.abc import Callable
from typing import BinaryIO, TypeAlias

_HEADER = 16
# From a part's first bytes to the distance to the next part. None: this is no part, so nothing can be known.
_Step: TypeAlias = Callable[[bytes], int | None]

_MP4_BOXES = b"ftyp moov mdat moof mfra sidx styp free wide skip uuid meta".split()
_MATROSKA = b"\x1a\x45\xdf\xa3"
# By their first bytes: the elements at the top of a file, and those of a cluster of frames.
_MATROSKA_PART = re.compile(rb"[\x10-\x1f][\x41-\x54]|[\xa0\xa3\xbf\xe7\xec]")
_TS_SYNC = 0x47


def _mp4_box(header: bytes) -> int | None:
    size, kind = int.from_bytes(header[:4]), header[4:8]
    if size == 1:
        size = int.from_bytes(header[8:16])
    # Phones append data of their own, which is no box.
    return size if size >= 8 and kind in _MP4_BOXES else None


def _avi_chunk(header: bytes) -> int | None:
    kind, size = header[:4], int.from_bytes(header[4:8], "little")
    if kind in (b"RIFF", b"LIST") and size in (0, 0xFFFFFFFF):
        return 12  # A live recording leaves its lists' lengths open, so go inside.
    if kind == b"RIFF":
        return 8 + size
    return 8 + size + size % 2 if re.fullmatch(rb"LIST|JUNK|idx1|\d\d(dc|db|wb)", kind) else None


def _matroska_element(header: bytes) -> int | None:
    """An element's name and its length each begin with as many zero bits as they have further bytes."""
    name = 9 - header[0].bit_length()
    digits = 9 - header[name].bit_length()
    if not _MATROSKA_PART.match(header) or digits > 8:
        return None
    left_open = (1 << 7 * digits) - 1
    size = int.from_bytes(header[name : name + digits]) & left_open
    return name + digits + (0 if size == left_open else size)


def _runs_past_the_end(file: BinaryIO, length: int, step: _Step) -> bool:
    position = 0
    while position < length:
        file.seek(position)
        header = file.read(_HEADER).ljust(_HEADER, b"\0")
        if (distance := step(header)) is None:
            return False
        position += distance
    return position > length


def is_cut_short(file: BinaryIO) -> bool:
    """Knows MP4, MOV, AVI, MKV, WebM and TS. A cut between two parts of a live recording leaves no trace."""
    length = file.seek(0, os.SEEK_END)
    file.seek(0)
    start = file.read(1024)
    if start[4:8] in _MP4_BOXES:
        return _runs_past_the_end(file, length, _mp4_box)
    if start.startswith(b"RIFF") and start[8:12] == b"AVI ":
        return _runs_past_the_end(file, length, _avi_chunk)
    if start.startswith(_MATROSKA):
        return _runs_past_the_end(file, length, _matroska_element)
    # A camcorder's transport stream puts four bytes before each packet.
    for before, packet in ((0, 188), (4, 192)):
        if start[before::packet][:4] == bytes([_TS_SYNC] * 4):
            return length % packet != 0
    return False
