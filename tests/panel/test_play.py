"""Throws, Hold and Next in a game played in turns."""

import pytest

from pigtable.hardware.panel import Button
from pigtable.match.commands import Play
from pigtable.match.settings import TableSettings
from pigtable.messages.faults import Trouble
from pigtable.panel.inputs import Action
from pigtable.panel.view import (
    CueKind,
    Menu,
    RollOffBoard,
    Scoreboard,
    Winner,
)
from pigtable.rules import Hold, InvalidRulesError, Origin, Rules
from tests.match.clients import Client, throw
from tests.panel.story import READY, Down, Story, Up


@pytest.fixture
def story():
    return Story.playing()


def test_throws_that_come_with_no_pause_are_all_scored(story):
    story.send(*(throw(value) for value in (5, 2, 1, 4, 5, 3, 5, 6)), Down(Button.HOLD))
    assert story.scores == {"Ada": 0, "Ben": 23}
    assert story.records[-1] == {"event": "hold", "state": story.state.to_json()}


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
    assert (story.cues[-1].kind, story.cues[-1].text) == (CueKind.BUST, "Oh no! Ada loses 5.")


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
    assert [cue.kind for cue in story.cues[-2:]] == [CueKind.ROLL, CueKind.BANK]


def test_hold_goes_through_when_the_movement_was_no_throw(story):
    story.throw(5)
    story.start_throw()
    story.press_hold()
    story.send(READY)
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


def test_next_asks_before_it_skips_someone_who_has_not_thrown(story):
    story.press_next()
    assert (story.page.title, story.current) == ("Skip Ada?", "Ada")
    story.choose("Yes, pass")
    assert story.current == "Ben"


def test_next_asks_once_more_with_points_at_stake(story):
    story.throw(5)
    story.press_next()
    assert (story.page.title, story.current) == ("Give up 5 points?", "Ada")
    story.choose("Yes, pass")
    assert (story.scores["Ada"], story.current) == (0, "Ben")


def test_hold_at_that_question_banks_and_a_throw_plays_on(story):
    story.throw(5)
    story.press_next()
    story.throw(4)
    story.press_next()
    story.press_hold()
    assert story.scores["Ada"] == 9


@pytest.mark.parametrize("end_turn", [lambda story: story.throw(1), lambda story: story.turn(4)])
@pytest.mark.parametrize("delay", [0, 3, 600])
def test_the_first_next_after_a_turn_skips_nobody_however_late(story, end_turn, delay):
    end_turn(story)
    story.wait(delay)
    assert story.view.buttons.next == "Ben's turn"
    story.press_next()
    assert (story.current, story.page.note) == ("Ben", "It is already Ben's turn.")
    story.press_next()
    story.choose("Yes, pass")
    assert story.current == "Ada"


def test_a_press_that_comes_too_soon_after_a_question_is_told_so(story):
    story.throw(5)
    story.send(Action.NEXT, Action.NEXT)
    assert (story.page.title, story.view.warnings[0][:10]) == ("Give up 5 points?", "Too quick!")
    story.wait(0.6)
    story.send(Action.HOLD)
    assert (story.current, story.view.warnings) == ("Ben", ())


def test_leaning_on_hold_banks_once(story):
    story.throw(5)
    story.send(Down(Button.HOLD))
    story.wait(5)
    story.throw(4)
    story.wait(5)
    story.send(Up(Button.HOLD))
    assert story.events == ["roll", "hold", "roll"]


@pytest.mark.parametrize("button", Button)
def test_bouncing_contacts_make_one_press(button):
    story = Story()
    for rest in ((Down, Up, Down), (Up, Down, Up)):
        for edge in rest:
            story.send(edge(button))
            story.wait(0.004)
        story.wait(0.2)
    assert (story.page.title, story.page.selected) == (
        ("Which game?", 0) if button is Button.HOLD else ("Let's play Pig!", 2)
    )


def test_mashing_next_skips_nobody():
    story = Story.playing(players=("Ada", "Ben", "Cy"))
    story.mash(Button.NEXT)
    assert story.events == []


def test_mashing_next_cannot_answer_its_own_question(story):
    story.throw(5)
    story.mash(Button.NEXT)
    assert (story.labels[story.page.selected], story.state.turn_total) == ("No, bank 5", 5)


@pytest.mark.parametrize("throws", [(), (5,)])
@pytest.mark.parametrize("tumbled", [True, False])
def test_no_number_of_slow_presses_of_next_loses_anything(story, throws, tumbled):
    for face in throws:
        story.throw(face, tumbled=tumbled)
    before = story.game
    for _ in range(8):
        story.press_next()
        assert story.game is before


@pytest.mark.parametrize("order", [(Button.HOLD, Button.NEXT), (Button.NEXT, Button.HOLD)])
def test_both_buttons_at_once_only_bank(story, order):
    story.throw(5)
    for edge in (Down, Up):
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
    assert story.cues[-1].kind is CueKind.WIN
    story.press_hold()
    assert isinstance(story.page, RollOffBoard) and story.scores == {"Ada": 0, "Ben": 0}


def test_the_fair_finish_tells_the_last_player_what_to_beat():
    story = Story.playing(rules={"target": 10, "fair_finish": True})
    story.turn(6, 6)
    assert "Last turn to beat 12" in story.page.note
    story.turn(6, 6)
    assert story.page.headline == "Ada and Ben win!"


def test_a_roll_off_with_a_tie_uses_one_die_and_then_two():
    story = Story()
    story.panel.start(Rules("two-dice"), ["Ada", "Ben", "Cy"], roll_off=True)
    for value in (5, 2, 5):
        assert story.dice_expected == 1
        story.throw(value)
    assert [player.out for player in story.page.players] == [False, True, False]
    story.throw(1)
    story.throw(4)
    assert (story.page.note, story.dice_expected) == ("Cy threw the highest, 4, and starts!", 2)


def test_skipping_a_roll_off_that_has_begun_asks_first():
    story = Story()
    story.panel.start(Rules(), ["Ada", "Ben"], roll_off=True)
    story.throw(2)
    story.wait(2)
    story.press_next()
    assert story.page.title == "Skip the roll-off?"
    story.choose("Skip it")
    assert story.page.headline == "Ada's turn"


def test_waiting_for_next_after_a_bust():
    story = Story.playing(settings=TableSettings(wait_after_bust=True))
    story.throw(1)
    assert [player.current for player in story.page.players] == [True, False]
    story.throw(6)
    assert "Press Next first" in story.page.note
    story.mash(Button.NEXT)
    story.throw(4)
    assert (story.current, story.page.terms) == ("Ben", (4,))


def test_hog_takes_any_number_of_dice():
    story = Story.playing("hog-once")
    story.throw(2, 3, 4, 5)
    assert (story.dice_expected, story.scores["Ada"], story.page.faces) == (None, 14, (2, 3, 4, 5))


@pytest.mark.parametrize(("simulated", "origin"), [(False, Origin.CAMERA), (True, Origin.SIMULATED)])
def test_throws_are_stored_with_their_origin(simulated, origin):
    story = Story.playing(simulated=simulated)
    story.throw(4)
    (record,) = story.records
    assert (record["origin"], "picture" in record) == (origin, False)


def test_impossible_players_change_nothing(story):
    story.throw(5)
    with pytest.raises(InvalidRulesError, match="Two players are called"):
        story.panel.start(Rules(), ["Ada", "ada"])
    assert story.page.total == 5


def test_troubles_show_until_they_clear(story):
    story.panel.show_faults([Trouble.RECORDING_ENDED])
    assert story.view.warnings == ("The recording has ended.",)
    story.panel.show_faults([])
    assert story.view.warnings == ()


def test_keys_and_touch_do_what_the_buttons_do(story):
    story.throw(5)
    story.send(Action.HOLD, Action.MUTE, Action.LONG_NEXT, Action.PREVIOUS)
    assert story.scores["Ada"] == 5 and story.view.muted
    assert isinstance(story.page, Menu) and story.labels[story.page.selected] == "Back to the game"


def test_a_throw_that_did_not_tumble_is_scored_marked_and_can_be_taken_back(story):
    story.throw(4)
    story.throw(5, tumbled=False)
    assert (story.page.total, story.page.note) == (9, "No die was seen to roll.")
    assert [record.get("tumbled") for record in story.records] == [None, False]
    story.mash(Button.NEXT)
    assert (story.page.title, story.state.turn_total) == ("Was that a throw?", 9)
    story.choose("No, take it back")
    assert (story.page.total, story.view.buttons.next) == (4, "Pass")


def test_those_who_throw_from_a_cup_can_still_hand_over_and_pass(story):
    story.throw(1, tumbled=False)
    story.press_next()
    assert (story.current, story.events) == ("Ben", ["roll"])
    story.throw(5, tumbled=False)
    story.press_next()
    story.press_hold()
    assert (story.page.total, story.view.buttons.next) == (5, "Pass")


@pytest.mark.parametrize("variant", ["classic", "skunk"])
@pytest.mark.parametrize("last", [3, 1])
def test_no_button_changes_its_meaning_while_nobody_does_anything(variant, last):
    story = Story.playing(variant, settings=TableSettings(sum_first=True))
    for face in (5, last):
        story.throw(*(face, 4)[: story.dice_expected])
    buttons = story.view.buttons
    for _ in range(60):
        story.wait(1)
        assert story.view.buttons == buttons


def test_another_clients_move_closes_a_question_but_not_a_menu(story):
    phone = Client(story.match, "Ada")
    story.throw(5)
    story.press_next()
    phone.do(Play(Hold()))
    story.wait(0.1)
    story.send(Action.NEXT)
    assert (story.page.headline, story.events) == ("Ben's turn", ["roll", "hold"])
    story.throw(3)
    story.menu("Settings")
    Client(story.match, "Ben").do(Play(Hold()))
    assert (story.page.title, story.scores["Ben"]) == ("Settings", 3)


def test_a_roll_entered_for_a_turn_that_a_phone_has_ended_is_refused(story):
    story.throw(5)
    story.menu("Enter a roll")
    Client(story.match, "Ada").do(Play(Hold()))
    story.choose("1")
    assert (story.current, story.page.note) == ("Ben", "The game has moved on. Look again.")


def test_one_player_races_their_own_best():
    story = Story.playing(players=("Ada",), rules={"target": 10})
    story.turn(6, 6)
    assert story.page.headline == "Ada reached 10 in 1 turn"
    story.wait(2)
    story.press_hold()
    assert "Best so far: 1 turn" in story.page.note
