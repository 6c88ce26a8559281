"""What answers teach the tracker outlasts a restart, until someone has it forgotten."""

import json

import pytest

from pigtable.app.habit_keeper import habits_file
from pigtable.match.commands import Answer, ForgetLearning
from pigtable.rules.pieces import PieceKind
from pigtable.sim import Mishap
from pigtable.store.learned import erase_memories
from tests.match.clients import Client


@pytest.fixture
def start(switch_on, tmp_path):
    def start_and_throw():
        table = switch_on(data_dir=tmp_path)
        table.throw(2)
        return table

    return start_and_throw


@pytest.fixture
def file(tmp_path):
    path = habits_file(tmp_path, PieceKind.DICE, simulated=True)
    path.parent.mkdir()
    return path


def is_asked_about_a_carried_die(table):
    """If so, the answer is that it was no throw."""
    table.act(Mishap.CARRY)
    if asked := table.app.match.snapshot.question is not None:
        Client(table.app.match).do(Answer(False))
        table.wait(0.3)
    return asked


def test_a_habit_outlasts_a_restart_until_it_is_forgotten(start, file):
    table = start()
    assert [is_asked_about_a_carried_die(table) for _ in range(2)] == [True, True]
    table.stop()
    table = start()
    assert not is_asked_about_a_carried_die(table)
    Client(table.app.match).do(ForgetLearning())
    table.wait(0.3)
    assert not file.exists() and is_asked_about_a_carried_die(table)


def test_habits_that_another_program_erased_do_not_come_back(start, file, tmp_path):
    table = start()
    assert is_asked_about_a_carried_die(table)
    after_one_answer = file.read_text()
    erase_memories(tmp_path)
    assert is_asked_about_a_carried_die(table) and file.read_text() == after_one_answer


@pytest.mark.parametrize(("content", "version"), [('{"version": 1, "ro', 1), ('{"version": 99}', 99)])
def test_a_damaged_file_is_replaced_and_a_newer_one_is_left_alone(start, file, content, version):
    file.write_text(content)
    assert is_asked_about_a_carried_die(start())
    assert json.loads(file.read_text())["version"] == version


def test_a_habit_that_cannot_be_saved_is_mentioned_and_play_goes_on(start, file):
    table = start()
    file.mkdir()
    assert is_asked_about_a_carried_die(table) and "was not saved" in table.warnings
    table.throw(5)
    assert table.state.turn_total == 7
