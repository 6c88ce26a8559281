"""The dice in people's cupboards, and solid things that are not dice."""

import math

import numpy as np

from calibration.training.chance import (
    Array,
    Rng,
    any_colour,
    brightness,
    contrasting,
    happens,
    hsv,
    log_uniform,
    timber,
)
from calibration.training.polyhedra import SIDES
from calibration.training.prints import DISC_RADII, pick
from calibration.training.tracer import SOLID, Record

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]


def _red(rng: Rng) -> Array:
    return hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.65, 1), rng.uniform(0.55, 0.95))


def _same_brightness(rng: Rng, body: Array) -> Array:
    """A paint that differs from `body` in hue alone, as far as there is one."""
    paints = np.array([hsv(rng.random(), rng.uniform(0.4, 1), 1) for _ in range(4)])
    paints *= np.array([[min(1, brightness(body) / brightness(paint))] for paint in paints])
    return np.asarray(paints[np.abs(paints - body).sum(1).argmax()])


def _paint(rng: Rng, body: Array) -> Array:
    if 0.2 < brightness(body) < 0.8 and happens(rng, 0.12):
        return _same_brightness(rng, body)
    least = 0.24 if happens(rng, 0.85) else 0.13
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
        if abs(brightness(paint) - brightness(body)) > least - 0.001 * attempt:
            break
    return paint


def _material(rng: Rng, solid: Record, fancy: bool = False) -> Array:
    """Role-players' dice are `fancy`: seldom white, often swirled or flecked."""
    kind = rng.uniform(0.3, 1) if fancy else rng.random()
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
        solid["veins"] = pick(rng, "grain")
    elif happens(rng, 0.2 if fancy else 0.06):
        solid["veins"], vein = pick(rng, "two-tone"), any_colour(rng)
    elif happens(rng, 0.65 if fancy else 0.33):
        solid["veins"] = pick(rng, str(rng.choice(["marble", "pearl", "speckle"])))
        if happens(rng, 0.7):
            towards = any_colour(rng) if happens(rng, 0.6) else np.ones(3)
            vein = body + (towards - body) * rng.uniform(0.15, 0.55)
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

    one = rng.uniform(0.15, 0.3) if asian else radius * (rng.uniform(0.7, 1.7) if happens(rng, 0.35) else 1)
    bold = radius * rng.uniform(1, 1.25) if asian else radius
    near = max(bold * 1.08, offset * rng.uniform(0.7, 1)) if asian else offset
    if happens(rng, 0.6 if asian else 0.06):
        two = pips([(0, -1), (0, 1)], 0, min(0.3, bold * rng.uniform(1.1, 2.7)), bold)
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


def _shape_cube(rng: Rng, die: Record) -> float:
    """Returns how far from a face's middle its corner pips may lie."""
    kind = rng.random()
    if kind < 0.45:
        die["edge_radius"], die["ball_radius"] = log_uniform(rng, 0.012, 0.24), 1
        return 0.33
    die["edge_radius"] = rng.uniform(0.02, 0.16)
    die["ball_radius"] = rng.triangular(0.56, 0.7, 0.82)
    return 0.26


def _paint_pips(rng: Rng, die: Record, body: Array, widest: float) -> None:
    offset = rng.uniform(0.17, widest)
    radius = min(offset * 0.58, rng.triangular(0.04, 0.1, 0.15))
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
    die["pip_colour"] = die["mark_colour"] = paints**2
    die["pip_depth"] = rng.uniform(0.3, 1.3) if asian or happens(rng, 0.8) else 0
    die["pip_paint"] = rng.uniform(0.7, 1) if happens(rng, 0.25) else 1
    die["pip_ring"] = rng.uniform(0.45, 0.65) if happens(rng, 0.03) else 0
    if happens(rng, 0.04):
        die["marks"][[1, 3, 5]] = pick(rng, "serial")
    elif happens(rng, 0.05):
        die["marks"][0], die["mark_colour"][0] = pick(rng, "brand"), _paint(rng, body) ** 2
    elif happens(rng, 0.02):
        die["marks"] = pick(rng, "border")


def _paint_discs(rng: Rng, die: Record, body: Array) -> None:
    """Pips inside a disc, which is often of another colour on each face."""
    size = int(rng.integers(len(DISC_RADII)))
    radius = DISC_RADII[size] * rng.uniform(0.14, 0.26)
    offset = (DISC_RADII[size] - radius * rng.uniform(1.05, 1.6)) / 2**0.5
    layouts = _layouts(rng, offset, radius, asian=False)
    for face, layout in enumerate(layouts):
        die["pips"][face, : len(layout)] = layout
    die["pips"][5, :, :2] *= (rng.uniform(0.7, 0.95), rng.uniform(1, 1.1))
    die["marks"] = pick(rng, f"disc {size}")
    if happens(rng, 0.5):
        die["marks"] = pick(rng, f"rimmed disc {size}")
    if happens(rng, 0.4):
        die["marks"][0] = pick(rng, f"ringed disc {size}")
    discs = np.array([contrasting(rng, body, rng.uniform(0.08, 0.3)) for _ in range(rng.choice([1, 6]))])
    die["mark_colour"] = discs**2
    die["pip_colour"] = (body if happens(rng, 0.75) else np.array([_paint(rng, disc) for disc in discs])) ** 2
    die["pip_depth"], die["pip_paint"] = rng.uniform(0, 0.6), 1


def _paint_flush(rng: Rng, die: Record) -> None:
    """As on a casino's die: sharp edges, a deep colour, and large flat pips, often round a serial number."""
    body = _red(rng) if happens(rng, 0.4) else hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.05, 0.6))
    die["colour"] = die["vein_colour"] = body**2
    die["clearness"] = rng.uniform(0.2, 0.9) * happens(rng, 0.5)
    die["edge_radius"], die["ball_radius"] = rng.uniform(0.005, 0.06), 1
    radius = rng.uniform(0.095, 0.14)
    offset = rng.uniform(radius * 1.55, 0.32)
    for face, layout in enumerate(_layouts(rng, offset, radius, asian=happens(rng, 0.35))):
        die["pips"][face, : len(layout)] = layout
    die["pip_colour"] = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.8, 1)) ** 2
    die["mark_colour"] = hsv(rng.uniform(0.08, 0.15), rng.uniform(0, 0.7), rng.uniform(0.6, 1)) ** 2
    die["pip_paint"], die["pip_wear"] = 1, 0
    if happens(rng, 0.5):
        die["marks"][[0, 1, 5]] = pick(rng, "brand"), pick(rng, "serial"), pick(rng, "serial")


def die_design(rng: Rng) -> Record:
    """A die of side 1 whose faces are still in the order of their values."""
    die, kind = np.zeros(1, SOLID)[0], rng.random()
    body = _material(rng, die, fancy=kind < 0.2)
    widest = _shape_cube(rng, die)
    die["pip_wear"] = rng.uniform(0, 0.7) * happens(rng, 0.25)
    die["pip_gloss"], die["print_size"] = rng.uniform(0, 1.3), 1
    if kind < 0.2:
        die["pip_colour"] = die["mark_colour"] = _paint(rng, body) ** 2
        die["marks"] = [pick(rng, f"numeral {value}") for value in range(1, 7)]
        if happens(rng, 0.7):
            die["edge_radius"], die["ball_radius"] = rng.uniform(0.02, 0.12), 1
    elif kind < 0.31:
        _paint_discs(rng, die, body)
    elif kind < 0.38:
        _paint_flush(rng, die)
    else:
        _paint_pips(rng, die, body, widest)
    return die


def make_die(rng: Rng, design: Record, value: int, side: float) -> Record:
    """A die of that design with `value` on its +z face."""
    die = design.copy()
    first, second = rng.permutation([low for low in (1, 2, 3) if low not in (value, 7 - value)])
    first, second = (low if happens(rng, 0.5) else 7 - low for low in (first, second))
    order = np.array([first, 7 - first, second, 7 - second, value, 7 - value]) - 1
    for field in ("pips", "pip_colour", "marks", "mark_colour"):
        die[field] = design[field][order]
    for pips in die["pips"]:
        if happens(rng, 0.5):
            pips[:, :2] = pips[:, 1::-1] * (1, -1)
        pips[:, :2] += rng.normal(0, 0.004, (6, 2))
    die["half"] = 0.5
    for field in ("pips", "half", "edge_radius", "ball_radius", "print_size"):
        die[field] *= side
    die["reach"] = min(die["ball_radius"], side * 0.87)
    die["vein_axes"] = rng.normal(size=(2, 3)) * 0.5
    return die


def hide_number(rng: Rng, die: Record) -> None:
    """Give the top face, or every face, a logo or nothing in place of its number."""
    faces = [4] if happens(rng, 0.6) else list(range(6))
    die["pips"][faces] = 0
    die["marks"][faces] = [pick(rng, "logo") for _ in faces] if happens(rng, 0.55) else 0


def make_polyhedron(rng: Rng) -> Record:
    die, shape = np.zeros(1, SOLID)[0], int(rng.integers(1, len(SIDES)))
    die["pip_colour"] = die["mark_colour"] = _paint(rng, _material(rng, die, fancy=True)) ** 2
    die["marks"] = [pick(rng, f"numeral {value}") for value in rng.permutation(6) + 1]
    die["shape"], die["print_size"], die["clearness"] = shape, 1, 0
    die["half"] = die["reach"] = 0.85
    die["ball_radius"] = 0.72
    return die


def make_block(rng: Rng, half: tuple[float, float, float]) -> Record:
    block = np.zeros(1, SOLID)[0]
    body = _material(rng, block)
    block["half"], block["edge_radius"] = half, min(half) * rng.uniform(0.1, 0.6)
    block["reach"] = block["ball_radius"] = math.hypot(*half)
    block["print_size"] = 2 * min(half[:2])
    block["pip_colour"] = block["mark_colour"] = contrasting(rng, body) ** 2
    block["pip_paint"] = block["pip_depth"] = 1
    return block


def make_lookalike(rng: Rng) -> Record:
    """A marble, a counter, a button, a tile or an eraser."""
    kind, half = rng.random(), rng.uniform(0.3, 0.7)
    if kind < 0.06:
        thing = make_block(rng, (half, half, half))
        thing["ball_radius"] = half
    elif kind < 0.5:
        thing = make_block(rng, (half, half, rng.uniform(0.04, 0.12)))
        thing["ball_radius"] = half
        if happens(rng, 0.5):
            holes, gap = int(rng.choice([2, 4])), half * rng.uniform(0.13, 0.21)
            thing["pips"][4, :holes] = [(u * gap, v * gap, gap * 0.55) for u, v in _CORNERS[:holes]]
        elif happens(rng, 0.6):
            thing["marks"][4] = pick(rng, "logo" if happens(rng, 0.6) else f"numeral {rng.integers(1, 7)}")
    elif kind < 0.62:
        thing = make_block(rng, (half * rng.uniform(1, 1.3), half, half * rng.uniform(0.1, 0.3)))
        thing["marks"][4] = pick(rng, "serial")
    else:
        thing = make_block(rng, (half * rng.uniform(1.4, 2.5), half, rng.uniform(0.1, 0.4)))
        thing["marks"][4] = pick(rng, str(rng.choice(["blank", "serial", "logo"])))
    return thing
