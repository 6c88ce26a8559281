"""Draws a simulated throw of two dice for each face, in the folder that is named."""

import sys

import cv2

from tests.vision.pictures import thrown

for face in range(1, 7):
    cv2.imwrite(f"{sys.argv[1]}/thrown-{face}.png", thrown([face, 7 - face], seed=face))
