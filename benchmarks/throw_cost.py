"""The CPU time of drawing and of tracking a simulated throw of one die, and of watching a still table."""

import time

import cv2

from pigtable.sim import Simulator
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.tracker import Tracker

_WARM_UP, _THROWS, _STILL_FRAMES = 5, 40, 300


def main() -> None:
    cv2.setNumThreads(1)
    camera, tracker = Simulator(), Tracker(Reader())

    def step() -> tuple[float, float]:
        start = time.process_time()
        frame = camera.read()
        drawn = time.process_time()
        tracker.update(frame.image, frame.time)
        return (drawn - start) * 1e3, (time.process_time() - drawn) * 1e3

    def throws(number: int) -> list[tuple[float, float]]:
        costs = []
        for _ in range(number):
            camera.throw()
            while not camera.idle:
                costs.append(step())
        return costs

    throws(_WARM_UP)
    playing = throws(_THROWS)
    for title, costs in (("throwing", playing), ("still", [step() for _ in range(_STILL_FRAMES)])):
        drawing, tracking = (sum(column) / len(costs) for column in zip(*costs, strict=True))
        print(f"{title}: drawing {drawing:.2f} ms a frame, tracking and reading {tracking:.2f} ms a frame")
    print(f"a throw: {len(playing) / _THROWS:.0f} frames, {sum(map(sum, playing)) / _THROWS:.0f} ms in all")


if __name__ == "__main__":
    main()
