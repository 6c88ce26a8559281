"""The table learns a face from what people enter, through the simulated camera and the real memory."""

from dataclasses import replace

import numpy as np
import pytest

from pigtable.app import watcher
from pigtable.app.devices import SimulatedFeed
from pigtable.cli import main
from pigtable.doctor.system import check_reader
from pigtable.match.commands import Answer, CorrectRoll, Play, Undo
from pigtable.panel.inputs import TypedFace
from pigtable.panel.view import Scoreboard
from pigtable.rules import Roll, Rules
from pigtable.rules.pieces import PieceKind
from pigtable.screen.inputs import Key
from pigtable.store.journal import Store
from pigtable.store.learned import memory_file
from pigtable.vision.dice import Doubt
from pigtable.vision.learning.examples import CROP, Example
from pigtable.vision.learning.memory import Memory
from pigtable.vision.reader import Reader
from tests.match.clients import Client

LOGO = 5


class LogoReader(Reader):
    """Makes nothing of one face, as if the maker's logo stood there."""

    def find(self, *args):
        return [*map(self._puzzled, super().find(*args))]

    def recheck(self, *args):
        return [*map(self._puzzled, super().recheck(*args))]

    def _puzzled(self, die):
        return (
            replace(die, value=2, confidence=0.3, doubt=Doubt.UNCLEAR) if die and die.value == LOGO else die
        )


@pytest.fixture
def start(switch_on, monkeypatch, tmp_path):
    monkeypatch.setattr(watcher, "Reader", LogoReader)
    return lambda **plan: switch_on(data_dir=tmp_path, **plan)


@pytest.fixture
def taught(tmp_path):
    """How many examples of each value are on the disk."""
    return lambda kind=PieceKind.DICE, simulated=True: Memory(memory_file(tmp_path, kind, simulated)).counts


def send(table, *requests):
    Client(table.app.match).do(*requests)
    table.wait(0.6)


def teach(table, value=LOGO):
    table.throw(LOGO)
    assert table.app.camera.pictures.get(table.view.page.picture)
    table.app.keys.put(Key(str(value)), 0)
    table.wait(0.6)


def test_after_three_answers_the_face_is_read_and_the_players_are_told(start, taught):
    table = start()
    notes = []
    for _ in range(3):
        teach(table)
        notes.append(table.view.page.note)
    assert notes == ["", "", "The camera has learned a new face: 5."]
    table.stop()
    table = start(players=None)
    table.throw(LOGO)
    assert (table.view.page.total, table.moves[-1]["origin"]) == (20, "simulated")
    assert (taught(), taught(simulated=False)) == ({LOGO: 3}, {})


def test_a_real_camera_teaches_the_real_memory(start, taught, monkeypatch):
    monkeypatch.setattr("pigtable.app.devices.Devices.simulated", None)
    table = start(open_feed=SimulatedFeed)
    table.throw(LOGO)
    table.app.panel.handle(TypedFace(LOGO), 99)
    table.wait(0.2)
    assert (taught(), taught(simulated=False)) == ({}, {LOGO: 1})


def test_a_value_entered_with_no_throw_in_view_teaches_nothing(start, taught):
    table = start()
    table.throw(LOGO)
    send(table, Answer(False), Play(Roll((LOGO,))), CorrectRoll(0, (4,)))
    assert taught() == {}


def test_a_correction_replaces_the_example_and_undo_withdraws_it_even_after_a_restart(start, taught):
    table = start()
    teach(table, 4)
    table.throw(3)
    assert taught() == {4: 1}
    send(table, CorrectRoll(0, (LOGO,)))
    assert taught() == {LOGO: 1}
    send(table, Undo())
    assert taught() == {4: 1}
    send(table, CorrectRoll(0, (LOGO,)))
    table.stop()
    table = start(players=None)
    send(table, Undo())
    assert taught() == {}


def test_a_correction_whose_picture_is_gone_withdraws_the_wrong_example(start, taught):
    table = start()
    teach(table, 4)
    table.stop()
    send(start(players=None), CorrectRoll(0, (LOGO,)))
    assert taught() == {}


def test_of_two_dice_only_the_unread_one_is_taught(start, taught):
    table = start(rules=Rules("two-dice"))
    table.throw(2, LOGO)
    table.choose(str(LOGO))
    assert (table.view.page.total, taught()) == (7, {LOGO: 1})


def test_the_menu_forgets_what_was_taught(start, taught, tmp_path):
    table = start()
    teach(table)
    table.long_next()
    table.choose("Settings", "Forget taught dice")
    table.next()
    assert table.view.notice == "The camera has forgotten what it learned."
    assert not table.app.camera.learner.memories[PieceKind.DICE] and not (tmp_path / "learned").exists()


@pytest.mark.parametrize(("flag", "games"), [("--learned", 1), ("--all", 0)])
def test_the_command_forgets_what_was_taught(start, tmp_path, flag, games):
    table = start()
    teach(table)
    table.app.match.store.set_right_guesses("pigs", 30)
    table.stop()
    assert main(["forget", flag, "--yes", "--data-dir", str(tmp_path)]) == 0
    with Store(tmp_path) as store:
        assert (store.right_guesses("pigs"), bool(store.latest())) == (0, games)
    assert not (tmp_path / "learned").exists()


def test_a_memory_that_cannot_be_saved_costs_no_roll(start, tmp_path):
    (tmp_path / "learned").touch()
    table = start()
    teach(table)
    assert (table.view.page.total, table.warnings) == (LOGO, "What the camera has learned was not saved.")


def test_a_damaged_memory_is_mentioned_and_play_goes_on(start, tmp_path):
    (tmp_path / "learned").mkdir()
    memory_file(tmp_path, PieceKind.DICE, simulated=True).write_text("{")
    table = start()
    assert table.warnings == "What the camera had learned cannot be read."
    table.throw(3)
    table.wait(8)
    assert isinstance(table.view.page, Scoreboard) and (table.view.page.total, table.warnings) == (3, "")


def test_answers_about_toy_pigs_teach_a_memory_of_their_own(start, taught):
    table = start(rules=Rules("pigs"))
    table.toss("razorback", "razorback")
    table.say("razorback", "razorback")
    assert (taught(PieceKind.PIGS), taught(PieceKind.PIGS, simulated=False), taught()) == ({3: 2}, {}, {})
    send(table, CorrectRoll(0, ("touching",)))
    assert taught(PieceKind.PIGS) == {}


def test_the_pigs_networks_are_loaded_only_for_pigs(start, monkeypatch):
    monkeypatch.setattr(watcher, "PigReader", None)
    table = start()
    table.throw(3)
    assert table.view.page.total == 3


def test_the_doctor_counts_what_was_taught_and_names_a_newer_file(tmp_path):
    path = memory_file(tmp_path, PieceKind.DICE)
    Memory(path).learn("throw", [Example(np.zeros((CROP, CROP, 3), np.uint8), 1)])
    assert check_reader(tmp_path).detail.endswith("examples taught: dice 1, pigs 0")
    path.write_text('{"version": 99}')
    assert "newer pigtable" in check_reader(tmp_path).detail
