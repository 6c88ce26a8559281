"""The palette."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

INK = (67, 40, 58)
SOFT_INK = (110, 88, 102)
WHITE = (255, 255, 255)
CREAM = (255, 250, 238)
SAND = (238, 224, 200)
GREY = (222, 222, 226)
SKY = (156, 216, 244)
SHADOW = (122, 176, 196)
GRASS = (140, 206, 102)
FAR_GRASS = (178, 224, 140)
PINK = (255, 176, 196)
GOLD = (255, 201, 51)
GREEN = (24, 134, 76)
BLUE = (40, 112, 204)
PLUM = (122, 82, 142)
TEAL = (20, 122, 130)
RED = (204, 48, 60)
ORANGE = (255, 146, 60)

# Each is light enough to carry ink.
ANIMAL_COLOURS: dict[str, Colour] = {
    "pig": (255, 140, 172),
    "cow": (104, 182, 250),
    "sheep": (96, 214, 190),
    "hen": (255, 132, 116),
    "duck": (255, 208, 64),
    "frog": (140, 212, 92),
    "cat": (160, 164, 250),
    "dog": (232, 184, 120),
    "rabbit": (236, 156, 232),
    "fox": (255, 160, 76),
    "bear": (196, 200, 96),
    "owl": (196, 158, 240),
    "robot": (140, 196, 210),
    "robot-shy": (206, 186, 242),
    "robot-calm": (132, 220, 198),
    "robot-bold": (255, 150, 128),
    "robot-wise": (250, 214, 110),
}
# A chart's lines differ in their dashes as well: the lengths drawn and left out, in widths of the line.
LINE_STYLES: tuple[tuple[Colour, tuple[float, ...]], ...] = (
    (RED, ()),
    (BLUE, (3, 2)),
    (GREEN, (0.1, 1.8)),
    (INK, (4, 2, 0.1, 2)),
    ((230, 130, 0), (1.2, 3.4)),
    ((170, 70, 200), (0.1, 1.6, 0.1, 4.4)),
)


def colour_of(animal: str) -> Colour:
    return ANIMAL_COLOURS.get(animal, PINK)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
