"""Throws, Hold and Next in a game played in turns."""

import pytest

from pigtable.rules import InvalidRulesError, Origin, Rules
from pigtable.table.inputs import Action, Button, ButtonDown, ButtonUp, CameraChanged, Throw, Trouble
from pigtable.table.outputs import Moved
from pigtable.table.preferences import Preferences
from pigtable.table.view import CameraState, CueKind, Menu, Question, RollOff, Scoreboard, Winner
from tests.table.story import Story


@pytest.fixture
def story():
    return Story.playing()


def test_throws_that_come_with_no_pause_are_all_scored(story):
    story.send(*(Throw((value,)) for value in (5, 2, 1, 4, 5, 3, 5, 6)), ButtonDown(Button.HOLD))
    assert story.scores == {"Ada": 0, "Ben": 23}
    assert story.sent(Moved)[-1].record == {"event": "hold", "state": story.state.to_json()}


def test_the_board_shows_the_turn_as_a_sum(story):
    for value in (3, 5, 2, 6):
        story.throw(value)
    assert (story.page.terms, story.page.total, story.page.faces) == ((3, 5, 2, 6), 16, (6,))
    assert (story.view.buttons.hold, story.view.buttons.next) == ("Bank 16", "Pass")
    assert [player.pending for player in story.page.players] == [16, 0]


def test_a_bust_passes_the_die_by_itself(story):
    story.throw(5)
    story.throw(1)
    assert (story.page.headline, story.page.bust) == ("Ben's turn", True)
    assert (story.view.cue.kind, story.view.cue.text) == (CueKind.BUST, "Oh no! Ada loses 5")


def test_an_idle_table_keeps_an_equal_view(story):
    story.throw(5)
    before = story.view
    story.wait(60)
    assert story.view == before


def test_hold_before_a_throw_is_refused_in_words(story):
    story.wait(2)
    story.press_hold()
    assert (story.page.note, story.current, story.events) == ("Throw first, Ada!", "Ada", [])


def test_hold_during_a_tumble_cannot_dodge_a_bust(story):
    story.throw(5)
    story.start_throw()
    story.press_hold()
    story.land(1)
    story.throw(4)
    assert (story.scores, story.current, story.state.turn_total) == ({"Ada": 0, "Ben": 0}, "Ben", 4)


def test_hold_during_a_tumble_banks_that_throw_too(story):
    story.throw(5)
    story.start_throw()
    story.mash(Button.HOLD)
    assert story.scores["Ada"] == 0
    story.land(3)
    assert (story.scores["Ada"], story.events) == (8, ["roll", "roll", "hold"])


def test_hold_goes_through_when_the_movement_was_no_throw(story):
    story.throw(5)
    story.start_throw()
    story.press_hold()
    story.send(CameraChanged(CameraState.READY))
    assert story.scores["Ada"] == 5


def test_a_camera_that_stalls_in_mid_throw_does_not_block_hold(story):
    story.throw(5)
    story.start_throw()
    story.press_hold()
    story.wait(20)
    assert story.scores["Ada"] == 5


def test_next_during_a_tumble_does_not_give_the_throw_away(story):
    story.start_throw()
    story.press_next()
    assert story.page.note == "Wait for the dice to stop."
    story.land(6)
    assert (story.current, story.state.turn_total) == ("Ada", 6)


def test_a_throw_counts_though_the_menu_opened_before_it_landed(story):
    story.start_throw()
    story.press_long()
    story.land(6)
    assert isinstance(story.page, Scoreboard) and story.page.total == 6


def test_a_throw_made_in_a_menu_is_not_scored_and_the_table_says_so(story):
    story.press_long()
    story.throw(6)
    assert story.events == [] and "did not count" in story.view.warnings[0]


def test_next_passes_at_once_with_nothing_at_stake(story):
    story.press_next()
    assert story.current == "Ben"


def test_next_asks_once_more_with_points_at_stake(story):
    story.throw(5)
    story.press_next()
    assert (story.page.title, story.current) == ("Give up 5 points?", "Ada")
    story.press_next()
    assert (story.scores["Ada"], story.current) == (0, "Ben")


def test_hold_at_that_question_banks_and_a_throw_plays_on(story):
    story.throw(5)
    story.press_next()
    story.throw(4)
    story.press_next()
    story.press_hold()
    assert story.scores["Ada"] == 9


@pytest.mark.parametrize("end_turn", [lambda story: story.throw(1), lambda story: story.turn(4)])
def test_next_out_of_habit_after_a_turn_skips_nobody(story, end_turn):
    end_turn(story)
    cue = story.view.cue
    story.press_next()
    assert (story.current, story.page.note, story.view.cue) == ("Ben", "It is already Ben's turn.", cue)
    story.wait(1)
    story.press_next()
    assert story.current == "Ada"


def test_a_press_that_comes_too_soon_after_a_question_is_told_so(story):
    story.throw(5)
    story.send(Action.NEXT, Action.NEXT)
    assert (story.page.title, story.view.warnings[0][:10]) == ("Give up 5 points?", "Too quick!")
    story.wait(0.6)
    story.send(Action.NEXT)
    assert (story.current, story.view.warnings) == ("Ben", ())


def test_leaning_on_hold_banks_once(story):
    story.throw(5)
    story.send(ButtonDown(Button.HOLD))
    story.wait(5)
    story.throw(4)
    story.wait(5)
    story.send(ButtonUp(Button.HOLD))
    assert story.events == ["roll", "hold", "roll"]


@pytest.mark.parametrize("button", Button)
def test_bouncing_contacts_make_one_press(button):
    story = Story()
    for rest in ((ButtonDown, ButtonUp, ButtonDown), (ButtonUp, ButtonDown, ButtonUp)):
        for edge in rest:
            story.send(edge(button))
            story.wait(0.004)
        story.wait(0.2)
    assert (story.page.title, story.page.selected) == (
        ("Which game?", 0) if button is Button.HOLD else ("Let's play Pig!", 1)
    )


def test_mashing_next_passes_once():
    story = Story.playing(players=("Ada", "Ben", "Cy"))
    story.mash(Button.NEXT)
    assert story.events == ["next"]


def test_mashing_next_cannot_answer_its_own_question(story):
    story.throw(5)
    story.mash(Button.NEXT)
    assert isinstance(story.page, Question) and story.state.turn_total == 5


@pytest.mark.parametrize("order", [(Button.HOLD, Button.NEXT), (Button.NEXT, Button.HOLD)])
def test_both_buttons_at_once_only_bank(story, order):
    story.throw(5)
    for edge in (ButtonDown, ButtonUp):
        for button in order:
            story.send(edge(button))
            story.wait(0.05)
        story.wait(2)
    assert story.events == ["roll", "hold"] and isinstance(story.page, Scoreboard)


def test_hold_to_win_then_play_again():
    story = Story.playing(rules={"target": 10})
    story.throw(6)
    story.throw(5)
    assert story.page.hold_to_win
    story.mash(Button.HOLD)
    assert isinstance(story.page, Winner) and story.page.headline == "Ada wins!"
    assert story.view.cue.kind is CueKind.WIN
    story.press_hold()
    assert isinstance(story.page, RollOff) and story.scores == {"Ada": 0, "Ben": 0}


def test_the_fair_finish_tells_the_last_player_what_to_beat():
    story = Story.playing(rules={"target": 10, "fair_finish": True})
    story.turn(6, 6)
    assert "Last turn to beat 12" in story.page.note
    story.turn(6, 6)
    assert story.page.headline == "Ada and Ben win!"


def test_a_roll_off_with_a_tie_uses_one_die_and_then_two():
    story = Story()
    story.table.start(Rules("two-dice"), ["Ada", "Ben", "Cy"], roll_off=True)
    for value in (5, 2, 5):
        assert story.table.dice_expected == 1
        story.throw(value)
    assert [player.out for player in story.page.players] == [False, True, False]
    story.throw(1)
    story.throw(4)
    assert (story.page.note, story.table.dice_expected) == ("Cy threw 4. Cy starts!", 2)


def test_skipping_a_roll_off_that_has_begun_asks_first():
    story = Story()
    story.table.start(Rules(), ["Ada", "Ben"], roll_off=True)
    story.throw(2)
    story.wait(2)
    story.press_next()
    assert story.page.title == "Skip the roll-off?"
    story.press_next()
    assert story.page.headline == "Ada's turn"


def test_waiting_for_next_after_a_bust():
    story = Story.playing(preferences=Preferences(wait_after_bust=True))
    story.throw(1)
    assert [player.current for player in story.page.players] == [True, False]
    story.throw(6)
    assert "Press Next first" in story.page.note
    story.mash(Button.NEXT)
    story.throw(4)
    assert (story.current, story.page.terms) == ("Ben", (4,))


def test_sums_first_gives_no_hint_until_next_or_a_wait():
    story = Story.playing("two-dice", rules={"target": 10}, preferences=Preferences(sum_first=True))
    story.throw(3, 4)
    assert (story.page.terms, story.page.total, story.view.buttons.hold) == ((3, 4), None, "Bank")
    story.mash(Button.NEXT)
    assert story.page.total == 7
    story.throw(2, 5)
    assert (story.page.terms, story.page.hold_to_win, story.page.players[0].pending) == ((7, 2, 5), False, 0)
    story.wait(9)
    assert (story.page.total, story.page.hold_to_win) == (14, True)


def test_hog_takes_any_number_of_dice():
    story = Story.playing("hog-once")
    story.throw(2, 3, 4, 5)
    assert (story.table.dice_expected, story.scores["Ada"], story.page.faces) == (None, 14, (2, 3, 4, 5))


@pytest.mark.parametrize(("simulated", "origin"), [(False, Origin.CAMERA), (True, Origin.SIMULATED)])
def test_throws_are_stored_with_their_origin(simulated, origin):
    story = Story.playing(simulated=simulated)
    story.throw(4)
    (moved,) = story.sent(Moved)
    assert (moved.record["origin"], "picture" in moved.record) == (origin, False)


def test_impossible_players_change_nothing(story):
    story.throw(5)
    with pytest.raises(InvalidRulesError, match="Two players are called"):
        story.table.start(Rules(), ["Ada", "ada"])
    assert story.page.total == 5


def test_troubles_show_until_they_clear(story):
    story.send(Trouble("camera", "The camera is unplugged."))
    assert story.view.warnings == ("The camera is unplugged.",)
    story.send(Trouble("camera", ""))
    assert story.view.warnings == ()


def test_keys_and_touch_do_what_the_buttons_do(story):
    story.throw(5)
    story.send(Action.HOLD, Action.MUTE, Action.LONG_NEXT, Action.PREVIOUS)
    assert story.scores["Ada"] == 5 and story.view.muted
    assert isinstance(story.page, Menu) and story.labels[story.page.selected] == "Back to the game"
