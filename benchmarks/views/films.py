"""python -m benchmarks.views.films FILM.avi ...

How few frames and how little light the tracker can do with, and what the judge names, on films that have
their answers in a `.json` beside them.
"""

import json
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import cv2

from benchmarks.views.spoiling import darker
from pigtable.hardware.video import VideoFile
from pigtable.vision.reader import Reader
from pigtable.vision.setup.view import ViewJudge
from pigtable.vision.tracking.events import Throw
from pigtable.vision.tracking.tracker import Tracker

# Frames a second, and the level of 255 to which the film's brightest part is dimmed.
_WAYS = ((15, 255), (7.5, 255), (5, 255), (3, 255), (15, 80), (15, 50), (15, 30))
# In seconds, before and after the dice rest.
_EARLY, _LATE = 0.5, 1.5


def _watch(film: Path, rate: float, level: int, reader: Reader) -> Counter[str]:
    truth = json.loads(film.with_suffix(".json").read_bytes())
    throws = [act for act in truth["acts"] if act.get("values") and act["kind"] != "spoilt"]
    tracker, judge = Tracker(reader, len(throws[0]["values"])), ViewJudge(reader)
    rolls, due, brightest = list[Throw](), 0.0, 1.0
    with closing(VideoFile(film)) as video:
        for frame in iter(video.read, None):
            if frame.time < due - 0.01:
                continue
            due, brightest = frame.time + 1 / rate, max(brightest, float(frame.image[::8, ::8].max()))
            image = darker(frame.image, min(1, level / brightest))
            rolls += [event for event in tracker.update(image, frame.time) if isinstance(event, Throw)]
            judge.see(image, frame.time, dice=tracker.status.dice, busy=tracker.status.in_flight)
    scored = sum(
        any(roll.values == act["values"] and -_EARLY < roll.t - act["rest"] < _LATE for roll in rolls)
        for act in throws
    )
    named = judge.verdict.problems[0].fault if judge.verdict.problems else "nothing"
    return Counter({"throws": len(throws), "scored": scored, f"films named {named}": 1})


def main(films: list[Path]) -> None:
    cv2.setNumThreads(1)
    reader = Reader()
    for rate, level in _WAYS:
        total = sum((_watch(film, rate, level, reader) for film in films), Counter[str]())
        print(f"{rate} frames a second, level {level}: {dict(total)}", flush=True)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
