"""Teach the finder to mark the centre and size of every top face."""

import math
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from calibration.training.augment import recolour
from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.dataset import Scenes
from calibration.training.networks import FINDER, Model, Tensor, build, fit, predict, resume, stored
from calibration.training.staging import SIDE
from pigtable.vision.finder import LARGEST, SMALLEST, STRIDE, TYPICAL, levelled, reduced

_WINDOW, _BATCH = 96, 32
_CENTRES = (np.arange(_WINDOW // STRIDE) + 0.5) * STRIDE
_ACROSS, _DOWN = np.meshgrid(_CENTRES, _CENTRES)


def _targets(x: Array, y: Array, dice: Array, scale: float) -> Array:
    """For each cell: is it a face's centre, does it count, and the face's offset and size."""
    target = np.zeros((5, len(_CENTRES), len(_CENTRES)), np.float32)
    target[1] = 1
    for die_x, die_y, size, seen in zip(x, y, dice["size"] * scale, dice["seen"], strict=True):
        if size > LARGEST * 1.5:
            continue
        right, down = die_x - _ACROSS, die_y - _DOWN
        apart = np.hypot(right, down)
        target[1, (apart < max(7, 0.42 * size)) & (target[0] == 0)] = 0
        if (
            SMALLEST <= size <= LARGEST
            and seen > 0.4
            and 0 <= min(die_x, die_y) <= max(die_x, die_y) < _WINDOW
        ):
            own = (apart < 0.25 * size) | (apart == apart.min())
            target[:2, own] = 1
            target[2:4, own] = right[own] / STRIDE, down[own] / STRIDE
            target[4, own] = math.log(size / TYPICAL)
    return target


def window(rng: Rng, scenes: Scenes) -> tuple[Array, Array]:
    """A part of a scene, and its targets."""
    scene = int(rng.integers(len(scenes.pictures)))
    picture, dice = scenes.pictures[scene], scenes.dice_in(scene)
    scale = log_uniform(rng, 0.25, 1.1)
    if len(dice) and happens(rng, 0.9):
        scale = min(1.2, max(0.2, log_uniform(rng, SMALLEST, LARGEST) / float(dice["size"][0])))
    side = round(SIDE * scale)
    picture, scale = levelled(recolour(rng, reduced(picture, scale))), side / SIDE
    slack = _WINDOW - side
    left, top = rng.integers(min(slack, 0) - 4, max(slack, 0) + 5, 2).tolist()
    stretch = log_uniform(rng, 0.8, 1.25) if happens(rng, 0.15) else 1
    move = np.array([[stretch, 0, left], [0, 1, top]], np.float32)
    part = cv2.warpAffine(picture, move, (_WINDOW, _WINDOW))
    x, y = (dice["x"] + 0.5) * scale * stretch + left, (dice["y"] + 0.5) * scale + top
    if happens(rng, 0.5):
        part, x = part[:, ::-1], _WINDOW - x
    return part, _targets(x, y, dice, scale * stretch**0.5)


def train_finder(scenes: Scenes, steps: int, rng: Rng, start: Path | None) -> Model:
    model = build(FINDER, 4)
    model[-1].bias.data[0] = -3
    if start:
        resume(model, stored(start), np.stack([window(rng, scenes)[0] for _ in range(8 * _BATCH)]))

    def loss_at(step: int) -> Tensor:
        pictures, targets = zip(*(window(rng, scenes) for _ in range(_BATCH)), strict=True)
        output, target = predict(model, np.stack(pictures)), torch.from_numpy(np.stack(targets))
        is_face, counts = target[:, 0], target[:, 1]
        missed = functional.binary_cross_entropy_with_logits(output[:, 0], is_face, reduction="none")
        misplaced = functional.smooth_l1_loss(output[:, 1:], target[:, 2:], reduction="none", beta=0.1)
        misplaced = misplaced[:, :2].sum(1) * 0.5 + misplaced[:, 2] * 1.5
        return (missed * counts * (1 + is_face) + misplaced * is_face).sum() / (5 * _BATCH)

    fit("finder", model, steps, loss_at, resumed=bool(start))
    return model
