"""Pictures for the set-up tests: the simulated tray, standing on a table that the camera also sees."""

from functools import cache

import cv2
import numpy as np

from pigtable.sim import Simulator
from pigtable.vision.dice import Die

SCALE = 0.7
FLOOR = (114, 90, 412, 300)


@cache
def _empty_tray():
    return Simulator().read().image.copy()


def scene(shift=(0, 0), scale=SCALE, die_side=None, light=1.0):
    """With `die_side`, a five lies in the middle, where `five` says."""
    move = np.float32([[scale, 0, 320 * (1 - scale) + shift[0]], [0, scale, 240 * (1 - scale) + shift[1]]])
    image = cv2.warpAffine(_empty_tray(), move, (640, 480), borderValue=(170, 175, 180))
    if die_side:
        half, offset = die_side // 2, die_side // 4
        cv2.rectangle(image, (320 - half, 240 - half), (320 + half, 240 + half), (240, 240, 240), -1)
        for across, down in ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)):
            pip = (320 + across * offset, 240 + down * offset)
            cv2.circle(image, pip, die_side // 10, (25, 25, 25), -1, cv2.LINE_AA)
    return cv2.convertScaleAbs(image, alpha=light)


def five(side=48):
    return Die(5, 320, 240, side, 0.99)
