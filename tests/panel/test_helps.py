"""What is remembered for each player: a head start, sums, counting and the coach."""

import random

import pytest

from pigtable.errors import PigtableError
from pigtable.hardware.panel import Button
from pigtable.match.commands import AnswerSum, EditPlayer, PlayAgain
from pigtable.match.helps import Helps
from pigtable.match.settings import TableSettings
from pigtable.match.sums import MOST_STEPS
from pigtable.panel.inputs import Pick
from pigtable.panel.view import CueKind
from pigtable.rules import Rules
from pigtable.store.journal import Store
from tests.match.clients import Client, key
from tests.panel.story import Story


def helped(variant="classic", rules=None, **preferences):
    story = Story.playing(variant, rules=rules)
    Client(story.match).do(EditPlayer(key(story.match, "Ada"), preferences=preferences))
    return story


def answer(story, value):
    for _ in range(5):
        if story.view.buttons.hold != value:
            story.press_next()
    assert story.view.buttons.hold == value
    story.press_hold()


@pytest.mark.parametrize("child", ["Ada", "Fox"])
def test_help_is_there_on_another_day_in_another_game(tmp_path, child):
    with Store(tmp_path) as store:
        story = Story.playing(players=(child, "Ben"), store=store)
        story.menu("Players", "Help for a player", child, "Sums practice", "Count the pips", "Coach")
        story.press_long()
        story.choose("Head start", child, "20")
        assert story.scores == {child: 20, "Ben": 0}
    with Store(tmp_path) as store:
        story = Story.playing("hog", ("Cy", child), store=store)
        assert story.scores == {"Cy": 0, child: 20}
        assert [story.match.snapshot.helps(name) for name in story.scores] == [
            Helps(),
            Helps(20, True, True, True),
        ]


@pytest.mark.parametrize(
    ("rules", "players", "points"),
    [(Rules(target=20), ["Ada", "Ben"], 10), (Rules("skunk"), ["Ada", "Ben"], 30), (Rules(), ["Ada"], 0)],
)
def test_a_head_start_never_decides_a_game(rules, players, points):
    story = helped(head_start=30)
    story.panel.start(rules, players)
    assert story.scores["Ada"] == points


def test_a_head_start_that_is_given_up_after_a_game_is_gone_from_the_rematch():
    story = Story.playing(rules={"target": 10})
    story.menu("Players", "Head start", "Ada", "5")
    story.turn(6)
    story.menu("Players", "Head start", "Ada", "0")
    Client(story.match).do(PlayAgain())
    assert story.scores == {"Ada": 0, "Ben": 0}


def test_nobody_gives_themself_a_head_start():
    story = Story.playing()
    with pytest.raises(PigtableError):
        Client(story.match, "Ada").do(EditPlayer(key(story.match, "Ada"), preferences={"head_start": 50}))
    assert story.match.snapshot.helps("Ada") == Helps()


def test_only_the_child_who_asked_gets_sums_and_the_coach():
    story = helped("two-dice", {"target": 20}, sums=True, coach=True)
    assert story.page.advice
    story.throw(3, 4)
    assert (story.page.total, story.page.advice) == (None, "")
    story.press_hold()
    story.throw(3, 4)
    assert (story.page.total, story.page.advice, story.page.players[0].win_percent) == (7, "", None)


def test_a_right_answer_is_praised_and_nothing_hints_at_it_however_long_it_takes():
    story = helped("two-dice", sums=True, sums_steps=MOST_STEPS)
    story.throw(3, 4)
    story.throw(2, 5)
    page, buttons = story.page, story.view.buttons
    assert (page.terms, page.hold_to_win, page.players[0].pending) == ((7, 2, 5), False, 0)
    story.wait(600)
    assert (story.view.buttons, buttons.hold, buttons.icons[0]) == (buttons, "Bank", "coin")
    answer(story, "Is it 14?")
    assert (story.cues[-1].kind, story.cues[-1].text) == (CueKind.PRAISE, "Yes! It makes 14.")
    assert (story.page.total, story.page.hold_to_win, story.events) == (14, False, ["roll", "roll"])


def test_a_wrong_answer_gets_one_more_try_and_costs_nothing():
    story = helped("two-dice", sums=True)
    story.throw(3, 4)
    first, second = (each for each in story.page.pad.choices if each != 7)
    answer(story, f"Is it {first}?")
    assert (story.cues[-1].text, story.page.total, story.page.pad.tried) == (
        "Not quite. Try again!",
        None,
        (first,),
    )
    answer(story, f"Is it {second}?")
    assert (story.cues[-1].text, story.page.total) == ("Good try! It makes 7.", 7)


def test_a_sum_can_be_shown_touched_or_answered_from_a_phone():
    story = helped("two-dice", sums=True)
    story.throw(3, 4)
    answer(story, "Show me")
    assert story.page.total == 7
    story.throw(2, 2)
    story.send(Pick(story.page.pad.first_pick + story.page.pad.choices.index(11)))
    assert story.page.total == 11
    story.throw(2, 3)
    with pytest.raises(PigtableError):
        Client(story.match, "Ben").do(AnswerSum(5))
    Client(story.match, "Ada").do(AnswerSum(5))
    assert story.page.total == 16


def test_the_right_answer_turns_up_in_every_place():
    story, dice, places = helped("two-dice", {"target": 1000}, sums=True), random.Random(1), set()
    for _ in range(30):
        story.throw(dice.randint(2, 6), dice.randint(2, 6))
        places.add(story.page.pad.choices.index(sum(story.page.terms)))
    assert places == {0, 1, 2}


@pytest.mark.parametrize("variant", ["two-dice", "skunk"])
def test_drumming_on_a_sum_loses_nothing(variant):
    story = Story.playing(variant, settings=TableSettings(sum_first=True))
    story.throw(3, 4)
    story.mash(Button.NEXT)
    story.mash(Button.HOLD)
    assert story.state.turn_total == 7 or story.scores["Ada"] == 7
    assert "next" not in story.events


def test_ten_right_answers_win_a_badge():
    story = helped("two-dice", {"target": 1000}, sums=True)
    for _ in range(11):
        story.throw(2, 3)
        answer(story, f"Is it {sum(story.page.terms)}?")
    assert [cue.text for cue in story.cues].count("Ada wins a badge: Sums star!") == 1
