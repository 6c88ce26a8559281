"""Teach the finder to mark the middle and size of every pig."""

import math

import cv2
import numpy as np
import torch
from torch.nn import functional

from calibration.pigs.scenes import SIDE
from calibration.training.augment import recolour
from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.networks import Model, Tensor, build, fit, predict
from pigtable.vision.finder import LARGEST, SMALLEST, STRIDE, TYPICAL, levelled, reduced

_LAYERS = [(16, 4, 2, 1), (24, 3, 2, 1), (32, 3, 2, 1), (48, 3, 1, 1), (48, 3, 1, 1), (32, 3, 1, 1)]
_WINDOW, _BATCH = 96, 32
_CENTRES = (np.arange(_WINDOW // STRIDE) + 0.5) * STRIDE


def _example(rng: Rng, picture: Array, pigs: Array) -> tuple[Array, Array]:
    """A window, and for each cell: is it a pig's middle, does it count, and the pig's offset and size."""
    scale = log_uniform(rng, 0.3, 1.1)
    if len(pigs):
        scale = min(1.2, log_uniform(rng, SMALLEST, LARGEST) / float(pigs["size"][0]))
    picture = levelled(recolour(rng, reduced(picture, scale)))
    scale, slack = len(picture) / SIDE, _WINDOW - len(picture)
    left, top = rng.integers(min(slack, 0) - 4, max(slack, 0) + 5, 2).tolist()
    window = cv2.warpAffine(picture, np.array([[1.0, 0, left], [0, 1, top]]), (_WINDOW, _WINDOW))
    target = np.zeros((5, len(_CENTRES), len(_CENTRES)), np.float32)
    target[1] = 1
    for pig in pigs:
        x, y, size = pig["x"] * scale + left, pig["y"] * scale + top, pig["size"] * scale
        right, down = np.meshgrid(x - _CENTRES, y - _CENTRES)
        apart = np.hypot(right, down)
        target[1, (apart < max(7, 0.5 * size)) & (target[0] == 0)] = 0
        if pig["seen"] > 0.55 and 0 <= min(x, y) <= max(x, y) < _WINDOW:
            own = (apart < 0.28 * size) | (apart == apart.min())
            target[:2, own] = 1
            target[2:4, own] = right[own] / STRIDE, down[own] / STRIDE
            target[4, own] = math.log(size / TYPICAL)
    if happens(rng, 0.5):
        target[2] *= -1
        return window[:, ::-1], target[..., ::-1]
    return window, target


def train_finder(scenes: list[tuple[Array, Array]], steps: int, rng: Rng) -> Model:
    model = build(_LAYERS, 4)
    model[-1].bias.data[0] = -3

    def loss_at(step: int) -> Tensor:
        examples = (_example(rng, *scenes[index]) for index in rng.integers(len(scenes), size=_BATCH))
        pictures, targets = zip(*examples, strict=True)
        output, target = predict(model, np.stack(pictures)), torch.from_numpy(np.stack(targets))
        is_pig, counts = target[:, 0], target[:, 1]
        missed = functional.binary_cross_entropy_with_logits(output[:, 0], is_pig, reduction="none")
        misplaced = functional.smooth_l1_loss(output[:, 1:], target[:, 2:], reduction="none", beta=0.1)
        misplaced = misplaced[:, :2].sum(1) * 0.5 + misplaced[:, 2] * 1.5
        return (missed * counts * (1 + is_pig) + misplaced * is_pig).sum() / (5 * _BATCH)

    fit("pig finder", model, steps, loss_at)
    return model
