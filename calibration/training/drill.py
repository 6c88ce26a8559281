"""Drill a trained judge on a lookalike too rare for it to have learned, leaving its other answers alone."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from calibration.training.augment import recolour
from calibration.training.chance import Array, Rng, log_uniform
from calibration.training.dataset import Scenes
from calibration.training.drawing import Decoy
from calibration.training.networks import JUDGE, Tensor, convolved, rewrite, stored
from calibration.training.optics import photograph
from calibration.training.surfaces import surface
from calibration.training.train_judge import draw, example, judged_dice, large_ones_oftener
from pigtable.vision.judge import NO_NUMBER, VALUE, Spot, cut, framed

_SIDE, _CROPS_EACH = 128, 2
_STEPS, _BATCH, _RATE = 1000, 128, 2e-4
# The weights, beside turning the lookalike down, of keeping the other chances, and the other outputs.
_KEEP_CHANCES, _KEEP_OUTPUTS = 12, 0.5


def lookalike_crops(rng: Rng, thing: Callable[[Rng, Array, Array, float], Decoy], count: int) -> Array:
    """Crops of `count` such things, each alone on a table."""
    crops = []
    for _ in range(count):
        face = log_uniform(rng, 22, 46)
        table = surface(rng, _SIDE, face, None)
        x, y, size = thing(rng, table, np.full(2, _SIDE / 2), face)
        photo = photograph(rng, (table / np.float32(255)) ** 2, face)
        for right, down, growth in rng.normal(0, (0.06, 0.06, 0.15), (_CROPS_EACH, 3)):
            pixels, place = cut(photo, Spot(x + right * size, y + down * size, size * np.exp(growth)))
            crops.append(framed(recolour(rng, pixels), place))
    return np.stack(crops)


def usual_crops(rng: Rng, scenes: Scenes, resembled: Sequence[int], count: int) -> Array:
    """Crops as in training, with the values that the lookalike resembles three times as often."""
    dice = large_ones_oftener(judged_dice(scenes))
    dice = dice.repeat(np.where(np.isin(dice["value"], resembled), 3, 1))
    return np.stack([example(rng, scenes, die, scenes.decoys)[0] for die in draw(rng, dice, count)])


def drill(judge: Path, lookalikes: Array, usual: Array, rng: Rng) -> None:
    """Retrain the last convolution of the network in this file, whose inputs are worked out just once."""
    *trunk, last, head = layers = stored(judge)

    def features(crops: Array) -> Tensor:
        found = []
        for batch in torch.from_numpy(crops).permute(0, 3, 1, 2).split(64):
            for layer, shape in zip(trunk, JUDGE, strict=False):
                batch = convolved(batch, layer, shape).relu()
            found.append(batch.flatten(1))
        return torch.cat(found)

    def answers(seen: Tensor) -> Tensor:
        hidden = functional.linear(seen, last[0].flatten(1), last[1]).relu()
        return functional.linear(hidden, head[0].flatten(1), head[1])

    false, others = features(lookalikes), features(usual)
    before = answers(others)
    optimiser = torch.optim.Adam([each.requires_grad_() for each in last], _RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, _STEPS)
    for _ in range(_STEPS):
        kept, denied = rng.integers(len(others), size=2 * _BATCH), rng.integers(len(false), size=_BATCH // 2)
        now, then = answers(others[kept]), before[kept]
        ours, theirs = (each[:, VALUE].log_softmax(1) for each in (now, then))
        drift = functional.kl_div(ours, theirs, reduction="batchmean", log_target=True)
        # It need only give no number. Taught to deny these outright, it also denies dice with logos.
        believed = -answers(false[denied])[:, VALUE].log_softmax(1)[:, [0, NO_NUMBER]].logsumexp(1).mean()
        optimiser.zero_grad()
        (believed + _KEEP_CHANCES * drift + _KEEP_OUTPUTS * functional.mse_loss(now, then)).backward()
        optimiser.step()
        schedule.step()
    rewrite(judge, layers)
