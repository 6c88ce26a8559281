import pytest

from pigtable.vision.dice import Die, Doubt
from pigtable.vision.verdict import verdict


def die(value, doubt=None):
    return Die(value, x=60 * value, y=50, size=40, confidence=0.4 if doubt else 0.99, doubt=doubt)


def test_clear_dice_are_ok_and_ascend():
    reading = verdict([die(5), die(2)])
    assert (reading.status, [each.value for each in reading.dice]) == ("ok", [2, 5])


@pytest.mark.parametrize("count", [None, 2])
def test_no_dice_is_empty(count):
    assert verdict([], count).status == "empty"


@pytest.mark.parametrize(("count", "reason"), [(3, "2 of 3 dice"), (1, "2 dice, not 1")])
def test_another_number_of_dice_is_unsure(count, reason):
    reading = verdict([die(2), die(5)], count)
    assert (reading.status, reading.reason) == ("unsure", reason)


@pytest.mark.parametrize("doubt", Doubt)
def test_one_doubtful_die_makes_the_picture_unsure(doubt):
    reading = verdict([die(2), die(5, doubt)], 2)
    assert (reading.status, reading.reason) == ("unsure", doubt.value)


def test_what_may_be_a_die_is_never_dropped_to_fit_the_count():
    dice = [die(2), die(5), die(1, Doubt.MAYBE_NOT_A_DIE)]
    assert verdict(dice).status == "unsure"
    assert (verdict(dice, 2).status, verdict(dice, 2).values) == ("unsure", [1, 2, 5])


def test_a_spare_cocked_die_is_never_dismissed():
    assert verdict([die(2), die(5, Doubt.COCKED)], 1).status == "unsure"


def test_a_stack_is_named_rather_than_the_die_it_hides():
    assert verdict([die(3, Doubt.STACKED)], 2).reason == Doubt.STACKED.value
