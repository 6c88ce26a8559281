import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.errors import PigtableError
from pigtable.sim import MISHAP_KEYS, Look, Mishap, Simulator, moves
from pigtable.sim.cube import lying, top_value
from pigtable.sim.mishaps import AWKWARD_THROWS, DISTURBANCES, SPOILT_THROWS
from pigtable.sim.stage import Stage


def film(camera):
    frames = []
    while not camera.idle:
        frames.append(camera.read())
    return frames


def perform(script):
    for _ in script:
        pass


def small(seed=0, **options):
    return Simulator(seed, size=(160, 120), **options)


def test_the_same_seed_gives_the_same_faces_and_frames():
    cameras = small(1), small(1), small(2)
    first, again, other = ((camera.throw(count=4), film(camera)[-1].image) for camera in cameras)
    assert first[0] == again[0] != other[0]
    assert np.array_equal(first[1], again[1]) and not np.array_equal(first[1], other[1])


def test_time_is_virtual_and_dropped_frames_leave_gaps_in_it():
    camera = small(fps=20)
    assert [camera.read().time for _ in range(3)] == pytest.approx([0, 0.05, 0.1])
    camera.act(Mishap.DROPPED_FRAMES)
    assert np.diff([frame.time for frame in film(camera)]).max() > 0.09


def test_actions_queue_and_the_camera_is_idle_only_after_the_last():
    one, three = small(), small()
    one.throw([1])
    for face in (1, 2, 3):
        three.throw([face])
    assert not three.idle
    assert len(film(three)) > 2.5 * len(film(one))


def test_a_frame_that_was_handed_out_never_changes():
    camera = small()
    frame = camera.read()
    kept = frame.image.copy()
    camera.throw()
    film(camera)
    assert np.array_equal(frame.image, kept)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [({"faces": [7]}, "not 7"), ({"faces": []}, "not 0"), ({"count": 11}, "1 to 10 dice, not 11")],
)
def test_an_impossible_throw_is_refused_and_queues_nothing(request_, cause):
    camera = small()
    with pytest.raises(PigtableError, match=cause):
        camera.throw(**request_)
    assert camera.idle


@given(value=st.integers(1, 6), heading=st.floats(0, 7))
def test_opposite_faces_add_up_to_seven(value, heading):
    attitude = lying(value, heading)
    assert (top_value(attitude), top_value(-attitude)) == (value, 7 - value)


@given(
    seed=st.integers(0, 9999),
    faces=st.lists(st.integers(1, 6), min_size=1, max_size=10).map(sorted),
    mishap=st.sampled_from([None, *AWKWARD_THROWS]),
)
def test_every_good_throw_leaves_its_faces_flat_apart_and_in_the_tray(seed, faces, mishap):
    stage = Stage(Look.random(seed), (640, 480), 10, seed)
    faces = faces[:4] if mishap in (Mishap.CUP, Mishap.SHAKE) else faces
    perform(moves.throw(stage, [1, 2]))
    perform(AWKWARD_THROWS.get(mishap, moves.throw)(stage, faces))
    x, y, width, height = stage.floor
    left_lying = [1, 2] if mishap is Mishap.OWN_DICE else []
    assert sorted(die.value for die in stage.dice) == sorted(faces + left_lying)
    for die in stage.dice:
        assert abs(die.attitude[2]).max() == pytest.approx(1) and die.lift == 0
        assert x < die.place[0] < x + width and y < die.place[1] < y + height
        assert all(math.dist(die.place, other.place) > stage.side for other in stage.dice if other is not die)


@pytest.mark.parametrize(
    ("mishap", "same_face"), [(Mishap.NUDGE, True), (Mishap.TIP, False), (Mishap.KNOCK, False)]
)
def test_a_finger_moves_the_die_and_may_turn_it_over(mishap, same_face):
    stage = Stage(Look(), (640, 480), 15, 0)
    perform(moves.throw(stage, [5]))
    (die,), place = stage.dice, stage.dice[0].place
    perform(DISTURBANCES[mishap](stage))
    assert math.dist(die.place, place) > 0
    assert (die.value == 5) == same_face


@pytest.mark.parametrize(("mishap", "count"), [(Mishap.STACKED, 1), (Mishap.CUP, 5)])
def test_a_mishap_that_cannot_happen_to_so_many_dice_is_refused(mishap, count):
    with pytest.raises(PigtableError):
        Simulator().act(mishap, count=count)


@pytest.mark.parametrize("mishap", Mishap)
def test_every_mishap_can_be_filmed_on_an_empty_tray(mishap):
    camera = small(fps=10)
    faces = camera.act(mishap, count=2)
    assert len(faces) == (2 if mishap in AWKWARD_THROWS | SPOILT_THROWS else 0)
    assert {frame.image.shape for frame in film(camera)} == {(120, 160, 3)}


def test_mishap_keys_leave_the_games_keys_alone():
    assert not set(MISHAP_KEYS) & set(" 0123456789hnu")
