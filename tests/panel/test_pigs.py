"""Toy pigs by camera: the table guesses, and earns the right to score by itself."""

import pytest

from pigtable.hardware.panel import Button
from pigtable.match.commands import Admit, Answer, CorrectRoll, Play
from pigtable.match.questions import Contact
from pigtable.match.roster import Entrant
from pigtable.panel.inputs import Action, TypedFace
from pigtable.panel.view import Question, Scoreboard
from pigtable.rules import Origin, Roll
from pigtable.store.journal import Store
from tests.match.clients import READ, Client, numbers, possible, throw, unread
from tests.panel.story import Story

TOSS = ("side", "trotter")


def table(right=0, store=None, **options):
    """A table whose last so many guesses were right."""
    store = store or Store()
    if right:
        store.set_right_guesses("pigs", right)
    return Story.playing("pigs", rules={"target": 1000}, store=store, **options)


def run_of(story):
    return story.store.right_guesses("pigs")


def test_the_guess_is_shown_with_its_picture_and_one_press_accepts_it():
    story = table()
    story.toss(*TOSS)
    assert story.page == Question("Is this right?", ("Right in a row: 0 of 30",), TOSS, "picture 1")
    assert (story.view.buttons.hold, story.view.buttons.next) == ("Yes, score it", "No, change it")
    story.wait(600, step=60)
    assert (story.view.buttons.hold, story.events) == ("Yes, score it", [])
    story.press_hold()
    assert (story.game.moves, run_of(story)) == ((Roll(TOSS, Origin.CAMERA, "picture 1"),), 1)


@pytest.mark.parametrize(
    ("chosen", "then_offered"), [("Side", "Trotter"), ("Dot", "Trotter"), ("Trotter", "Side")]
)
def test_a_correction_starts_from_the_guess(chosen, then_offered):
    story = table()
    story.toss(*TOSS)
    story.press_next()
    assert (story.labels[story.page.selected], story.page.picture) == ("Side", "picture 1")
    story.choose(chosen)
    assert story.labels[story.page.selected] == then_offered


@pytest.mark.parametrize("labels", [("Dot", "Trotter"), ("Touching",), ("Piggyback",)])
def test_a_wrong_guess_is_put_right_and_ends_the_run(labels):
    story = table(right=29)
    story.toss(*TOSS)
    story.press_next()
    story.choose(*labels)
    assert (story.game.moves[0].values, run_of(story)) == (tuple(map(str.lower, labels)), 0)


def test_typing_the_guess_in_another_order_agrees_with_it():
    story = table(right=5)
    story.toss(*TOSS)
    story.send(TypedFace(4), TypedFace(1))
    assert (story.page.total, run_of(story)) == (5, 6)


def test_backing_out_of_a_correction_returns_to_the_guess_and_a_long_next_scores_nothing():
    story = table(right=5)
    story.toss(*TOSS)
    story.press_next()
    story.press_long()
    assert story.page.faces == TOSS
    story.press_long()
    assert (type(story.page), story.events, run_of(story)) == (Scoreboard, [], 5)


def test_after_thirty_right_guesses_it_scores_alone_even_after_a_restart(tmp_path):
    with Store(tmp_path) as store:
        story = table(store=store)
        for _ in range(30):
            story.toss(*TOSS)
            assert story.page.title == "Is this right?"
            story.press_hold()
        assert story.page.note == "The camera now scores the pigs by itself."
    with Store(tmp_path) as store:
        story = Story(store)
        story.toss(*TOSS)
        assert story.page.total == 31 * 5


def test_simulated_play_neither_uses_nor_changes_the_real_run():
    story = table(right=30, simulated=True)
    story.toss(*TOSS)
    story.press_hold()
    assert (run_of(story), story.store.right_guesses("simulated-pigs")) == (30, 1)
    assert story.game.moves[0].origin is Origin.SIMULATED


def test_a_count_from_a_newer_version_earns_no_trust(monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr("pigtable.store.journal.GUESSES_VERSION", 2)
        story = table(right=30)
    story.toss(*TOSS)
    assert story.page.lines == ("Right in a row: 0 of 30",)


@pytest.mark.parametrize(
    ("seen", "why", "guess"),
    [
        ({"seen_as": unread}, "The camera is not sure.", TOSS),
        ({"contact": Contact.MAYBE}, "The pigs may be touching.", TOSS),
        ({"contact": Contact.TOUCHING}, "The pigs may be touching.", ("touching",)),
    ],
)
def test_a_trusted_table_still_asks_when_in_doubt(seen, why, guess):
    story = table(right=30)
    story.toss(*TOSS, **seen)
    assert (story.page.lines, story.page.faces) == ((why,), guess)
    story.press_hold()
    assert story.game.moves[0].values == guess


def test_pigs_that_it_warned_of_are_called_touching_in_two_presses_and_cost_no_trust():
    story = table(right=30)
    story.toss(*TOSS, contact=Contact.MAYBE)
    story.press_next()
    story.press_hold()
    assert (story.game.moves[0].values, run_of(story)) == (("touching",), 30)


def test_a_heap_that_looks_like_one_pig_is_entered():
    story = table(right=30)
    story.toss("side")
    assert story.page.lines == ("1 pig was seen.", "Enter it, or toss again.")
    story.press_hold()
    story.choose("Touching")
    assert (story.game.moves[0].values, run_of(story)) == (("touching",), 30)


def test_a_later_correction_ends_the_run():
    story = table(right=30)
    story.toss(*TOSS)
    story.toss(*TOSS)
    Client(story.match).do(CorrectRoll(0, ("dot", "trotter")))
    story.toss(*TOSS)
    assert story.page.lines == ("Right in a row: 0 of 30",)


def test_a_toss_that_the_camera_never_saw_counts_neither_way():
    story = table(right=7)
    Client(story.match).do(Play(Roll(TOSS)), CorrectRoll(0, ("dot", "trotter")))
    assert run_of(story) == 7


@pytest.mark.parametrize(("typed", "run"), [((), 7), ((1, 4), 7), ((2, 4), 0)])
def test_undo_takes_a_toss_out_of_the_run_and_another_entered_in_its_place_ends_it(typed, run):
    story = table(right=7)
    story.toss(*TOSS)
    story.press_hold()
    story.send(Action.UNDO, *map(TypedFace, typed))
    assert run_of(story) == run


@pytest.mark.parametrize(("right", "banked"), [(30, 10), (0, 0)])
def test_hold_in_a_tumble_waits_and_never_answers_the_guess(right, banked):
    story = table(right=30)
    story.toss(*TOSS)
    story.store.set_right_guesses("pigs", right)
    story.start_throw()
    story.press_hold()
    story.send(throw(*numbers(*TOSS)), READ)
    story.mash(Button.HOLD)
    assert (story.scores["Ada"], len(story.events)) == (banked, 3 if right else 1)


def test_mashing_hold_accepts_the_guess_but_does_not_bank_it():
    story = table()
    story.toss(*TOSS)
    story.mash(Button.HOLD)
    assert story.events == ["roll"]


def test_tosses_made_before_the_answer_are_kept_and_asked_about_in_order():
    story = table()
    story.toss(*TOSS)
    story.toss("dot", "snouter", seen_as=unread)
    story.toss("razorback", "razorback")
    story.press_hold()
    story.send(TypedFace(2), TypedFace(6))
    story.wait(1)
    story.press_hold()
    assert story.page.terms == (5, 15, 20)


def test_a_nudge_is_asked_about_before_the_guess():
    story = table()
    story.toss(*TOSS, seen_as=possible)
    assert story.page.title == "Was that a throw?"
    story.press_hold()
    assert (story.page.title, story.events) == ("Is this right?", [])


def test_someone_who_joins_does_not_lose_the_toss_and_a_phone_may_answer():
    story = table()
    story.toss(*TOSS)
    Client(story.match).do(Admit(Entrant("Cy")), Answer(True))
    assert (story.page.total, run_of(story)) == (5, 1)


def test_next_after_a_bust_only_hands_the_pigs_over():
    story = table(right=30)
    story.toss("side", "dot")
    story.press_next()
    story.toss(*TOSS)
    assert (story.current, story.page.total, story.view.buttons.next) == ("Ben", 5, "Enter the pigs")


@pytest.mark.parametrize(("press", "run"), [(Story.press_hold, 30), (Story.press_next, 0)])
def test_forgetting_from_the_menu_ends_the_run_and_hold_cannot_do_it(press, run):
    story = table(right=30)
    story.menu("Settings", "Forget taught dice")
    press(story)
    assert run_of(story) == run
