"""Distillation: prune a full network, then teach what is left to give the full one's answers."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
import torch
from torch.nn import functional

from calibration.training.chance import Array, Rng
from calibration.training.dataset import Scenes
from calibration.training.networks import (
    FINDER,
    JUDGE,
    Model,
    Shape,
    Tensor,
    build,
    fit,
    predict,
    resume,
    stored,
)
from calibration.training.pruning import pruned
from calibration.training.train_finder import window
from calibration.training.train_judge import draw, example, judged_dice, large_ones_oftener
from pigtable.vision.judge import CONDITION, SHIFT, VALUE
from pigtable.vision.network import Network

# Channels. Two fifths of the full networks' arithmetic.
SLIM_FINDER, SLIM_JUDGE = (8, 24, 32, 32, 32, 32), (16, 16, 32, 48, 64, 64, 64, 64)
# Softened chances tell how near each wrong answer was, too.
_SOFTEN = 2
# How many of the worst answered examples wait to be shown again.
_WAITING = 2000

# A picture and its labels; and each example's loss, from the outputs, the teacher's and the labels.
Example: TypeAlias = tuple[Array, Array]
Losses: TypeAlias = Callable[[Tensor, Tensor, Tensor], Tensor]


def _narrowed(shapes: Sequence[Shape], channels: Sequence[int]) -> list[Shape]:
    return [(count, *shape[1:]) for count, shape in zip(channels, shapes, strict=True)]


def _pupil(teacher: Path, shapes: list[Shape], pictures: Array) -> Model:
    layers = pruned(stored(teacher), shapes, pictures)
    model = build(shapes, len(layers[-1][1]))
    resume(model, layers, pictures[:512])
    return model


def _teach(
    model: Model,
    teacher: Path,
    fresh: Callable[[], Example],
    losses: Losses,
    batch: int,
    steps: int,
    rng: Rng,
) -> Model:
    """Half of each batch is fresh, and half is what was answered worst before."""
    ask, waiting = Network(teacher), list[tuple[Array, Array, Array]]()

    def loss_at(step: int) -> Tensor:
        again = batch // 2 if len(waiting) > _WAITING else 0
        examples = [waiting.pop(int(rng.integers(len(waiting)))) for _ in range(again)]
        for picture, labels in (fresh() for _ in range(batch - again)):
            examples.append((picture, ask(picture), labels))
        pictures, taught, truths = map(np.stack, zip(*examples, strict=True))
        each = losses(predict(model, pictures), torch.from_numpy(taught), torch.from_numpy(truths))
        waiting.extend(examples[at] for at in each.topk(batch * 3 // 8).indices.tolist())
        return each.mean()

    fit(f"slim {teacher.stem}", model, steps, loss_at, resumed=True)
    return model


def _divergence(scores: Tensor, taught: Tensor) -> Tensor:
    """Of the softened chances, along the second axis, from the teacher's."""
    ours, theirs = ((each / _SOFTEN).log_softmax(1) for each in (scores, taught))
    return (theirs.exp() * (theirs - ours)).sum(1) * _SOFTEN**2


def distil_finder(teacher: Path, scenes: Scenes, steps: int, rng: Rng) -> Model:
    def losses(output: Tensor, taught: Tensor, target: Tensor) -> Tensor:
        is_face, counts, nothing = target[:, 0], target[:, 1], torch.zeros_like(output[:, :1])
        unlike = _divergence(*(torch.cat([each[:, :1], nothing], 1) for each in (output, taught)))
        missed = functional.binary_cross_entropy_with_logits(output[:, 0], is_face, reduction="none")
        misplaced = functional.smooth_l1_loss(output[:, 1:], taught[:, 1:], reduction="none", beta=0.05)
        misplaced = (misplaced[:, :2].sum(1) * 0.5 + misplaced[:, 2] * 1.5) * taught[:, 0].sigmoid()
        # A false alarm costs the judge a look, but a missed die is a wrong reading.
        return (unlike * 0.5 + missed * counts * (0.3 + is_face) + misplaced).sum((1, 2)) / 5

    pictures = np.stack([window(rng, scenes)[0] for _ in range(256)])
    model = _pupil(teacher, _narrowed(FINDER, SLIM_FINDER), pictures)
    return _teach(model, teacher, lambda: window(rng, scenes), losses, 32, steps, rng)


def distil_judge(teacher: Path, scenes: Scenes, alarms: Array, steps: int, rng: Rng) -> Model:
    dice = large_ones_oftener(judged_dice(scenes))

    def fresh() -> Example:
        crop, labels = example(rng, scenes, draw(rng, dice, 1)[0], alarms)
        return crop, np.array(labels, np.float32)

    def losses(output: Tensor, taught: Tensor, target: Tensor) -> Tensor:
        output, taught, value = output.flatten(1), taught.flatten(1), target[:, 0].long()
        misread = functional.cross_entropy(output[:, VALUE], value, reduction="none")
        ours, theirs = (each[:, SHIFT.start :] for each in (output, taught))
        misplaced = functional.smooth_l1_loss(ours, theirs, reduction="none", beta=0.05).sum(1)
        of_a_die = _divergence(output[:, CONDITION], taught[:, CONDITION]) * 0.6 + misplaced
        presence = 1 - taught[:, VALUE].softmax(1)[:, 0]
        # Its mistakes are not copied, so that the two judges can catch each other's.
        heeded = taught[:, VALUE].argmax(1) == value
        unlike = _divergence(output[:, VALUE], taught[:, VALUE])
        return torch.where(heeded, unlike * 0.5 + misread * 0.3, unlike * 0.1 + misread) + of_a_die * presence

    pictures = np.stack([fresh()[0] for _ in range(3000)])
    model = _pupil(teacher, _narrowed(JUDGE, SLIM_JUDGE), pictures)
    return _teach(model, teacher, fresh, losses, 64, steps, rng)
