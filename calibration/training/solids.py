"""The dice in people's cupboards, and solid things that are not dice."""

import math
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from calibration.training.chance import (
    Array,
    Rng,
    any_colour,
    brightness,
    clouds,
    contrasting,
    happens,
    hsv,
    log_uniform,
    noise,
    text,
    timber,
)
from calibration.training.tracer import SOLID, Record

_EACH = 24
_MARBLE, _GRAIN, _SPECKLE, _SERIAL, _LETTER = (1 + _EACH * kind for kind in range(5))
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]


@cache
def prints() -> Array:
    """Patterns for the tracer to wrap on solids: one blank, then `_EACH` of every kind."""
    rng, side = np.random.default_rng(0), 96

    def written(words: str, height: float) -> Array:
        page = np.zeros((side, side), np.uint8)
        font, weight = int(rng.choice([0, 2, 3, 4])), max(1, int(height * rng.uniform(1.2, 3)))
        (width, tall), _ = cv2.getTextSize(words, font, height, weight)
        cv2.putText(page, words, ((side - width) // 2, (side + tall) // 2), font, height, (255,), weight, 16)
        return page / 255

    kinds: list[Callable[[], Array]] = [
        lambda: 0.5 + 0.5 * np.sin(clouds(rng, side, rng.uniform(20, 60)) * rng.uniform(1, 3)),
        lambda: 0.5 + 0.35 * noise(rng, side, rng.uniform(2, 9), rng.uniform(30, 90)),
        lambda: noise(rng, side, rng.uniform(1.5, 4)) * 2 - rng.uniform(1.5, 4),
        lambda: written(text(rng, int(rng.integers(3, 6))), rng.uniform(0.5, 0.95)),
        lambda: written(text(rng, int(rng.integers(1, 3))), rng.uniform(1.2, 2.2)),
    ]
    patterns = [np.zeros((side, side))] + [kind() for kind in kinds for _ in range(_EACH)]
    return np.clip(patterns, 0, 1).astype(np.float32)


def _red(rng: Rng) -> Array:
    return hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.65, 1), rng.uniform(0.55, 0.95))


def _paint(rng: Rng, body: Array) -> Array:
    for attempt in range(99):
        kind = rng.random()
        if kind < 0.42:
            paint = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.22))
        elif kind < 0.8:
            paint = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.8, 1))
        elif kind < 0.88:
            paint = hsv(rng.uniform(0.08, 0.15), rng.uniform(0.3, 0.8), rng.uniform(0.55, 0.95))
        else:
            paint = hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.3, 0.95))
        if abs(brightness(paint) - brightness(body)) > 0.24 - 0.001 * attempt:
            break
    return paint


def _material(rng: Rng, solid: Record) -> Array:
    kind = rng.random()
    if kind < 0.39:
        body = hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.6) ** 2, rng.uniform(0.78, 0.98))
    elif kind < 0.5:
        body = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.04, 0.22))
    elif kind < 0.6:
        body = timber(rng)
    else:
        body = _red(rng) if kind < 0.72 else hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.3, 1))
        solid["clearness"] = rng.uniform(0.4, 1) if happens(rng, 0.5) else 0
    if kind < 0.03:
        solid["clearness"] = rng.uniform(0.3, 0.8)
    solid["inner_glow"] = np.exp(rng.normal(-0.3, 0.8, 6)).clip(0, 3)
    vein = body * rng.uniform(0.6, 1.1)
    if 0.5 <= kind < 0.6:
        solid["veins"] = _GRAIN + rng.integers(_EACH)
    elif happens(rng, 0.35):
        solid["veins"] = rng.choice([_MARBLE, _MARBLE, _SPECKLE]) + rng.integers(_EACH)
        if happens(rng, 0.6):
            vein = body + (any_colour(rng) - body) * rng.uniform(0.15, 0.55)
    solid["colour"], solid["vein_colour"] = body**2, vein**2
    solid["gloss"] = rng.uniform(0.3, 1.2) if happens(rng, 0.75) else rng.uniform(0, 0.2)
    solid["vein_axes"] = rng.normal(size=(2, 3)) * 0.5
    return body


def _layouts(rng: Rng, offset: float, radius: float, asian: bool) -> list[list[tuple[float, float, float]]]:
    """Pip centres and radii for the values 1 to 6."""

    def pips(
        sites: list[tuple[int, int]], u: float, v: float, size: float
    ) -> list[tuple[float, float, float]]:
        return [(a * u, b * v, size) for a, b in sites]

    one = rng.uniform(0.15, 0.3) if asian else radius * (rng.uniform(1, 1.7) if happens(rng, 0.25) else 1)
    bold = radius * rng.uniform(1, 1.25) if asian else radius
    near = max(bold * 1.08, offset * rng.uniform(0.7, 1)) if asian else offset
    if happens(rng, 0.6 if asian else 0.03):
        two = pips([(0, -1), (0, 1)], 0, bold * rng.uniform(1.1, 2.2), bold)
    else:
        two = pips(_CORNERS[:2], near, near, bold)
    six = min(radius, offset * 0.54)
    columns = max(six * 1.15, offset * rng.uniform(0.6, 1)) if asian or happens(rng, 0.25) else offset
    rows = min(0.3, max(offset * rng.uniform(1, 1.12), six * 1.95))
    return [
        [(0, 0, one)],
        two,
        pips([*_CORNERS[:2], (0, 0)], offset, offset, radius),
        pips(_CORNERS, near, near, bold),
        pips([*_CORNERS, (0, 0)], offset, offset, radius),
        pips([*_CORNERS, (-1, 0), (1, 0)], columns, rows, six),
    ]


def die_design(rng: Rng) -> Record:
    """A die of side 1 whose faces are still in the order of their values."""
    die = np.zeros(1, SOLID)[0]
    body = _material(rng, die)
    round_corners = happens(rng, 0.5)
    die["edge_radius"] = rng.uniform(0.02, 0.13) if round_corners else log_uniform(rng, 0.012, 0.24)
    die["ball_radius"] = rng.uniform(0.65, 0.79) if round_corners else 1
    offset = rng.uniform(0.18, 0.26 if round_corners else 0.32)
    radius = min(offset * 0.58, rng.triangular(0.05, 0.095, 0.145))
    asian = happens(rng, 0.22)
    for face, layout in enumerate(_layouts(rng, offset, radius, asian)):
        die["pips"][face, : len(layout)] = layout
    paints = np.tile(_paint(rng, body), (6, 1))
    if asian and brightness(body) > 0.65:
        if happens(rng, 0.5):
            paints[:] = hsv(rng.uniform(0.58, 0.68), rng.uniform(0.6, 1), rng.uniform(0.3, 0.7))
        paints[[0, 3] if happens(rng, 0.75) else [0]] = _red(rng)
    elif happens(rng, 0.35 if asian else 0.04):
        paints[0] = _red(rng)
    elif happens(rng, 0.04):
        paints = np.array([_paint(rng, body) for _ in range(6)])
    die["pip_colour"] = paints**2
    die["pip_depth"] = rng.uniform(0.3, 1.3) if asian or happens(rng, 0.8) else 0
    die["pip_paint"] = rng.uniform(0.7, 1) if happens(rng, 0.25) else 1
    die["pip_ring"] = rng.uniform(0.45, 0.65) if happens(rng, 0.03) else 0
    die["pip_wear"] = rng.uniform(0, 0.7) * happens(rng, 0.25)
    die["pip_gloss"] = rng.uniform(0, 1.3)
    if happens(rng, 0.04):
        die["lettering"] = _SERIAL + rng.integers(_EACH)
    return die


def make_die(rng: Rng, design: Record, value: int, side: float) -> Record:
    """A die of that design with `value` on its +z face."""
    die = design.copy()
    first, second = rng.permutation([low for low in (1, 2, 3) if low not in (value, 7 - value)])
    first, second = (low if happens(rng, 0.5) else 7 - low for low in (first, second))
    order = np.array([first, 7 - first, second, 7 - second, value, 7 - value]) - 1
    die["pips"], die["pip_colour"] = design["pips"][order] * side, design["pip_colour"][order]
    for pips in die["pips"]:
        if happens(rng, 0.5):
            pips[:, :2] = pips[:, 1::-1] * (1, -1)
        pips[:, :2] += rng.normal(0, 0.004, (6, 2))
    if value not in (2, 4, 6):
        die["lettering"] = 0
    die["half"] = side / 2
    die["edge_radius"] *= side
    die["ball_radius"] *= side
    die["reach"] = min(die["ball_radius"], side * 0.87)
    die["vein_axes"] = rng.normal(size=(2, 3)) * 0.5
    return die


def make_block(rng: Rng, half: tuple[float, float, float]) -> Record:
    block = np.zeros(1, SOLID)[0]
    body = _material(rng, block)
    block["half"], block["edge_radius"] = half, min(half) * rng.uniform(0.1, 0.6)
    block["reach"] = block["ball_radius"] = math.hypot(*half)
    block["pip_colour"] = contrasting(rng, body) ** 2
    block["pip_paint"] = block["pip_depth"] = 1
    return block


def make_lookalike(rng: Rng) -> Record:
    """A marble, a counter, a button, a key cap or an eraser."""
    kind, half = rng.random(), rng.uniform(0.3, 0.7)
    if kind < 0.2:
        thing = make_block(rng, (half, half, half))
        thing["ball_radius"] = half
    elif kind < 0.5:
        thing = make_block(rng, (half, half, rng.uniform(0.04, 0.12)))
        thing["ball_radius"] = half
        if happens(rng, 0.5):
            holes, gap = int(rng.choice([2, 4])), half * rng.uniform(0.13, 0.21)
            thing["pips"][4, :holes] = [(u * gap, v * gap, gap * 0.55) for u, v in _CORNERS[:holes]]
        elif happens(rng, 0.6):
            thing["lettering"] = _LETTER + rng.integers(_EACH)
    elif kind < 0.75:
        thing = make_block(rng, (half, half, rng.uniform(0.1, half)))
        thing["lettering"] = rng.choice([_LETTER, _LETTER, _SERIAL]) + rng.integers(_EACH)
    else:
        thing = make_block(rng, (half * rng.uniform(1.3, 2.5), half, rng.uniform(0.1, 0.4)))
        thing["lettering"] = rng.choice([0, _SERIAL + int(rng.integers(_EACH))])
    return thing
