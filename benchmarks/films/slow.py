"""Play films to a slow Raspberry Pi, on virtual time, behind the table's own queue and watcher.

Each step of the tracker's thread is charged its CPU time on one core, multiplied: by 5 for a Pi 4, and by 12
for a Zero 2 W. The camera has a core of its own and is not charged. Run it with Debian 12's OpenCV and no
onnxruntime, as on a Pi. Exits 1 unless 98% of throws are scored within 0.5 s at up to 5 times, and 95% within
1 s beyond that, with no more false or silent ones than at the least slowdown.
"""

import argparse
import sys
import time
from contextlib import closing
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

import cv2

from benchmarks.films.marking import LATE, Figures, Mark, Said, Verdict, mark_film
from benchmarks.films.truth import Truth
from pigtable.app.clock import VirtualClock
from pigtable.app.learner import Learner
from pigtable.app.throw_pictures import ThrowPictures
from pigtable.app.watcher import Spotted, Watcher
from pigtable.errors import PigtableError
from pigtable.hardware.backlog import SHORTEST_STEP
from pigtable.hardware.camera import Controls, Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.video import VideoFile
from pigtable.rules.pieces import PieceKind
from pigtable.vision.tracking.events import Throw

PI_4 = 5
# A table has been on for a while when the first throw comes, so a film's first frame is shown this long.
_WARM_UP_FRAMES, _WARM_UP_STEP = 4, 1.0


class _Projector:
    """A live camera that gives whichever frame it was last handed."""

    name = "film"
    frame: Frame | None = None

    def read(self) -> Frame | None:
        return self.frame

    def lock(self) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """A film has nothing to adjust."""

    def close(self) -> None:
        """Nor anything to release."""


class SlowTable:
    """The camera's and the tracker's threads, taking turns on virtual time."""

    def __init__(self, slowdown: float, dice: int | None) -> None:
        self.said: list[Said] = []
        self.steps: list[float] = []
        """The CPU seconds of each frame that was read, before multiplying."""
        self._slowdown, self._clock, self._camera = slowdown, VirtualClock(), _Projector()
        self._start = _WARM_UP_FRAMES * _WARM_UP_STEP
        self._busy_until = 0.0
        self._feed = CameraFeed(lambda: self._camera, self._clock.now, threaded=False)
        pictures = ThrowPictures()
        memories = Learner(pictures, None, simulated=False, threaded=False).memories
        self._watcher = Watcher(self._feed, None, self._clock.now, pictures, memories)
        self._watcher.wanted = (PieceKind.DICE, dice)

    def warm_up(self, first: Frame) -> None:
        for index in range(-_WARM_UP_FRAMES, 0):
            self.show(Frame(first.image, index * _WARM_UP_STEP))
        self.work_until(0)
        self.steps.clear()

    def show(self, frame: Frame) -> None:
        self.work_until(frame.time)
        self._clock.wait_until(self._start + frame.time)
        self._camera.frame = Frame(frame.image, self._clock.now(), live=True)
        self._feed.step()

    def work_until(self, film_time: float) -> None:
        """Take every step that would have begun by then."""
        while self._busy_until < self._start + film_time:
            self._clock.wait_until(self._busy_until)
            began = time.thread_time()
            if not self._watcher.step():
                return
            self.steps.append(time.thread_time() - began)
            self._busy_until = self._clock.now() + self._slowdown * self.steps[-1]
            while self._watcher.news:
                if isinstance(news := self._watcher.news.popleft(), Spotted):
                    event = news.sight.throw
                    question = "" if isinstance(event, Throw) else event.reason
                    lag = self._busy_until - event.t
                    self.said.append(Said(event.t - self._start, event.values, question, lag))


@dataclass
class Tally:
    """One slowdown's results. `offered` counts the frames that a table with time to spare would read."""

    marks: list[Mark] = field(default_factory=list)
    steps: list[float] = field(default_factory=list)
    offered: int = 0

    @property
    def wrong(self) -> int:
        figures = Figures(self.marks)
        return figures.false_rolls + figures.throws[Verdict.MISSED]

    def is_quick_enough(self, slowdown: float) -> bool:
        seconds, share = (LATE, 0.98) if slowdown <= PI_4 else (1.0, 0.95)
        figures = Figures(self.marks)
        return figures.scored_within(seconds) >= share * figures.throws.total()

    def __str__(self) -> str:
        figures, steps = Figures(self.marks), sorted(self.steps)
        throws, fidgets = figures.throws, figures.fidgets
        mean, worst = sum(steps) / len(steps), steps[len(steps) * 99 // 100]
        return (
            f"of {throws.total()} throws, {figures.scored_within(LATE)} within {LATE} s, "
            f"{figures.scored_within(1)} within 1 s, {throws[Verdict.RIGHT] + throws[Verdict.LATE]} at all, "
            f"{throws[Verdict.ASKED]} asked, {throws[Verdict.MISSED]} silent; {figures.false_rolls} false; "
            f"{fidgets[Verdict.ASKED]}/{fidgets.total()} fidgets asked about; "
            f"{1 - len(steps) / self.offered:.1%} of frames dropped; a frame here takes "
            f"{mean * 1e3:.1f} ms, and 1% take over {worst * 1e3:.0f} ms"
        )


def play_film(video: Path, tallies: dict[float, Tally]) -> None:
    """Decodes the film once for all the slowdowns, and prints each fault."""
    truth = Truth.load(video.with_suffix(".json"))
    tables = {slowdown: SlowTable(slowdown, truth.table.dice_expected) for slowdown in tallies}
    offered, latest = 0, -1.0
    with closing(VideoFile(video)) as film:
        for frame in iter(film.read, None):
            for table in tables.values():
                if not offered:
                    table.warm_up(frame)
                table.show(frame)
            if frame.time - latest >= SHORTEST_STEP:
                offered, latest = offered + 1, frame.time
    for slowdown, table in tables.items():
        table.work_until(float("inf"))
        tally, marks = tallies[slowdown], mark_film(truth.acts, table.said)
        tally.marks += marks
        tally.steps += table.steps
        tally.offered += offered
        for mark in marks:
            if mark.verdict is not Verdict.RIGHT:
                late = f" after {mark.delay:.2f} s" if mark.delay else ""
                print(f"x{slowdown:g} {video.stem} {mark}{late}", flush=True)


def _whole_films(paths: list[Path]) -> list[Path]:
    """A film is whole once its truth lies beside it."""
    videos = [video for path in paths for video in (sorted(path.glob("*.avi")) if path.is_dir() else [path])]
    return [video for video in videos if video.with_suffix(".json").exists()]


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.films.slow", description=__doc__)
    parser.add_argument("films", type=Path, nargs="+", metavar="FILM", help="a film, or a folder of them")
    parser.add_argument(
        "--times", type=float, nargs="+", default=[1, PI_4, 12], metavar="N", help="default: 1 5 12"
    )
    args = parser.parse_args()
    if not (films := _whole_films(args.films)):
        parser.error("there is no NAME.avi with its NAME.json there. 'python -m benchmarks.films' makes them")
    cv2.setNumThreads(1)
    tallies = {slowdown: Tally() for slowdown in sorted(args.times)}
    for video in films:
        play_film(video, tallies)
    runtime = "onnxruntime" if find_spec("onnxruntime") else "no onnxruntime"
    print(f"{len(films)} films, OpenCV {cv2.__version__}, {runtime}")
    for slowdown, tally in tallies.items():
        print(f"x{slowdown:g}: {tally}")
    allowed = tallies[min(tallies)].wrong
    return int(
        not all(each.is_quick_enough(times) and each.wrong <= allowed for times, each in tallies.items())
    )


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (PigtableError, OSError) as error:
        sys.exit(str(error))
