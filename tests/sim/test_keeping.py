"""The hand sets dice aside, as in Farkle, and throws the rest."""

import itertools
import math

import pytest

from pigtable.sim import Keeping, Look, moves
from pigtable.sim.keeping import keep
from pigtable.sim.stage import Stage


def throw(stage, faces, kept=(), how=None):
    for _ in itertools.chain(keep(stage, kept, how), moves.throw(stage, faces)):
        pass


def aside(stage):
    return sorted([*stage.taken_out, *(die.value for die in stage.dice if die.kept)])


@pytest.mark.parametrize("how", [*Keeping, None])
@pytest.mark.parametrize("seed", range(3))
def test_kept_dice_stay_aside_until_the_whole_set_is_thrown_again(seed, how):
    stage = Stage(Look(), (640, 480), 15, seed)
    throw(stage, [1, 1, 2, 3, 4, 5])
    throw(stage, [1, 2, 3, 5], kept=[1, 5], how=how)
    places = [die.place for die in stage.dice if die.kept]
    throw(stage, [2, 2, 6], kept=[1, 5, 1], how=how)
    assert (aside(stage), sorted(die.value for die in stage.loose)) == ([1, 1, 5], [2, 2, 6])
    assert len(stage.dice) == (3 if stage.keeping == Keeping.TAKEN_OUT else 6)
    assert all(any(die.place is place for die in stage.dice) for place in places)
    assert all(
        math.dist(a.place, b.place) > 1.3 * stage.side for a, b in itertools.combinations(stage.dice, 2)
    )
    throw(stage, [6] * 6)
    assert (aside(stage), len(stage.dice)) == ([], 6)


@pytest.mark.parametrize("how", Keeping)
def test_throwing_the_rest_a_second_time_keeps_no_more(how):
    stage = Stage(Look(), (640, 480), 15, 0)
    throw(stage, [1, 2, 3, 4, 6, 6])
    for _ in range(2):
        throw(stage, [1, 1, 2, 3, 4], kept=[1], how=how)
    assert aside(stage) == [1]
