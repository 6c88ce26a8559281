import pytest

from pigtable.rules import IllegalMoveError, InvalidMoveError, Origin, Roll
from tests.rules.stories import played, standing


def test_undo_reaches_back_across_a_win_and_a_turn():
    game = played("3, hold, 6, 6, hold", target=10).undo()
    assert (standing(game), game.state.over) == ((3, 0, 12, "Ben"), False)
    assert standing(game.undo().undo().undo()) == (0, 0, 3, "Ada")


def test_a_correction_that_only_changes_points_needs_no_preview():
    correction = played("5, 2, hold, 4").correct(1, [3])
    assert (standing(correction.game), correction.needs_preview) == ((8, 0, 4, "Ben"), False)


def test_a_bust_that_was_really_a_six_gives_the_later_throws_back():
    correction = played("5, 1, 4, 3, hold").correct(1, [6])
    assert standing(correction.game) == (18, 0, 0, "Ben")
    assert (correction.changed_hands, correction.needs_preview) == ((2, 3), True)


@pytest.mark.parametrize("ending", ["hold", "next"])
def test_a_six_that_was_really_a_bust_drops_the_press_that_ended_the_turn(ending):
    correction = played(f"5, 6, {ending}, 4").correct(1, [1])
    assert standing(correction.game) == (0, 0, 4, "Ben")
    assert (correction.dropped, correction.changed_hands) == ((2,), ())


def test_a_correction_can_win_the_game_or_take_the_win_back():
    won = played("5, 4, hold, 3", target=10).correct(1, [5])
    assert (won.game.state.winners, won.dropped, won.needs_preview) == (("Ada",), (3,), True)
    taken_back = won.game.correct(0, [2])
    assert (taken_back.game.state.over, taken_back.needs_preview) == (False, True)


def test_a_corrected_roll_counts_as_entered_and_keeps_its_picture():
    game = played("").play(Roll((4,), Origin.CAMERA, "frame-7"))
    assert game.correct(0, [5]).game.moves == (Roll((5,), Origin.ENTERED, "frame-7"),)


def test_a_roll_that_never_happened_is_removed():
    assert standing(played("5, 5, hold").remove(1).game) == (5, 0, 0, "Ben")


def test_a_bad_correction_is_refused():
    game = played("5, hold")
    with pytest.raises(InvalidMoveError, match="1 to 6"):
        game.correct(0, [9])
    with pytest.raises(IllegalMoveError, match="Only a roll"):
        game.correct(1, [2])
    with pytest.raises(IllegalMoveError, match="no move 2"):
        game.correct(2, [2])


def test_a_very_long_game_needs_no_recursion():
    game = played("").play(*[Roll((1,))] * 5000)
    assert game.correct(0, [2]).game.move_count == len(game.moves) == 5000
