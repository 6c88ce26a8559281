"""Using less memory, since a Pi Zero 2 W has about 416 MB in all."""

import ctypes
import mmap
import platform
import re
import threading
from pathlib import Path

_MAPPINGS = Path("/proc/self/smaps")
# A read-only part of a shared library with no page of its own, in memory or in swap.
# One that has any holds the linker's work.
_UNCHANGED = re.compile(
    r"^(\w+)-(\w+) r-.p .*\.so[.\d]*\n(?:[A-Z].*\n)*?Anonymous: +0 kB\n(?:[A-Z].*\n)*?Swap: +0 kB$",
    re.MULTILINE,
)

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Keeps glibc from giving each thread a heap of its own, whose free space no other can use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def load_picture_formats() -> None:
    """Makes OpenCV start them now, while `release_library_pages` can still give back the 10 MB of GDAL's."""
    import cv2

    cv2.haveImageWriter(".jpg")


def release_library_pages() -> None:
    """Unmaps the libraries' code, of which Linux maps again only what is used.

    Debian's OpenCV links some 400 libraries, for maps, medical images and windows. Starting them touches
    80 MB that is never wanted again, and which the kernel is slower to reuse while it stays mapped.
    """
    # Another thread might load or unload a library between our reading an address and using it.
    if threading.active_count() > 1 or not _MAPPINGS.exists():
        return
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = (ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)
    for start, end in _UNCHANGED.findall(_MAPPINGS.read_text(errors="replace")):
        madvise(int(start, 16), int(end, 16) - int(start, 16), mmap.MADV_DONTNEED)
