"""Make the reader's confidence mean what it says, using renders that training never saw."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from calibration.training.chance import Array, Rng
from calibration.training.dataset import Scenes
from calibration.training.exam import mark
from calibration.training.labels import BORDERLINE
from calibration.training.networks import Model
from calibration.training.train_judge import draw, example, judged_dice
from pigtable.vision.confidence import Scaling, terms
from pigtable.vision.judge import CONDITION, VALUE
from pigtable.vision.reader import Reader


def temper(judge: Model, unseen: Scenes, alarms: Array, rng: Rng) -> None:
    """Temperature scaling, folded into the last layer."""
    dice, outputs, labels = judged_dice(unseen), [], []
    with torch.no_grad():
        for _ in range(max(1, len(dice) // 100)):
            batch = [example(rng, unseen, die, alarms) for die in draw(rng, dice, 200)]
            crops, targets = zip(*batch, strict=True)
            outputs.append(judge(torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2)).flatten(1))
            labels += [target[:2] for target in targets]
        output, truth = torch.cat(outputs), torch.tensor(labels).long()
        for part, wanted in ((VALUE, truth[:, 0]), (CONDITION, truth[:, 1])):
            _, temperature = min(
                (
                    float(functional.cross_entropy(output[:, part] / each, wanted, ignore_index=BORDERLINE)),
                    each,
                )
                for each in np.linspace(0.6, 2, 57).tolist()
            )
            print(f"temperature {temperature:.2f}")
            judge[-1].weight[part] /= temperature
            judge[-1].bias[part] /= temperature


def fit_scaling(model: Path, unseen: Scenes) -> None:
    """Logistic regression, by Newton's method, of being right on what the whole reader claims."""
    Scaling().save(model)
    scenes = ((picture, unseen.dice_in(scene)) for scene, picture in enumerate(unseen.pictures))
    claims, _ = mark(Reader(model=model), scenes)
    claimed, right = np.array([terms(chance) for chance, _ in claims]), np.array(claims)[:, 1]
    line = np.zeros(3)
    for _ in range(20):
        chance = 1 / (1 + np.exp(-claimed @ line))
        line += np.linalg.solve(claimed.T * (chance * (1 - chance)) @ claimed, claimed.T @ (right - chance))
    Scaling(*line.round(3).tolist()).save(model)
