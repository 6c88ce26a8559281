"""The roll-off, comings and goings, head starts and marathons."""

import pytest

from pigtable.rules import IllegalMoveError, InvalidMoveError, RulesError, SkipRollOff
from pigtable.rules.state import EventKind
from pigtable.rules.totals import leaders, marathon_totals
from tests.rules.stories import played, standing, then

THREE = "Ada Ben Cy"


def test_the_highest_throw_starts_and_scores_nothing():
    game = played("1, 6, 4", players=THREE, roll_off=True)
    assert (standing(game), game.state.roll_off) == ((0, 0, 0, 0, "Ben"), None)


def test_only_those_tied_for_highest_throw_again():
    game = played("5, 2, 5", players=THREE, roll_off=True)
    assert (game.state.last.kind, game.state.roll_off.contenders) == (EventKind.TIE, ("Ada", "Cy"))
    assert then(game, "3").state.current == "Cy"
    game = then(game, "3, 3, 1, 2")
    assert (game.state.last.kind, game.state.current) == (EventKind.START, "Cy")


@pytest.mark.parametrize("variant", ["two-dice", "hog", "pigs"])
def test_the_roll_off_takes_one_die_in_every_game(variant):
    game = played("", variant, roll_off=True)
    assert list(game.state.dice) == [1]
    assert then(game, "2, 3").state.current == "Ben"
    with pytest.raises(InvalidMoveError, match="roll-off has 1 die"):
        then(game, "2 3")


def test_the_roll_off_can_be_skipped_but_not_held():
    game = played("2", roll_off=True)
    assert standing(then(game.play(SkipRollOff()), "4")) == (0, 0, 4, "Ada")
    with pytest.raises(IllegalMoveError, match="roll-off"):
        then(game, "hold")


def test_the_roll_off_begins_again_when_someone_joins():
    state = played("6, join Cy", roll_off=True).state
    assert (state.current, state.roll_off.contenders, state.roll_off.thrown) == ("Ada", state.names, ())


def test_a_fair_finish_counts_from_whoever_won_the_roll_off():
    game = played("1, 6, 2,  1, 6, 6, hold", players=THREE, roll_off=True, target=10, fair_finish=True)
    assert (game.state.over, game.state.current) == (False, "Ada")
    assert then(game, "1").state.winners == ("Cy",)


def test_a_newcomer_takes_the_last_seat_without_interrupting_the_turn():
    game = played("5, join Cy")
    assert standing(game) == (0, 0, 0, 5, "Ada")
    assert then(game, "hold, 1").state.current == "Cy"


def test_a_newcomer_gets_one_turn_in_a_fair_finish_and_not_all_that_they_missed():
    game = played("1, 1, 1, 1, 6, 6, hold, join Cy, 1", target=10, fair_finish=True)
    assert game.state.current == "Cy"
    assert then(game, "1").state.winners == ("Ada",)


@pytest.mark.parametrize(
    ("leaver", "expected"), [("Ada", (0, 0, 4, "Ben")), ("Ben", (5, 0, 0, "Cy")), ("Cy", (5, 0, 4, "Ben"))]
)
def test_a_player_leaves_during_bens_turn(leaver, expected):
    assert standing(played(f"5, hold, 4, leave {leaver}", players=THREE)) == expected


def test_play_goes_on_if_the_leader_leaves_during_a_fair_finish():
    game = played("6, 6, hold, leave Ada, 1, 1", players=THREE, target=10, fair_finish=True)
    assert (game.state.over, game.state.current) == (False, "Ben")


def test_a_head_start_replaces_the_one_before():
    assert played("head-start Ada 30, 5, hold, head-start Ada 10").state.scores["Ada"] == 15


def test_a_wipe_out_takes_the_head_start_too():
    assert played("head-start Ada 30, 1 1, head-start Ada 0", "two-dice").state.scores["Ada"] == 0


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("join ada", "Two players are called Ada"),
        ("leave Ben", "needs 2 players"),
        ("leave Cy", "Nobody called 'Cy'"),
        ("head-start Ada 100", "0 to 99"),
        ("head-start Ada -5", "0 to 99"),
        ("6, hold, head-start Ada 94", "reaches the target"),
        (", ".join(f"join {n}" for n in range(11)), "not 13"),
    ],
)
def test_a_refused_change_of_players_says_why(moves, reason):
    with pytest.raises(RulesError, match=reason):
        played(moves)


def test_a_marathon_goes_to_the_highest_total_and_not_the_most_wins():
    totals = marathon_totals([{"Ada": 100, "Ben": 99}, {"ada": 100, "Ben": 99}, {"Ben": 100, "Cy": 5}])
    assert (totals, leaders(totals)) == ({"Ada": 200, "Ben": 298, "Cy": 5}, ("Ben",))
