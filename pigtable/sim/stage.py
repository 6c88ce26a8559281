"""Where everything is at this instant, and the picture that the camera takes of it."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import cv2
import numpy as np

from pigtable.sim.hand import Grip, draw_hand, facing
from pigtable.sim.look import Look
from pigtable.sim.pieces import Cubes, Kind
from pigtable.sim.sprite import Pixels, Sprite
from pigtable.sim.tray import draw_tray, floor_of

# In picture heights.
_CAMERA_HEIGHT = 2.2
_SHUTTER_SECONDS = 1 / 90
_NOISE_ROWS = 64


@dataclass(eq=False)
class Piece:
    """A die or a pig. `place` is in pixels; `lift` is its height off the floor, in sides."""

    kind: Kind
    place: Pixels
    attitude: Pixels
    lift: float = 0.0
    # Pixels a second. None while it lies still.
    velocity: Pixels | None = None
    on_palm: bool = False
    # Set aside, so that the hand leaves it when it gathers the rest.
    kept: bool = False
    _sprite: Sprite | None = field(default=None, repr=False)

    @property
    def value(self) -> int:
        return self.kind.nearest_rest(self.attitude)[0]

    def move(self, place: Pixels, attitude: Pixels, lift: float, seconds: float) -> None:
        self.velocity = (place - self.place) / seconds
        self.place, self.attitude, self.lift, self._sprite = place, attitude, lift, None

    def stop(self) -> None:
        self.velocity = self._sprite = None

    def draw(self, picture: Pixels, side: float) -> None:
        if self._sprite is None:
            height, width = picture.shape[:2]
            distance = _CAMERA_HEIGHT * min(width, height)
            lean = (self.place - (width / 2, height / 2)) / distance
            side *= distance / (distance - self.lift * side)
            self._sprite = self.kind.draw(self.attitude, side, lean, self.lift, still=self.velocity is None)
            if self.velocity is not None:
                smear = np.clip(self.velocity * _SHUTTER_SECONDS, -side / 5, side / 5)
                self._sprite = self._sprite.smeared(*smear)
        self._sprite.draw(picture, *self.place)


@dataclass(frozen=True)
class Hand:
    place: Pixels
    heading: float
    grip: Grip

    def reach(self, forwards: float, across: float) -> Pixels:
        """The point that lies this many pixels from the middle of the palm."""
        return np.asarray(self.place + facing(self.heading) @ (forwards, across))


@lru_cache(maxsize=2)
def _sensor_noise(size: tuple[int, int], deviation: float) -> tuple[Pixels, Pixels]:
    """What to add and what to take away. Each frame uses another window onto these."""
    noise = np.random.default_rng(0).standard_normal((size[1] + _NOISE_ROWS, size[0]), np.float32) * deviation
    above, below = (cv2.merge([cv2.convertScaleAbs(np.maximum(part, 0))] * 3) for part in (noise, -noise))
    return above, below


class Stage:
    """Scripts move these things about, a frame at a time."""

    def __init__(self, look: Look, size: tuple[int, int], fps: float, seed: int) -> None:
        self.look, self.size, self.tick = look, size, 1 / fps
        self.rng = random.Random(seed)
        self.side = look.die_side * min(size)
        self.floor = floor_of(size)
        # What the hand will throw next.
        self.kind: Kind = Cubes(look)
        self.dice: list[Piece] = []
        # The faces of dice that are kept outside the tray, and the way in which dice are being kept.
        self.taken_out: list[int] = []
        self.keeping = ""
        self.hand: Hand | None = None
        # The gain of blue, green and red.
        self.light = (1.0, 1.0, 1.0)
        # The phase of the bands that mains flicker rolls over the picture.
        self.flicker: float | None = None
        self.view_shift = (0, 0)
        self.frames_to_drop = 0
        self._frames = 0

    @property
    def loose(self) -> list[Piece]:
        """The dice that are not set aside."""
        return [die for die in self.dice if not die.kept]

    def during(self, seconds: float) -> Iterator[float]:
        """The share of `seconds` that has gone at each coming frame, ending on 1."""
        frames = max(1, round(seconds / self.tick))
        return (frame / frames for frame in range(1, frames + 1))

    def pose(self, place: Pixels, grip: Grip) -> None:
        assert self.hand is not None
        self.hand = replace(self.hand, place=place, grip=grip)

    def picture(self) -> Pixels:
        picture = draw_tray(self.look, self.size).copy()
        self._draw_dice(picture, on_palm=False)
        if self.hand is not None:
            draw_hand(self.look, self.hand.grip, self.hand.heading, self.side).draw(picture, *self.hand.place)
        self._draw_dice(picture, on_palm=True)
        return self._through_camera(picture)

    def _draw_dice(self, picture: Pixels, on_palm: bool) -> None:
        for die in sorted(self.dice, key=lambda die: (die.lift, die.place.sum())):
            if die.on_palm == on_palm:
                die.draw(picture, self.side)

    def _through_camera(self, picture: Pixels) -> Pixels:
        width, height = self.size
        if self.view_shift != (0, 0):
            dx, dy = self.view_shift
            kept = picture[max(-dy, 0) : height - max(dy, 0), max(-dx, 0) : width - max(dx, 0)]
            margins = max(dy, 0), max(-dy, 0), max(dx, 0), max(-dx, 0)
            picture = cv2.copyMakeBorder(kept, *margins, cv2.BORDER_REPLICATE)
        if self.light != (1, 1, 1):
            picture = cv2.transform(picture, np.diag(self.light))
        if self.flicker is not None:
            bands = 228 + 27 * np.sin(np.arange(height) * 3 * math.tau / height + self.flicker)
            gain = np.repeat(bands.astype(np.uint8), width * 3).reshape(picture.shape)
            picture = cv2.multiply(picture, gain, scale=1 / 255)
        self._frames += 1
        row = self._frames * 23 % _NOISE_ROWS
        above, below = (part[row : row + height] for part in _sensor_noise(self.size, self.look.noise))
        return cv2.subtract(cv2.add(picture, above, picture), below, picture)
