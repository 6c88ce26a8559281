"""Rebuild the reader's model from one seed, on two cores: render, train, distil, drill, calibrate, export."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import Queue

import cv2
import numpy as np
import torch

from calibration.training.chance import Array, Rng
from calibration.training.confidence import fit_scaling, temper
from calibration.training.dataset import Scenes, render_shard
from calibration.training.distil import distil_finder, distil_judge
from calibration.training.drill import drill, lookalike_crops, usual_crops
from calibration.training.lookalikes import usb_plug
from calibration.training.networks import export
from calibration.training.train_finder import train_finder
from calibration.training.train_judge import false_alarms, train_judge
from pigtable.vision.finder import Finder
from pigtable.vision.judge import NO_NUMBER

SCENES, UNSEEN_SCENES = 56_000, 2_000
_FIRST_UNSEEN = 2**30
SCOUT_STEPS, FINDER_STEPS, JUDGE_STEPS = 2_000, 17_000, 15_000
SLIM_SCENES, SLIM_FINDER_STEPS, SLIM_JUDGE_STEPS = 6_000, 3_000, 2_300
DRILLED_PLUGS, DRILLED_OTHERS = 2_000, 12_000
# The reader never loads the full finder. It is kept to teach the slim one, and to go on from.
_FULL, _SLIM = ("full-finder.onnx", "judge.onnx"), ("finder.onnx", "quick-judge.onnx")


@dataclass(frozen=True)
class Recipe:
    seed: int
    effort: float
    work: Path
    out: Path
    start: Path | None
    slim_only: bool = False

    def begun(self, network: str) -> Path | None:
        return self.start / network if self.start else None

    def scaled(self, amount: int) -> int:
        return max(10, round(amount * self.effort))

    def rng(self, purpose: int) -> Rng:
        torch.manual_seed(self.seed + purpose)
        return np.random.default_rng([self.seed, 0, purpose])

    def scenes(self) -> Scenes:
        return Scenes(
            [self.work / path.name.split(".")[0] for path in sorted(self.work.glob("scenes-*.labels.npy"))]
        )

    def unseen(self) -> Scenes:
        shard = self.work / f"unseen-{self.seed}"
        if not shard.with_suffix(".labels.npy").exists():
            render_shard(shard, self.seed, range(_FIRST_UNSEEN, _FIRST_UNSEEN + self.scaled(UNSEEN_SCENES)))
        return Scenes([shard])

    def render_half(self, half: int) -> None:
        count = self.scaled((SLIM_SCENES if self.slim_only else SCENES) // 2)
        shard = self.work / f"scenes-{self.seed}-{half}"
        if not shard.with_suffix(".labels.npy").exists():
            render_shard(shard, self.seed, range(half * count, (half + 1) * count))

    def make_finder(self, alarms: "Queue[Array | None]") -> None:
        """A briefly trained scout comes first, so that the judge soon has false alarms to learn from."""
        scenes, found, scout = self.scenes(), None, self.work / "scout.onnx"
        try:
            export(
                train_finder(scenes, self.scaled(SCOUT_STEPS), self.rng(1), self.begun("full-finder.onnx")),
                scout,
            )
            found = false_alarms(Finder(scout), scenes)
        finally:
            alarms.put(found)  # even after a failure, or the judge would wait for ever
        export(
            train_finder(scenes, self.scaled(FINDER_STEPS), self.rng(2), scout),
            self.work / "full-finder.onnx",
        )

    def make_judge(self, alarms: "Queue[Array | None]") -> None:
        def await_alarms() -> Array:
            if (found := alarms.get()) is None:
                raise RuntimeError("the scout failed")
            return found

        judge = train_judge(
            self.scenes(), self.scaled(JUDGE_STEPS), self.rng(3), await_alarms, self.begun("judge.onnx")
        )
        unseen = self.unseen()
        temper(judge, unseen, false_alarms(Finder(self.work / "scout.onnx"), unseen), self.rng(4))
        export(judge, self.work / "judge.onnx")

    def make_slim_networks(self) -> None:
        scenes, (full_finder, judge) = self.scenes(), (self.work / name for name in _FULL)
        finder, quick_judge = (self.work / name for name in _SLIM)
        export(distil_finder(full_finder, scenes, self.scaled(SLIM_FINDER_STEPS), self.rng(5)), finder)
        alarms = false_alarms(Finder(finder), scenes)
        export(distil_judge(judge, scenes, alarms, self.scaled(SLIM_JUDGE_STEPS), self.rng(6)), quick_judge)

    def drill_judges(self) -> None:
        rng = self.rng(7)
        plugs = lookalike_crops(rng, usb_plug, self.scaled(DRILLED_PLUGS))
        others = usual_crops(rng, self.scenes(), (2, 4, NO_NUMBER), self.scaled(DRILLED_OTHERS))
        for name in ("judge.onnx", "quick-judge.onnx"):
            drill(self.work / name, plugs, others, rng)


def one_thread() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def rebuild(recipe: Recipe) -> None:
    # The workers inherit these: one thread each, and glibc keeps freed memory, which saves a tenth.
    os.environ.update(
        OPENBLAS_NUM_THREADS="1", MALLOC_MMAP_THRESHOLD_=str(2**30), MALLOC_TRIM_THRESHOLD_=str(2**31)
    )
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(2, context, one_thread) as pool:
        print("rendering", flush=True)
        list(pool.map(recipe.render_half, (0, 1)))
        if recipe.slim_only and recipe.start:
            for name in _FULL:
                shutil.copyfile(recipe.start / name, recipe.work / name)
        else:
            alarms = manager.Queue()
            for job in [pool.submit(recipe.make_finder, alarms), pool.submit(recipe.make_judge, alarms)]:
                job.result()
        pool.submit(recipe.make_slim_networks).result()
        pool.submit(recipe.drill_judges).result()
    recipe.out.mkdir(parents=True, exist_ok=True)
    for name in (*_FULL, *_SLIM):
        shutil.copyfile(recipe.work / name, recipe.out / name)
    fit_scaling(recipe.out, recipe.unseen())
