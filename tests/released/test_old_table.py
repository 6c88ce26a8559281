"""The second promise at the table: switch on with a data folder that a release left."""

import json
import shutil
from functools import partial

import pytest

from pigtable.app.assembly import Plan, assemble
from pigtable.rules.pieces import PieceKind
from pigtable.store.folder import read
from pigtable.store.learned import memory_file
from pigtable.vision.learning.memory import Memory
from tests.app.conftest import switch_on  # noqa: F401
from tests.app.rig import FaultyFeed
from tests.released.surface import run_json
from tests.released.test_surface import RELEASES, breaks, recorded
from tests.web.rig import Phone, Table


@pytest.fixture
def resume(switch_on, tmp_path):  # noqa: F811
    def start(name, release="2e47d60", **plan):
        folder = shutil.copytree(RELEASES[release] / name, tmp_path / name)
        return switch_on(players=None, data_dir=folder, **plan)

    return start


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
@pytest.mark.parametrize("release", RELEASES)
def test_opening_a_table_on_old_data_changes_no_record(resume, tmp_path, command, release):
    resume("family", release, open_feed=None).stop()
    assert not list(breaks(run_json(command, tmp_path), recorded(release, "exact")[command]))


@pytest.mark.parametrize(("release", "count"), [("2e47d60", 18), ("83bf147", 10)])
def test_an_old_backup_replaces_a_damaged_file(switch_on, tmp_path, release, count):  # noqa: F811
    folder = shutil.copytree(RELEASES[release] / "family", tmp_path / "family")
    (folder / "games.sqlite3").write_bytes(b"junk" * 2000)
    switch_on(players=None, data_dir=folder).stop()
    games = run_json("history --data-dir family", tmp_path)["lines"]
    assert len(games) == count


def test_systemd_is_asked_to_wait_before_an_upgrade_and_not_at_other_starts(tmp_path, monkeypatch):
    heard = []
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    monkeypatch.setattr("sdnotify.SystemdNotifier.notify", lambda self, message: heard.append(message))
    folder = shutil.copytree(RELEASES["2e47d60"] / "family", tmp_path / "upgraded")
    for _ in range(2):
        with assemble(Plan(None, True, print, data_dir=folder)):
            assert heard == ["EXTEND_TIMEOUT_USEC=3600000000"]


class TestFrom83bf147:
    def test_the_game_carries_on_with_the_menus_settings_and_a_pupils_robot(self, resume):
        table = resume("family", "83bf147", open_feed=None)
        snapshot = table.app.match.snapshot
        assert (table.state.current, table.state.turn_total) == ("Ada", 9)
        assert list(table.state.scores) == ["Ada", "Ben", "Zoë", "Mia Müller", "Ada's robot"]
        assert [seat.strategy for seat in snapshot.seats] == [None] * 4 + ["hold at 15"]
        settings = snapshot.settings
        assert (settings.volume, settings.sound, settings.large_print) == (40, False, True)
        assert "damaged" not in table.warnings

    def test_the_camera_keeps_its_set_up_and_the_faces_that_it_was_taught(self, resume, tmp_path):
        table = resume("family", "83bf147", open_feed=partial(FaultyFeed, name="imx708"))
        table.wait(0.3)
        assert table.feed.controls["ExposureTime"] == 9000
        table.stop()
        assert Memory(memory_file(tmp_path / "family", PieceKind.DICE)).counts == {5: 3}
        assert Memory(memory_file(tmp_path / "family", PieceKind.PIGS, simulated=True)).counts == {3: 2}

    def test_phones_are_still_in_and_the_lesson_and_the_classes_are_there(self, tmp_path):
        before = json.loads((RELEASES["83bf147"] / "phones.json").read_bytes())
        table = Table(shutil.copytree(RELEASES["83bf147"] / "family", tmp_path / "family"))
        phones = {name: Phone(table) for name in before["cookies"]}
        try:
            assert table.code == before["code"]
            assert {name: link.partition("#")[2] for name, link in table.links.items()} == before["keys"]
            for name, phone in phones.items():
                phone.cookie = before["cookies"][name].replace("38499", str(table.port))  # named for its port
                phone.connect("host" if name == "host" else "player")
            host, ada, mia = phones.values()
            assert [phone.parts["you"]["name"] for phone in (ada, mia)] == ["Ada", "Mia Müller"]
            assert [each["name"] for each in host.parts["teacher"]["classes"]] == ["4B", "5A"]
            rules = {rule["name"] for rule in host.parts["teacher"]["rules"]}
            assert rules == {"Ada", "Mia Müller", "Omar", "Best play"}
            host.act("show_step", step="tally")
            assert [bar["value"] for bar in host.parts["lesson"]["bars"]] == [2, 2, 4, 4, 5, 7]
            assert ada.look()["pupil"]["rule"] == "hold at 15"
        finally:
            for phone in phones.values():
                phone.close()
            table.stop()

    @pytest.mark.parametrize("flipped", [None, 16, 100, 8000])
    def test_moves_that_a_kill_left_in_the_log_are_there_even_behind_a_bad_frame(
        self,
        switch_on,  # noqa: F811
        tmp_path,
        flipped,
    ):
        folder = shutil.copytree(RELEASES["83bf147"] / "power-cut", tmp_path / "power-cut")
        if flipped:
            log = bytearray((folder / "games.sqlite3-wal").read_bytes())
            log[flipped] ^= 1
            (folder / "games.sqlite3-wal").write_bytes(log)
            (folder / "games.sqlite3-shm").unlink()
        command = "history --data-dir power-cut --last 1"
        assert not list(breaks(run_json(command, tmp_path), recorded("83bf147", "exact")[command]))
        assert bool(read(folder).repaired) == bool(flipped)
        table = switch_on(players=None, open_feed=None, data_dir=folder)
        assert (table.state.scores["Ada"], table.state.current, table.state.turn_total) == (9, "Ben", 8)
        assert ("damaged" in table.warnings) == bool(flipped)
