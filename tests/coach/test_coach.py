import threading

import pytest

from pigtable.coach import Coach, duel
from pigtable.coach.errors import StrategyError
from pigtable.coach.strategies import Decision
from pigtable.coach.worker import Worker
from pigtable.rules import Game, Roll, Rules
from tests.coach.positions import game_of

RULES = Rules(target=30)
LONG_ENOUGH = 60  # only reached when a test fails


@pytest.fixture
def held_solver(monkeypatch):
    """Solving cannot finish until this is set."""
    release = threading.Event()
    settle = duel.solve
    monkeypatch.setattr(duel, "solve", lambda *args: release.wait(LONG_ENOUGH) and settle(*args))
    yield release
    release.set()


@pytest.fixture
def started():
    coach = Coach()
    coach.start()
    yield coach
    coach.close()


def test_without_threads_every_answer_comes_at_once():
    coach, game = Coach(), game_of(RULES, "5, 3")
    assert coach.advice(game).exact
    assert coach.decide(game, "optimal") == Decision(hold=False, dice=1)
    assert coach.review(game).exact
    assert coach.lab(RULES).standings[0].strategy == "optimal"
    assert coach.lab_progress(RULES) == 1


def test_while_it_solves_the_table_gets_an_estimate_and_then_the_exact_odds(started, held_solver):
    game = game_of(RULES, "5, 3")
    assert started.advice(game) is None
    assert started.decide(game, "optimal") is None
    assert started._quick.wait(LONG_ENOUGH)
    assert not started.advice(game).exact
    assert started.decide(game, "optimal") == Decision(hold=False, dice=1)
    held_solver.set()
    assert started.wait(LONG_ENOUGH)
    assert not started.advice(game).exact  # the odds do not blink out meanwhile
    assert started.wait(LONG_ENOUGH)
    assert started.advice(game).exact


def test_a_lab_that_nobody_waits_for_is_given_up_and_can_be_asked_for_again(held_solver):
    now = [0]
    coach = Coach(clock=lambda: now[0])
    coach.start()
    assert coach.lab(RULES) is None
    now[0] = 100
    held_solver.set()
    assert coach.wait(LONG_ENOUGH)
    assert coach.lab_progress(RULES) == 0
    assert coach.lab(RULES) is None
    assert coach.wait(LONG_ENOUGH)
    assert coach.lab(RULES).exact
    coach.close()


def test_a_failure_is_logged_and_the_next_question_is_answered(caplog):
    worker = Worker("test")
    worker.start()
    worker.ask("bad", lambda: 1 / 0)
    worker.ask("good", lambda: 7)
    assert worker.wait(LONG_ENOUGH)
    assert (worker.ask("bad", int), worker.ask("good", int)) == (None, 7)
    assert "could not work out bad" in caplog.text
    worker.close()


def test_the_roll_off_gives_the_start_to_nobody_yet():
    game = Game(RULES, ["Ada", "Ben"], roll_off=True)
    assert Coach().advice(game).chances == pytest.approx({"Ada": 0.5, "Ben": 0.5})
    assert Coach().decide(game.play(Roll((4,))), "optimal") == Decision(hold=False, dice=1)


@pytest.mark.parametrize(
    ("strategy", "moves", "holds"),
    [
        ("cautious", "", False),
        ("cautious", "5, 4", False),
        ("cautious", "5, 5", True),
        ("hold-at-20", "6, 6, 5, 2", False),
        ("hold-at-20", "6, 6, 6, 2", True),
        ("hold-at-25", "6, 6, 6, 6", False),
        ("hold-at-25", "6, 6, 6, 6, 2, hold, 1, 4", True),
    ],
)
def test_computer_players_hold_at_their_number_or_on_reaching_the_target(strategy, moves, holds):
    assert Coach().decide(game_of(RULES, moves), strategy).hold == holds


def test_in_the_last_round_even_a_cautious_player_goes_for_the_lead():
    rules = Rules(target=12, fair_finish=True)
    assert not Coach().decide(game_of(rules, "6, 6, 2, hold, 6, 6, 2"), "cautious").hold
    assert Coach().decide(game_of(rules, "6, 6, 2, hold, 6, 6, 3"), "cautious").hold


def test_in_hog_they_throw_enough_dice_to_reach_their_number():
    game = game_of(Rules("hog-once"), "")
    assert [Coach().decide(game, name).dice for name in ("cautious", "hold-at-20", "hold-at-25")] == [3, 5, 7]
    assert Coach().decide(game_of(Rules("hog"), "5 5 5"), "hold-at-20").dice == 2


def test_in_skunk_they_sit_at_their_number():
    game = game_of(Rules("skunk"), "6 6")
    assert [Coach().decide(game, name, "Ben").hold for name in ("cautious", "optimal")] == [True, False]


@pytest.mark.parametrize("name", ["optimist", "hold-at-0", "hold-at-1001", "hold-at-", "hold-at-２０", ""])
def test_an_unknown_strategy_is_refused(name):
    with pytest.raises(StrategyError):
        Coach().decide(game_of(RULES, ""), name)
