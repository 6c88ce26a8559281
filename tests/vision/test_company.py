from dataclasses import replace

import numpy as np
import pytest

from pigtable.vision.company import in_company
from pigtable.vision.consistency import consistent
from pigtable.vision.judge import NO_NUMBER, PRESENT
from tests.vision.test_consistency import face

# Everything is white, but for what lies below the middle.
TABLE = np.repeat(np.uint8([230, 40]), 200 * 400 * 3).reshape(400, 400, 3)


def presence(one, *others):
    return in_company(TABLE, [one, *others])[0].presence


def test_a_doubtful_die_is_believed_beside_a_clear_one_of_its_size():
    doubtful = face(1, 300, 100, presence=0.7)
    assert presence(doubtful, face(5, 100, 100)) > PRESENT
    assert presence(doubtful) == presence(doubtful, face(5, 100, 100, size=120)) == pytest.approx(0.7)


def test_half_of_a_doubtful_two_is_not_made_a_one_by_its_company():
    half, whole = face(1, 300, 90, presence=0.65), face(2, 300, 100, size=70, presence=0.75)
    assert presence(half, whole, face(5, 100, 100)) == pytest.approx(0.65)


def test_a_blank_is_a_die_beside_dice_of_its_size_and_a_foot_of_the_tray_beside_larger_ones():
    blank = face(NO_NUMBER, 300, 100, presence=0.9)
    assert presence(blank, face(5, 100, 100)) > PRESENT
    assert presence(blank, face(5, 100, 100, size=80)) < 0.3


def test_a_certain_logo_is_kept_whatever_its_size():
    logo = face(NO_NUMBER, 300, 100, size=20, presence=0.9999)
    assert len(consistent(in_company(TABLE, [logo, face(5, 100, 100)]))) == 2


def test_a_black_key_is_not_vouched_for_by_white_dice_of_its_size():
    white = face(5, 100, 100)
    assert presence(face(1, 300, 300, presence=0.35), white) == pytest.approx(0.35)
    assert presence(face(NO_NUMBER, 300, 300, presence=0.8), white) < 0.3


def test_a_plain_logo_on_a_die_of_another_colour_is_still_a_die():
    assert presence(face(NO_NUMBER, 300, 300, presence=0.99), face(5, 100, 100)) > PRESENT


def test_a_thing_that_the_edge_cuts_must_be_plainer_to_be_a_die():
    assert presence(face(4, 395, 100, presence=0.6)) < 0.3
    assert presence(face(4, 395, 100, presence=0.99)) > PRESENT


def test_a_whole_tray_that_looks_like_a_two_does_not_rob_a_die_in_it_of_its_company():
    doubtful, tray = face(1, 300, 100, presence=0.7), face(2, 200, 200, size=390, presence=0.75)
    assert presence(doubtful, tray, face(5, 100, 100)) > PRESENT


def test_a_black_plug_that_might_be_any_number_is_no_better_than_a_blank():
    plug = replace(face(1, 300, 300), values=np.array([0.3, 0.15, 0.11, 0.11, 0.11, 0.11, 0.11, 0, 0]))
    assert presence(plug, face(5, 100, 100)) < 0.45


@pytest.mark.parametrize(("lean_of_the_flat_one", "is_flat"), [((0.05, -0.85), True), ((0, -0.2), False)])
def test_a_die_that_leans_as_its_flat_fellow_does_is_not_cocked(lean_of_the_flat_one, is_flat):
    leaning = replace(face(2, 300, 100, lean=(0, -0.8)), conditions=np.array([0.3, 0.7, 0, 0, 0]))
    weighed, _ = in_company(TABLE, [leaning, face(5, 100, 100, lean=lean_of_the_flat_one)])
    assert (weighed.conditions[0] > 0.5) == is_flat
