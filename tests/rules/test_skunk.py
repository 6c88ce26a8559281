import pytest

from pigtable.rules import IllegalMoveError, InvalidMoveError, Sit
from tests.rules.stories import played, then


def skunk(moves, players="Ada Ben Cy", **options):
    return played(moves, "skunk", players, **options)


def test_a_whole_game():
    game = skunk("3 4, sit Ada, 5 5, sit Ben, 6 1")
    assert (game.state.scores, game.state.letter) == ({"Ada": 7, "Ben": 17, "Cy": 0}, "K")
    game = then(game, "6 6, sit Cy, sit Ada, sit Ben")
    assert (game.state.scores, game.state.letter) == ({"Ada": 19, "Ben": 29, "Cy": 12}, "U")
    game = then(game, "2 3, sit Cy, sit Ada, 1 1")
    assert (game.state.scores, game.state.letter) == ({"Ada": 24, "Ben": 0, "Cy": 17}, "N")
    game = then(game, "1 4, 2 2, sit Ada, 3 4, hold")
    assert game.state.to_json() == {
        "scores": {"Ada": 28, "Ben": 11, "Cy": 28},
        "turn_total": 0,
        "current": None,
        "over": True,
        "winners": ["Ada", "Cy"],
        "round": None,
        "standing": [],
    }


def test_two_bad_numbers_on_a_rounds_first_throw_wipe_out_everyone():
    assert set(skunk("6 6, hold, 1 1").state.scores.values()) == {0}


def test_the_target_and_the_roll_off_do_not_apply():
    game = skunk("6 6, hold", target=10, fair_finish=True, roll_off=True)
    assert (game.state.over, game.state.last_round, game.state.letter) == (False, False, "K")


def test_a_pupil_seated_by_mistake_stands_again_and_has_missed_nothing():
    game = skunk("3 4, sit Ada, 2 2, stand Ada")
    assert (game.state.scores["Ada"], game.state.standing) == (0, ("Ada", "Ben", "Cy"))
    assert then(game, "sit Ada").state.scores["Ada"] == 11


def test_a_seat_that_nobody_recorded_is_put_in_before_the_bust():
    assert skunk("3 4, 1 2").insert(1, Sit("Ben")).game.state.scores == {"Ada": 0, "Ben": 7, "Cy": 0}


def test_with_no_roster_the_rounds_still_run():
    game = skunk("3 4, 2 2", players="")
    assert (game.state.turn_sum, game.state.letter) == ("7 + 4 = 11", "S")
    game = then(game, "hold, 1 2, 1 1, 5 5, 5 1")
    assert (game.state.round, game.state.over) == (4, False)
    assert (then(game, "1 3").state.over, then(game, "1 3").state.winners) == (True, ())
    with pytest.raises(IllegalMoveError, match="no roster"):
        then(game, "join Ada")


def test_a_latecomer_sits_out_the_round_in_progress():
    game = skunk("3 4, join Di")
    assert "Di" not in game.state.standing
    assert "Di" in then(game, "hold").state.standing
    assert "Di" in skunk("join Di").state.standing


def test_the_round_ends_if_the_last_one_standing_leaves():
    assert skunk("3 4, sit Ada, sit Ben, leave Cy").state.letter == "K"


@pytest.mark.parametrize(
    ("moves", "error", "reason"),
    [
        ("sit Ada", IllegalMoveError, "before the round's first throw"),
        ("hold", IllegalMoveError, "before the round's first throw"),
        ("2 3, sit Ada, sit ada", IllegalMoveError, "Ada is already sitting"),
        ("2 3, stand Ada", IllegalMoveError, "Ada is already standing"),
        ("2 3, sit Di", IllegalMoveError, "Nobody called 'Di'"),
        ("2 3, next", InvalidMoveError, "Nobody passes the dice"),
    ],
)
def test_a_refused_move_says_why(moves, error, reason):
    with pytest.raises(error, match=reason):
        skunk(moves)
