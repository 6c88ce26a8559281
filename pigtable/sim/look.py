"""What the dice, the tray and the hand look like."""

import random
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

# Blue, green, red.
Colour: TypeAlias = tuple[int, int, int]
Weave: TypeAlias = Literal["felt", "wood", "checks", "speckle"]

_DARK, _LIGHT = (28, 26, 26), (240, 242, 242)
_BODIES_AND_PIPS = (
    ((238, 242, 244), _DARK),
    ((196, 226, 238), _DARK),
    ((34, 32, 32), _LIGHT),
    ((42, 36, 200), _LIGHT),
    ((176, 84, 28), _LIGHT),
    ((70, 140, 30), _LIGHT),
    ((50, 205, 242), _DARK),
    ((112, 168, 214), (30, 42, 66)),
)
_SURFACES: tuple[tuple[Weave, Colour], ...] = (
    ("felt", (78, 122, 30)),
    ("felt", (132, 74, 36)),
    ("felt", (52, 40, 128)),
    ("felt", (58, 56, 54)),
    ("felt", (208, 214, 216)),
    ("wood", (92, 138, 182)),
    ("checks", (196, 170, 140)),
    ("speckle", (128, 136, 142)),
)
_SKINS = ((160, 186, 232), (128, 164, 214), (92, 128, 180), (58, 82, 124))
_SLEEVES = ((60, 150, 240), (170, 96, 120), (70, 66, 200), (200, 170, 70))


@dataclass(frozen=True)
class Look:
    """The default is white dice on green felt. Lengths are shares of a die's side, unless stated."""

    body: Colour = (238, 242, 244)
    pips: Colour = _DARK
    red_one: bool = False
    pip_diameter: float = 0.2
    pip_offset: float = 0.25
    # The ball that trims the corners, in half sides: 1.73 leaves them sharp.
    corner_radius: float = 1.5
    # As a share of the picture's shorter side.
    die_side: float = 0.1
    weave: Weave = "felt"
    surface: Colour = (78, 122, 30)
    skin: Colour = _SKINS[1]
    sleeve: Colour = _SLEEVES[0]
    # The sensor's standard deviation, in levels of 255.
    noise: float = 1.5

    @classmethod
    def random(cls, seed: int) -> Self:
        """Somebody else's dice, table and hand."""
        rng = random.Random(seed)
        body, pips = rng.choice(_BODIES_AND_PIPS)
        weave, surface = rng.choice(_SURFACES)
        return cls(
            body=body,
            pips=pips,
            red_one=pips == _DARK and rng.random() < 0.3,
            pip_diameter=rng.uniform(0.18, 0.22),
            pip_offset=rng.uniform(0.235, 0.265),
            corner_radius=rng.uniform(1.42, 1.65),
            die_side=rng.uniform(0.075, 0.105),
            weave=weave,
            surface=surface,
            skin=rng.choice(_SKINS),
            sleeve=rng.choice(_SLEEVES),
            noise=rng.uniform(1, 4),
        )
