"""From switching on to a winner, with nothing but the two mock pins and the simulated camera."""

import pytest

from pigtable.app.devices import SimulatedFeed
from pigtable.hardware.panel import Button
from pigtable.panel.view import Card, Question, RollOffBoard, Winner
from pigtable.rules import VARIANTS, Rules
from pigtable.sim import Mishap

HOLD = "hold"
# Pig loses a turn, and then Cow reaches 10.
GAMES = {
    "classic": ([(4,), (1,), (6,), (5,), HOLD], 11),
    "two-dice": ([(1, 4), (5, 6), HOLD], 11),
    "big-pig": ([(1, 4), (3, 3), HOLD], 12),
    "gentle": ([(1, 4), (1, 1)], 25),
    "hog": ([(1, 2, 3), (2, 3, 4, 5), HOLD], 14),
    "hog-once": ([(1, 6), (3, 4, 6)], 13),
}


def set_up(switch_on, variant):
    table = switch_on(players=None, rules=Rules(target=10))
    table.choose("New game", Rules(variant).name)
    if variant == "skunk":
        table.choose("Pick players")
    table.choose("Pig", "Cow", "That's all", "Start")
    assert isinstance(table.view.page, Card)
    table.hold()
    if variant != "skunk":
        assert isinstance(table.view.page, RollOffBoard)
        table.throw(6)
        table.throw(2)
    return table


def test_every_variant_is_played_here():
    assert {*GAMES, "skunk", "pigs", "farkle"} == set(VARIANTS)


@pytest.mark.parametrize("variant", GAMES)
def test_a_game_of_dice(switch_on, variant):
    table = set_up(switch_on, variant)
    moves, score = GAMES[variant]
    for move in moves:
        table.hold() if move == HOLD else table.throw(*move)
    assert isinstance(table.view.page, Winner)
    assert (table.state.winners, table.state.scores) == (("Cow",), {"Pig": 0, "Cow": score})


def test_a_game_of_farkle(switch_on):
    table = switch_on(players=("Ada", "Ben"), rules=Rules("farkle", target=1000))
    table.throw(2, 3, 4, 4, 4, 4)
    table.hold()
    table.throw(2, 2, 3, 3, 4, 6)
    assert isinstance(table.view.page, Winner)
    assert (table.state.winners, table.state.scores) == (("Ada",), {"Ada": 1000, "Ben": 0})


def test_a_game_of_skunk(switch_on):
    table = set_up(switch_on, "skunk")
    table.throw(3, 4)
    table.hold()
    table.hold()
    for _ in "SKUNK":
        table.throw(1, 5)
    assert isinstance(table.view.page, Winner)
    assert (table.state.winners, table.state.scores) == (("Pig",), {"Pig": 7, "Cow": 0})


def test_a_game_of_toy_pigs(switch_on):
    table = set_up(switch_on, "pigs")
    for toss in ("side", "dot"), ("trotter", "snouter"):
        table.toss(*toss)
        table.say(*toss)
    table.hold()
    assert isinstance(table.view.page, Winner)
    assert (table.state.winners, table.state.scores) == (("Cow",), {"Pig": 0, "Cow": 15})


@pytest.mark.parametrize(("face", "banked"), [(1, 0), (3, 8)])
def test_hold_during_a_tumble_waits_for_the_die(table, face, banked):
    table.throw(5)
    table.simulator.throw([face])
    table.wait_for(lambda: table.app.camera.watcher.tracker.status.in_flight)
    table.press(Button.HOLD)
    table.settle()
    assert (table.state.scores, table.state.current) == ({"Ada": banked, "Ben": 0}, "Ben")
    assert [move["event"] for move in table.moves] == ["roll", "roll", "hold"][: 3 if banked else 2]


def test_a_value_entered_for_a_doubtful_throw_is_scored_once(table):
    table.act(Mishap.SPARE, 4)
    assert isinstance(table.view.page, Question)
    table.hold()
    table.choose("4")
    table.wait(2)
    assert [move["values"] for move in table.moves] == [[4]]


def test_a_restart_resumes_mid_turn_and_does_not_count_the_die_still_lying_there(switch_on, tmp_path):
    before = switch_on(data_dir=tmp_path)
    before.throw(5)
    tray = before.simulator
    before.stop()

    def same_tray(clock):
        feed = SimulatedFeed(clock)
        feed.simulator = tray
        return feed

    after = switch_on(players=None, data_dir=tmp_path, open_feed=same_tray)
    after.wait(3)
    assert (after.moves, after.state.turn_total, after.state.current) == ([], 5, "Ada")
    after.throw(5)
    assert after.state.turn_total == 10


def test_with_no_camera_it_is_still_a_scorekeeper(switch_on):
    table = switch_on(open_feed=None, rules=Rules(target=10))
    table.enter(6)
    table.enter(4)
    table.hold()
    assert (table.state.winners, table.warnings) == (("Ada",), "")


def test_a_trusted_table_asks_about_pigs_that_touch(switch_on):
    table = switch_on(rules=Rules("pigs"))
    table.app.match.store.set_right_guesses("simulated-pigs", 30)
    table.simulator.pigs = True
    table.simulator.throw_touching()
    table.settle()
    assert (table.view.page.lines, table.moves) == (("The pigs may be touching.",), [])
    table.say("touching")
    assert table.moves[-1]["values"] == ["touching"]
