"""Ray-traced dice under a good camera, at any tilt. The designs, tables and lamps are the training's."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.training.prints import prints
from calibration.training.solids import die_design, make_die
from calibration.training.staging import hang_lamps, set_stage
from calibration.training.surfaces import surface
from calibration.training.tracer import SOLID, trace
from pigtable.vision.dice import Image

# In pixels: the picture's side, and a face's.
SIDE, FACE = 400, 40


class Scene(NamedTuple):
    image: Image
    values: list[int]


def _turn(x: float, z: float) -> Image:
    return np.asarray(cv2.Rodrigues(np.array([x, 0, z]))[0])


def render(seed: int, tilt: float, *, bare: bool = False) -> Scene:
    """The table of that `seed`, seen `tilt` degrees from overhead, with one to three dice unless `bare`."""
    rng, luck = np.random.default_rng(seed), np.random.default_rng([seed, 0])
    stage, distance = set_stage(rng, FACE), rng.uniform(14, 26)
    stage["axes"] = _turn(0, rng.normal(0, 0.03)) @ _turn(-math.radians(tilt), 0) @ np.diag([1.0, -1, -1])
    stage["eye"], stage["focal"] = (0, 0, 0.5) - stage["axes"][2] * distance, FACE * distance
    design, lamps = die_design(rng), hang_lamps(rng, stage)
    light = (surface(rng, SIDE, FACE).astype(np.float32) / 255) ** 2
    values = luck.integers(1, 7, 0 if bare else rng.integers(1, 4)).tolist()
    dice = np.array([make_die(luck, design, value, 1) for value in values], SOLID)
    for die, across in zip(dice, luck.permutation([-2.4, 0, 2.4]), strict=False):
        die["centre"] = (across + luck.uniform(-0.4, 0.4), luck.uniform(-2.5, 2.5), 0.5)
        die["axes"] = _turn(0, luck.uniform(0, 2 * np.pi))
    trace(stage, lamps, dice, prints(), light, np.full((SIDE, SIDE), -1, np.int8))
    # As a camera meters: for the whole picture, but sparing most of the highlights.
    exposure = min(0.25 / light.mean(), 0.9 / np.percentile(light, 99.5))
    image = cv2.GaussianBlur(np.sqrt(light * exposure) * 255, (0, 0), 0.5)
    return Scene(np.clip(image, 0, 255).astype(np.uint8), sorted(values))
