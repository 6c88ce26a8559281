"""Rolls entered with the buttons, and the questions about doubtful ones."""

import pytest

from pigtable.hardware.panel import Button
from pigtable.panel.inputs import Action, Pick, TypedFace
from pigtable.panel.view import (
    Scoreboard,
)
from pigtable.rules import Origin, Roll
from pigtable.vision.tracking.events import Activity, TrayStatus
from tests.match.clients import cocked, possible, unread
from tests.panel.story import DARK, NO_CAMERA, READY, Story

COCKED = cocked(4)


@pytest.mark.parametrize("pips", range(2, 7))
def test_with_no_camera_next_counts_the_pips_and_hold_scores_them(pips):
    story = Story.playing(camera=NO_CAMERA)
    for _ in range(pips):
        story.press_next()
    story.mash(Button.HOLD)
    assert (story.page.total, story.game.moves[-1].origin) == (pips, Origin.ENTERED)
    story.press_hold()
    assert story.scores["Ada"] == pips


def test_with_no_camera_mashing_both_buttons_enters_nothing():
    story = Story.playing(camera=NO_CAMERA)
    story.mash(Button.NEXT, Button.HOLD)
    assert story.events == []


def test_with_no_camera_passing_is_in_the_picker():
    story = Story.playing(camera=NO_CAMERA)
    story.press_next()
    story.choose("Pass", "Yes, pass")
    assert story.current == "Ben"


def test_typed_faces_need_no_pause():
    story = Story.playing(camera=NO_CAMERA)
    story.send(*map(TypedFace, (5, 2, 1, 4, 5, 3, 5, 6)), Action.HOLD)
    assert story.scores == {"Ada": 0, "Ben": 23}


@pytest.mark.parametrize("state", [NO_CAMERA, DARK])
def test_next_enters_rolls_while_the_camera_cannot_see(state):
    story = Story.playing()
    story.send(state)
    assert story.view.buttons.next == "Enter a roll"
    story.send(READY)
    assert story.view.buttons.next == "Pass"


def test_two_dice_are_entered_one_by_one_and_one_can_be_taken_back():
    story = Story.playing("big-pig")
    story.menu("Enter a roll", "3")
    story.press_long()
    story.choose("5", "5")
    assert (story.page.total, story.page.note) == (20, "A double! That is 20.")


def test_a_handful_in_hog_ends_when_the_player_says():
    story = Story.playing("hog", camera=NO_CAMERA)
    story.press_next()
    story.choose("2", "3", "6", "That's all")
    assert story.page.faces == (2, 3, 6)


@pytest.mark.parametrize("camera", [READY, NO_CAMERA])
def test_toy_pigs_by_button_touch_and_key(camera):
    story = Story.playing("pigs", camera=camera)
    story.press_next()
    story.choose("Trotter", "Snouter")
    story.send(Action.NEXT, Pick(2), Pick(2), TypedFace(1), TypedFace(1))
    assert story.page.terms == (15, 20, 1)
    story.press_next()
    story.choose("Piggyback")
    assert story.page.headline == "Ben wins!" and "Ada is out" in story.page.note


def test_an_unsure_throw_scores_nothing_and_a_new_throw_replaces_it():
    story = Story.playing()
    story.send(COCKED)
    assert (story.page.picture, story.page.lines[0]) == ("picture 1", "A die is not lying flat.")
    story.throw(3)
    assert story.page.terms == (3,)


def test_an_unsure_throw_can_be_entered_starting_from_the_guess():
    story = Story.playing()
    story.send(COCKED)
    story.wait(1)
    story.press_hold()
    assert (story.labels[story.page.selected], story.page.picture) == ("4", "picture 1")
    story.choose("5")
    assert story.page.total == 5


@pytest.mark.parametrize("pips", range(1, 7))
def test_an_unread_die_is_asked_about_with_its_picture_and_next_counts_the_pips(pips):
    story = Story.playing()
    story.send(unread(3))
    assert (story.page.title, story.page.picture) == ("What does the die show?", "picture 1")
    for _ in range(pips):
        story.press_next()
    story.press_hold()
    assert story.game.moves == (Roll((pips,), Origin.ENTERED, "picture 1"),)


@pytest.mark.parametrize("answer", [Pick(4), TypedFace(5)])
def test_an_unread_die_takes_one_touch_or_one_key(answer):
    story = Story.playing()
    story.send(unread(3), answer)
    assert story.page.terms == (5,)


@pytest.mark.parametrize("answer", [[Pick(4)], [TypedFace(5), TypedFace(2)], [TypedFace(2), TypedFace(5)]])
def test_only_the_unread_die_is_asked_for_but_a_typist_types_both(answer):
    story = Story.playing("two-dice")
    story.send(unread(3, 2))
    assert story.page.faces == (2,)
    story.send(*answer)
    assert (story.page.total, story.events) == (7, ["roll"])


def test_in_hog_an_unread_die_joins_the_others():
    story = Story.playing("hog")
    story.send(unread(3, 2, 4), Pick(5))
    story.wait(1)
    story.press_hold()
    assert story.page.faces == (2, 4, 6)


@pytest.mark.parametrize("press", [Story.press_hold, Story.press_long, lambda story: story.throw(4)])
def test_a_late_hold_or_a_new_throw_never_scores_an_unread_die(press):
    story = Story.playing()
    story.send(unread(3))
    story.wait(1)
    press(story)
    assert isinstance(story.page, Scoreboard) and story.page.terms in ((), (4,))


def test_an_unread_die_waits_its_turn_behind_another_question():
    story = Story.playing()
    story.send(possible(6), unread(3))
    story.throw(4)
    story.wait(1)
    story.press_hold()
    assert (story.page.title, story.page.picture) == ("What does the die show?", "picture 2")
    story.throw(5)
    story.send(TypedFace(2))
    assert story.page.terms == (6, 2, 4, 5)


def test_a_hold_meant_for_the_game_neither_banks_nor_answers():
    story = Story.playing()
    story.throw(5)
    story.start_throw()
    story.press_hold()
    story.send(COCKED, TrayStatus(Activity.NEEDS_A_LOOK))
    story.press_hold()
    assert (story.page.title, story.scores["Ada"]) == ("Please throw again", 0)


def test_the_wrong_number_of_dice_is_asked_about():
    story = Story.playing()
    story.throw(2, 3)
    assert story.page.title == "Please throw again" and story.events == []


@pytest.mark.parametrize(("answer", "terms"), [(Story.press_hold, (6, 3)), (Story.press_next, (3,))])
def test_throw_or_nudge_takes_one_press_and_loses_no_later_throw(answer, terms):
    story = Story.playing()
    story.send(possible(6))
    story.throw(3)
    story.wait(1)
    assert story.page.title == "Was that a throw?"
    answer(story)
    assert isinstance(story.page, Scoreboard) and story.page.terms == terms


def test_mashing_hold_does_not_enter_the_second_die_or_the_cameras_guess():
    story = Story.playing("two-dice")
    story.send(COCKED)
    story.wait(1)
    story.mash(Button.HOLD)
    assert story.page.faces == ()
    story.mash(Button.HOLD)
    assert (story.page.faces, story.events) == ((4,), [])


def test_a_typed_handful_needs_no_pause_before_hold():
    story = Story.playing("hog-once", camera=NO_CAMERA)
    story.send(TypedFace(3), TypedFace(4), Action.HOLD)
    assert story.scores["Ada"] == 7
