"""Keys go the whole way: pygame's queue, the simulator or a mock pin, and the table."""

import pygame
import pytest

from pigtable.app.autoplayer import Autoplayer
from pigtable.app.monitor import Monitor
from pigtable.config.settings import ScreenSettings
from pigtable.panel.view import Menu, Scoreboard
from pigtable.rules import Rules
from pigtable.sim import Keeping


@pytest.fixture
def at_keyboard(switch_on):
    return lambda **plan: switch_on(monitor=Monitor.real(ScreenSettings(size=(480, 320))), **plan)


def key(kind, char):
    pygame.event.post(pygame.event.Event(kind, key=ord(char), unicode=char, mod=0))


def type_at_once(table, text):
    for char in text:
        key(pygame.KEYDOWN, char)
        key(pygame.KEYUP, char)
    table.settle()


def played(table):
    return [move.get("values", move["event"]) for move in table.moves]


def test_keys_typed_at_once_keep_their_order(at_keyboard):
    table = at_keyboard()
    type_at_once(table, "52145356h")
    assert table.state.scores == {"Ada": 0, "Ben": 23}
    type_at_once(table, "4u3h2h")
    assert played(table)[9:] == [[4], "undo", [3], "hold", [2], "hold"]
    assert {move["origin"] for move in table.moves if "origin" in move} == {"simulated"}


def test_two_dice_take_two_keys_and_space_throws_the_rest(at_keyboard):
    table = at_keyboard(rules=Rules("two-dice", bad=6))
    type_at_once(table, "5")
    assert (table.moves, "Throwing 5" in table.app.keys.hint) == ([], True)
    type_at_once(table, "23 ")
    first, second = played(table)
    assert (first, len(second), 3 in second) == ([2, 5], 2, True)


def test_in_hog_a_pause_or_another_key_ends_the_handful(at_keyboard):
    table = at_keyboard(rules=Rules("hog"))
    type_at_once(table, "234")
    table.wait(1)
    type_at_once(table, "56h")
    assert played(table) == [[2, 3, 4], [5, 6], "hold"]


def test_in_farkle_space_keeps_all_that_scores_and_f_keeps_fewer(at_keyboard):
    table = at_keyboard(rules=Rules("farkle"))
    table.simulator.keeping = Keeping.TAKEN_OUT
    type_at_once(table, "115234")
    assert table.app.keys.hint.startswith("Space keep 3, throw 3 · F keep fewer")
    type_at_once(table, "f1 ")
    assert (len(played(table)[1]), table.state.turn[0].kept) == (4, (1, 1))


def test_with_no_game_space_throws_two_dice_and_they_are_called(at_keyboard):
    table = at_keyboard(players=None)
    table.choose("Just call the dice")
    type_at_once(table, "44  ")
    assert [len(values) for values in played(table)] == [2, 2]
    assert table.view.page.earlier[0].faces == (4, 4)
    assert set(table.app.match.store.face_counts()) == {"simulated"}


def test_toy_pigs_are_typed_or_tossed(at_keyboard):
    table = at_keyboard(rules=Rules("pigs"))
    type_at_once(table, "44 ")
    assert (table.view.page.title, len(table.moves)) == ("Is this right?", 1)
    table.wait(1)
    type_at_once(table, "h")
    assert (played(table)[0], len(table.moves)) == (["trotter", "trotter"], 2)
    assert [move["origin"] for move in table.moves] == ["entered", "simulated"]


def test_the_hint_names_the_keys_that_work_now(at_keyboard):
    table = at_keyboard(open_feed=None)
    assert table.app.keys.hint.startswith("1–6 a face")
    table.long_next()
    table.choose("Players", "Someone joins", "New name")
    assert table.app.keys.hint.startswith("Type it")


def test_a_long_n_stays_long_behind_a_throw(at_keyboard):
    table = at_keyboard()
    for char in "555":
        key(pygame.KEYDOWN, char)
    key(pygame.KEYDOWN, "n")
    table.wait(1)
    key(pygame.KEYUP, "n")
    table.settle()
    assert (table.state.turn_total, type(table.view.page)) == (15, Menu)


def test_with_no_simulator_digits_enter_a_roll(at_keyboard):
    table = at_keyboard(open_feed=None)
    type_at_once(table, "53h")
    assert table.state.scores["Ada"] == 8


def test_keys_cannot_upset_the_demo(at_keyboard):
    table = at_keyboard()
    Autoplayer(table.app, lambda: None)
    type_at_once(table, "5nm\x1b")
    assert (table.moves, type(table.view.page), table.view.muted) == ([], Scoreboard, True)


def test_closing_the_window_stops_the_table(at_keyboard):
    table = at_keyboard(open_feed=None)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    table.app.step()
    assert not table.app.running


@pytest.mark.parametrize(
    ("text", "pause", "moves"),
    [
        ("nnnh", 0.7, ["next"]),
        ("nnnh", 0, []),
        ("hnnnh", 0.7, ["hold", "next"]),
        ("hn", 0, ["hold"]),
    ],
)
def test_presses_typed_behind_a_throw_keep_their_pauses(at_keyboard, text, pause, moves):
    table = at_keyboard()
    for char in "55555":
        key(pygame.KEYDOWN, char)
    for char in text:
        key(pygame.KEYDOWN, char)
        key(pygame.KEYUP, char)
        table.wait(pause)
    table.settle()
    assert played(table)[5:] == moves
