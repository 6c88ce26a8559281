"""Pictures of the latest throws, for the screen to show, and to keep and learn from if one proves misread."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import cv2

from pigtable.rules.pieces import PieceKind
from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.learning.examples import PIG_SPAN, Cutting, cut_out
from pigtable.vision.setup.tray import find_tray

# The menu offers the last dozen rolls for correcting, and undo can reach further back.
_MOST_KEPT = 40
_MARGIN_IN_DICE = 3
SPANS = {PieceKind.DICE: 1.0, PieceKind.PIGS: PIG_SPAN}


class _Picture(NamedTuple):
    jpeg: bytes
    cuttings: Sequence[Cutting]


class ThrowPictures:
    def __init__(self) -> None:
        self._kept: dict[str, _Picture] = {}

    def take(self, image: Image, dice: Sequence[Die], tray: Region | None, kind: PieceKind) -> str | None:
        """Return the key of a picture of the tray alone. There is none if nothing shows where the tray is."""
        region = tray or unmarked_tray(image, dice, _MARGIN_IN_DICE)
        if region is None:
            return None
        x, y, width, height = region
        # The journal keeps the key, so it must not name another picture after a restart.
        key = secrets.token_hex(4)
        jpeg = cv2.imencode(".jpg", image[y : y + height, x : x + width])[1].tobytes()
        self._kept[key] = _Picture(jpeg, cut_out(image, dice, span=SPANS[kind]))
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return key

    def get(self, key: str) -> bytes | None:
        picture = self._kept.get(key)
        return picture.jpeg if picture else None

    def cuttings(self, key: str) -> Sequence[Cutting]:
        """Each die of the throw by itself."""
        picture = self._kept.get(key)
        return picture.cuttings if picture else ()


def unmarked_tray(image: Image, dice: Sequence[Die], sides: float) -> Region | None:
    """The tray if one is seen round the dice, or else all within so many `sides` of them: never the room."""
    if found := find_tray(image):
        x, y, width, height = region = found.region(image)
        if all(x < die.x < x + width and y < die.y < y + height for die in dice):
            return region
    if not dice:
        return None
    margin = sides * min(die.size for die in dice)
    across, down = [die.x for die in dice], [die.y for die in dice]
    left, top = max(0, round(min(across) - margin)), max(0, round(min(down) - margin))
    right, bottom = round(max(across) + margin), round(max(down) + margin)
    return Region(left, top, min(right, image.shape[1]) - left, min(bottom, image.shape[0]) - top)
