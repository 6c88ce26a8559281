"""Skunk in class and at home."""

from pigtable.hardware.panel import Button
from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Pick
from pigtable.panel.view import (
    Winner,
)
from tests.panel.story import Story

PUPILS = ("Ada", "Ben", "Cy")


def test_a_class_plays_with_no_roster():
    story = Story()
    story.choose("New game", "Skunk", "Whole class", "Start")
    story.press_hold()
    story.throw(3, 4)
    assert (story.page.seats, story.page.total, story.view.buttons.hold) == ((), 7, "Everyone has sat")
    story.mash(Button.HOLD)
    assert story.page.round == 1
    for _ in range(4):
        story.throw(1, 5)
    assert isinstance(story.page, Winner) and "Add up your sheets" in story.page.note


def test_forty_numbered_seats_are_not_remembered_as_names():
    story = Story()
    story.choose("New game", "Skunk", "Numbered seats", "40", "Start")
    story.press_hold()
    assert (len(story.page.seats), story.store.players()) == (40, [])


def test_seats_are_toggled_by_button_or_touch():
    story = Story.playing("skunk", PUPILS)
    story.throw(3, 4)
    story.press_hold()
    story.press_next()
    assert story.view.buttons.hold == "Ben sits"
    story.mash(Button.HOLD)
    story.send(Pick(2), Pick(2))
    assert [(seat.score, seat.standing) for seat in story.page.seats] == [(0, True), (7, False), (0, True)]
    story.throw(2, 2)
    assert story.page.selected is None


def test_everyone_can_sit_at_once():
    story = Story.playing("skunk", PUPILS)
    story.throw(3, 4)
    for _ in range(4):
        story.press_next()
    assert story.view.buttons.hold == "Everyone sits"
    story.press_hold()
    assert (story.scores, story.page.round) == (dict.fromkeys(PUPILS, 7), 1)


def test_nobody_can_sit_ahead_of_dice_that_are_tumbling():
    story = Story.playing("skunk", PUPILS)
    story.throw(3, 4)
    for faces, seat in (((2, 3), 0), ((1, 6), 1)):
        story.start_throw()
        story.send(Pick(seat))
        story.land(*faces)
    assert story.scores == {"Ada": 12, "Ben": 0, "Cy": 0}


def test_wrong_seats_are_put_right_after_the_round_is_lost():
    story = Story.playing("skunk", PUPILS)
    story.throw(3, 4)
    story.send(Pick(0))
    story.throw(1, 4)
    story.menu("Players", "Correct a seat", "Ben")
    story.menu("Players", "Correct a seat", "Ada")
    assert story.scores == {"Ada": 0, "Ben": 7, "Cy": 0}


def test_the_lost_round_can_stay_on_show():
    story = Story.playing("skunk", (), settings=TableSettings(wait_after_bust=True))
    story.throw(1, 4)
    assert (story.page.round, story.view.buttons.next) == (0, "Next round")
    story.press_next()
    assert story.page.round == 1
