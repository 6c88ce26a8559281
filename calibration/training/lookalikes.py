"""Household things that have something of a die about them: holes, spots or numerals."""

import cv2
import numpy as np

from calibration.training.chance import Array, Rng, any_colour, contrasting, happens, hsv, log_uniform
from calibration.training.drawing import SMOOTH, Decoy, as_ink, box, heading, paste, point, stamp
from calibration.training.prints import pick, prints

_NOWHERE = np.zeros(2)


def _numeral(rng: Rng) -> Array:
    return np.asarray(prints()[pick(rng, f"numeral {rng.integers(1, 7)}")])


def _metal(rng: Rng) -> Array:
    return hsv(rng.uniform(0.08, 0.15), rng.uniform(0, 0.7) ** 2, rng.uniform(0.45, 0.95))


def _disc(table: Array, centre: Array, radius: float, colour: Array) -> None:
    cv2.circle(table, point(centre * 4), int(radius * 4) + 2, as_ink(colour), -1, SMOOTH, 2)


def _track(rng: Rng, at: Array, pitch: float) -> list[Array]:
    """Places in rows that meet at `at`, as on a game board."""
    angle, turn = rng.uniform(0, 2 * np.pi), rng.choice([np.pi / 2, np.pi / 2, np.pi / 4, np.pi / 3])
    rows = range(int(rng.choice([1, 1, 2, 3])))
    arms = [(heading(angle), 0), (heading(angle + np.pi - turn), 1)]
    return [
        at + (way * step + heading(angle + np.pi / 2) * row) * pitch
        for way, first in arms
        for step in range(first, int(rng.integers(2, 8)))
        for row in rows
    ]


def _board(rng: Rng, table: Array, at: Array, reach: float) -> Array:
    colour = any_colour(rng)
    middle, (width, height) = at + rng.normal(0, reach / 5, 2), reach * rng.uniform(1, 2, 2)
    corners = box(middle, width, height, rng.uniform(0, 90))
    cv2.fillConvexPoly(table, corners, as_ink(colour), SMOOTH)
    return colour


def _peg_holes(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    pitch = face * log_uniform(rng, 0.3, 1.3)
    board, radius = _board(rng, table, at, pitch * 7), pitch * rng.uniform(0.13, 0.42)
    rim, hole = np.clip(board * rng.uniform(0.6, 1.5), 0, 1), contrasting(rng, board, 0.12)
    lit = heading(rng.uniform(0, 7)) * radius * rng.uniform(0, 0.4)
    for place in _track(rng, at, pitch):
        _disc(table, place, radius * 1.3, rim)
        colour = any_colour(rng) if happens(rng, 0.2) else hole
        _disc(table, place, radius, colour * 0.7)
        _disc(table, place + lit, radius * 0.65, colour)
        if happens(rng, 0.4):
            _disc(table, place - lit, radius * 0.22, np.ones(3))
    return at[0], at[1], pitch * rng.choice([1, 2, 3])


def _board_spots(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    pitch = face * log_uniform(rng, 0.6, 1.5)
    board, radius = _board(rng, table, at, pitch * 6), pitch * rng.uniform(0.3, 0.48)
    outline, palette = contrasting(rng, board), [any_colour(rng) for _ in range(rng.integers(1, 5))]
    middle = rng.choice(["plain", "dot", "numeral"], p=[0.77, 0.03, 0.2])
    for place in _track(rng, at, pitch):
        colour = palette[rng.integers(len(palette))]
        _disc(table, place, radius, outline)
        _disc(table, place, radius * 0.87, colour)
        if middle == "dot":
            _disc(table, place, radius * 0.3, outline)
        elif middle == "numeral":
            stamp(table, _numeral(rng), place, radius * 1.8, contrasting(rng, colour), rng.uniform(0, 360))
    return at[0], at[1], radius * 2


def usb_plug(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """A steel shell with two square holes, on a cable or a memory stick."""
    width, angle = face * rng.uniform(0.6, 1.4), rng.uniform(0, 2 * np.pi)
    way, side, degrees = heading(angle) * width, heading(angle + np.pi / 2) * width, float(np.degrees(angle))

    def part(
        along: float, across: float, size: tuple[float, float], colour: Array, off: Array = _NOWHERE
    ) -> None:
        corners = box(
            (at + way * along + side * across + off) * 4, size[0] * 4 * width, size[1] * 4 * width, degrees
        )
        cv2.fillConvexPoly(table, corners, as_ink(colour), SMOOTH, 2)

    ground, length, grip = table.mean((0, 1)) / 255, rng.uniform(0.9, 1.25), rng.uniform(1.3, 3.5)
    plastic = ground * rng.uniform(0.6, 1.4) if happens(rng, 0.3) else any_colour(rng) * rng.choice([0.2, 1])
    steel = np.minimum(_metal(rng) * rng.uniform(1, 1.8), 1)
    shell, body = (0, 0, (length, 1)), (-(length + grip) / 2, 0, (grip, rng.uniform(1.15, 1.7)))
    if happens(rng, 0.5):
        cv2.line(table, point(at - way), point(at - way * 20), as_ink(plastic), int(width * 0.3) + 1, SMOOTH)
    shadow, shade = rng.normal(0, width * 0.15, 2), ground * rng.uniform(0.3, 1)
    part(*shell, shade, shadow)
    part(*body, shade, shadow)
    part(*shell, steel * rng.uniform(0.4, 1), rng.normal(0, width * 0.06, 2))
    part(*shell, steel)
    part(*body, plastic)
    inside, tongue = any_colour(rng) * rng.choice([0.1, 0.1, 0.4, 1]), any_colour(rng)
    along, apart, hole = rng.uniform(-0.05, 0.17), rng.uniform(0.19, 0.26), rng.uniform(0.15, 0.26, 2)
    shows_tongue, dimpled = happens(rng, 0.5), happens(rng, 0.5)
    for across in (apart, -apart):
        part(along, across, (hole[0], hole[1]), inside)
        if shows_tongue:
            part(along + hole[0] / 4, across, (hole[0] / 3, hole[1] * 0.7), tongue)
        if dimpled:
            part(along - 0.36, across * 1.1, (0.05, 0.09), steel * 0.5)
    if happens(rng, 0.4):
        part(0, 0, (length, 0.01), steel * rng.uniform(0.5, 0.9))
    return at[0], at[1], width


def _door_key(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    radius, angle, under = face * rng.uniform(0.45, 0.9), rng.uniform(0, 2 * np.pi), table.copy()
    way, metal = heading(angle) * radius, _metal(rng)
    cv2.line(table, point(at), point(at + way * 3.6), as_ink(metal), int(radius * 0.6) + 1, SMOOTH)
    cv2.line(table, point(at), point(at + way * 3.5), as_ink(metal * 0.6), int(radius * 0.1) + 1, SMOOTH)
    head = metal if happens(rng, 0.7) else any_colour(rng)
    if happens(rng, 0.65):
        _disc(table, at, radius, head)
    else:
        cv2.fillConvexPoly(table, box(at, radius * 1.7, radius * 2, np.degrees(angle)), as_ink(head), SMOOTH)
    hole = np.zeros(table.shape[:2], np.uint8)
    cv2.circle(hole, point(at - way * rng.uniform(0.45, 0.65)), int(radius * 0.22) + 1, (1,), -1)
    cv2.copyTo(under, hole, table)
    return at[0], at[1], radius * 2


def _clock_face(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    radius, dial, noon = face * log_uniform(rng, 0.6, 2.5), any_colour(rng), rng.uniform(0, 2 * np.pi)
    ink, numbered = contrasting(rng, dial), happens(rng, 0.5)
    _disc(table, at, radius * rng.uniform(1.05, 1.25), any_colour(rng))
    _disc(table, at, radius, dial)
    for hour in range(0, 12, int(rng.choice([1, 1, 3]))):
        place = at + heading(noon + hour * np.pi / 6) * radius * 0.8
        if numbered:
            stamp(table, _numeral(rng), place, radius * 0.45, ink, np.degrees(noon))
        else:
            _disc(table, place, radius * 0.06, ink)
    for length in (0.5, 0.75):
        tip = at + heading(rng.uniform(0, 7)) * radius * length
        cv2.line(table, point(at), point(tip), as_ink(ink), int(radius * 0.05) + 1, SMOOTH)
    _disc(table, at, radius * 0.08, ink)
    return at[0], at[1], radius * 1.8


def _score_sheet(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """Numerals on plain, ruled or squared paper."""
    cell, cells = int(min(50, face * rng.uniform(0.5, 1.3))), 5
    paper = (
        hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.7, 1)) if happens(rng, 0.7) else any_colour(rng)
    )
    sheet, pen = np.full((cells * cell, cells * cell, 3), as_ink(paper), np.uint8), contrasting(rng, paper)
    rule = as_ink(paper + (pen - paper) * rng.uniform(0.2, 1))
    for lines in (sheet[::cell], sheet[:, ::cell])[: rng.integers(3)]:
        lines[:] = rule
    for place in [(2, 2), *rng.integers(cells, size=(int(rng.integers(12)), 2))]:
        stamp(sheet, _numeral(rng), np.add(place, 0.5) * cell, cell * rng.uniform(0.9, 1.3), pen)
    paste(table, sheet, at, rng.uniform(0, 360))
    return at[0], at[1], cell


def _figurine(rng: Rng, table: Array, at: Array, face: float) -> Decoy:
    """A toy animal: a plump body with limbs, hooves and a spot or two."""
    size, angle = face * log_uniform(rng, 0.35, 1.6), rng.uniform(0, 2 * np.pi)
    skin = hsv(rng.uniform(-0.04, 0.08), rng.uniform(0.15, 0.5), rng.uniform(0.6, 1))
    skin, hoof = skin if happens(rng, 0.65) else any_colour(rng), any_colour(rng)
    if happens(rng, 0.3):
        _disc(table, at, size * 5, any_colour(rng) * rng.uniform(0, 0.3))
    spine = heading(angle) * size * rng.uniform(0.3, 0.9)
    limbs = []
    for _ in range(rng.integers(4, 8)):
        root = at + spine * rng.uniform(-1.3, 1.3)
        limbs.append(
            (root, root + heading(rng.uniform(0, 7)) * size * rng.uniform(1, 1.8), rng.uniform(0.35, 0.7))
        )
    limbs.insert(int(rng.integers(2, 5)), (at - spine, at + spine, 1.7))
    limbs.append((at + spine * 1.6, at + spine * 1.7 + rng.normal(0, size / 3, 2), 1.1))
    lit = rng.normal(0, size * 0.1, 2)
    for start, end, girth in limbs:
        for share in np.linspace(1, 0.2, 7):
            ends = (point(each + lit * girth * (1 - share)) for each in (start, end))
            shade = as_ink(skin * (1 - 0.25 * share**3))
            cv2.line(table, next(ends), next(ends), shade, int(size * girth * share) + 1, SMOOTH)
        if girth < 1.2 and happens(rng, 0.5):
            _disc(table, end, size * rng.uniform(0.1, 0.22), hoof)
    for _ in range(rng.choice([0, 1, 1, 1, 2, 3])):
        _disc(table, at + rng.normal(0, size * 0.3, 2), size * rng.uniform(0.1, 0.22), any_colour(rng) * 0.2)
    return at[0], at[1], size * 1.8


# A plug is the likest to a die, so it comes twice as often.
LOOKALIKES = [_peg_holes, _board_spots, usb_plug, usb_plug, _door_key, _clock_face, _score_sheet, _figurine]
