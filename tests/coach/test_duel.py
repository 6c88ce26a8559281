"""The solver against the rules engine itself."""

import math
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from benchmarks.self_play import play_out
from pigtable.coach import duel
from pigtable.coach.lab import compare
from pigtable.coach.throws import throws_of
from pigtable.rules import Hold, Roll, Rules, State, distribution, outcome
from pigtable.rules.engine import apply
from pigtable.rules.state import Player
from pigtable.rules.throws import possible_throws
from pigtable.rules.turn import ScoredThrow
from tests.coach.positions import ADVISER, TURN_GAMES, advice, at


def ada_wins(state):
    return (
        float(state.winners == ("Ada",))
        if state.over
        else ADVISER.prospects(state).at_best(state.turn_total)["Ada"]
    )


def one_throw_for_each_outcome(rules, dice):
    examples = {outcome(rules, values): values for values, _ in possible_throws(rules, dice)}
    return [(Roll(examples[result]), chance) for result, chance in distribution(rules, dice).items()]


@pytest.mark.parametrize(
    ("variant", "bad"), [*product(TURN_GAMES, [1]), ("two-dice", 6), ("gentle", 3), ("classic", 4)]
)
def test_a_position_is_worth_its_best_move_played_through_the_engine(variant, bad):
    """Only the true chances satisfy this equation."""
    rules, rng = Rules(variant, target=40, bad=bad), random.Random(1)
    choices = [one_throw_for_each_outcome(rules, dice) for dice in rules.definition.dice]
    for _ in range(12):
        mine, theirs = rng.randrange(40), rng.randrange(40)
        points = 0 if rules.definition.one_throw else rng.choice([0, rng.randrange(40 - mine)])
        state = State(
            rules, (Player("Ada", mine), Player("Ben", theirs)), 0, (ScoredThrow((), points),) * bool(points)
        )
        worths = [sum(chance * ada_wins(apply(state, roll)) for roll, chance in rolls) for rolls in choices]
        if points:
            worths.append(ada_wins(apply(state, Hold())))
        assert ada_wins(state) == pytest.approx(max(worths), abs=1e-8)


@pytest.mark.parametrize("variant", TURN_GAMES)
def test_simulated_games_agree_with_the_solver(variant):
    rules, games, rng = Rules(variant, target=30), 600, random.Random(2)
    start = at(rules, [0, 10])
    won = sum(play_out(start, ["optimal"] * 2, ADVISER, rng).winners == ("Ada",) for _ in range(games))
    chance = ada_wins(start)
    assert won / games == pytest.approx(chance, abs=3 * math.sqrt(chance * (1 - chance) / games))


@pytest.mark.parametrize("variant", TURN_GAMES)
def test_simulated_strategies_agree_with_their_exact_match(variant):
    rules, pair = Rules(variant, target=30), ("hold-at-3", "hold-at-25")
    simulated = compare(rules, ADVISER, pair, games=300).pairings[0]
    assert compare(rules, ADVISER, pair).pairings[0].win == pytest.approx(
        simulated.win, abs=1.5 * simulated.margin
    )


def test_optimal_play_evaluated_against_itself_is_the_solution():
    rules = Rules("pigs", target=40)
    itself = compare(rules, ADVISER, ["optimal"]).pairings[0]
    assert itself.win_first == pytest.approx(ADVISER.table(rules)[0, 0], abs=1e-8)


def test_only_the_points_still_needed_matter_when_no_bank_can_be_lost():
    longer = duel.solve(throws_of(Rules("hog-once")), duel.MAX_TARGET)
    assert np.allclose(longer[-40:, -40:], ADVISER.table(Rules("hog-once", target=40)), rtol=0, atol=1e-8)


def test_hog_is_classic_pig_in_fewer_throws():
    hog, classic = advice(Rules("hog", target=50), [10, 20]), advice(Rules(target=50), [10, 20])
    assert hog.chances == pytest.approx(classic.chances)
    assert hog.dice > 1


def test_hog_never_throws_more_dice_than_it_could_need():
    assert advice(Rules("hog", target=50), [45, 0]).dice == 1


def test_one_throw_hog_takes_more_dice_when_behind():
    rules = Rules("hog-once", target=40)
    assert advice(rules, [39, 0]).dice == 1
    assert advice(rules, [0, 39]).dice == 10


def test_two_left_in_a_game_of_toy_pigs_get_exact_odds():
    rules = Rules("pigs", target=40)
    state = at(rules, [5, 30, 10])
    state = replace(state, players=state.with_player(1, out=True))
    result = ADVISER.advise(state)
    assert result.exact
    assert list(result.chances.values())[::2] == pytest.approx(list(advice(rules, [5, 10]).chances.values()))
    assert result.chances["Ben"] == 0
