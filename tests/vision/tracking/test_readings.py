import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.vision.dice import Die, Doubt
from pigtable.vision.tracking.pooling import pooled
from pigtable.vision.tracking.tilt import GroundPlane

CLOTH = np.full((480, 640, 3), 90, np.uint8)


def die(value=3, confidence=0.99, doubt=None, x=320, lean=(0, 0)):
    return Die(value, x, 240, 40, confidence, doubt, lean)


def test_three_frames_that_agree_settle_a_die_that_is_hard_to_read():
    unclear = die(3, 0.7, Doubt.UNCLEAR)
    assert pooled([unclear] * 2).doubt is Doubt.UNCLEAR
    assert pooled([unclear] * 3).doubt is None


def test_agreement_does_not_settle_a_poor_guess_or_a_cocked_die():
    assert pooled([die(3, 0.4, Doubt.UNCLEAR)] * 8).doubt is Doubt.UNCLEAR
    assert pooled([die(3, 0.7, Doubt.COCKED)] * 8).doubt is Doubt.COCKED


def test_one_bad_frame_among_good_ones_is_outvoted():
    result = pooled([die(5), die(4, 0.5, Doubt.BLURRED), die(5), None, die(5)])
    assert (result.value, result.doubt) == (5, None)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=8))
def test_sure_readings_that_differ_are_never_settled(values):
    assert (pooled([die(value) for value in values]).doubt is None) == (len(set(values)) == 1)


def cocked(ground, dice, picture=CLOTH):
    others = [[other for other in dice if other is not one] for one in dice]
    return [ground.is_cocked(one, rest, rest, picture) for one, rest in zip(dice, others, strict=True)]


def test_a_slanting_camera_is_learned_and_a_die_that_leans_otherwise_is_cocked():
    level, slanting, upright = GroundPlane(), die(lean=(0, 0.6)), die(x=360, lean=(0, 0.1))
    assert cocked(level, [slanting]) == [False]
    level.learn([slanting])
    assert cocked(level, [slanting, upright]) == [False, True]


@pytest.mark.parametrize("learned", [0, 5])
def test_a_slanting_die_is_cocked_only_if_something_props_it_up(learned):
    level, slanting, with_a_rim = GroundPlane(), die(lean=(0.5, 0)), CLOTH.copy()
    level.learn([die()] * learned)
    with_a_rim[:, 255:285] = 160
    assert cocked(level, [slanting]) == [False]
    assert cocked(level, [slanting], with_a_rim) == [True]


def test_with_nothing_learned_a_die_that_leans_on_another_and_unlike_it_is_cocked():
    dice = [die(x=275, lean=(-0.1, -0.5)), die(x=400, lean=(0.1, -0.5)), die(lean=(0.5, -0.4))]
    assert cocked(GroundPlane(), dice) == [False, False, True]


def test_perspective_near_the_edge_is_not_a_cocked_die():
    level = GroundPlane()
    level.learn([die(x=40, lean=(-0.25, 0))])
    assert cocked(level, [die(x=600, lean=(0.25, 0)), die(x=555, lean=(0.2, 0))]) == [False, False]


def test_a_camera_that_was_turned_is_learned_afresh_after_three_refusals():
    level, turned = GroundPlane(), [die(lean=(0.6, 0))]
    level.learn([die()] * 5)
    for _ in range(3):
        assert cocked(level, turned) == [True]
        level.learn([die(doubt=Doubt.COCKED, lean=(0.6, 0))])
    assert cocked(level, turned) == [False]
