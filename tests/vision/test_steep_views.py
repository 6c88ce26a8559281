"""From 45 degrees two faces of a die look alike, and the top is known only by being the upper one."""

import itertools

import cv2
import numpy as np
import pytest

from pigtable.vision.reader import Reader

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {1: [(0, 0)], 2: CORNERS[:2], 3: [*CORNERS[:2], (0, 0)], 4: CORNERS, 5: [*CORNERS, (0, 0)]}
PIPS[6] = [*CORNERS, (-1, 0), (1, 0)]
CIRCLE = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 24)])


def seen_from(degrees, top, front):
    """A red die, square to an upright camera, with no shadow to give the table away."""
    picture, tilt = np.full((240, 320, 3), 150, np.uint8), np.radians(degrees)
    faces = [(top, np.cos(tilt), -np.sin(tilt), 190), (front, np.sin(tilt), np.cos(tilt), 165)]
    for value, height, middle, red in faces:
        shapes = [(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]), (30, 30, red))]
        shapes += [(np.multiply(pip, 0.5) + CIRCLE * 0.19, (240, 240, 240)) for pip in PIPS[value]]
        for outline, colour in shapes:
            points = (outline * (1, height) + (0, middle)) * 32 + (160, 120)
            cv2.fillConvexPoly(picture, np.rint(points * 8).astype(np.int32), colour, cv2.LINE_AA, 3)
    return cv2.GaussianBlur(picture, (0, 0), 0.8)


@pytest.mark.parametrize("degrees", [40, 45, 50])
def test_the_top_face_is_read_and_never_the_front(degrees):
    reader = Reader()
    pairs = [(top, front) for top, front in itertools.permutations(PIPS, 2) if top + front != 7]
    readings = [(top, reader.read(seen_from(degrees, top, front))) for top, front in pairs]
    read = [reading.values == [top] for top, reading in readings if reading.status == "ok"]
    assert all(read)
    assert len(read) >= 0.75 * len(pairs)
