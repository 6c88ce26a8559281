"""The league's two short cuts, against each other and against games played through the rules engine."""

import math
import random

import pytest

from benchmarks.self_play import play_out
from pigtable.coach import league_exact, league_games
from pigtable.coach.errors import StrategyError
from pigtable.coach.lab import Contestant, compare
from pigtable.rules import Rules
from pigtable.rules.engine import opening
from tests.coach.positions import ADVISER, PIG_GAMES, TURN_GAMES

COUNTER, WATCHER = "hold after 2 throws if me + turn > them", "hold at 6 + (them - me) / 2"
HOUSE = {"exact_finish": True, "three_sixes": True}


def test_a_class_league_has_the_known_values():
    rules = [Contestant(f"Pupil {aim}", f"hold when turn >= {aim}") for aim in range(12, 27)]
    contest = compare(Rules(), ADVISER, [*rules, Contestant("Twin", "roll while turn < 20"), "optimal"])
    sides = {(side.strategy, side.opponent): side for side in contest.sides}
    standings = {standing.strategy: standing for standing in contest.standings}
    assert contest.exact
    assert sides["Pupil 20", "Twin"].win_first == pytest.approx(0.5347, abs=5e-5)
    assert sides["optimal", "Pupil 20"].win_first == pytest.approx(0.5715, abs=5e-5)
    assert 1 - 2 * standings["Pupil 20"].against_best.win == pytest.approx(0.080, abs=5e-4)
    assert 1 - 2 * standings["Pupil 25"].against_best.win == pytest.approx(0.042, abs=5e-4)
    assert (standings["optimal"].place, standings["Twin"].place) == (1, standings["Pupil 20"].place)


@pytest.mark.parametrize("options", [{}, HOUSE], ids=["plain", "house"])
@pytest.mark.parametrize("variant", TURN_GAMES)
def test_exact_and_simulated_leagues_agree_and_nobody_beats_best_play(variant, options):
    rules, league = Rules(variant, target=26, **options), [COUNTER, WATCHER, "optimal"]
    exact, simulated = compare(rules, ADVISER, league), compare(rules, ADVISER, league, games=8000)
    for solved, played in zip(exact.pairings, simulated.pairings, strict=True):
        assert solved.win == pytest.approx(played.win, abs=2 * played.margin)
        assert solved.opponent != "optimal" or solved.win_first <= ADVISER.table(rules)[0, 0] + 1e-8
    itself = compare(rules, ADVISER, ["optimal"]).pairings[0]
    assert itself.win_first == pytest.approx(ADVISER.table(rules)[0, 0], abs=1e-7)


@pytest.mark.parametrize(
    ("variant", "options"),
    [*((variant, HOUSE) for variant in PIG_GAMES), ("classic", {"fair_finish": True}), ("hog", {})],
)
@pytest.mark.parametrize("pair", [(COUNTER, WATCHER), ("optimal", COUNTER)], ids=["rules", "best"])
def test_simulated_leagues_agree_with_robots_at_the_table(variant, options, pair):
    rules, games, rng = Rules(variant, target=14, **options), 200, random.Random(1)
    ends = [play_out(opening(rules, ["A", "B"]), pair, ADVISER, rng).winners for _ in range(games)]
    won = sum(("A" in winners) / len(winners) for winners in ends) / games
    expected = compare(rules, ADVISER, pair, games=8000).pairings[0].win_first
    assert won == pytest.approx(expected, abs=4 * math.sqrt(0.25 / games))


def test_a_rule_on_throws_is_solved_as_exactly_as_one_on_points():
    pair = ["hold at 9 or after 100 throws", "hold-at-9"]
    assert compare(Rules(target=30), ADVISER, pair).pairings[0].win == pytest.approx(0.5, abs=1e-9)


def test_a_league_too_big_to_solve_is_simulated_with_an_interval(monkeypatch):
    monkeypatch.setattr(league_exact, "_MOST_WORK", 0)
    contest = compare(Rules(target=20), ADVISER, [COUNTER, WATCHER])
    assert (contest.games, contest.standings[0].margin) == (1000, pytest.approx(0.03, abs=0.005))


def test_games_that_would_never_end_are_counted_and_shared(monkeypatch):
    monkeypatch.setattr(league_games, "most_moves", lambda rules: 50)
    contest = compare(Rules(target=1000), ADVISER, ["hold-at-1000", "hold-at-999"], games=10)
    assert (contest.unfinished, contest.pairings[0].win) == (10, 0.5)


def test_a_league_too_large_to_solve_is_simulated_and_one_of_over_a_hundred_is_refused(monkeypatch):
    monkeypatch.setattr(league_exact, "_MOST_WORK", 1)
    assert not compare(Rules(target=20), ADVISER, ["cautious", "hold-at-4"]).exact
    with pytest.raises(StrategyError, match="at most 100"):
        compare(Rules(target=20), ADVISER, [f"hold-at-{n}" for n in range(1, 102)])
