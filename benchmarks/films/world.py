"""A seed to a table, its players and its camera. Metres and seconds."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from benchmarks.films.truth import FARKLE_DICE, Table

Array: TypeAlias = NDArray[Any]
Colour: TypeAlias = tuple[float, ...]

WIDTH, HEIGHT = 640, 480
RATE = 240  # moments a second
# The way that each face points from the middle of a die.
FACES = {1: (0, 0, 1), 6: (0, 0, -1), 2: (1, 0, 0), 5: (-1, 0, 0), 3: (0, 1, 0), 4: (0, -1, 0)}
SURFACES = {
    "green-felt": (30, 110, 60),
    "red-felt": (140, 30, 40),
    "blue-felt": (35, 60, 130),
    "paper": (215, 212, 205),
    "pine": (200, 160, 110),
    "walnut": (105, 68, 42),
    "cork": (175, 130, 85),
    "checked-cloth": (200, 70, 70),
}
_SKINS = [(0.95, 0.76, 0.66), (0.85, 0.62, 0.48), (0.66, 0.45, 0.32), (0.4, 0.26, 0.19)]


@dataclass(frozen=True)
class Player:
    """`heading` is the angle at which their arm reaches in, and `size` that of their hand."""

    heading: float
    size: float
    skin: Colour
    sleeve: Colour

    @property
    def ahead(self) -> Array:
        return np.array([np.cos(self.heading), np.sin(self.heading)])


class World:
    def __init__(self, seed: int, farkle: bool = False) -> None:
        self.random = random = np.random.default_rng(seed)
        count, fps = int(random.choice([1, 1, 1, 1, 2, 2, 2, 5])), int(random.choice([15, 30, 30]))
        self.die_side = random.uniform(0.015, 0.02)
        surface = str(random.choice(list(SURFACES)))
        self.table = Table(count, fps, surface, tray=random.random() < 0.75, dim=random.random() < 0.3)
        if farkle:
            # Six dice need a tray. The tracker takes only 15 frames a second, and these films are long.
            self.table = replace(self.table, count=FARKLE_DICE, fps=15, tray=True)
        self.cluttered = seed % 2 == 1
        self.players = [self._player(_SKINS[index]) for index in random.integers(len(_SKINS), size=3)]
        height, tilt = random.uniform(0.33, 0.5), np.radians(random.uniform(0, 18))
        self.camera = height * np.array([0, -np.sin(tilt), np.cos(tilt)])
        self.camera_axes = np.array([[1, 0, 0], [0, np.cos(tilt), np.sin(tilt)], self.camera / height])
        self.focal_length = HEIGHT * height / random.uniform(0.22, 0.26)

    def in_view(self, die: Array) -> bool:
        """Whether all of a die at this point is in the picture."""
        x, y, depth = self.camera_axes @ (die - self.camera)
        reach = np.array([WIDTH, HEIGHT]) / 2 * -depth / self.focal_length
        return bool((np.abs([x, y]) + self.die_side < reach).all())

    def _player(self, skin: Colour) -> Player:
        heading, size = self.random.uniform(0, 2 * np.pi), self.random.uniform(0.7, 1.05)
        bare_armed = self.random.random() < 0.5
        return Player(heading, size, skin, skin if bare_armed else tuple(self.random.uniform(0.1, 0.9, 3)))
