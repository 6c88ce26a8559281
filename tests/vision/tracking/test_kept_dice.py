"""Turns in which some dice are kept and the rest thrown again, with no count to go by."""

import cv2
import numpy as np
import pytest

from pigtable.sim import Keeping
from tests.vision.tracking.rig import Rig


@pytest.mark.parametrize("way", Keeping)
def test_only_the_dice_that_are_thrown_again_are_the_next_roll(way):
    rig = Rig(None)
    rig.camera.keeping = way
    rig.throw(1, 2, 4, 5)
    rig.camera.throw([3, 6], kept=[1, 5])
    rig.finish()
    rig.wait(0.5)
    assert [event.values for event in rig.events] == rig.rolls == [[1, 2, 4, 5], [3, 6]]


def test_a_camera_that_is_carried_over_a_lying_die_scores_nothing():
    rig, shake = Rig(), np.random.default_rng(0)
    rig.camera.throw([5])
    rig.look_away()
    picture = rig.camera.read().image
    for frame in range(45):
        left = max(0, 1 - frame / 18)
        move = cv2.getRotationMatrix2D((320, 240), 20 * left, 1)
        move[:, 2] += np.array([350, 150]) * left + shake.normal(0, 2, 2) * (frame < 24)
        rig.show(cv2.warpAffine(picture, move, (640, 480), borderValue=(90, 130, 170)), frame / 15)
    assert not rig.rolls
