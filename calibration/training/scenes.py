"""One labelled picture of a table, from a seed."""

import cv2
import numpy as np

from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.clutter import glare, reach_in, round_tray, scatter, sparkle
from calibration.training.drawing import Decoy
from calibration.training.labels import LABEL, label_die, no_die
from calibration.training.optics import photograph
from calibration.training.prints import prints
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

_SQUARED = (np.arange(256, dtype=np.float32) / 255) ** 2


def _solid_decoys(stage: Record, thing: Placed) -> list[Decoy]:
    """A lookalike's top, or the side faces of a die that the camera sees."""
    solid = thing.solid
    if thing.doubt or solid["shape"]:
        return []
    normals = np.concatenate([solid["axes"][:2], -solid["axes"][:2]]) if thing.value else solid["axes"][2:]
    normals = normals[normals @ stage["axes"][2] < -0.4]
    pixels, scales = project(stage, solid["centre"] + normals * solid["half"][2])
    return [(x, y, scale * 2 * solid["half"][:2].min()) for (x, y), scale in zip(pixels, scales, strict=True)]


def _face_pixels(rng: Rng) -> float:
    kind = rng.random()
    return log_uniform(rng, *((50, 110) if kind < 0.17 else (16, 22) if kind < 0.24 else (22, 50)))


def render_scene(seed: int, number: int) -> tuple[Array, Array]:
    rng = np.random.default_rng([seed, number])
    face = _face_pixels(rng)
    stage = set_stage(rng, face)
    # Most of a real photo is bare table, and a reader that has not met enough of it imagines dice.
    placed = [] if happens(rng, 0.22) else throw_dice(rng, stage, face)
    add_lookalikes(rng, stage, placed)
    camouflage = np.sqrt(placed[0].solid["colour"]) if placed and happens(rng, 0.15) else None
    table = surface(rng, SIDE, face, camouflage)
    decoys = scatter(rng, table, face) if not placed or happens(rng, 0.7) else []
    # A camera that is close to a die is most often on a cup or a machine.
    if placed and happens(rng, 0.4 if face > 50 else 0.12):
        under = project(stage, placed[0].solid["centre"])[0] + rng.normal(0, face * 0.2, 2)
        decoys.append(round_tray(rng, table, under, face))

    light, owners = cv2.LUT(table, _SQUARED), np.full((SIDE, SIDE), -1, np.int8)
    solids = np.array([thing.solid for thing in placed], SOLID)
    trace(stage, hang_lamps(rng, stage), solids, prints(), light, owners)
    if happens(rng, 0.15):
        decoys.append(glare(rng, light, owners < 0, face))
    if happens(rng, 0.12):
        sparkle(rng, light, owners >= 0, face)
    if placed and happens(rng, 0.13):
        tip = project(stage, placed[-1].solid["centre"])[0] + rng.normal(0, face * 0.35, 2)
        owners[reach_in(rng, light, tip, face)] = -1

    photo, rows = photograph(rng, light, face), []
    for index, thing in enumerate(placed):
        decoys += _solid_decoys(stage, thing)
        if thing.value:
            rows.append(label_die(stage, thing, photo, owners == index, number))
    rows += [no_die(number, decoy) for decoy in decoys]
    return photo, np.array(rows, LABEL)
