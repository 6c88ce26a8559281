import random

import pytest

from benchmarks.self_play import computer_move
from pigtable.coach.review import review
from pigtable.messages import coach
from pigtable.rules import Game, Hold, Join, Leave, Next, Roll, Rules, Sit
from tests.coach.positions import ADVISER, PIG_GAMES, advice, game_of

RULES = Rules(target=30)


def test_the_chances_run_from_the_start_to_the_result():
    game = game_of(RULES, "5, 1, 6, 6, 6, 6, 6, hold")
    result = review(game, ADVISER)
    assert len(result.chances["Ben"]) == game.move_count + 1
    assert result.chances["Ada"][0] == advice(RULES, [0, 0]).chances["Ada"]
    assert (result.chances["Ada"][-1], result.chances["Ben"][-1]) == (0, 1)
    assert coach.findings(result) == ("Ben's win was all down to the dice.", "Nobody made a costly choice.")


def test_luck_and_choices_account_for_the_whole_result():
    result = review(game_of(RULES, "2, hold, 6, 6, 6, 6, 6, hold"), ADVISER)
    (mistake,) = result.mistakes
    assert (mistake.move, mistake.player) == (1, "Ada")
    assert coach.mistake(mistake).startswith("Ada held at 2. Rolling gave ")
    assert result.chances["Ben"][0] + result.luck["Ben"] + mistake.cost == pytest.approx(1)
    assert result.luck["Ada"] == pytest.approx(-result.luck["Ben"])
    assert "% better choices" in coach.findings(result)[0]


def test_rolling_on_past_the_target_is_a_mistake_even_when_it_comes_off():
    (mistake,) = review(game_of(RULES, "6, 6, 6, 6, 6, 2, hold"), ADVISER).mistakes
    assert coach.mistake(mistake).startswith("Ada rolled on at 30. Holding gave 100% to win")


def test_the_wrong_number_of_dice_is_a_mistake_in_hog():
    (mistake,) = review(game_of(Rules("hog-once", target=40), "4"), ADVISER).mistakes
    assert coach.mistake(mistake).startswith("Ada threw 1 die. ")


def test_skipping_a_player_is_no_mistake_but_giving_up_points_is():
    (mistake,) = review(game_of(RULES, "").play(Next(), Roll((6,)), Next()), ADVISER).mistakes
    assert coach.mistake(mistake).startswith("Ben gave up 6 points.")


def test_players_who_join_or_leave_have_no_chance_while_away():
    game = game_of(RULES, "5").play(Join("Cy"), Hold(), Leave("Ada"), Roll((3,)))
    result = review(game, ADVISER)
    assert (result.chances["Cy"][0], result.chances["Ada"][-1], result.exact) == (0, 0, False)


def test_skunk_counts_mistakes_in_points():
    game = game_of(Rules("skunk"), "2 2").play(Sit("Ben"))
    (mistake,) = review(game, ADVISER).mistakes
    assert coach.mistake(mistake) == f"Ben sat at 4 in round 1: {mistake.cost:.1f} points worse on average."


def test_skunk_without_a_roster_has_nothing_to_review():
    result = review(game_of(Rules("skunk"), "2 2, hold", players=()), ADVISER)
    assert (result.chances, coach.findings(result)) == ({}, ())


@pytest.mark.parametrize("variant", PIG_GAMES)
def test_any_game_can_be_reviewed(variant):
    game, rng = Game(Rules(variant, target=40), ["Ada", "Ben"], roll_off=True), random.Random(5)
    while not game.state.over:
        move = (
            computer_move(game.state, ["hold-at-5", "optimal"], ADVISER, rng)
            if not game.state.roll_off
            else None
        )
        game = game.play(move or Roll((rng.randint(1, 6),)))
    result = review(game, ADVISER)
    assert [sum(moment) for moment in zip(*result.chances.values(), strict=True)] == pytest.approx(
        [1] * (game.move_count + 1)
    )
    assert {mistake.player for mistake in result.mistakes} <= {"Ada"}
