"""A stream's pictures are timed as they were taken, however the network delivers them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.hardware.timing import Timing


def delivered(fps, stall, *, kept=1000, burst=0.002, stamps=None, seconds=12):
    """Each picture's true time and the one it was given. Of those held up from 4 s on, `kept` survive."""
    timing, timed, arrived, held = Timing(), [], 0, 0
    for taken in np.arange(0, seconds, 1 / fps):
        held += (stalled := 4 < taken < 4 + stall)
        if not (stalled and held > kept):
            arrived = max(4 + stall if stalled else taken, arrived + burst)
            timed += timing.add(taken, arrived, stamps and stamps(taken))
            assert all(time <= arrived for _, time in timed[-3:]) and not timing.falling_behind
    return np.array(timed).T


@pytest.mark.parametrize("fps", [10, 15, 30])
@pytest.mark.parametrize("stall", [0.3, 1.3, 3.5])
@pytest.mark.parametrize("stamps", [None, lambda t: 1e9 + t, lambda t: 7.0, lambda t: t * 1000])
def test_a_burst_keeps_every_picture_and_its_spacing(fps, stall, stamps):
    taken, timed = delivered(fps, stall, stamps=stamps)
    assert len(taken) == 12 * fps
    assert timed == pytest.approx(taken, abs=0.13)
    assert np.diff(timed).max() < 1.1 / fps


def test_so_does_one_that_catches_up_slowly():
    taken, timed = delivered(30, 1.3, burst=1 / 75)
    assert timed == pytest.approx(taken, abs=0.1)


@pytest.mark.parametrize("kept", [0, 5, 15])
@pytest.mark.parametrize("stamps", [None, lambda t: t])
def test_pictures_that_the_camera_dropped_leave_a_gap_just_where_they_were(kept, stamps):
    taken, timed = delivered(30, 1.3, kept=kept, stamps=stamps)
    assert np.diff(timed).argmax() == np.diff(taken).argmax()
    assert timed == pytest.approx(taken, abs=0.06)


def test_a_camera_that_halves_its_rate_in_dim_light_is_followed():
    timing, taken = Timing(), [*np.arange(0, 5, 1 / 30), *np.arange(5, 12, 1 / 15)]
    taken, timed = np.array([each for time in taken for each in timing.add(time, time)]).T
    assert timed == pytest.approx(taken, abs=0.13)
    assert timed[-20:] == pytest.approx(taken[-20:], abs=0.01) and taken[-1] > 11.9


def test_a_network_too_slow_for_the_stream_is_noticed_before_the_lag_grows_long():
    timing, taken = Timing(), 0
    while not timing.falling_behind:
        taken += 1 / 30
        timing.add(None, 1.5 * taken, taken)
        assert 0.5 * taken < 4


@given(st.lists(st.tuples(st.floats(0, 3), st.none() | st.floats(-50, 50)), max_size=60))
def test_times_never_go_back_or_lie_ahead(pictures):
    timing, arrived, timed = Timing(), 0, []
    for wait, stated in pictures:
        arrived += wait
        timed += timing.add(arrived, arrived, stated)
    assert all(time <= came for came, time in timed)
    assert [time for _, time in timed] == sorted(time for _, time in timed)
