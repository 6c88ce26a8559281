"""Teach the judge what a spot shows: which value, in what condition, or no top face at all."""

import math
from collections import deque
from collections.abc import Callable
from itertools import compress
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from calibration.training.augment import recolour
from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.dataset import Scenes
from calibration.training.labels import BORDERLINE, LABEL, no_die
from calibration.training.networks import JUDGE, Model, Tensor, build, fit, predict, resume, stored
from calibration.training.optics import streak
from calibration.training.staging import SIDE
from pigtable.vision.dice import Doubt
from pigtable.vision.finder import Finder
from pigtable.vision.judge import (
    ANY_WAY_UP,
    CLOSER,
    CONDITION,
    CONDITIONS,
    FACE,
    NO_NUMBER,
    OUTPUTS,
    SHIFT,
    VALUE,
    Spot,
    cut,
    framed,
)

_BATCH, _AGAIN = 96, 12
_MISSIZED = (0.62, 1.9)
# Spoilt dice are too rare to be learned well, so each is shown this many times as often. By CONDITIONS.
_EMPHASIS = np.array([1, 2, 1, 1, 1])


def shows_no_die(dice: Array, spot: Spot) -> bool:
    ratio = spot.size / dice["size"]
    reach = np.where(np.isin(dice["condition"], (1, 2)), 0.9, 0.45) * dice["size"]
    near = np.hypot(dice["x"] - spot.x, dice["y"] - spot.y) < reach
    return not (near & (ratio > 0.48) & (ratio < 2.4)).any()


def false_alarms(finder: Finder, scenes: Scenes) -> Array:
    """Where the finder is wrong: what the judge will have to turn down. Bold mistakes are repeated."""
    rows = [
        no_die(scene, spot)
        for scene, picture in enumerate(scenes.pictures)
        for score, spot in finder.search(picture, (0.4, 0.55, 0.8)[scene % 3])
        if shows_no_die(scenes.dice_in(scene), spot)
        for _ in range(1 + int(score * 6))
    ]
    return np.array(rows, LABEL)


def _near(rng: Rng, row: Array, shift: float, growth: float) -> Spot:
    right, down, grow = np.clip(rng.normal(size=3), -2.5, 2.5).tolist()
    size = float(row["size"])
    x, y = float(row["x"]) + 0.5 + right * shift * size, float(row["y"]) + 0.5 + down * shift * size
    return Spot(x, y, size * math.exp(grow * growth))


def _empty_spot(rng: Rng, scenes: Scenes, alarms: Array) -> tuple[int, Spot]:
    while True:
        kind = rng.random()
        pool = alarms if kind < 0.55 and len(alarms) else scenes.decoys if kind < 0.85 else scenes.dice
        row = pool[rng.integers(len(pool))]
        spot = _near(rng, row, 0.07, 0.12) if kind < 0.85 else _near(rng, row, 0.45, 0.6)
        if kind > 0.96:
            spot = Spot(rng.uniform(0, SIDE), rng.uniform(0, SIDE), log_uniform(rng, 14, 100))
        inside = 0 < spot.x < SIDE and 0 < spot.y < SIDE and spot.size > 8
        if inside and shows_no_die(scenes.dice_in(row["scene"]), spot):
            return int(row["scene"]), spot


def _degrade(rng: Rng, pixels: Array, condition: int) -> tuple[Array, int]:
    kind = rng.random()
    if kind < 0.015:
        return streak(rng, pixels, FACE * rng.uniform(0.33, 0.8)), CONDITIONS.index(Doubt.BLURRED)
    if kind < 0.02:
        return cv2.GaussianBlur(pixels, (0, 0), FACE * rng.uniform(0.1, 0.15)), CONDITIONS.index(
            Doubt.BLURRED
        )
    if kind < 0.22:
        return cv2.GaussianBlur(pixels, (0, 0), FACE * rng.uniform(0.02, 0.045)), condition
    return pixels, condition


def draw(rng: Rng, dice: Array, count: int) -> list[Array | None]:
    """The dice for `count` examples, with None for each that shows no die."""
    return [dice[rng.integers(len(dice))] if happens(rng, 0.65) else None for _ in range(count)]


def example(rng: Rng, scenes: Scenes, die: Array | None, alarms: Array) -> tuple[Array, list[float]]:
    """A crop, and its value, condition, shift (three numbers) and lean (two)."""
    value, condition, growth, shift, lean, numeral = 0, BORDERLINE, 0.0, 0j, 0j, False
    stretch = log_uniform(rng, 0.85, 1.18) if happens(rng, 0.15) else 1
    if die is not None:
        scene, spot = int(die["scene"]), _near(rng, die, rng.choice([0.04, 0.1]), 0.12)
        if happens(rng, 0.22):
            # The finder can take a cup, a shadow or a neighbour for part of a die.
            spot = _near(rng, die, 0.12, 0)
            spot = spot._replace(size=spot.size * log_uniform(rng, *_MISSIZED))
        elif happens(rng, 0.35 if die["numeral"] else 0.05):
            spot = _near(rng, die, 0.04, 0.06)
            spot = spot._replace(size=spot.size * CLOSER)
        value, condition, growth = int(die["value"]), int(die["condition"]), math.log(die["size"] / spot.size)
        shift = complex((die["x"] + 0.5 - spot.x) / stretch, (die["y"] + 0.5 - spot.y) * stretch) / spot.size
        lean, numeral = complex(*die["lean"]), bool(die["numeral"])
    else:
        scene, spot = _empty_spot(rng, scenes, alarms)
    pixels, place = cut(scenes.pictures[scene], spot, stretch)
    pixels, condition = _degrade(rng, pixels, condition)
    crop = framed(recolour(rng, pixels), place)
    if not numeral and happens(rng, 0.5):
        crop, shift, lean = crop[:, ::-1], -shift.conjugate(), -lean.conjugate()
    if value and (abs(lean) < ANY_WAY_UP or condition == CONDITIONS.index(Doubt.COCKED)):
        turns = int(rng.integers(4))
        crop, shift, lean = np.rot90(crop, turns), shift * (-1j) ** turns, lean * (-1j) ** turns
    return crop, [
        value,
        condition if value else BORDERLINE,
        shift.real,
        shift.imag,
        growth,
        lean.real,
        lean.imag,
    ]


def judged_dice(scenes: Scenes) -> Array:
    return np.asarray(scenes.dice[scenes.dice["seen"] > 0.4])


def large_ones_oftener(dice: Array) -> Array:
    """Small dice come many to a scene, but most real photos show theirs large and sharp."""
    return dice.repeat(np.rint(dice["size"] / 12).clip(1, 6).astype(int))


def train_judge(
    scenes: Scenes, steps: int, rng: Rng, await_alarms: Callable[[], Array], start: Path | None
) -> Model:
    """The finder trains meanwhile, so its false alarms join in after a fifth of the steps."""
    model, dice, alarms = build(JUDGE, OUTPUTS), large_ones_oftener(judged_dice(scenes)), scenes.decoys
    dice = dice.repeat(_EMPHASIS[dice["condition"].clip(0)])
    emphasis = torch.from_numpy(np.log(_EMPHASIS)).float()
    if start:
        crops = [example(rng, scenes, die, alarms)[0] for die in draw(rng, dice, 8 * _BATCH)]
        resume(model, stored(start), np.stack(crops))
        model[-1].bias.data[CONDITION] += emphasis

    missed: deque[Array] = deque(maxlen=20_000)

    def loss_at(step: int) -> Tensor:
        nonlocal alarms
        if step == steps // 5:
            alarms = await_alarms()
        again = [missed[at] for at in rng.integers(len(missed) or 1, size=min(_AGAIN, len(missed) // 100))]
        batch = [*draw(rng, dice, _BATCH - len(again)), *again]
        crops, labels = zip(*(example(rng, scenes, die, alarms) for die in batch), strict=True)
        output, target = predict(model, np.stack(crops)).flatten(1), torch.tensor(labels, dtype=torch.float32)
        value, condition = target[:, 0].long(), target[:, 1].long()
        misread = functional.cross_entropy(output[:, VALUE], value, reduction="none")
        # False alarms are repeated, so missed dice must be too, or it would learn to deny whatever is odd.
        wrong = ((misread > 1) & (condition == 0) & (value < NO_NUMBER)).tolist()[: _BATCH - len(again)]
        missed.extend(die for die in compress(batch, wrong) if die is not None)
        misjudged = functional.cross_entropy(output[:, CONDITION], condition, ignore_index=BORDERLINE)
        misplaced = functional.smooth_l1_loss(
            output[:, SHIFT.start :], target[:, 2:], reduction="none", beta=0.05
        )
        # A spoilt die's value is a guess at best, and must not drown the rest.
        weight = torch.where(condition > 0, 0.4, 1.0)
        return (misread * weight).mean() + 0.6 * misjudged + (misplaced.sum(1) * (value > 0)).mean() * 0.6

    fit("judge", model, steps, loss_at, resumed=bool(start))
    # Back to the odds of the renders as they came.
    model[-1].bias.data[CONDITION] -= emphasis
    return model
