import inspect
from functools import cache

import cv2
import numpy as np
import pytest

from pigtable.errors import PigtableError
from pigtable.sim import Look, Mishap, Simulator
from pigtable.vision.dice import Die, Region
from pigtable.vision.pigs import MAY_TOUCH, PigReader
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.tracker import Tracker


@pytest.fixture(scope="module")
def reader():
    return PigReader()


def frames(camera):
    while not camera.idle:
        yield camera.read()


def last_picture(camera):
    return list(frames(camera))[-1].image


def quick(seed):
    return Simulator(seed, fps=2, look=Look.random(seed), pigs=True)


@cache
def dot_and_razorback():
    camera = Simulator(fps=2, pigs=True)
    camera.throw([2, 3])
    return last_picture(camera)


@pytest.mark.parametrize("name", ["read", "find", "recheck"])
def test_it_is_called_as_the_dice_reader_is(name):
    pigs, dice = (list(inspect.signature(getattr(each, name)).parameters) for each in (PigReader, Reader))
    assert pigs == dice[: len(pigs)]


@pytest.mark.parametrize(("value", "least"), [(1, 14), (2, 14), (3, 14), (4, 13), (5, 9), (6, 4)])
def test_each_position_is_read_on_pigs_that_training_never_saw(reader, value, least):
    """Of 16. A rare position takes stronger evidence, so it is missed more often."""
    seen = []
    for seed in range(4):
        camera = quick(seed)
        camera.throw([value] * 4)
        seen += reader.read(last_picture(camera)).values
    assert seen.count(value) >= least


def test_the_count_is_checked_and_pictures_may_be_grey_or_twice_the_size(reader):
    picture = dot_and_razorback()
    assert [reader.read(picture, count).status for count in (1, 2, 3)] == ["unsure", "ok", "unsure"]
    for other in cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.resize(picture, None, fx=2, fy=2):
        assert reader.read(other).values == [2, 3]


def test_a_search_keeps_to_its_region_and_its_wanted_spots(reader):
    picture = dot_and_razorback()
    dot, _ = reader.read(picture).dice
    (found,) = reader.find(picture, Region(round(dot.x) - 55, round(dot.y) - 55, 110, 110), dot.size)
    assert (found.value, found.lean) == (2, (0, 0))
    assert (found.x, found.y, found.size) == pytest.approx((dot.x, dot.y, 0.8 * 48), abs=5)
    assert reader.find(picture, wanted=lambda spot: False) == []
    assert reader.find(picture, Region(700, 0, 50, 50)) == []


def test_a_recheck_tells_a_pig_that_is_still_there_from_one_that_has_gone(reader):
    pigs = reader.read(dot_and_razorback()).dice
    assert [pig.value for pig in reader.recheck(dot_and_razorback(), pigs)] == [2, 3]
    outside = Die(1, -300, 900, 30, 1)
    assert reader.recheck(Simulator().read().image, [*pigs, outside]) == [None] * 3


@pytest.mark.parametrize("seed", range(3))
def test_dice_and_hands_are_never_scored_as_pigs(reader, seed):
    camera, tracker = Simulator(seed, look=Look.random(seed)), Tracker(reader, count=2, cubes=False)
    camera.throw(count=2)
    camera.act(Mishap.NUDGE)
    events = [event for frame in frames(camera) for event in tracker.update(frame.image, frame.time)]
    assert all(pig.doubt for event in events for pig in event.dice)


def test_touching_pigs_are_told_from_pigs_apart(reader):
    together, apart = [], []
    for seed in range(8):
        camera = quick(seed)
        for chances, toss in (together, camera.throw_touching), (apart, camera.throw):
            toss([1, 3])
            picture = last_picture(camera)
            chances.append(reader.touching(picture, reader.read(picture).dice))
    assert sum(chance > MAY_TOUCH for chance in together) >= 6
    assert max(apart) < MAY_TOUCH


def test_the_tracker_gives_one_verdict_for_each_toss_and_none_for_a_hand(reader):
    camera, tracker = Simulator(3, pigs=True), Tracker(reader, count=2, cubes=False)
    tossed = [camera.throw(faces) for faces in ([1, 2], [3, 4], [3, 4])]
    camera.act(Mishap.HOVER)
    events = [event for frame in frames(camera) for event in tracker.update(frame.image, frame.time)]
    assert [event.values for event in events] == tossed


def test_the_hand_clears_away_dice_for_pigs_and_pigs_for_dice(reader):
    camera = Simulator(fps=2)
    camera.throw([6])
    camera.pigs = True
    camera.throw([1, 3])
    assert reader.read(last_picture(camera)).values == [1, 3]
    camera.pigs = False
    camera.throw([6])
    picture = last_picture(camera)
    assert (reader.read(picture).values, Reader().read(picture).values) == ([], [6])


@pytest.mark.parametrize("picture", [None, "pigs.jpg", np.full((48, 48, 3), 0.5)])
def test_what_is_not_a_picture_is_refused(reader, picture):
    with pytest.raises(PigtableError):
        reader.read(picture)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (480, 640, 3)])
def test_a_blank_picture_is_empty(reader, shape):
    assert reader.read(np.zeros(shape, np.uint8)).status == "empty"
