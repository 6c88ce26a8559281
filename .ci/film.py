"""Films simulated throws of one die: film.py VIDEO FACE..."""

import sys

import cv2

from pigtable.sim import Simulator

FPS = 15

simulator = Simulator(seed=1, fps=FPS)
film = cv2.VideoWriter(sys.argv[1], cv2.VideoWriter_fourcc(*"MJPG"), FPS, (640, 480))


def film_a_second():
    for _ in range(FPS):
        film.write(simulator.read().image)


film_a_second()
for face in sys.argv[2:]:
    simulator.throw([int(face)])
    while not simulator.idle:
        film.write(simulator.read().image)
    film_a_second()
film.release()
