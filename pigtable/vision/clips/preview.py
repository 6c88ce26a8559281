"""A clip as a person watches it, who need not wait while nothing moves."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import cv2

from pigtable.vision.clips.clip import Clip
from pigtable.vision.dice import Image, Region

_LONGEST_STILL = 0.5
_SMALL_WIDTH, _SMALL_QUALITY = 400, 60


def times(clip: Clip) -> list[float]:
    """The seconds after which to show each shot."""
    return list(accumulate((min(b.t - a.t, _LONGEST_STILL) for a, b in pairwise(clip.shots)), initial=0.0))


def picture(clip: Clip, jpeg: bytes, part: Region) -> Image:
    """That `part` of the camera's picture, from one of the clip's shots."""
    x, y, width, height = part
    return clip.whole_picture(jpeg)[y : y + height, x : x + width]


def small_frames(clip: Clip, part: Region) -> Iterator[tuple[float, bytes]]:
    """For a browser, which cannot play the file itself."""
    scale = min(1, _SMALL_WIDTH / max(part.width, part.height))
    for seconds, shot in zip(times(clip), clip.shots, strict=True):
        small = cv2.resize(picture(clip, shot.jpeg, part), None, fx=scale, fy=scale)
        yield seconds, cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _SMALL_QUALITY])[1].tobytes()
