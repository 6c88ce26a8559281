"""Rebuild the toy pigs' networks from one seed, on one core and in 5 GB: render, train, calibrate, export."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from calibration.pigs.scenes import render_scenes
from calibration.pigs.train_finder import train_finder
from calibration.pigs.train_judge import Examples, temper, train_judge
from calibration.training.networks import export
from pigtable.resources import ASSETS
from pigtable.vision.finder import Finder

SCENES, UNSEEN_SCENES, FINDER_STEPS, JUDGE_STEPS = 22_000, 1_500, 4_000, 10_500


def rebuild(seed: int, effort: float, out: Path) -> None:
    def scaled(amount: int) -> int:
        return max(10, round(amount * effort))

    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    out.mkdir(parents=True, exist_ok=True)
    print(f"rendering {scaled(SCENES)} scenes", flush=True)
    scenes = list(render_scenes([seed, 1], scaled(SCENES)))
    export(train_finder(scenes, scaled(FINDER_STEPS), rng), out / "pig-finder.onnx")
    finder = Finder(out / "pig-finder.onnx")
    judge = train_judge(Examples(scenes, finder, rng), scaled(JUDGE_STEPS))
    unseen = list(render_scenes([seed, 2], scaled(UNSEEN_SCENES)))
    temper(judge, Examples(unseen, finder, rng), scaled(100))
    export(judge, out / "pig-judge.onnx")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m calibration.pigs", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="scale scenes and steps: 0.1 is a fair trial")
    parser.add_argument("--out", type=Path, default=ASSETS / "model", help="the folder for the two networks")
    args = parser.parse_args()
    rebuild(args.seed, args.effort, args.out)
