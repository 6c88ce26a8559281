"""Pictures of the latest throws, for the screen to show, and to keep and learn from if one proves misread."""

import math
import secrets
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pigtable.rules.pieces import PieceKind
from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.learning.examples import PIG_SPAN, Cutting, cut_out
from pigtable.vision.setup.tray import find_tray
from pigtable.vision.tracking.events import TrayEvent

# The menu offers the last dozen rolls for correcting, and undo can reach further back.
_MOST_KEPT = 40
_MARGIN_IN_DICE = 3
SPANS = {PieceKind.DICE: 1.0, PieceKind.PIGS: PIG_SPAN}


class _Picture(NamedTuple):
    jpeg: bytes
    cuttings: Sequence[Cutting]
    # Dice that were no part of the throw, each as the square of the picture that hides it.
    spares: Sequence[Region]


class ThrowPictures:
    def __init__(self) -> None:
        self._kept: dict[str, _Picture] = {}
        self._marked: Sequence[Die] = ()
        self._when_read: deque[tuple[Image, Sequence[Die]]] = deque(maxlen=2)

    def follow(self, image: Image, marked: Sequence[Die]) -> None:
        """Call with each frame and the dice in sight, so as to hold on to those in which one was read."""
        if not all_among([die for die in marked if not die.doubt], self._marked):
            self._when_read.append((image, marked))
        self._marked = marked

    def clearest(self, throw: TrayEvent) -> Image:
        """The frame of the verdict or, if a quick hand hid the dice by then, that in which they were read."""
        frames = [(throw.image, self._marked), *reversed(self._when_read)]
        self._when_read.clear()
        return next((image for image, dice in frames if all_among(throw.dice, dice)), throw.image)

    def take(self, image: Image, throw: TrayEvent, tray: Region | None, kind: PieceKind) -> str | None:
        """Return the key of a picture of the tray alone. There is none if nothing shows where the tray is."""
        region = tray or unmarked_tray(image, throw.dice, _MARGIN_IN_DICE)
        if region is None:
            return None
        x, y, width, height = region
        # The journal keeps the key, so it must not name another picture after a restart.
        key = secrets.token_hex(4)
        jpeg = cv2.imencode(".jpg", image[y : y + height, x : x + width])[1].tobytes()
        spares = [
            Region(round(die.x - x - die.size), round(die.y - y - die.size), *[round(2 * die.size)] * 2)
            for die in throw.untouched
            if all(_sides_apart(die, thrown) > 2 for thrown in throw.dice)
        ]
        self._kept[key] = _Picture(jpeg, cut_out(image, throw.dice, span=SPANS[kind]), spares)
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return key

    def get(self, key: str) -> bytes | None:
        picture = self._kept.get(key)
        return picture.jpeg if picture else None

    def without_spares(self, key: str) -> bytes | None:
        """The picture with only the thrown dice in it, so that `pigtable read` counts what the table did."""
        picture = self._kept.get(key)
        if not (picture and picture.spares):
            return self.get(key)
        image = cv2.imdecode(np.frombuffer(picture.jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert image is not None
        cloth = np.median(image[::8, ::8], axis=(0, 1)).tolist()
        for spare in picture.spares:
            cv2.rectangle(image, spare, cloth, cv2.FILLED)
        return cv2.imencode(".jpg", image)[1].tobytes()

    def cuttings(self, key: str) -> Sequence[Cutting]:
        """Each die of the throw by itself."""
        picture = self._kept.get(key)
        return picture.cuttings if picture else ()


def all_among(dice: Sequence[Die], others: Sequence[Die]) -> bool:
    """Whether each of the dice lies where one of the `others` does."""
    return all(any(_sides_apart(die, other) < 0.5 for other in others) for die in dice)


def _sides_apart(die: Die, other: Die) -> float:
    return math.hypot(die.x - other.x, die.y - other.y) / die.size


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
