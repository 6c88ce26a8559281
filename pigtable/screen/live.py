"""The camera's picture, with what the reader sees marked on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from pigtable.screen import art
from pigtable.screen.area import Area, around
from pigtable.screen.scene import Scene
from pigtable.screen.theme import GOLD, GRASS, WHITE

# Height x width x 3 bytes, in OpenCV's blue, green, red order.
Frame: TypeAlias = NDArray[Any]


class SeenDie(Protocol):
    """What the screen needs of one of the reader's dice. Lengths are pixels of the frame."""

    @property
    def value(self) -> int: ...
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...
    @property
    def doubt(self) -> object: ...


@dataclass(frozen=True, eq=False)
class Live:
    """The camera's latest frame.

    `tray` is the x, y, width and height of the part of `image` in which dice count.
    Pieces that are not `numbered` are only ringed.
    """

    image: Frame
    dice: Sequence[SeenDie] = ()
    tray: tuple[int, int, int, int] | None = None
    numbered: bool = True

    def marked_like(self, other: "Live") -> bool:
        return tuple(self.dice) == tuple(other.dice) and self.tray == other.tray


def decode(picture: bytes | Frame | None) -> Frame | None:
    """A kept picture as a frame, or None if it is missing or damaged."""
    if not isinstance(picture, bytes):
        return picture
    import cv2

    return cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR) if picture else None


def draw_frame(scene: Scene, image: Frame, area: Area) -> Area:
    """The whole of `image` with rounded corners. Returns where it lies."""
    import cv2  # Slow to import, and a table with no camera never needs it.

    area = area.fitted(image.shape[1] / image.shape[0])
    _, _, w, h = scene.pixels(area)
    if w < 1 or h < 1:
        return area
    if image.shape[1] > 2 * w:
        # Two steps are nearly as smooth as INTER_AREA at an odd ratio, and several times as fast.
        image = cv2.resize(image, (2 * w, 2 * h), interpolation=cv2.INTER_NEAREST)
    small = cv2.resize(image, (w, h))
    rgb = cv2.cvtColor(small, cv2.COLOR_GRAY2RGB if small.ndim == 2 else cv2.COLOR_BGR2RGB)
    surface = pygame.Surface((w, h), pygame.SRCALPHA, 32)
    surface.blit(pygame.image.frombuffer(rgb.data, (w, h), "RGB"), (0, 0))
    radius = max(1, round(12 * scene.unit))
    corners = art.disc(radius, WHITE)
    for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = (across * radius, down * radius, radius, radius)
        surface.blit(corners, (across * (w - radius), down * (h - radius)), corner, pygame.BLEND_RGBA_MULT)
    scene.sprite(surface, area)
    return area


def draw_live(scene: Scene, live: Live, area: Area, starred: Sequence[SeenDie] = ()) -> None:
    """While any of the `starred` dice lies where it was seen, it has a star, and the others no mark."""
    shown = draw_frame(scene, live.image, area)
    scale = shown.w / live.image.shape[1]
    if live.tray:
        tray = Area(*(length * scale for length in live.tray)).moved(shown.x, shown.y)
        for edge, _ in (tray.cut_top(2), tray.cut_bottom(2), tray.cut_left(2), tray.cut_right(2)):
            scene.box(edge, GOLD)
    scoring = [die for die in live.dice if any(_same_die(die, star) for star in starred)]
    for die in sorted(live.dice, key=scoring.__contains__):
        if scoring and not (die in scoring or die.doubt):
            continue
        colour = GOLD if die.doubt else WHITE if scoring else GRASS
        # Rings come in a few sizes, so that a jittering die does not draw a new sprite each frame.
        side = min(4 * round(die.size * scale * 0.42 + 1.5), shown.h)
        circle = _within(around(shown.x + die.x * scale, shown.y + die.y * scale, side), area)
        scene.sprite(art.ring(scene.side(circle), max(1, round(2 * scene.unit)), colour), circle)
        if not (live.numbered or die.doubt):
            continue
        reach = side * 0.36 + (0 if die in scoring else 7)
        badge = _within(around(*circle.centre, 24).moved(reach, -reach), area)
        if die in scoring:
            scene.drawing("icons/star", badge)
        else:
            scene.box(badge, colour, 12)
            scene.text("?" if die.doubt else str(die.value), badge, 20)


def _same_die(one: SeenDie, other: SeenDie) -> bool:
    near = math.hypot(one.x - other.x, one.y - other.y) < other.size / 2
    return near and one.value == other.value and not one.doubt


def _within(area: Area, bounds: Area) -> Area:
    x = max(bounds.x, min(area.x, bounds.right - area.w))
    y = max(bounds.y, min(area.y, bounds.bottom - area.h))
    return Area(x, y, area.w, area.h)
