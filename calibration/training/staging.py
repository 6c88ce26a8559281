"""Where the camera, the lamps and the dice stand."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.polyhedra import INRADII
from calibration.training.solids import (
    die_design,
    hide_number,
    make_block,
    make_die,
    make_lookalike,
    make_polyhedron,
)
from calibration.training.tracer import LAMP, STAGE, Record
from pigtable.vision.dice import Doubt
from pigtable.vision.judge import NO_NUMBER, OTHER_SHAPE

SIDE = 224


@dataclass
class Placed:
    solid: Record
    value: int = 0  # as the judge has them: 0 for a thing that is not a die
    doubt: Doubt | None = None


def _turn(axis: tuple[float, float, float], angle: float) -> Array:
    return np.asarray(cv2.Rodrigues(np.array(axis) * angle)[0])


def set_stage(rng: Rng, face: float) -> Record:
    stage, kind = np.zeros(1, STAGE)[0], rng.random()
    # A steep view shows two faces equally; only "the top is the upper one" tells them apart.
    if kind < 0.32:
        tilt, roll = rng.uniform(30, 61), rng.normal(0, 0.17)
    else:
        tilt, roll = rng.uniform(*((0, 18) if kind < 0.7 else (15, 39))), rng.uniform(0, 2 * np.pi)
    overhead = np.diag([1.0, -1.0, -1.0])
    stage["axes"] = _turn((0, 0, 1), roll) @ _turn((1, 0, 0), -math.radians(tilt)) @ overhead
    height = max(3.0, SIDE / face * log_uniform(rng, 1.5, 6))
    stage["eye"], stage["focal"] = (0, 0, 1) - stage["axes"][2] * height, face * height
    stage["ambient"], stage["side_light"] = log_uniform(rng, 0.08, 0.9), rng.uniform(0.3, 1.2)
    if happens(rng, 0.15):
        # Light from all round, in which a white die's edges all but vanish.
        stage["ambient"], stage["side_light"] = rng.uniform(1, 3), rng.uniform(0.9, 1.25)
    elif happens(rng, 0.22):
        # Light from above alone, in which a round-cornered die is a bare disc.
        stage["ambient"], stage["side_light"] = rng.uniform(1, 3), rng.uniform(0.05, 0.5)
    # Were there always a shadow under a die, the networks would take any die without one for a drawing.
    stage["occlusion"] = rng.uniform(0, 0.75)
    stage["most_glare"] = log_uniform(rng, 0.15, 0.7)
    stage["table_gloss"] = rng.uniform(0, 1) * happens(rng, 0.4)
    stage["table_mirror"] = rng.uniform(0.05, 0.3) * happens(rng, 0.15)
    return stage


def hang_lamps(rng: Rng, stage: Record) -> Array:
    lamps = np.zeros(int(rng.choice([1, 1, 2, 3])), LAMP)
    ring_light = happens(rng, 0.15)
    for lamp in lamps:
        tilt, bearing = math.radians(rng.uniform(5, 68)), rng.uniform(0, 2 * np.pi)
        towards = np.array([math.cos(bearing), math.sin(bearing), 1 / math.tan(tilt)])
        if ring_light:
            towards = rng.normal(0, 0.12, 3) - stage["axes"][2]
        elif happens(rng, 0.15):
            towards = stage["axes"][2] * (1, 1, -1) + rng.normal(0, 0.1, 3)
        lamp["towards"] = towards / np.linalg.norm(towards)
        warmth = rng.normal(0, 0.12)
        lamp["colour"] = np.exp([-warmth, 0, warmth]) * rng.uniform(0.3, 1.2) / len(lamps) ** 0.6
        lamp["softness"], lamp["tightness"] = log_uniform(rng, 0.02, 0.6), log_uniform(rng, 12, 250)
        lamp["glint"] = lamp["tightness"] ** 0.8 * log_uniform(rng, 0.015, 0.15)
    return lamps


def project(stage: Record, points: Array) -> tuple[Array, Array]:
    """Pixel positions of points, and the pixels that one unit spans there."""
    seen = (points - stage["eye"]) @ stage["axes"].T
    scale = stage["focal"] / seen[..., 2]
    return seen[..., :2] * scale[..., None] + SIDE / 2, scale


def _under_pixel(stage: Record, pixel: Array) -> Array:
    ray = np.append(pixel - SIDE / 2, stage["focal"]) @ stage["axes"]
    return np.asarray((stage["eye"] + ray * (1 - stage["eye"][2]) / ray[2])[:2])


def _lay(solid: Record, spot: Array, yaw: float) -> None:
    height = INRADII[solid["shape"]] if solid["shape"] else solid["half"][2]
    solid["centre"], solid["axes"] = (*spot, height), _turn((0, 0, 1), yaw)


def _clearance(a: Record, b: Record) -> float:
    """The gap between two solids' footprints; negative where they overlap."""
    offset = b["centre"] - a["centre"]
    axes = np.concatenate([a["axes"][:2], b["axes"][:2]])
    widths = np.abs(axes @ a["axes"].T) @ a["half"] + np.abs(axes @ b["axes"].T) @ b["half"]
    round_gap = math.hypot(*offset[:2]) - a["ball_radius"] - b["ball_radius"]
    return max(float((np.abs(axes @ offset) - widths).max()), float(round_gap))


def _find_room(rng: Rng, stage: Record, solid: Record, placed: list[Placed], huddle: float) -> bool:
    for _ in range(6):
        yaw = rng.uniform(0, 2 * np.pi)
        if placed and happens(rng, huddle):
            other, bearing = placed[rng.integers(len(placed))].solid, rng.uniform(0, 2 * np.pi)
            if happens(rng, 0.45):
                yaw = math.atan2(other["axes"][1, 0], other["axes"][0, 0]) + rng.normal(0, 0.04)
            heading = np.array([math.cos(bearing), math.sin(bearing)])
            _lay(solid, other["centre"][:2] + heading * 2.5, yaw)
            for _ in range(3):
                solid["centre"][:2] -= heading * (_clearance(solid, other) - 0.01)
        else:
            margin = 0.02 if placed else 0.25
            _lay(solid, _under_pixel(stage, rng.uniform(margin, 1 - margin, 2) * SIDE), yaw)
        if all(_clearance(solid, other.solid) > -0.01 for other in placed):
            return True
    return False


def _cock(rng: Rng, die: Record, support: Record) -> None:
    """Tip `die` up so that it leans on `support`, which is moved beside it."""
    angle, flat = math.radians(rng.uniform(24, 45)), die["axes"].copy()
    half, spot = die["half"][0], die["centre"][:2].copy()
    tipped = _turn((0, 1, 0), angle) @ _turn((1, 0, 0), rng.normal(0, 0.15))
    die["axes"] = tipped @ flat
    die["centre"][2] = np.abs(die["axes"][:, 2]).sum() * half * 0.97
    gap = half * rng.uniform(1, math.cos(angle) + math.sin(angle)) + support["half"][0]
    support["axes"] = flat
    support["centre"] = (*(spot - flat[0, :2] * gap * np.sign(die["axes"][2] @ flat[0])), support["half"][2])


def throw_dice(rng: Rng, stage: Record, face: float) -> list[Placed]:
    room = max(1, min(10, int((SIDE / face) ** 2 / 3.2)))
    count = int(rng.integers(1 + room // 3, room + 1))
    variety, huddle = rng.choice([0.1, 1, 1]), rng.choice([0, 0.3, 0.8])
    design, placed = die_design(rng), list[Placed]()

    def new_die() -> Placed:
        nonlocal design
        side = 1.0
        if happens(rng, variety):
            design, side = die_design(rng), math.exp(np.clip(rng.normal(0, 0.17), -0.35, 0.35))
        # One pip, and the numeral 6, are the hardest to tell from other things, so they come twice as often.
        value = int(rng.integers(7)) or (1 if design["pips"].any() else 6)
        die = Placed(make_die(rng, design, value, side), value)
        # The smaller the dice, the more often one shows nothing.
        if happens(rng, 0.3 if face < 24 else 0.07):
            hide_number(rng, die.solid)
            die.value = NO_NUMBER
        return die

    for index in range(count):
        die = Placed(make_polyhedron(rng), OTHER_SHAPE) if happens(rng, 0.04) else new_die()
        if not _find_room(rng, stage, die.solid, placed, huddle):
            continue
        placed.append(die)
        if index > 0 or die.solid["shape"]:
            continue
        if happens(rng, 0.16) and stage["axes"][2, 2] < -0.9:
            wall = (rng.uniform(0.15, 0.6), rng.uniform(1.5, 5), rng.uniform(0.2, 0.7))
            placed.append(new_die() if happens(rng, 0.4) else Placed(make_block(rng, wall)))
            _cock(rng, die.solid, placed[-1].solid)
            die.doubt = Doubt.COCKED
        elif happens(rng, 0.1):
            upper = new_die()
            _lay(upper.solid, die.solid["centre"][:2] + rng.uniform(-0.35, 0.35, 2), rng.uniform(0, 7))
            upper.solid["centre"][2] += 2 * die.solid["half"][2]
            upper.doubt = die.doubt = Doubt.STACKED
            placed.append(upper)
    return placed


def add_lookalikes(rng: Rng, stage: Record, placed: list[Placed]) -> None:
    for _ in range(int(rng.choice([0, 0, 0, 1, 2]))):
        wall = (rng.uniform(0.15, 0.6), rng.uniform(1.5, 4), rng.uniform(0.2, 0.7))
        thing = make_lookalike(rng) if happens(rng, 0.7) else make_block(rng, wall)
        if _find_room(rng, stage, thing, placed, 0.5):
            placed.append(Placed(thing))
