"""From start-up to shutting down with two buttons."""

import random

import pytest

from pigtable.coach.throws import random_throw
from pigtable.rules import VARIANTS, Rules
from pigtable.store.journal import Store
from pigtable.table.cards import card
from pigtable.table.inputs import Action, EndSetup, ShowSetup, TypedText
from pigtable.table.outputs import SetupPress, ShutDown, StartSetup
from pigtable.table.preferences import Preferences
from pigtable.table.view import Buttons, CameraSetup, CameraState, Card, Menu, Scoreboard, Winner
from tests.table.story import Story


def enter(story, faces):
    story.press_next()
    story.choose(*(str(face).capitalize() for face in faces))
    if isinstance(story.page, Menu):
        story.choose("That's all")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_game_can_be_won_with_two_buttons_and_no_camera(variant):
    story, dice = Story(camera=CameraState.NONE, defaults=Rules(target=20)), random.Random(1)
    story.choose("New game", variant.title, *["Pick players"] * bool(variant.rounds))
    story.choose("Fox", "Owl", "That's all", "Start")
    assert isinstance(story.page, Card)
    story.press_hold()
    if variant.has_target:
        enter(story, [2])
        enter(story, [6])
        assert story.current == "Owl"
    for _ in range(60):
        if story.state.over:
            break
        if story.view.buttons.hold.endswith("stands"):
            story.press_next()
        elif story.state.turn:
            story.press_hold()
        else:
            enter(story, random_throw(story.state.rules, dice))
    assert isinstance(story.page, Winner) and story.page.players[0].name in story.state.winners


def test_every_option_can_be_set():
    story = Story()
    story.choose("New game", "Big Pig", "Pig", "Cow", "That's all")
    story.choose("Target", "Other", "7", "5", "Done", "Bad number", "6", "Fair finish", "Roll-off", "Start")
    story.press_hold()
    assert story.state.rules == Rules("big-pig", 75, 6, fair_finish=True)
    assert isinstance(story.page, Scoreboard)


def test_an_impossible_target_is_refused_with_the_reason():
    story = Story()
    story.choose("New game", "Pig", "Pig", "Cow", "That's all", "Target", "Other")
    story.send(TypedText("5x000\n"))
    assert "from 10 to 1000, not 5000" in story.view.warnings[0]
    story.press_long()
    assert story.page.title == "Pig to 100"


def test_a_spelled_name_is_remembered_with_its_animal():
    story = Story()
    story.choose("New game", "Pig", "New name", "A", "D", "X", "Erase", "A")
    assert story.view.typing and story.page.entry == "Ada"
    story.press_long()
    story.choose("Owl")
    assert "Owl" not in story.labels and "Ada" not in story.labels
    later = Story(story.store)
    later.choose("New game", "Pig")
    assert (later.page.items[0].label, later.page.items[0].animal) == ("Ada", "owl")


def test_a_typed_name_may_be_in_any_alphabet_but_not_twice():
    story = Story()
    story.choose("New game", "Pig", "New name")
    story.send(TypedText("Zoë\0 李\n"))
    story.press_hold()
    assert story.page.text == "Playing: Zoë 李"
    story.choose("New name")
    story.send(TypedText("ZOË 李\n"))
    assert story.view.warnings == ("ZOË 李 is already playing.",)


def test_a_name_can_be_forgotten():
    story = Story.playing()
    story.menu("Settings", "Forget a name", "Ben")
    assert [player.name for player in story.store.players()] == ["Ada"]


def test_a_full_table_offers_nobody_else():
    story = Story()
    story.choose("New game", "Pig")
    for _ in range(12):
        story.choose(next(item.label for item in story.page.items if item.animal))
    assert story.labels == ["That's all"]


def test_the_next_day_one_press_plays_the_same_game(tmp_path):
    with Store(tmp_path) as store:
        Story.playing("hog", rules={"target": 10}, store=store).turn((6, 6))
    with Store(tmp_path) as store:
        story = Story(store)
        story.table.resume()
        story.press_hold()
        assert (story.state.rules, story.state.names) == (Rules("hog", 10), ("Ada", "Ben"))


def test_players_join_leave_and_take_a_head_start():
    story = Story.playing(rules={"target": 30}, preferences=Preferences(roll_off=False))
    story.menu("Players", "Someone leaves", "Ben")
    assert story.view.warnings == ("Ben cannot leave: a game needs 2 players.",)
    story.press_long()
    story.choose("Someone joins", "Duck")
    story.menu("Players", "Head start", "Duck", "25")
    story.menu("Players", "Someone leaves", "Ben")
    assert [(player.animal, player.score) for player in story.page.players] == [("pig", 0), ("duck", 25)]
    story.turn(2)
    story.turn(6)
    story.wait(2)
    story.press_hold()
    assert story.scores == {"Ada": 0, "Duck": 25}


def test_nothing_counts_in_a_pause():
    story = Story.playing()
    story.menu("Pause")
    story.throw(1)
    story.press_hold()
    assert (story.page.headline, story.events) == ("Ada's turn", [])


def test_shutting_down_asks_first():
    story = Story.playing()
    story.menu("Shut down")
    story.press_next()
    assert not story.sent(ShutDown)
    story.choose("Shut down")
    story.press_hold()
    assert story.sent(ShutDown)


def test_a_marathon_lasts_across_days_until_it_is_declared_done(tmp_path):
    options = {"defaults": Rules(target=10), "preferences": Preferences(roll_off=False)}
    with Store(tmp_path) as store:
        story = Story(store, **options)
        story.choose("New game", "Pig", "Fox", "Owl", "That's all", "Marathon", "New marathon", "Start")
        story.press_hold()
        story.turn(5)
        story.turn(6, 4)
    with Store(tmp_path) as store:
        story = Story(store, **options)
        story.table.resume()
        story.choose("Play again")
        assert story.page.title == "Marathon 1, game 2: Pig to 10"
        assert [player.series_total for player in story.page.players] == [5, 10]
        story.turn(6, 6)
        story.wait(2)
        story.press_next()
        story.choose("Declare it done")
        story.press_hold()
        assert story.page.headline == "Fox wins!"
        assert [player.score for player in story.page.players] == [17, 10]
        story.wait(2)
        story.press_hold()
        assert "Marathon" not in story.labels


def test_camera_set_up_is_handed_to_the_app():
    story = Story.playing()
    story.menu("Settings", "Camera set-up")
    assert story.sent(StartSetup)
    for step in ("Find the tray", "Show each face"):
        story.send(ShowSetup(CameraSetup(step, ""), Buttons("OK", "Skip", "Back")))
    story.throw(6)
    story.press_hold()
    story.press_long()
    assert story.sent(SetupPress) == [SetupPress(Action.HOLD), SetupPress(Action.LONG_NEXT)]
    story.send(EndSetup())
    assert (story.page.title, story.events) == ("Settings", [])


@pytest.mark.parametrize(
    ("rules", "examples"),
    [
        (Rules(bad=6), [(4,), (6,)]),
        (Rules("big-pig"), [(5, 4), (1, 5), (1, 1), (2, 2)]),
        (Rules("hog"), [(5, 4), (1, 5)]),
        (Rules("hog-once"), [(5, 4), (1, 5)]),
        (Rules("skunk"), [(5, 4), (1, 5), (1, 1)]),
        (Rules("pigs"), [("trotter", "snouter"), ("razorback", "razorback"), ("side", "dot"), ("touching",)]),
    ],
)
def test_cards_show_example_dice(rules, examples):
    assert [row.faces for row in card(rules).rows if row.faces] == examples
