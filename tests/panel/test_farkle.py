"""Farkle at the table: what the panel shows, and how its throws are entered and corrected."""

import random

from pigtable.match.commands import Access, Command, PlanGame, Sender, Start
from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Action, Pick, TypedFace
from pigtable.panel.view import CueKind, KeepOffer, Scoreboard
from pigtable.rules import Rules
from pigtable.store.journal import Store
from tests.match.clients import cocked, throw, unread
from tests.panel.story import NO_CAMERA, READY, Story

ONE_AND_FIVE, FARKLE, SIXES = (1, 2, 3, 3, 5, 6), (2, 2, 3, 4, 6, 6), (6,) * 6


def after(*throws, camera=READY, **options):
    story = Story.playing("farkle", **options)
    for faces in throws:
        story.throw(*faces)
    story.send(camera)
    story.wait(1)
    return story


def kinds(story):
    return [cue.kind for cue in story.cues]


def test_the_board_shows_what_scores_and_what_keeping_fewer_gives():
    page = after((2, 4, 4, 4, 5, 6)).page
    assert page.faces == (4, 4, 4, 5, 2, 6)
    assert [(each.label, each.detail) for each in page.combinations] == [("three 4s", "400"), ("a 5", "50")]
    assert page.keeps == (
        KeepOffer((4, 4, 4, 5), 450, 2),
        KeepOffer((4, 4, 4), 400, 3),
        KeepOffer((5,), 50, 5),
    )
    assert sorted(die.value for die in page.starred) == [4, 4, 4, 5]


def test_the_sum_shows_what_was_really_kept():
    assert after(ONE_AND_FIVE, (2, 2, 2, 3, 6)).page.terms == (100, 200)


def test_hold_is_offered_only_once_the_opening_is_reached():
    story = after(ONE_AND_FIVE)
    assert (story.view.buttons.hold, story.page.reminder.label) == ("", "500 to open")
    story.press_hold()
    assert story.view.notice == "You need 500 to open, Ada. Throw again!"
    story.press_next()
    assert story.labels == ["No, play on", "Yes, pass"]
    story.throw(4, 4, 4, 2)
    assert (story.view.buttons.hold, story.page.reminder) == ("Bank 550", None)


def test_hot_dice_a_farkle_and_the_last_round_each_have_their_moment():
    story = after((1, 2, 3, 4, 5, 6), rules={"target": 1000})
    assert (CueKind.HOT_DICE, "Hot dice!") in [(cue.kind, cue.text) for cue in story.cues]
    story.throw(*FARKLE)
    cue = story.cues[-1]
    assert (cue.kind, cue.ending.shout, cue.text) == (CueKind.FARKLE, "Farkle!", "Ada loses 1500.")
    story.turn(SIXES)
    assert kinds(story).count(CueKind.LAST_ROUND) == 1
    assert "Last turn to beat 3000" in story.page.reminder.label


def test_a_number_of_dice_that_fits_no_keep_is_asked_about():
    story = after(ONE_AND_FIVE, (2, 3, 4))
    assert (story.page.title, *story.page.lines) == (
        "Which dice did you keep?",
        "The camera saw 3 dice thrown.",
        "Keep only dice that score, and throw 4 or 5 dice.",
    )
    assert [keep.left for keep in story.page.keeps] == [4, 5]
    story.throw(1, 2, 3, 4)
    assert story.page.total == 250


def test_a_cocked_die_is_not_blamed_on_the_keep():
    story = after(ONE_AND_FIVE)
    story.send(cocked(2, 3, 4))
    assert (story.page.title, story.page.keeps) == ("Please throw again", ())


def test_a_misread_that_the_next_throw_reveals_is_mended_from_the_question():
    story = after(ONE_AND_FIVE, (1, 3, 4))
    story.press_hold()
    story.choose("Correct a roll")
    story.press_hold()
    story.choose("1", "1", "3", "3", "5", "6")
    assert story.page.terms == (250, 100)


def test_an_unread_die_ends_the_throw_without_more_questions():
    story = after(ONE_AND_FIVE)
    story.send(unread(3, 2, 4, 6))
    story.wait(1)
    story.choose("5")
    assert story.page.terms == (150, 50)


def test_a_turn_is_entered_with_two_buttons_in_few_presses():
    story = after(camera=NO_CAMERA)
    story.press_next()
    # From low to high: six Holds and five Nexts.
    for press in "HNHNHHNNHNH":
        (story.press_hold if press == "H" else story.press_next)()
    assert story.state.last.values == ONE_AND_FIVE
    story.press_next()
    assert story.labels == ["4 dice", "5 dice", "Pass"]
    story.choose("5 dice", "2", "2", "2", "3", "6")
    assert story.page.terms == (100, 200)


def test_the_count_is_not_asked_where_only_one_fits():
    story = after((1, 2, 3, 3, 4, 6), camera=NO_CAMERA)
    story.press_next()
    assert story.page.text == "Die 1 of 5"


def test_a_typist_cannot_end_a_throw_at_a_count_that_fits_no_keep():
    story = after((2, 4, 4, 4, 5, 6))
    story.send(*map(TypedFace, (1, 2, 3)))
    assert "That's all" in story.enabled
    story.send(TypedFace(3))
    assert "That's all" not in story.enabled
    story.send(TypedFace(6))
    assert story.page.terms == (50, 100)


def test_a_number_key_answers_how_many():
    story = after(ONE_AND_FIVE, camera=NO_CAMERA)
    story.press_next()
    story.send(TypedFace(2))
    assert story.view.notice == "Choose 4 or 5."
    story.send(*map(TypedFace, (4, 1, 2, 3, 4)))
    assert story.page.terms == (150, 100)


def test_touching_a_keep_explains_it_or_with_no_camera_enters_its_throw():
    story = after(ONE_AND_FIVE)
    story.send(Pick(3))
    assert story.view.notice == "Set aside a 1, and throw 5 dice."
    story.send(NO_CAMERA, Pick(3))
    assert story.page.text == "Die 1 of 5"


def test_a_correction_starts_on_the_number_of_dice_that_was_seen():
    story = after(ONE_AND_FIVE, (2, 2, 2, 3, 6))
    story.menu("Correct a roll")
    story.press_hold()
    assert story.labels[story.page.selected] == "5 dice"
    story.choose("4 dice", "1", "2", "3", "6")
    assert story.page.terms == (150, 100)


def test_the_coachs_keep_and_a_robots_are_marked():
    page = after(ONE_AND_FIVE, settings=TableSettings(coach=True)).page
    assert [keep.chosen_by for keep in page.keeps] == ["", "bulb"]
    page = after(ONE_AND_FIVE, players=("Wise Bot", "Ben"), settings=TableSettings(robots_throw=False)).page
    assert [keep.chosen_by for keep in page.keeps] == ["", "robot-wise"]
    assert (page.headline, page.note) == ("Throw 5 dice for Wise Bot", "Wise Bot keeps a 1.")


def test_a_head_start_is_offered_in_the_games_own_points():
    story = after()
    story.menu("Players", "Head start", "Ben", "1000")
    assert story.scores == {"Ada": 0, "Ben": 1000}
    assert story.match.snapshot.helps("Ben").head_start == 10


def test_a_farkle_marathon_offers_no_pig_and_its_records_are_named():
    story = after(settings=TableSettings(roll_off=False))
    for request in PlanGame(Rules("farkle", 1000), marathon="Summer"), Start():
        story.match.send(Command(Sender("host", Access.HOST), story.match.snapshot.revision, request))
    story.turn(SIXES)
    story.throw(*FARKLE)
    story.wait(3)
    story.menu("Statistics", "Players' records")
    assert story.page.items[0].detail == "Farkle · Won 1 of 1 game"
    story.send(*[Action.LONG_NEXT] * 2)
    story.choose("New game")
    story.press_hold()
    assert story.enabled == ["Farkle"]


def test_clumsy_play_always_leaves_a_board_that_adds_up():
    luck, boards = random.Random(1), 0
    presses = (Action.HOLD, Action.HOLD, Action.NEXT, Action.UNDO, Action.BOTH, Action.ERASE)
    story = after(rules={"target": 20000})
    for _ in range(600):
        count = luck.choice((*story.state.dice, luck.randint(1, 7)))
        handful = throw(*(luck.randint(1, 6) for _ in range(count)))
        others = (luck.choice(presses), Pick(luck.randrange(8)), TypedFace(luck.randint(1, 8)))
        story.send(luck.choice((handful, *others)))
        story.wait(luck.choice((0.1, 1)))
        if isinstance(page := story.page, Scoreboard) and page.keeps:
            boards += 1
            assert page.keeps[0].points == page.terms[-1] == sum(int(c.detail) for c in page.combinations)
            assert sorted(keep.left for keep in page.keeps) == list(story.state.dice)
    assert boards > 50


def test_pig_and_farkle_each_keep_their_own_options_across_games_and_restarts(tmp_path):
    pig = Rules(target=50, bad=6, fair_finish=True)

    def plan_after(story, game):
        story.choose(game)
        story.press_long()
        return story.match.snapshot.next_game.rules

    with Store(tmp_path) as store:
        story = Story(store, defaults=pig)
        story.choose("New game")
        assert plan_after(story, "Farkle") == Rules("farkle")
        assert plan_after(story, "Pig") == pig
        story.panel.start(Rules("farkle", 3000, opening=0), ("Ada", "Ben"))
    with Store(tmp_path) as store:
        story = Story(store)
        story.menu("New game")
        assert plan_after(story, "Big Pig") == pig.with_options(variant="big-pig")
        assert plan_after(story, "Farkle") == Rules("farkle", 3000, opening=0)


def test_a_first_game_of_farkle_leaves_pig_as_the_settings_file_has_it():
    story = Story(defaults=Rules("farkle"), rules_asked_for=True, file_rules=Rules(target=50))
    assert story.match.snapshot.next_game.rules_for("classic") == Rules(target=50)
