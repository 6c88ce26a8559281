"""The coach under house rules and alone, against the rules engine itself."""

import random
from dataclasses import replace

import pytest

from benchmarks.self_play import computer_move
from pigtable.coach.position import PositionError
from pigtable.coach.review import review
from pigtable.rules import Game, Hold, Roll, Rules
from pigtable.rules.engine import allows, apply
from pigtable.rules.throws import possible_throws
from tests.coach.positions import ADVISER, NAMES, TURN_GAMES, advice, game_of

HOUSE = Rules(target=30, exact_finish=True, three_sixes=True)


def moments(rules, players):
    game, rng = Game(rules, NAMES[:players]), random.Random(5)
    while not game.state.over:
        yield game.state
        game = game.play(computer_move(game.state, ["optimal"] * players, ADVISER, rng))


def choices(state, worth):
    """What each move is worth, by the worth of the states that the engine says follow it."""
    yield sum(chance * worth(apply(state, Roll(values))) for values, chance in possible_throws(state.rules))
    if allows(state, Hold()):
        yield worth(apply(state, Hold()))


@pytest.mark.parametrize("variant", ["classic", "two-dice", "gentle", "pigs"])
def test_a_position_is_worth_its_best_move_under_house_rules(variant):
    rules = replace(HOUSE, variant=variant)
    sixes = [game_of(rules, "6, 6").state] if variant == "classic" else []
    for state in [*sixes, *list(moments(rules, 2))[-12:]]:
        result, me = ADVISER.advise(state), state.current
        best = max(choices(state, lambda after, me=me: ADVISER.advise(after).chances[me]))
        assert (result.exact, result.chances[me]) == (True, pytest.approx(best, abs=1e-8))


@pytest.mark.parametrize("variant", ["classic", "two-dice"])
def test_alone_a_position_needs_the_turns_of_its_best_move(variant):
    def final_turns(state):
        return state.players[0].turns + (0 if state.over else ADVISER.advise(state).turns)

    for state in moments(replace(HOUSE, variant=variant), 1):
        assert final_turns(state) == pytest.approx(min(choices(state, final_turns)), abs=1e-5)


def test_alone_there_are_turns_but_no_chances_and_no_review():
    result = advice(Rules(), [0])
    assert (result.chances, result.exact, result.turns) == ({}, True, pytest.approx(12.545, abs=5e-4))
    assert review(game_of(Rules(target=10), "5, 5, hold", ["Ada"]), ADVISER).chances == {}


def test_the_risk_counts_the_house_rules():
    assert ADVISER.advise(game_of(HOUSE, "6, 6").state).risk == pytest.approx(2 / 6)
    assert advice(HOUSE, [26, 0]).risk == pytest.approx(4 / 6)
    with pytest.raises(PositionError, match="Nobody can be on 29"):
        advice(HOUSE, [20, 0], 9)


@pytest.mark.parametrize("variant", TURN_GAMES)
def test_with_more_players_it_is_an_estimate(variant):
    for state in moments(replace(HOUSE, variant=variant, fair_finish=True), 3):
        result = ADVISER.advise(state)
        assert (result.exact, sum(result.chances.values())) == (False, pytest.approx(1))
