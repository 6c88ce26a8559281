import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.coach_estimates import reference
from benchmarks.self_play import computer_move
from pigtable.coach.lab import compare
from pigtable.coach.prospects import Prospects
from pigtable.coach.skunk import skunk_of
from pigtable.messages import coach
from pigtable.rules import Game, Rules, Sit
from pigtable.rules.engine import apply, opening
from tests.coach.positions import ADVISER, NAMES, PIG_GAMES, TURN_GAMES, advice, at, game_of

FAIR, SKUNK = Rules(fair_finish=True), Rules("skunk")


@pytest.mark.parametrize("banks", [[0, 0], [20, 60], [70, 30], [85, 90], [0, 95], [50, 50]])
def test_the_estimate_is_near_the_exact_chance(banks):
    state = at(Rules(), banks, 8)
    estimate = ADVISER.advise(state, estimate=True)
    assert not estimate.exact
    assert estimate.chances == pytest.approx(ADVISER.advise(state).chances, abs=0.03)


def test_three_players_are_near_a_full_solution():
    rules = Rules(target=25)
    outlook = reference(rules, 3)
    for banks in ([0, 0, 0], [5, 20, 10], [18, 4, 0]):
        solved = Prospects(at(rules, banks), outlook, exact=True).at_best(0)
        assert advice(rules, banks).chances == pytest.approx(solved, abs=0.04)


@pytest.mark.parametrize(
    ("rules", "banks"), [(Rules(), [0, 0, 0]), (FAIR, [0, 0]), (SKUNK, [0, 0]), (Rules(target=201), [0, 0])]
)
def test_estimates_say_that_they_are_estimates(rules, banks):
    assert not advice(rules, banks).exact


def test_each_seat_is_a_little_worse_than_the_one_before():
    chances = list(advice(Rules(), [0] * 6).chances.values())
    assert chances == sorted(chances, reverse=True)
    assert chances[0] < 2 * chances[-1]


def test_a_fair_finish_favours_whoever_throws_last():
    assert 0.44 < advice(FAIR, [0, 0], after_me=1).chances["Ada"] < 0.5


def test_in_the_last_round_one_throws_until_in_the_lead():
    tied, ahead = advice(FAIR, [80, 103], 23), advice(FAIR, [80, 103], 24)
    assert (tied.action, tied.chances["Ada"]) == ("roll", pytest.approx(5 / 6))
    assert (ahead.action, coach.what_to_do(ahead)) == ("hold", "Hold and you win!")


def test_reaching_the_target_is_not_enough_when_a_close_rival_has_a_turn_to_come():
    result = advice(FAIR, [98, 99], 2, after_me=1)
    assert (result.action, coach.what_to_do(result)) == (
        "roll",
        "Roll again! The others could still catch you.",
    )


def test_a_huge_lead_does_not_make_the_advice_timid():
    rules = Rules(target=1000)
    assert advice(rules, [900, 0], 4).action == "roll"
    assert advice(rules, [0, 0], 400).action == "hold"
    assert advice(rules, [0, 0], 1400).chances["Ada"] == 1


@given(st.sampled_from(TURN_GAMES), st.booleans(), st.lists(st.integers(0, 28), min_size=2, max_size=6))
def test_chances_add_up_and_a_point_never_hurts(variant, fair, banks):
    rules = Rules(variant, target=30, fair_finish=fair)
    chances = advice(rules, banks).chances
    assert sum(chances.values()) == pytest.approx(1)
    assert advice(rules, [banks[0] + 1, *banks[1:]]).chances["Ada"] >= chances["Ada"] - 1e-6


@pytest.mark.parametrize("variant", PIG_GAMES)
def test_advice_is_a_legal_move_all_through_a_game(variant):
    state, rng = opening(Rules(variant, target=30, fair_finish=True), NAMES[:4]), random.Random(3)
    while not state.over:
        assert sum(ADVISER.advise(state).chances.values()) == pytest.approx(1)
        state = apply(state, computer_move(state, ["optimal", "cautious"] * 2, ADVISER, rng))
    assert ADVISER.advise(state).chances[state.winners[0]] == 1 / len(state.winners)


def test_in_skunk_the_richer_sit_sooner():
    result = advice(SKUNK, [0, 120], 10, round_=2)
    assert (result.sit, coach.what_to_do(result)) == (("Ben",), "Time to sit, Ben! Keep your 10.")


def test_in_the_last_round_of_skunk_nobody_sits_down_beaten():
    game = game_of(SKUNK, "6 6, 6 6, 6 6").play(Sit("Ben"))
    game = game.play(*game_of(SKUNK, "1 2, 1 2, 1 2, 1 2, 6 6, 6 6, 5 6").moves)
    assert (game.state.round, ADVISER.advise(game.state).sit) == (4, ("Ben",))
    game = game.play(Sit("Ben"), *game_of(SKUNK, "6 6, 6 6, 6 6").moves)
    assert ADVISER.advise(game.state).sit == ()
    game = game.play(*game_of(SKUNK, "2 2").moves)
    assert ADVISER.advise(game.state).sit == ("Ada",)


def test_a_class_without_a_roster_is_told_which_totals_should_sit():
    result = ADVISER.advise(game_of(SKUNK, "1 2, 6 6", players=()).state)
    assert result.chances == {}
    assert coach.what_to_do(result).startswith("Sit if your earlier rounds add up to ")


def test_equal_skunk_players_have_equal_chances():
    chances = ADVISER.advise(Game(SKUNK, NAMES).state).chances
    assert list(chances.values()) == pytest.approx([1 / 6] * 6, abs=0.03)


def test_simulated_skunk_scores_what_the_solver_expects():
    rng, total, games = random.Random(4), 0, 1500
    skunk = skunk_of(SKUNK)
    for _ in range(games):
        state = opening(SKUNK, NAMES[:2])
        while not state.over:
            aim = f"hold-at-{skunk.sits_at(state.round, state.players[0].score)}"
            state = apply(state, computer_move(state, [aim, aim], ADVISER, rng))
        total += state.players[0].score
    assert total / games == pytest.approx(skunk.mean_score, abs=2.2)  # three standard errors


def test_the_advised_skunk_play_beats_a_cautious_one():
    match = compare(SKUNK, ADVISER, ["optimal", "cautious"], games=300).pairings[0]
    assert match.win - match.margin > 0.5
