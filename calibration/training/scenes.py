"""One labelled picture of a table, from a seed."""

import cv2
import numpy as np

from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.clutter import Decoy, glare, reach_in, round_tray, scatter
from calibration.training.optics import photograph
from calibration.training.solids import prints
from calibration.training.staging import (
    SIDE,
    Placed,
    add_lookalikes,
    hang_lamps,
    project,
    set_stage,
    throw_dice,
)
from calibration.training.surfaces import surface
from calibration.training.tracer import SOLID, Record, trace
from pigtable.vision.dice import Doubt
from pigtable.vision.judge import CONDITIONS

# A row is a die's top face, or with value 0 a decoy. `condition` indexes CONDITIONS.
LABEL = np.dtype(
    [
        ("scene", "i4"),
        ("x", "f4"),
        ("y", "f4"),
        ("size", "f4"),
        ("value", "i1"),
        ("condition", "i1"),
        ("seen", "f4"),
        ("lean", "f4", 2),
    ]
)
BORDERLINE = -1
_LEAST_CONTRAST = 11
_RING = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(6) * np.pi / 3])
_SQUARED = (np.arange(256, dtype=np.float32) / 255) ** 2
_PIP_AREA = np.array([(u, v, 1) for u in np.linspace(-0.66, 0.66, 5) for v in np.linspace(-0.66, 0.66, 5)])


def _pip_contrast(stage: Record, solid: Record, photo: Array) -> float:
    """How far, in grey levels, the top face's pips stand out from what lies just round them."""
    pips = solid["pips"][4][solid["pips"][4][:, 2] > 0]
    flat = pips[:, None, :2] + pips[:, None, 2:] * np.concatenate([_RING * 0.45, _RING * 1.5])
    points = solid["centre"] + flat @ solid["axes"][:2] + solid["axes"][2] * solid["half"][2]
    x, y = np.clip(np.rint(project(stage, points)[0]), 0, SIDE - 1).astype(int).transpose(2, 0, 1)
    inside, around = np.split(photo[y, x].astype(np.float32), 2, axis=1)
    return float(np.abs(inside - np.median(around, axis=1, keepdims=True)).mean((0, 1)).max())


def _label_die(stage: Record, die: Placed, photo: Array, visible: Array, scene: int) -> tuple[object, ...]:
    solid = die.solid
    pixels, scales = project(stage, solid["centre"] + (_PIP_AREA * solid["half"]) @ solid["axes"])
    x, y = np.rint(pixels).astype(int).T
    inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
    seen = float(visible[y[inside], x[inside]].sum()) / len(pixels)
    if die.doubt:
        condition = CONDITIONS.index(die.doubt) if seen > 0.8 else BORDERLINE
    else:
        condition = CONDITIONS.index(None if seen > 0.9 else Doubt.HIDDEN)
        condition = BORDERLINE if 0.75 < seen <= 0.9 else condition
    if _pip_contrast(stage, solid, photo) < _LEAST_CONTRAST:
        # Lost in glare or darkness. Asking for its value would teach the networks to guess.
        condition, seen = BORDERLINE, 0
    middle, sight = len(pixels) // 2, solid["centre"] - stage["eye"]
    up = solid["axes"][2] - sight * (solid["axes"][2] @ sight) / (sight @ sight)
    size = scales[middle] * 2 * solid["half"][0]
    return scene, *pixels[middle], size, die.value, condition, seen, stage["axes"][:2] @ up


def _solid_decoys(stage: Record, thing: Placed) -> list[Decoy]:
    """A lookalike's top, or the side faces of a die that the camera sees."""
    solid = thing.solid
    if thing.doubt:
        return []
    normals = np.concatenate([solid["axes"][:2], -solid["axes"][:2]]) if thing.value else solid["axes"][2:]
    normals = normals[normals @ stage["axes"][2] < -0.4]
    pixels, scales = project(stage, solid["centre"] + normals * solid["half"][2])
    return [(x, y, scale * 2 * solid["half"][:2].min()) for (x, y), scale in zip(pixels, scales, strict=True)]


def _face_pixels(rng: Rng) -> float:
    return log_uniform(rng, 55, 150) if happens(rng, 0.12) else log_uniform(rng, 21, 50)


def render_scene(seed: int, number: int) -> tuple[Array, Array]:
    rng = np.random.default_rng([seed, number])
    face = _face_pixels(rng)
    stage = set_stage(rng, face)
    # Most of a real photo is bare table, and a reader that has not met enough of it imagines dice.
    placed = [] if happens(rng, 0.3) else throw_dice(rng, stage, face)
    add_lookalikes(rng, stage, placed)
    camouflage = np.sqrt(placed[0].solid["colour"]) if placed and happens(rng, 0.15) else None
    table = surface(rng, SIDE, face, camouflage)
    decoys = scatter(rng, table, face)
    if placed and happens(rng, 0.1):
        under = project(stage, placed[0].solid["centre"])[0] + rng.normal(0, face * 0.2, 2)
        decoys.append(round_tray(rng, table, under, face))

    light, owners = cv2.LUT(table, _SQUARED), np.full((SIDE, SIDE), -1, np.int8)
    solids = np.array([thing.solid for thing in placed], SOLID)
    trace(stage, hang_lamps(rng, stage), solids, prints(), light, owners)
    if happens(rng, 0.15):
        decoys.append(glare(rng, light, owners < 0, face))
    if placed and happens(rng, 0.13):
        tip = project(stage, placed[-1].solid["centre"])[0] + rng.normal(0, face * 0.35, 2)
        owners[reach_in(rng, light, tip, face)] = -1

    photo, rows = photograph(rng, light, face), []
    for index, thing in enumerate(placed):
        decoys += _solid_decoys(stage, thing)
        if thing.value:
            rows.append(_label_die(stage, thing, photo, owners == index, number))
    rows += [(number, *decoy, 0, 0, 0, (0, 0)) for decoy in decoys]
    return photo, np.array(rows, LABEL)
