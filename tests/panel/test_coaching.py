"""Advice, computer players and statistics at the table."""

import pytest

from pigtable.charts.model import Bars, Curves
from pigtable.coach import Coach
from pigtable.hardware.panel import Button
from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Action, Pick
from pigtable.panel.view import (
    Message,
    Winner,
)
from pigtable.rules import VARIANTS, Origin, Rules
from tests.panel.story import Story

SHORT = {"target": 20}


class BusyCoach(Coach):
    """As a started coach is until its threads have the answer."""

    def advice(self, *_):
        return None

    decide = review = lab = advice


def test_odds_are_hidden_until_someone_turns_them_on():
    story = Story.playing(rules=SHORT)
    story.throw(5)
    assert (story.page.advice, story.page.players[0].win_percent) == ("", None)
    story.menu("Settings", "Coach")
    story.press_long()
    story.press_long()
    assert story.page.advice.startswith("Roll again!") and "1 throw in 6" in story.page.advice
    assert sum(player.win_percent for player in story.page.players) == 100


def test_an_estimate_is_called_one():
    story = Story.playing(players=("Ada", "Ben", "Cy"), rules=SHORT, settings=TableSettings(coach=True))
    assert story.page.advice.endswith("(Estimated.)")


def test_a_busy_coach_never_holds_up_the_game():
    story = Story.playing(players=("Ada", "Wise Bot"), coach=BusyCoach(), settings=TableSettings(coach=True))
    assert story.page.advice == "Thinking..."
    story.turn(5)
    assert story.page.headline == "Wise Bot is thinking"
    story.menu("Statistics", "Robot lab")
    assert isinstance(story.page, Message) and story.page.progress == 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_robots_play_every_game_to_the_end(variant):
    story = Story()
    story.panel.start(
        Rules(variant, max(20, 10 * Rules(variant).scale)), ["Shy Bot", "Calm Bot"], roll_off=True
    )
    story.wait(240, step=1.5)
    assert isinstance(story.page, Winner)
    assert set(story.store.face_counts()) == {Origin.COMPUTER}


def test_nobody_can_throw_hold_or_pass_for_a_robot_with_its_own_dice():
    story = Story.playing(players=("Calm Bot", "Ada"))
    story.throw(6)
    assert "robot's turn" in story.page.note and not story.view.takes_throws
    story.send(Action.HOLD, Action.NEXT)
    assert story.events == []


def test_real_dice_are_thrown_for_a_robot_until_it_holds():
    story = Story.playing(players=("Shy Bot", "Ada"), settings=TableSettings(robots_throw=False))
    story.throw(6)
    story.mash(Button.HOLD)
    assert story.page.headline == "Throw for Shy Bot"
    story.throw(5)
    assert story.page.headline == "Shy Bot will hold"
    story.throw(1)
    assert (story.scores["Shy Bot"], story.current, story.state.turn) == (11, "Ada", ())


def test_undo_reaches_past_a_robots_turn():
    story = Story.playing(players=("Ada", "Shy Bot"))
    story.turn(5)
    story.wait(20)
    assert story.current == "Ada"
    story.menu("Undo")
    story.wait(20)
    assert (story.current, story.state.turn_total, story.scores["Shy Bot"]) == ("Ada", 5, 0)


def test_a_robot_sits_for_itself_in_skunk():
    story = Story.playing("skunk", ("Ada", "Shy Bot"))
    story.throw(2, 3)
    story.send(Pick(1))
    assert story.state.standing == ("Ada", "Shy Bot")
    story.land(3, 4)
    story.land(1, 2)
    assert story.scores == {"Ada": 0, "Shy Bot": 12}


def finished(players=("Ada", "Ben"), **settings):
    story = Story.playing(players=players, rules=SHORT, settings=TableSettings(**settings))
    story.turn(2)
    story.turn(6, 6, 6, 6)
    story.wait(2)
    return story


def test_luck_and_choices_are_judged_only_for_those_who_ask():
    story = finished(coach=True)
    assert story.view.buttons.next == "New game"
    story.menu("Statistics", "Look back")
    assert (story.page.lines, story.page.marks, story.view.buttons.next) == ((), (), "Skill or luck?")
    story.press_next()
    assert isinstance(story.page, Curves) and story.page.marks == (1,)
    assert [curve.values[-1] for curve in story.page.curves] == [0, 1]
    assert "Ada held at 2." in " ".join(story.page.lines)


def test_a_class_is_not_told_whose_choice_was_worst():
    story = finished(("Ada", "Ben", "Cy", "Dev", "Eve"), coach=True)
    story.menu("Statistics", "Look back")
    story.press_next()
    said = " ".join(story.page.lines)
    assert "Someone held at 2." in said and "Ada" not in said


def test_look_back_and_the_awards_are_of_the_last_finished_game_while_another_is_played():
    story = finished(coach=False)
    story.panel.start(Rules(), ["Cy", "Dev"])
    story.throw(3)
    story.menu("Statistics", "Look back")
    assert [curve.values[-1] for curve in story.page.curves] == [2, 24]
    story.press_hold()
    story.choose("Awards")
    assert story.labels == ["Ada", "Ben"]


def test_with_the_coach_off_nothing_gives_the_lessons_answer_away():
    story = finished(coach=False)
    story.menu("Statistics", "Look back")
    assert [curve.values[-1] for curve in story.page.curves] == [2, 24]
    assert (story.page.lines, story.page.marks, story.view.buttons.next) == ((), (), "OK")
    story.press_next()
    story.touch("Robot lab")
    assert story.page.title == "Statistics" and "Turn on the coach" in story.view.warnings[0]


def test_statistics_keep_camera_and_entered_throws_apart():
    story = Story.playing()
    story.throw(3)
    story.throw(3)
    story.menu("Enter a roll", "4")
    story.menu("Statistics", "Are the dice fair?")
    assert (story.page.title, story.page.bars[2].value) == ("2 dice read by the camera", 2)
    story.press_next()
    assert story.page.title == "1 die entered by hand"


def test_records_and_the_lab():
    story = Story.playing(rules={"target": 10}, settings=TableSettings(coach=True))
    story.menu("Statistics", "Players' records")
    assert story.view.warnings == ("No game has been finished yet.",)
    story.choose("Robot lab")
    assert isinstance(story.page, Bars) and len(story.page.bars) == 4
    story = Story.playing(rules={"target": 10})
    story.turn(6, 6)
    story.menu("Statistics", "Players' records", "Ada")
    assert story.page.lines[:2] == ("Won 1 of 1 game", "Best turn: 12 points")


def farkle_for_wise_bot():
    settings = TableSettings(robots_throw=False)
    story = Story.playing("farkle", ("Wise Bot", "Ada"), rules={"opening": 0}, settings=settings)
    story.throw(1, 5, 3, 4, 4, 6)
    return story


def test_a_robot_chooses_its_keep_though_a_person_throws_for_it():
    story = farkle_for_wise_bot()
    assert story.page.headline == "Throw 5 dice for Wise Bot"
    story.throw(6, 6, 6, 2, 3)
    story.wait(5)
    assert story.scores["Wise Bot"] == 700


def test_another_keep_thrown_for_a_robot_counts_and_it_plays_on_from_there():
    story = farkle_for_wise_bot()
    story.throw(6, 6, 6, 2)
    story.wait(5)
    assert story.scores["Wise Bot"] == 750


def finished_farkle():
    story = Story.playing("farkle", rules={"target": 2000, "opening": 0}, settings=TableSettings(coach=True))
    story.throw(1, 2, 3, 4, 4, 6)
    assert story.page.advice == "Keep a 1, and throw 5 dice. Aim: the most points a turn."
    assert story.page.players[0].win_percent is None
    story.press_hold()
    story.throw(1, 1, 1, 2, 2, 2)
    story.press_hold()
    story.throw(2, 2, 3, 3, 4, 6)
    story.wait(5)
    return story


def test_farkle_is_reviewed_in_points_and_has_no_lab():
    story = finished_farkle()
    story.menu("Statistics", "Look back")
    story.press_next()
    assert [curve.values[-1] for curve in story.page.curves] == [100, 2500]
    assert "Ada held at 100. Throwing 5 dice was worth 270 points more on average." in story.page.lines
    story.press_hold()
    story.touch("Robot lab")
    assert story.view.warnings == ("The lab does not play Farkle.",)
