"""Faces without pips, drawn by other code than the renderer that the networks learned from."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

import cv2
import numpy as np
import pytest

from benchmarks.learning.drawn import PictureDie, painted
from pigtable.vision.learning.examples import cut_out, paired
from pigtable.vision.learning.memory import Memory
from pigtable.vision.learning.reader import LearningReader
from pigtable.vision.reader import Reader

PAINTS = [((238, 242, 244), (28, 26, 26)), ((42, 36, 200), (240, 242, 242)), ((34, 32, 32), (60, 210, 240))]
# The seeds whose pictures are of animals or leaves.
SILHOUETTES = range(1, 40, 4)


@pytest.fixture(scope="module")
def reader():
    return Reader()


def numeral(digit):
    art, font = np.zeros((96, 96), np.uint8), cv2.FONT_HERSHEY_DUPLEX
    scale = cv2.getFontScaleFromHeight(font, 56)
    (width, height), _ = cv2.getTextSize(str(digit), font, scale, 6)
    return cv2.putText(art, str(digit), (48 - width // 2, 48 + height // 2), font, scale, (255,), 6)


def throws(dice):
    rng = np.random.default_rng(0)
    return [(value, die.thrown(value, rng)[0]) for die in dice for value in range(1, 7)]


def test_numerals_are_read_any_way_up(reader):
    dice = [
        replace(PictureDie.random(seed), faces=[painted(numeral(n), *PAINTS[seed % 3]) for n in range(1, 7)])
        for seed in range(15)
    ]
    readings = [(value, reader.read(image)) for value, image in throws(dice)]
    right = Counter(reading.values == [value] for value, reading in readings if reading.status == "ok")
    assert right[True] >= 0.75 * len(readings)
    assert right[False] <= 0.03 * len(readings)


def test_a_die_with_pictures_is_seen_and_not_scored(reader):
    statuses = Counter(reader.read(image).status for _, image in throws(map(PictureDie.random, SILHOUETTES)))
    assert statuses["unsure"] >= 0.8 * statuses.total()
    assert statuses["ok"] <= 0.1 * statuses.total()


def test_a_picture_that_is_named_three_times_is_read_from_then_on(reader):
    rng, read = np.random.default_rng(0), []
    for die in map(PictureDie.random, SILHOUETTES):
        memory = Memory()
        taught = LearningReader(reader, memory)
        # A throw that is missed, or is read right by luck, leaves nothing to name.
        for key in takewhile(lambda _, memory=memory: len(memory) < 3, "abcdefgh"):
            image, _ = die.thrown(4, rng)
            memory.learn(key, paired(cut_out(image, taught.read(image).dice), [4]))
        readings = [taught.read(die.thrown(4, rng)[0]) for _ in range(5)]
        read += [(reading.status, reading.values) == ("ok", [4]) for reading in readings]
    assert np.mean(read) >= 0.7
