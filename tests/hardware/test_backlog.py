"""What a reader that falls behind the camera loses, and what it keeps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.hardware.backlog import HURRIED_STEP, LONGEST_WAIT, STILL_STEP, Backlog
from pigtable.hardware.camera import Frame
from pigtable.hardware.stillness import Stillness
from tests.hardware.doubles import Clock

FRAME = 640 * 480 * 3


def read(cost, moving, seconds=30, fps=30):
    """The times of the frames that a reader gets, who takes `cost(time)` over each, and how late each is."""
    clock, free, taken, lags = Clock(), 0, [], []
    backlog = Backlog(clock)
    for time in np.arange(0, seconds, 1 / fps):
        while free < time:
            clock.now = max(clock.now, free)
            if (frame := backlog.take()) is None:
                break
            taken.append(frame)
            lags.append(clock.now - taken[-1])
            free = clock.now + cost(taken[-1])
        clock.now = time
        if backlog.wants(time):
            backlog.put(time, time, FRAME, still=not moving(time))
    return np.array(taken), np.array(lags)


def throwing(time):
    """Two seconds of throw, then one of rest."""
    return time % 3 < 2


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_a_quick_reader_gets_about_fifteen_frames_a_second_at_once(fps):
    taken, lags = read(lambda _: 0.01, throwing, fps=fps)
    assert 14.9 < len(taken) / 30 < 20.1 and lags.max() == 0


def test_a_reader_that_now_and_then_falls_behind_loses_only_frames_in_which_nothing_moves():
    taken, lags = read(lambda time: 0.3 if 1.9 < time % 3 < 2.05 else 0.04, throwing)
    steps = np.diff(taken)
    assert steps[throwing(taken[1:])].max() < 0.07 < steps.max() <= STILL_STEP
    assert lags.max() < 0.8


def test_one_long_think_loses_nothing_that_moves():
    taken, _ = read(lambda time: 0.4 if 3 < time < 3.1 else 0.02, lambda _: True)
    assert np.diff(taken).max() < 0.07


@pytest.mark.parametrize("fps", [15, 25, 30])
def test_a_reader_of_half_the_speed_gets_every_other_frame_and_no_gap(fps):
    taken, lags = read(lambda _: 0.125, lambda _: True, fps=fps)
    assert np.diff(taken).max() <= HURRIED_STEP and lags[-50:].max() < 0.3


def test_a_reader_far_too_slow_still_sees_the_dice_of_every_throw_at_rest():
    taken, _ = read(lambda _: 0.4, throwing)
    assert {time // 3 for time in taken if not throwing(time)} >= set(range(9))


@given(st.lists(st.floats(0, 1), min_size=1, max_size=9), st.lists(st.booleans(), min_size=1, max_size=9))
def test_frames_keep_their_order_and_lag_never_builds_up(costs, moves):
    taken, lags = read(lambda t: costs[int(t) % len(costs)], lambda t: moves[int(3 * t) % len(moves)], 15, 15)
    assert np.diff(taken).min() > 0 and lags.max() < 2 * LONGEST_WAIT + 0.1


def test_large_frames_do_not_fill_the_memory():
    backlog = Backlog(Clock())
    for index in range(100):
        backlog.put(index, index / 15, 1920 * 1080 * 3, still=index % 2 == 0)
        assert len(backlog) < 8
    assert list(iter(backlog.take, None))[-1] == 99


def test_large_frames_are_thinned_before_a_gap_is_left():
    backlog = Backlog(Clock())
    for index in range(36):
        backlog.put(index / 15, index / 15, 960 * 720 * 3, still=False)
    taken = list(iter(backlog.take, None))
    assert (taken[0], taken[-1]) == (0, 35 / 15) and np.diff(taken).max() <= HURRIED_STEP


def tray(noise=0, die=None):
    image = np.full((480, 640, 3), 90, np.uint8)
    image[:20] = 200
    if die:
        image[240:260, die : die + 20] = 150
    return image + np.random.default_rng(noise).integers(0, 6, image.shape, np.uint8)


def test_noise_is_stillness_and_a_small_die_that_creeps_is_not():
    stillness = Stillness()
    assert [stillness.is_still(Frame(tray(noise), 0)) for noise in range(3)] == [False, True, True]
    assert not stillness.is_still(Frame(tray(die=300), 0))
    assert not all(stillness.is_still(Frame(tray(die=300 + step), 0)) for step in range(6))


@pytest.mark.parametrize(
    ("picture", "frozen"), [(lambda _: tray(), True), (tray, False), (lambda _: 0 * tray(), False)]
)
def test_only_the_very_same_picture_is_frozen_and_darkness_is_not(picture, frozen):
    stillness, said = Stillness(), []
    for second in range(11):
        stillness.is_still(Frame(picture(second), second))
        said.append(stillness.frozen)
    assert said == [False] * 9 + [frozen] * 2
