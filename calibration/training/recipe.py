"""Rebuild the reader's model from one seed, on two cores: render, train, calibrate, export."""

import multiprocessing
import os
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
from calibration.training.networks import export
from calibration.training.train_finder import train_finder
from calibration.training.train_judge import false_alarms, train_judge
from pigtable.vision.finder import Finder

SCENES, UNSEEN_SCENES = 56_000, 2_000
_FIRST_UNSEEN = 2**30
SCOUT_STEPS, FINDER_STEPS, JUDGE_STEPS = 2_000, 17_000, 15_000


@dataclass(frozen=True)
class Recipe:
    seed: int
    effort: float
    work: Path
    out: Path
    start: Path | None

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

    def render_half(self, half: int) -> None:
        count, shard = self.scaled(SCENES // 2), self.work / f"scenes-{self.seed}-{half}"
        if not shard.with_suffix(".labels.npy").exists():
            render_shard(shard, self.seed, range(half * count, (half + 1) * count))

    def make_finder(self, alarms: "Queue[Array | None]") -> None:
        """A briefly trained scout comes first, so that the judge soon has false alarms to learn from."""
        scenes, found, scout = self.scenes(), None, self.work / "scout.onnx"
        try:
            export(
                train_finder(scenes, self.scaled(SCOUT_STEPS), self.rng(1), self.begun("finder.onnx")), scout
            )
            found = false_alarms(Finder(scout), scenes)
        finally:
            alarms.put(found)  # even after a failure, or the judge would wait for ever
        export(train_finder(scenes, self.scaled(FINDER_STEPS), self.rng(2), scout), self.work / "finder.onnx")

    def make_judge(self, alarms: "Queue[Array | None]") -> None:
        def await_alarms() -> Array:
            if (found := alarms.get()) is None:
                raise RuntimeError("the scout failed")
            return found

        judge = train_judge(
            self.scenes(), self.scaled(JUDGE_STEPS), self.rng(3), await_alarms, self.begun("judge.onnx")
        )
        render_shard(
            self.work / "unseen", self.seed, range(_FIRST_UNSEEN, _FIRST_UNSEEN + self.scaled(UNSEEN_SCENES))
        )
        unseen = Scenes([self.work / "unseen"])
        temper(judge, unseen, false_alarms(Finder(self.work / "scout.onnx"), unseen), self.rng(4))
        export(judge, self.work / "judge.onnx")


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
        print(f"rendering {recipe.scaled(SCENES)} scenes", flush=True)
        list(pool.map(recipe.render_half, (0, 1)))
        alarms = manager.Queue()
        for job in [pool.submit(recipe.make_finder, alarms), pool.submit(recipe.make_judge, alarms)]:
            job.result()
    recipe.out.mkdir(parents=True, exist_ok=True)
    for name in ("finder.onnx", "judge.onnx"):
        (recipe.out / name).write_bytes((recipe.work / name).read_bytes())
    fit_scaling(recipe.out, Scenes([recipe.work / "unseen"]))
