"""The tracker on one film, as `pigtable watch` runs it."""

import time
from bisect import bisect
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2

from benchmarks.blob_pass import blob_pass
from benchmarks.films.making import make_film
from benchmarks.films.marking import Mark, Said, mark_film
from benchmarks.films.truth import FARKLE_DICE, Act, Truth
from pigtable.hardware.video import VideoFile
from pigtable.rules import Rules
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.events import Throw
from pigtable.vision.tracking.tracker import Tracker

_FRAMES_A_SAMPLE = 100


@dataclass(frozen=True)
class Viewing:
    """`tracking` is the tracker's CPU seconds in all, and `blob_pass` those of one pass on this film."""

    name: str
    marks: list[Mark]
    frames: int
    tracking: float
    blob_pass: float


def farkle_counts(acts: Sequence[Act]) -> list[int | None]:
    """What a game would tell the tracker during each act: the number of dice, where only one fits."""
    counts: list[int | None] = [FARKLE_DICE]
    for before, act in pairwise(acts):
        fitting = {keep.left for keep in Rules("farkle").definition.keeps(before.values or ())}
        counts.append(FARKLE_DICE if not act.kept else fitting.pop() if len(fitting) == 1 else None)
    return counts


def watch_film(folder: Path, seed: int, farkle: bool = False) -> Viewing:
    """Makes the film first, unless it is there."""
    cv2.setNumThreads(1)
    video = folder / f"{'farkle' if farkle else 'film'}-{seed}.avi"
    record = video.with_suffix(".json")
    if not (video.exists() and record.exists()):
        make_film(seed, video, farkle)
    truth = Truth.load(record)
    tracker = Tracker(Reader(), truth.table.dice_expected)
    starts = [act.start for act in truth.acts[1:]]
    counts = farkle_counts(truth.acts) if farkle else [tracker.count] * len(truth.acts)
    said, samples, frames, tracking = [], [], 0, 0.0
    with closing(VideoFile(video)) as film:
        for frame in iter(film.read, None):
            tracker.count = counts[bisect(starts, frame.time)]
            start = time.thread_time()
            events = tracker.update(frame.image, frame.time)
            tracking += time.thread_time() - start
            for event in events:
                question = "" if isinstance(event, Throw) else event.reason
                said.append(Said(round(event.t, 3), event.values, question))
            if frames % _FRAMES_A_SAMPLE == 0:
                samples.append(frame.image)
            frames += 1
    return Viewing(video.stem, mark_film(truth.acts, said), frames, tracking, blob_pass(samples))
