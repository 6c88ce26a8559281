"""Teach the judge how a pig lies, and then how far to trust itself."""

import math

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from calibration.pigs.scenes import SIDE, TRAINING_SHARES
from calibration.training.augment import recolour
from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.networks import Model, Tensor, build, fit, predict
from pigtable.sim.pigs.resting import SHARES
from pigtable.vision.finder import Finder
from pigtable.vision.judge import Spot, standardised
from pigtable.vision.pigs.judge import OUTPUTS, SHIFT, TOUCH, VALUE, crop

_LAYERS = [
    *[(32, 4, 2, 1), (64, 3, 2, 1), (64, 3, 1, 1)],
    *[(96, 3, 2, 1), (96, 3, 1, 1), (96, 3, 2, 1), (128, 3, 1, 0)],
]
_BATCH = 96
# Asking also where its snout and back point teaches a pig's shape sooner. These outputs are then dropped.
_AXES = slice(OUTPUTS, OUTPUTS + 6)
_OVERHEAD = 0.3
_MOST_SEARCHED = 12_000


def _is_on_a_pig(spot: Spot, pigs: Array) -> bool:
    near = np.hypot(pigs["x"] - spot.x, pigs["y"] - spot.y) < 0.6 * pigs["size"]
    return bool((near & (abs(np.log(pigs["size"] / spot.size)) < 0.55)).any())


class Examples:
    """Crops of pigs, of the finder's false alarms, and of anywhere else."""

    def __init__(self, scenes: list[tuple[Array, Array]], finder: Finder, rng: Rng) -> None:
        self._scenes, self._rng = scenes, rng
        self._pigs = [(picture, pig) for picture, pigs in scenes for pig in pigs if pig["seen"] > 0.65]
        self._alarms = [
            (picture, spot)
            for picture, pigs in scenes[:_MOST_SEARCHED]
            for _, spot in finder.search(picture, log_uniform(rng, 0.4, 1))
            if not _is_on_a_pig(spot, pigs)
        ]

    def batch(self, size: int, play: float = 1) -> tuple[Array, Tensor]:
        """A target is the value, whether it touches, the shift and the axes. `play` scales the shifts."""
        made = (self._pig(play) if happens(self._rng, 0.84) else self._other() for _ in range(size))
        crops, targets = zip(*made, strict=True)
        pictures = np.stack([standardised(recolour(self._rng, each)) for each in crops])
        return pictures, torch.tensor(np.array(targets), dtype=torch.float32)

    def _warp(self, any_way_up: bool) -> Array:
        rng = self._rng
        angle = rng.uniform(0, math.tau) if any_way_up else rng.normal(0, 0.15)
        cos, sin = math.cos(angle), math.sin(angle)
        side = 1 if happens(rng, 0.5) else -1
        return np.array([[side * cos, -sin], [side * sin, cos]])

    def _pig(self, play: float) -> tuple[Array, Array]:
        rng = self._rng
        picture, pig = self._pigs[rng.integers(len(self._pigs))]
        warp = self._warp(pig["slant"] < _OVERHEAD or happens(rng, 0.1))
        shift = np.clip(rng.normal(0, play * (0.15 if happens(rng, 0.35) else 0.06), 3), -0.33, 0.33)
        size = float(pig["size"]) / math.exp(shift[2])
        x, y = np.array([pig["x"], pig["y"]]) - warp.T @ shift[:2] * size
        axes = np.column_stack([pig["axes"][:, :2] @ warp.T, pig["axes"][:, 2]])
        stretched = warp + rng.normal(0, 0.03 * play, (2, 2))
        target = np.concatenate([[pig["value"], pig["touching"]], shift, axes.ravel()])
        return crop(picture, Spot(x, y, size), stretched), target

    def _other(self) -> tuple[Array, Array]:
        rng = self._rng
        if self._alarms and happens(rng, 0.6):
            picture, spot = self._alarms[rng.integers(len(self._alarms))]
            spot = Spot(*(spot + rng.normal(0, 0.04 * spot.size, 3)))
        else:
            picture, pigs = self._scenes[rng.integers(len(self._scenes))]
            while _is_on_a_pig(
                spot := Spot(rng.uniform(0, SIDE), rng.uniform(0, SIDE), log_uniform(rng, 10, 50)), pigs
            ):
                pass
        return crop(picture, spot, self._warp(any_way_up=True)), np.zeros(11)


def train_judge(examples: Examples, steps: int) -> Model:
    model = build(_LAYERS, _AXES.stop)

    def loss_at(step: int) -> Tensor:
        pictures, target = examples.batch(_BATCH)
        output, value = predict(model, pictures).flatten(1), target[:, 0].long()
        touch = functional.cross_entropy(output[:, TOUCH], target[:, 1].long(), reduction="none")
        shift = functional.smooth_l1_loss(output[:, SHIFT], target[:, 2:5], reduction="none", beta=0.05)
        axes = functional.smooth_l1_loss(output[:, _AXES], target[:, 5:], reduction="none", beta=0.1)
        of_a_pig = 0.6 * touch + shift.sum(1) + 0.6 * axes.sum(1)
        return functional.cross_entropy(output[:, VALUE], value) + (of_a_pig * (value > 0)).mean()

    fit("pig judge", model, steps, loss_at)
    head = nn.Conv2d(model[-1].in_channels, OUTPUTS, 1)
    head.load_state_dict({name: values[:OUTPUTS] for name, values in model[-1].state_dict().items()})
    model[-1] = head
    return model


def temper(judge: Model, unseen: Examples, batches: int) -> None:
    """Fold a temperature and the real shares into the last layer, so that confidence is true."""
    odds = torch.tensor([1, *np.array([*SHARES.values()]) / sum(SHARES.values()) / TRAINING_SHARES]).float()
    with torch.no_grad():
        made = (unseen.batch(_BATCH, play=0.5) for _ in range(batches))
        pairs = [(predict(judge, pictures).flatten(1), target) for pictures, target in made]
        output, target = (torch.cat(part) for part in zip(*pairs, strict=True))
        value, touch = target[:, :2].long().T
        for part, rows, truth, prior in (
            (VALUE, value >= 0, value, odds),
            (TOUCH, value > 0, touch, torch.ones(2)),
        ):
            scores = output[rows, part]
            _, temperature = min(
                (float(functional.cross_entropy(scores / each + prior.log(), truth[rows], prior)), each)
                for each in np.linspace(0.6, 2, 57).tolist()
            )
            right = ((scores / temperature + prior.log()).argmax(1) == truth[rows]) * prior[truth[rows]]
            print(f"temperature {temperature:.2f}, right {right.sum() / prior[truth[rows]].sum():.1%}")
            judge[-1].weight[part] /= temperature
            judge[-1].bias[part] = judge[-1].bias[part] / temperature + prior.log()
