"""From start-up to shutting down with two buttons."""

import random

import pytest

from pigtable.coach.throws import random_throw
from pigtable.hardware.speakers import Socket, SoundOutput
from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Action, TypedText
from pigtable.panel.modes.new_game import card
from pigtable.panel.view import Card, CueKind, Menu, Scoreboard, Winner
from pigtable.rules import VARIANTS, Rules
from pigtable.store.journal import Store
from pigtable.vision.setup.progress import SetupProgress, SetupStep
from tests.panel.story import NO_CAMERA, Story


def enter(story, faces):
    story.press_next()
    if story.page.title.startswith("How many dice"):
        story.choose(f"{len(faces)} {'die' if len(faces) == 1 else 'dice'}")
    story.choose(*(str(face).capitalize() for face in faces))
    if isinstance(story.page, Menu):
        story.choose("That's all")


@pytest.mark.parametrize("rules", [Rules(name) for name in VARIANTS], ids=VARIANTS)
def test_every_game_can_be_won_with_two_buttons_and_no_camera(rules):
    story, dice = Story(camera=NO_CAMERA, defaults=Rules(target=20)), random.Random(1)
    story.choose("New game", rules.name, *["Pick players"] * (not rules.needs_players))
    story.choose("Fox", "Owl", "That's all", *["Target", "1000"] * rules.keeps_dice, "Start")
    assert isinstance(story.page, Card)
    story.press_hold()
    if rules.offers_roll_off:
        enter(story, [2])
        enter(story, [6])
        assert story.current == "Owl"
    for _ in range(60):
        if story.state.over:
            break
        if story.view.buttons.hold.endswith("stands"):
            story.press_next()
        elif story.state.turn and story.view.buttons.hold:
            story.press_hold()
        else:
            enter(story, random_throw(story.state.rules, dice, story.state.dice[0]))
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
    assert story.view.warnings == ("Target: choose a number from 10 to 1000.",)
    story.press_long()
    assert story.page.title == "Pig to 100"


def test_a_spelled_name_is_remembered_with_its_animal():
    story = Story()
    story.choose("New game", "Pig", "New name", "A", "D", "X", "Erase", "A")
    assert story.view.typing and story.page.entry == "Ada"
    story.press_long()
    story.choose("Owl")
    assert "Owl" not in story.enabled and story.page.text == "Playing: Ada"
    later = Story(story.store)
    later.choose("New game", "Pig")
    assert (later.page.items[2].label, later.page.items[2].animal) == ("Ada", "owl")


def test_a_typed_name_may_be_in_any_alphabet_but_not_twice():
    story = Story()
    story.choose("New game", "Pig", "New name")
    story.send(TypedText("Zoë\0 李\n"))
    story.press_hold()
    assert story.page.text == "Playing: Zoë 李"
    story.choose("New name")
    story.send(TypedText("ZOË 李\n"))
    assert story.view.warnings == ("Someone is already called ZOË 李.",)


def test_a_name_can_be_forgotten():
    story = Story.playing()
    story.menu("Players", "Forget a name", "Ben")
    story.press_hold()
    assert story.store.player_named("Ben")
    story.choose("Forget a name", "Ben")
    story.press_next()
    assert [player.name for player in story.store.players()] == ["Ada"]


def test_a_full_table_offers_nobody_else():
    story = Story()
    story.choose("New game", "Pig")
    for _ in range(12):
        story.choose(next(i.label for i in story.page.items if i.animal and i.enabled and not i.checked))
    unticked = [item.label for item in story.page.items if item.enabled and not item.checked]
    assert unticked == ["That's all", "Clear all"]


def test_the_next_day_one_press_plays_the_same_game(tmp_path):
    with Store(tmp_path) as store:
        Story.playing("hog", rules={"target": 10}, store=store).turn((6, 6))
    with Store(tmp_path) as store:
        story = Story(store)
        story.press_hold()
        assert (story.state.rules, story.state.names) == (Rules("hog", 10), ("Ada", "Ben"))


def test_players_join_leave_and_take_a_head_start():
    story = Story.playing(rules={"target": 30}, settings=TableSettings(roll_off=False))
    story.menu("Players", "Someone leaves", "Ben", "Nobody")
    assert story.view.warnings == ("Ben cannot leave: this game needs 2 players.",)
    story.press_long()
    story.press_long()
    story.choose("Someone joins", "Duck")
    story.menu("Players", "Head start", "Duck", "25")
    story.menu("Players", "Someone leaves", "Ben", "Nobody")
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
    story.press_hold()
    assert not story.asked
    story.choose("Shut down")
    story.press_next()
    assert story.asked


def test_a_marathon_lasts_across_days_until_it_is_declared_done(tmp_path):
    options = {"defaults": Rules(target=10), "settings": TableSettings(roll_off=False)}
    with Store(tmp_path) as store:
        story = Story(store, **options)
        story.choose("New game", "Pig", "Fox", "Owl", "That's all", "Marathon", "New marathon", "Start")
        story.press_hold()
        story.turn(5)
        story.turn(6, 4)
    with Store(tmp_path) as store:
        story = Story(store, **options)
        story.choose("Play again")
        assert story.page.title == "Marathon 1, game 2: Pig to 10"
        assert [player.series_total for player in story.page.players] == [5, 10]
        story.turn(2)
        assert [(player.score, player.series_total) for player in story.page.players] == [(2, 7), (0, 10)]
        story.throw(1)
        story.turn(6, 4)
        story.wait(2)
        story.press_next()
        story.choose("Declare it done")
        story.press_next()
        assert story.page.headline == "Fox wins the marathon!" and story.cues[-1].kind is CueKind.CHAMPION
        assert [player.score for player in story.page.players] == [17, 10]
        story.wait(2)
        story.press_hold()
        assert "Marathon" not in story.enabled


def test_camera_set_up_is_handed_to_the_app():
    story = Story.playing()
    story.menu("Settings", "Camera set-up")
    assert story.asked == ["set up"]
    for step in (SetupStep.TRAY, SetupStep.PICTURE):
        story.panel.show_setup(SetupProgress(step))
    story.throw(6)
    story.press_hold()
    story.press_long()
    assert story.asked[1:] == [Action.HOLD, Action.LONG_NEXT]
    story.panel.show_setup(None)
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


def test_menu_items_keep_their_places_from_first_throw_to_last_in_every_game():
    menus = set()

    def look(story):
        story.press_long()
        menus.add(tuple(story.labels))
        story.press_long()

    for variant in ("classic", "skunk"):
        story = Story.playing(variant, rules={"target": 10})
        look(story)
        for _ in range(5):
            story.throw(*(6, 1)[: story.dice_expected])
            look(story)
        story.press_hold()
        story.wait(2)
        look(story)
        assert story.state.over
    assert len(menus) == 1


def test_an_item_that_cannot_be_chosen_says_why():
    story = Story.playing()
    story.press_long()
    story.touch("Undo")
    assert (story.page.title, story.view.warnings) == ("Menu", ("There is nothing to undo.",))


@pytest.mark.parametrize("press", [Action.NEXT, Action.PREVIOUS])
def test_greyed_items_keep_their_places_and_are_passed_over(press):
    story, visited = Story.playing(), []
    story.press_long()
    for _ in story.enabled:
        visited.append(story.labels[story.page.selected])
        story.send(press)
    assert sorted(visited) == sorted(story.enabled) and "Undo" not in visited
    assert story.labels[:3] == ["Undo", "Correct a roll", "Enter a roll"]


def test_players_keep_their_tiles_as_others_are_picked():
    story = Story()
    story.choose("New game", "Pig")
    tiles = story.labels
    story.choose("Fox", "Shy Bot")
    assert story.labels == tiles
    assert [item.label for item in story.page.items if item.checked] == ["Fox", "Shy Bot"]
    story.choose("Fox")
    assert story.page.text == "Playing: Shy Bot"


def test_a_player_changes_name_and_animal_in_mid_turn():
    story = Story.playing()
    story.throw(5)
    story.menu("Players", "Change a name", "Ada")
    story.send(TypedText("Zoë\n"))
    story.choose("Change an animal", "Zoë", "Owl")
    story.press_long()
    story.press_long()
    assert (story.page.headline, story.page.players[0].animal, story.page.total) == ("Zoë's turn", "owl", 5)


def test_a_robot_takes_a_leavers_seat_until_they_come_back():
    story = Story.playing()
    story.menu("Players", "Someone leaves", "Ada", "Shy Bot")
    story.wait(20)
    assert (story.current, story.page.players[0].animal) == ("Ben", "robot-shy")
    story.menu("Players", "Someone joins", "Ada")
    assert [player.animal for player in story.page.players] == ["pig", "cow"]


def test_house_rules_and_solo_are_set_up_with_two_buttons():
    story = Story()
    story.choose("New game", "Pig", "Fox", "That's all", "Exact finish", "Three sixes", "Start")
    story.press_hold()
    assert story.page.title == Rules(exact_finish=True, three_sixes=True).for_players(1).title


def test_volume_and_speaker_are_chosen_with_a_test_sound():
    story = Story(outputs=[SoundOutput("vc4hdmi0", Socket.HDMI, "HDMI 0")])
    story.choose("Settings", "Volume", "40%", "Speaker", "HDMI 0")
    settings = story.match.snapshot.settings
    assert (settings.volume, settings.sound_output, story.cues[-1].kind) == (40, "vc4hdmi0", CueKind.ROLL)
