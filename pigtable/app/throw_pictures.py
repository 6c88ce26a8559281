"""Pictures of the latest throws, for the screen to show and for keeping if one proves misread."""

import secrets
from collections.abc import Sequence

import cv2

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.setup.tray import find_tray

# The menu offers the last dozen rolls for correcting, and undo can reach further back.
_MOST_KEPT = 40
_MARGIN_IN_DICE = 3


class ThrowPictures:
    def __init__(self) -> None:
        self._jpegs: dict[str, bytes] = {}

    def take(self, image: Image, dice: Sequence[Die], tray: Region | None) -> str | None:
        """Return the key of a picture of the tray alone. There is none if nothing shows where the tray is."""
        region = tray or _unmarked_tray(image, dice)
        if region is None:
            return None
        x, y, width, height = region
        # The journal keeps the key, so it must not name another picture after a restart.
        key = secrets.token_hex(4)
        self._jpegs[key] = cv2.imencode(".jpg", image[y : y + height, x : x + width])[1].tobytes()
        if len(self._jpegs) > _MOST_KEPT:
            del self._jpegs[next(iter(self._jpegs))]
        return key

    def get(self, key: str) -> bytes | None:
        return self._jpegs.get(key)


def _unmarked_tray(image: Image, dice: Sequence[Die]) -> Region | None:
    """The tray if one is seen round the dice, or else their surroundings: never the room."""
    if found := find_tray(image):
        x, y, width, height = region = found.region(image)
        if all(x < die.x < x + width and y < die.y < y + height for die in dice):
            return region
    if not dice:
        return None
    margin = _MARGIN_IN_DICE * min(die.size for die in dice)
    across, down = [die.x for die in dice], [die.y for die in dice]
    left, top = max(0, round(min(across) - margin)), max(0, round(min(down) - margin))
    return Region(left, top, round(max(across) + margin) - left, round(max(down) + margin) - top)
