import numpy as np
import pytest

from pigtable.vision.consistency import consistent, top_beside
from pigtable.vision.judge import VALUE, Prediction, Spot


def face(value, x, y, *, size=50, lean=(0, 0), presence=0.98):
    values = np.zeros(VALUE.stop)
    values[0], values[value] = 1 - presence, presence
    return Prediction(Spot(x, y, size), values, np.array([1.0, 0, 0, 0, 0]), lean)


def values(*faces):
    return sorted(prediction.value for prediction in consistent(faces))


@pytest.mark.parametrize("presence", [0.5, 0.9, 0.999])
def test_the_side_that_faces_a_slanting_camera_is_not_a_second_die(presence):
    top = face(3, 100, 100, lean=(0, -0.6))
    side = face(2, 100, 135, lean=(0, 0.8), presence=presence)
    assert values(top, side) == values(side, top) == [3]


def test_a_side_that_is_found_alone_shows_where_to_look_for_the_top():
    assert top_beside(face(2, 100, 135, lean=(0, 0.8))) == pytest.approx((100, 100, 50))


@pytest.mark.parametrize("lean", [(0, 0), (0.4, 0.3), (0, -0.8)])
def test_a_face_that_leans_as_a_top_does_is_not_looked_beyond(lean):
    assert top_beside(face(3, 100, 100, lean=lean)) is None


def test_a_camera_on_its_side_still_keeps_the_top_face():
    assert values(face(3, 100, 100, lean=(-0.6, 0)), face(2, 135, 100, lean=(0.8, 0))) == [3]


def test_a_die_that_touches_another_in_front_of_it_is_kept():
    assert values(face(3, 100, 100, lean=(0, -0.6)), face(2, 100, 140, lean=(0, -0.6))) == [2, 3]


def test_a_die_that_leans_on_its_neighbour_is_kept():
    assert values(face(3, 100, 100), face(2, 168, 100, lean=(0.7, 0))) == [2, 3]


def test_of_two_readings_of_one_place_the_likelier_stands():
    assert values(face(1, 105, 100, presence=0.6), face(5, 100, 100)) == [5]


def test_a_doubtful_speck_beside_a_clear_die_is_dropped_but_a_certain_small_die_is_kept():
    assert values(face(5, 100, 100), face(1, 300, 100, size=20, presence=0.7)) == [5]
    assert values(face(5, 100, 100, presence=0.999), face(1, 300, 100, size=20, presence=0.995)) == [1, 5]
