"""The board says what happened, and to whom; and the menus are short to work."""

import pytest

from pigtable.hardware.panel import Button
from pigtable.match.settings import TableSettings
from pigtable.panel.view import Card, CueKind, Scoreboard, Winner
from pigtable.rules import Rules
from tests.panel.story import Down, Story, Up


def step_back(story, times=1):
    story.send(Down(Button.NEXT))
    story.wait(0.3)
    for _ in range(times):
        story.press_hold()
    story.send(Up(Button.NEXT))
    story.wait(0.6)


@pytest.mark.parametrize(
    ("variant", "rules", "throws", "culprits"),
    [
        ("two-dice", {}, [(1, 3)], (0,)),
        ("two-dice", {"bad": 3}, [(1, 3)], (1,)),
        ("two-dice", {}, [(1, 1)], (0, 1)),
        ("hog", {}, [(1, 1, 2, 4)], (0, 1)),
        ("skunk", {}, [(1, 3)], (0,)),
        ("two-dice", {"three_sixes": True}, [(6, 2), (6, 2), (3, 6)], (1,)),
    ],
)
def test_only_the_dice_that_lost_the_turn_are_crossed_out(variant, rules, throws, culprits):
    story = Story.playing(variant, rules=rules)
    for faces in throws:
        story.throw(*faces)
    assert (story.page.faces, story.page.culprits) == (throws[-1], culprits)


@pytest.mark.parametrize(("variant", "faces"), [("classic", (1,)), ("hog-once", (4, 5)), ("gentle", (1, 1))])
def test_dice_that_ended_a_turn_stay_with_whoever_threw_them(variant, faces):
    story = Story.playing(variant, ("Fox", "Owl"))
    story.throw(*faces)
    assert (story.page.headline, story.page.recap) == ("Owl's turn", "fox")
    assert [cue.ending.animal for cue in story.cues if cue.ending] == ["fox"]


def test_a_tie_in_the_roll_off_names_its_number_and_keeps_its_dice_on_show():
    story = Story.playing(players=("Ada", "Ben", "Cy", "Dev"), roll_off=True)
    for face in (6, 2, 6, 3):
        story.throw(face)
    assert story.page.note == "Ada and Cy tie with 6, and throw again."
    assert [player.face for player in story.page.players] == [6, 2, 6, 3]
    story.throw(5)
    assert [player.face for player in story.page.players] == [5, 2, None, 3]
    story.throw(2)
    assert story.page.note == "Ada threw the highest, 5, and starts!"


def test_44_that_become_25_are_explained_and_not_cheered():
    story = Story.playing("gentle")
    for faces in ((6, 6), (5, 5), (1, 1)):
        story.throw(*faces)
    assert story.page.note == "Two 1s end the turn with 25. Ada banks 25 instead of 44."
    assert story.cues[-1].kind is CueKind.PASS


def test_a_changed_bad_number_is_taught_first_and_then_stays_in_sight():
    story = Story.playing(settings=TableSettings(roll_off=False))
    assert story.page.bad is None
    story.menu("New game", "Pig", "Same players", "Bad number", "4", "Start")
    assert isinstance(story.page, Card)
    story.press_hold()
    assert story.page.bad == 4


def test_one_hold_too_many_after_a_win_is_undone():
    story = Story.playing(rules={"target": 10})
    story.turn(6, 6)
    story.wait(2)
    story.press_hold()
    story.menu("Undo")
    assert isinstance(story.page, Winner) and story.scores["Ada"] == 12


@pytest.mark.parametrize(("press", "marathon"), [(Story.press_hold, "Marathon 1"), (Story.press_next, None)])
def test_a_new_game_asks_whether_it_is_part_of_the_marathon(press, marathon):
    story = Story(settings=TableSettings(roll_off=False))
    story.choose("New game", "Pig", "Fox", "Owl", "That's all", "Marathon", "New marathon", "Start")
    story.press_hold()
    story.menu("New game")
    assert story.page.title == "Is this game part of Marathon 1?"
    press(story)
    story.choose("Pig", "Same players", "Start")
    assert story.match.snapshot.saved.marathon == marathon


def test_the_players_menu_is_the_same_before_in_and_after_any_game():
    story, menus = Story(), set()

    def look(open_it):
        open_it("Players")
        menus.add(tuple(story.labels))

    look(story.choose)
    for rules in (Rules("skunk"), Rules(target=10)):
        story.panel.start(rules, ["Ada", "Ben"])
        look(story.menu)
    story.press_long()
    story.press_long()
    story.turn(6, 6)
    look(story.menu)
    assert story.state.over and len(menus) == 1


def test_hold_while_next_is_down_steps_back_through_a_menu():
    story = Story.playing()
    story.press_long()
    step_back(story, times=3)
    assert (story.labels[story.page.selected], story.view.buttons.both) == (story.labels[-3], "Step back")


def test_six_presses_change_the_target_to_50_and_one_more_starts():
    story = Story.playing(settings=TableSettings(roll_off=False))
    story.menu("New game", "Pig", "Same players")
    for button in (Button.NEXT, Button.NEXT, Button.HOLD) * 2 + (Button.HOLD,):
        story.press(button)
    assert isinstance(story.page, Scoreboard) and story.page.target == 50


def test_each_robot_has_a_face_of_its_own():
    story = Story.playing(players=("Shy Bot", "Calm Bot", "Bold Bot", "Wise Bot"), rules={"target": 10})
    assert len({player.animal for player in story.page.players}) == 4


def test_an_animal_that_is_someone_elses_cannot_be_picked():
    story = Story.playing()
    story.menu("New game", "Pig", "New name", "C", "Y", "Done")
    assert {"Pig", "Cow"}.isdisjoint(story.enabled) and len(story.enabled) == 10
