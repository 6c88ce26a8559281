"""Published values, or values from independent solvers. Classic Pig to 100 unless a test says otherwise."""

import pytest

from pigtable.coach.lab import compare
from pigtable.coach.league_exact import turn_ends
from pigtable.coach.policies import policy_of
from pigtable.coach.skunk import skunk_of
from pigtable.coach.strategies import strategy_of
from pigtable.coach.throws import throws_of
from pigtable.rules import Rules
from tests.coach.positions import ADVISER, advice


def match(*strategies):
    return compare(Rules(), ADVISER, strategies).pairings[0]


def test_neller_and_presser_2004_the_first_player_wins_53_06_percent():
    assert advice(Rules(), [0, 0]).chances["Ada"] == pytest.approx(0.5306, abs=5e-5)


def test_neller_and_presser_2004_the_first_turn_holds_from_21():
    holds = [turn for turn in range(2, 100) if advice(Rules(), [0, 0], turn).action == "hold"]
    assert holds[:20] == list(range(21, 41))


def test_at_41_against_49_one_threshold_is_not_enough():
    actions = [advice(Rules(), [41, 49], turn).action for turn in range(21, 28)]
    assert actions == ["roll", "hold", "hold", "hold", "hold", "hold", "roll"]


def test_neller_2010_what_a_hold_at_20_turn_scores():
    ends = turn_ends(throws_of(Rules()), 100, policy_of(strategy_of("hold at 20"), Rules(), ADVISER))
    chances = [ends.busts[0, 0], *ends.gains[0, 0, 19:]]
    assert chances == pytest.approx([0.6245, 0.0997, 0.0950, 0.0742, 0.0542, 0.0352, 0.0172], abs=5e-5)


def test_neller_2010_the_first_of_two_who_hold_at_20_wins_53_47_percent():
    assert match("hold-at-20").win_first == pytest.approx(0.5347, abs=5e-5)


def test_optimal_play_against_hold_at_20():
    result = match("optimal", "hold-at-20")
    assert result.win_first == pytest.approx(0.5715, abs=5e-5)
    assert 2 * result.win - 1 == pytest.approx(0.080, abs=5e-4)


def test_optimal_play_against_hold_at_25():
    assert 2 * match("optimal", "hold-at-25").win - 1 == pytest.approx(0.042, abs=5e-4)


def test_neller_and_presser_solo_skunk_scores_36_2915():
    assert skunk_of(Rules("skunk")).mean_score == pytest.approx(36.2915, abs=5e-5)


@pytest.mark.parametrize(
    ("rules", "win"),
    [(Rules(target=50), 0.546151), (Rules("two-dice"), 0.519559), (Rules("big-pig"), 0.535963)],
)
def test_the_first_player_in_other_games(rules, win):
    assert advice(rules, [0, 0]).chances["Ada"] == pytest.approx(win, abs=5e-7)
