"""Films simulated throws, none of them a 1, to the file that is named."""

import itertools
import sys

import cv2

from pigtable.sim import Simulator

FPS, SECONDS = 15, 75

simulator = Simulator(seed=1, fps=FPS)
for face in itertools.islice(itertools.cycle(range(2, 7)), SECONDS):
    simulator.throw([face])
film = cv2.VideoWriter(sys.argv[1], cv2.VideoWriter_fourcc(*"MJPG"), FPS, (640, 480))
for _ in range(FPS * SECONDS):
    film.write(simulator.read().image)
film.release()
