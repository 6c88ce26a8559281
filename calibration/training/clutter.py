"""Flat things that share the table with the dice, and fingers that cover them."""

import cv2
import numpy as np

from calibration.training.chance import (
    Array,
    Rng,
    any_colour,
    contrasting,
    happens,
    hsv,
    log_uniform,
    noise,
    text,
)
from calibration.training.drawing import SMOOTH, Decoy, as_ink, box, heading, paste, point, stamp
from calibration.training.lookalikes import LOOKALIKES
from calibration.training.prints import pick, prints
from calibration.training.surfaces import surface


def round_tray(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """A cup, a bowl or a machine: rings, perhaps with spokes."""
    inner = face * log_uniform(rng, 0.75, 1.3 if happens(rng, 0.5) else 4)
    colour, radius, vivid = any_colour(rng), inner * rng.uniform(1.1, 2.4), happens(rng, 0.4)
    colour = table.mean((0, 1)) / 255 if happens(rng, 0.4) else colour
    floor = table.copy() if happens(rng, 0.6) else None
    while radius > inner:
        colour = any_colour(rng) if vivid else np.clip(colour * rng.uniform(0.7, 1.35), 0.05, 1)
        cv2.circle(table, point(at), int(radius), as_ink(colour), -1, SMOOTH)
        if happens(rng, 0.15):
            spoke = as_ink(contrasting(rng, colour))
            for angle in np.linspace(0, 2 * np.pi, int(rng.integers(8, 30))):
                ends = (point(at + heading(angle) * radius * share) for share in (0.6, 1))
                cv2.line(table, next(ends), next(ends), spoke, int(radius / 16) + 1, SMOOTH)
        radius *= rng.uniform(0.8, 0.97)
    if floor is not None:
        cv2.copyTo(
            floor, cv2.circle(np.zeros(table.shape[:2], np.uint8), point(at), int(inner), (1,), -1), table
        )
    return at[0], at[1], inner * rng.uniform(1.4, 2.6)


def _other_surface(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    width, height = face * rng.uniform(2, 12, 2)
    corners = box(at, width, height, rng.uniform(0, 90))
    mask = cv2.fillConvexPoly(np.zeros(table.shape[:2], np.uint8), corners, (1,))
    cv2.copyTo(surface(rng, len(table), face), mask, table)
    if happens(rng, 0.5):
        cv2.polylines(
            table, [corners], True, as_ink(any_colour(rng)), int(face * rng.uniform(0.05, 0.5)) + 1, SMOOTH
        )
    return at[0], at[1], min(width, height)


def _cable(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    steps = np.linspace(-1, 1, 30)[:, None]
    path = at + steps * rng.normal(0, 150, 2) + steps**2 * rng.normal(0, 80, 2) * happens(rng, 0.7)
    colour, width = any_colour(rng) * rng.choice([0.2, 1]), int(face * rng.uniform(0.05, 0.45)) + 1
    cv2.polylines(table, [path.astype(np.int32)], False, as_ink(colour), width, SMOOTH)
    cv2.polylines(
        table,
        [path.astype(np.int32) - width // 5],
        False,
        as_ink(colour * 0.7 + 0.25),
        width // 4 + 1,
        SMOOTH,
    )
    if happens(rng, 0.5):
        cv2.fillConvexPoly(
            table, box(at, face * 1.2, face * 0.7, rng.uniform(0, 180)), as_ink(colour), SMOOTH
        )
    return at[0], at[1], face


def _label(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """A tag, a logo or a printed page."""
    height = int(face * log_uniform(rng, 0.5, 3)) + 4
    paper, lines = any_colour(rng), int(rng.integers(1, 5))
    picture = np.full((height, int(height * rng.uniform(1, 2.8)), 3), as_ink(paper), np.uint8)
    ink, scale = as_ink(contrasting(rng, paper)), height / lines / rng.uniform(28, 45)
    for line in range(lines):
        start = (int(height * rng.uniform(0, 0.3)), int(height * (line + 0.8) / lines))
        words, weight = text(rng, int(rng.integers(1, 5)) * lines), int(scale * rng.uniform(1, 5)) + 1
        cv2.putText(picture, words, start, int(rng.integers(8)), scale, ink, weight, SMOOTH)
    paste(table, picture, at, rng.uniform(0, 360))
    return at[0], at[1], height


def _keyboard(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    pitch, case = int(min(60, face * rng.uniform(0.6, 1.4))), any_colour(rng)
    picture = np.full((3 * pitch, 7 * pitch, 3), as_ink(case), np.uint8)
    cap = contrasting(rng, case, 0.15)
    ink, share = contrasting(rng, cap), log_uniform(rng, 0.2, 0.8)
    for row, column in np.ndindex(3, 7):
        corner = np.array([column + 0.3 * row, row]) * pitch
        cv2.rectangle(picture, point(corner + pitch * 0.1), point(corner + pitch * 0.9), as_ink(cap), -1)
        legend = f"numeral {rng.integers(1, 7)}" if happens(rng, 0.4) else "logo"
        stamp(picture, prints()[pick(rng, legend)], corner + pitch / 2, pitch * share, ink)
    paste(table, picture, at, rng.uniform(0, 360))
    return at[0], at[1], pitch


def _artwork(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """Shapes of all sizes, as on a game board or a child's place mat."""
    palette, spread = [any_colour(rng) for _ in range(5)], face * log_uniform(rng, 0.4, 4)
    for size in np.sort(face * np.exp(rng.uniform(-3, 0.3, int(rng.integers(8, 90)))))[::-1]:
        centre, ink = at + rng.normal(0, spread, 2), as_ink(palette[rng.integers(5)] * rng.uniform(0.7, 1))
        if happens(rng, 0.45):
            axes = (int(size) + 1, int(size * rng.uniform(0.3, 1)) + 1)
            cv2.ellipse(
                table,
                point(centre),
                axes,
                rng.uniform(0, 180),
                0,
                360,
                ink,
                int(rng.choice([-1, -1, 2])),
                SMOOTH,
            )
        else:
            corners = centre + rng.normal(0, size, (int(rng.integers(3, 7)), 2))
            cv2.fillPoly(table, [corners.astype(np.int32)], ink, SMOOTH)
    return at[0], at[1], face


def _spots(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """Screws, crumbs and holes: pips with no die round them."""
    ink, radius = as_ink(any_colour(rng)), int(face * log_uniform(rng, 0.04, 0.3)) + 1
    for index in range(int(rng.choice([1, 1, 2, 3, 5]))):
        cv2.circle(table, point(at + rng.normal(0, face * 0.6, 2) * (index > 0)), radius, ink, -1, SMOOTH)
    return at[0], at[1], radius * rng.uniform(5, 10)


def _crumbs(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """Dust, scratches and sparkle, all over."""
    ink, size = as_ink(any_colour(rng)), face * log_uniform(rng, 0.02, 0.09)
    for start in [at, *rng.uniform(0, len(table), (int(log_uniform(rng, 5, 300)), 2))]:
        end = start + rng.normal(0, size * rng.choice([0.3, 0.3, 3]), 2)
        cv2.line(table, point(start), point(end), ink, int(size * rng.uniform(0.5, 2)) + 1, SMOOTH)
    return at[0], at[1], size * 12 + 8


def glare(rng: Rng, light: Array, bare: Array, face: float) -> Decoy:
    """A lamp mirrored in the `bare` part of a linear picture, broken up by the table's grain."""
    side, radius = len(light), face * log_uniform(rng, 0.2, 2)
    x, y = rng.uniform(0, side, 2).tolist()
    steps = np.arange(side, dtype=np.float32)
    spot = np.outer(np.exp(-(((steps - y) / radius) ** 2)), np.exp(-(((steps - x) / radius) ** 2)))
    grain = np.exp(noise(rng, side, rng.uniform(1.2, 3), rng.uniform(1.2, 9)) * rng.uniform(0, 0.6))
    light += (spot * grain * bare * log_uniform(rng, 0.2, 2.5))[..., None]
    return x, y, radius * 1.7 + 6


def sparkle(rng: Rng, light: Array, solid: Array, face: float) -> None:
    """Highlights on scratches and uneven gloss, smaller than any pip, on the `solid` part of a picture."""
    places = np.argwhere(solid)[:, ::-1]
    glints = np.zeros(solid.shape, np.uint8)
    for start in rng.permutation(places)[: int(len(places) / face**2 * rng.uniform(1, 5))]:
        end = start + rng.normal(0, face * rng.choice([0.015, 0.06]), 2)
        width = int(face * rng.uniform(0.01, 0.05)) + 1
        cv2.line(glints, point(start), point(end), (int(rng.integers(60, 256)),), width, SMOOTH)
    light += (glints * solid * np.float32(light.max() / 255 * rng.uniform(0.3, 1)))[..., None]


_THINGS = [
    _crumbs,
    round_tray,
    _other_surface,
    _other_surface,
    _cable,
    _label,
    _label,
    _keyboard,
    _artwork,
    _spots,
    _spots,
    *LOOKALIKES,
]


def scatter(rng: Rng, table: Array, face: float) -> list[Decoy]:
    count = int(rng.choice([0, 0, 1, 1, 2, 2, 3, 4]))
    chosen = np.sort(rng.integers(len(_THINGS), size=count))
    return [_THINGS[index](rng, table, rng.uniform(0, len(table), 2), face) for index in chosen]


def reach_in(rng: Rng, picture: Array, tip: Array, face: float) -> Array:
    """Draw fingers that end at `tip` on a linear picture. Returns what they cover."""
    angle, width = rng.uniform(0, 2 * np.pi), int(face * rng.uniform(0.7, 1.3))
    skin = hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    skin = skin if happens(rng, 0.8) else any_colour(rng)
    hand, mask = np.zeros(picture.shape, np.uint8), np.zeros(picture.shape[:2], np.uint8)
    for finger in range(int(rng.integers(1, 5))):
        start = tip + heading(angle + 1.57) * width * 1.1 * finger
        start = start + heading(angle) * width * (0.5 + rng.uniform(0, 1) * finger)
        ends = point(start), point(start + heading(angle + rng.normal(0, 0.08)) * 400)
        cv2.line(mask, *ends, (255,), width, SMOOTH)
        for share, shade in ((1.1, 0.65), (0.85, 0.8), (0.65, 0.92), (0.4, 1)):
            cv2.line(hand, *ends, as_ink(skin * shade), int(width * share) + 1)
        if happens(rng, 0.5):
            cv2.circle(hand, ends[0], int(width * 0.3), as_ink(skin * 0.8 + 0.2), -1)
    cover = mask.astype(np.float32)[..., None] / 255
    picture *= 1 - 0.5 * cv2.blur(cover, (width, width))[..., None]
    picture += ((cv2.blur(hand, (3, 3)).astype(np.float32) / 255) ** 2 - picture) * cover
    return mask > 128
