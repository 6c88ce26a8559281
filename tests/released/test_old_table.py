"""The second promise at the table: switch on with a data folder that a release left."""

import shutil
from pathlib import Path

import pytest

from pigtable.app.assembly import Plan, assemble
from pigtable.hardware.service import ServiceNotifier
from tests.app.conftest import switch_on  # noqa: F401
from tests.released.surface import run_json
from tests.released.test_surface import RELEASE, breaks, recorded


@pytest.fixture
def resume(switch_on, tmp_path):  # noqa: F811
    return lambda name: switch_on(players=None, data_dir=shutil.copytree(RELEASE / name, tmp_path / name))


def test_the_unfinished_game_carries_on_mid_turn_and_its_robot_still_plays(resume):
    table = resume("family")
    assert (table.state.scores, table.state.turn_total) == ({"Ada": 5, "Calm Bot": 24}, 10)
    table.wait(1)
    table.hold()
    table.wait_for(lambda: len(table.moves) > 1)
    held, thrown = table.moves[:2]
    assert (held["event"], held["state"]["scores"]["Ada"]) == ("hold", 15)
    assert (thrown["event"], thrown["origin"]) == ("roll", "computer")


def test_switches_and_animals_are_as_they_were_left(resume):
    view = resume("family").view
    assert view.muted
    assert [player.animal for player in view.page.players] == ["owl", "robot-calm"]


def test_moves_that_a_power_cut_left_in_the_log_are_there(resume):
    state = resume("power-cut").state
    assert (state.scores["Ada"], state.standing, state.turn_total) == (7, ("Ben", "Cy"), 15)


@pytest.mark.parametrize(
    "command",
    ["history --data-dir family", "history --data-dir family --marathons", "stats --data-dir family"],
)
def test_opening_a_table_on_old_data_changes_no_record(resume, tmp_path, command):
    resume("family").stop()
    assert not list(breaks(run_json(command, tmp_path), recorded("exact")[command]))


def test_an_old_backup_replaces_a_damaged_file(switch_on, tmp_path):  # noqa: F811
    folder = shutil.copytree(RELEASE / "family", tmp_path / "family")
    (folder / "games.sqlite3").write_bytes(b"junk" * 2000)
    switch_on(players=None, data_dir=folder).stop()
    games = run_json("history --data-dir family", tmp_path)["lines"]
    assert len(games) == 18


def test_systemd_is_asked_to_wait_before_an_upgrade_and_not_at_other_starts(tmp_path, monkeypatch):
    heard = []
    monkeypatch.setattr(ServiceNotifier, "_send", lambda self, message: heard.append(message))
    folder = shutil.copytree(Path(__file__).parent / "2e47d60" / "family", tmp_path / "upgraded")
    for _ in range(2):
        with assemble(Plan(None, True, print, data_dir=folder)):
            assert heard == [b"EXTEND_TIMEOUT_USEC=3600000000"]
