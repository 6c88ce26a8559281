"""No fault of a device or of the disk ends the game."""

import logging
import sqlite3
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pygame
import pytest

from pigtable.app import assembly, logs
from pigtable.app.monitor import Monitor
from pigtable.app.stopping import RestartError
from pigtable.config.settings import Config
from pigtable.errors import PigtableError
from pigtable.hardware import gpio
from pigtable.hardware.camera import CameraFault
from pigtable.hardware.panel import Button, GpioError, PinFault
from pigtable.hardware.pins import mock_pins
from pigtable.hardware.wiring import BuzzerWiring, LedWiring, Wiring
from pigtable.messages.faults import Trouble, warning
from pigtable.panel.inputs import Action
from pigtable.panel.view import CameraState, Menu, Scoreboard
from pigtable.screen.display import DisplayError, Screen
from pigtable.screen.sounds import Sounds
from pigtable.store.archive import Archive
from pigtable.store.errors import AlreadyRunningError, NewerDataError
from pigtable.store.folder import FILE_NAME
from tests.app.rig import FaultyFeed


def stored_moves(folder):
    with Archive(folder) as archive:
        return [saved.game.move_count for saved in archive.games()]


@pytest.mark.parametrize("fault", [CameraFault.ABSENT, CameraFault.BUSY])
def test_a_camera_missing_at_the_start_is_named_and_used_once_it_is_there(switch_on, fault):
    table = switch_on(open_feed=partial(FaultyFeed, fault=fault))
    assert (table.warnings, table.view.camera) == (warning(table.feed.problem), CameraState.NONE)
    table.enter(4)
    table.feed.fault = None
    table.wait_for(lambda: not table.warnings)
    table.throw(5)
    assert table.state.turn_total == 9


@pytest.mark.parametrize("fault", [CameraFault.STALLED, CameraFault.UNPLUGGED])
def test_a_throw_made_while_the_camera_was_away_is_not_scored_when_it_returns(switch_on, fault):
    table = switch_on(open_feed=FaultyFeed)
    table.throw(2)
    table.feed.fault = fault
    table.wait(0.5)
    assert "camera" in table.warnings
    table.simulator.throw([6])
    while not table.simulator.idle:
        table.simulator.read()
    table.enter(6)
    table.feed.fault = None
    table.wait_for(lambda: not table.warnings)
    table.wait(2)
    table.throw(3)
    assert [move["values"] for move in table.moves] == [[2], [6], [3]]


def test_a_camera_that_dies_in_mid_throw_does_not_keep_hold_waiting(switch_on):
    table = switch_on(open_feed=FaultyFeed)
    table.throw(5)
    table.simulator.throw([3])
    table.wait_for(lambda: table.app.camera.watcher.tracker.status.in_flight)
    table.feed.fault = CameraFault.UNPLUGGED
    table.hold()
    assert table.state.scores["Ada"] == 5


def test_a_hung_driver_ends_the_process_only_if_systemd_will_start_it_again(switch_on, monkeypatch, tmp_path):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody-listens"))
    served = switch_on(open_feed=FaultyFeed)
    served.feed.fault = CameraFault.STALLED
    with pytest.raises(RestartError):
        served.wait(30)
    monkeypatch.delenv("NOTIFY_SOCKET")
    by_hand = switch_on(open_feed=FaultyFeed)
    by_hand.feed.fault = CameraFault.STALLED
    by_hand.wait(30)
    assert by_hand.app.running


def test_a_failing_gpio_chip_is_shown_and_never_swapped_for_mock_pins(switch_on, monkeypatch):
    def no_chip():
        raise GpioError(PinFault.NO_CHIP, "No GPIO chip answers.")

    monkeypatch.setattr(gpio, "real_pins", no_chip)
    table = switch_on(mock_pins=False)
    assert "buttons cannot be reached" in table.warnings
    assert table.app.devices.panel.pins is None
    table.throw(5)
    table.app.keys.put(Action.HOLD, 0)
    monkeypatch.setattr(gpio, "real_pins", mock_pins)
    table.wait_for(lambda: not table.warnings)
    assert table.state.scores["Ada"] == 5


def test_a_hold_button_that_jams_banks_once_is_named_and_leaves_next_working(switch_on):
    table = switch_on()
    table.throw(5)
    table.app.devices.panel.drive(Button.HOLD, True)
    table.wait(6)
    assert "Hold button is stuck down" in table.warnings
    table.long_next()
    assert isinstance(table.view.page, Menu)
    table.app.devices.panel.drive(Button.HOLD, False)
    table.wait(0.2)
    assert (table.warnings, [move["event"] for move in table.moves]) == ("", ["roll", "hold"])


def test_no_audio_device_is_mentioned_once(switch_on, monkeypatch):
    def no_device(*_, **__):
        raise pygame.error("no such audio device")

    monkeypatch.setattr(pygame.mixer, "init", no_device)
    table = switch_on(open_feed=None, sounds=Sounds())
    table.enter(4)
    assert "No sound" in table.warnings
    table.wait(10)
    table.enter(4)
    assert (table.warnings, table.state.turn_total) == ("", 8)


@pytest.mark.parametrize("muted", [False, True])
def test_a_bank_lights_the_led_and_sounds_unless_muted(switch_on, muted):
    heard = []
    speaker = SimpleNamespace(available=True, play=heard.append, speak=len, outputs=list)
    wiring = Wiring(led=LedWiring(13), buzzer=BuzzerWiring(16))
    config = Config(wiring=wiring, table={"sound": not muted})
    table = switch_on(open_feed=None, config=config, sounds=speaker)
    table.enter(4)
    table.app.devices.panel.drive(Button.HOLD, True)
    table.app.step()
    led, buzzer = (table.app.devices.panel.pins.pin(number).state for number in (13, 16))
    assert (bool(led), bool(buzzer), heard[-1:]) == (True, not muted, [] if muted else ["bank"])


def test_a_screen_switched_on_late_shows_the_game_so_far(switch_on, caplog):
    screens = []

    def open_screen():
        if not screens:
            raise DisplayError("No display was found.")
        return screens[0]

    monitor = Monitor(open_screen)
    table = switch_on(open_feed=None, monitor=monitor)
    table.enter(4)
    assert caplog.messages.count("No display was found.") == 1
    screens.append(Screen.offscreen((480, 320)))
    table.wait(4)
    assert (monitor.screen, table.warnings, table.view.page.total) == (screens[0], "", 4)


def test_on_a_full_disk_play_goes_on_and_is_saved_once_there_is_room(switch_on, tmp_path):
    resource = pytest.importorskip("resource")
    table = switch_on(open_feed=None, data_dir=tmp_path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        logging.disable()  # pytest captures standard error in a file, which could not grow either.
        table.enter(4)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        logging.disable(logging.NOTSET)
    assert ("Not being saved" in table.warnings, table.state.turn_total) == (True, 4)
    table.wait_for(lambda: not table.warnings)
    assert stored_moves(tmp_path) == [1]


def test_with_a_data_folder_that_cannot_be_written_play_goes_on(switch_on, tmp_path, capsys):
    (tmp_path / "file").touch()
    table = switch_on(data_dir=tmp_path / "file" / "data")
    table.throw(4)
    assert ("Not being saved" in table.warnings, table.state.turn_total) == (True, 4)
    assert capsys.readouterr().err == "pigtable: Not being saved: the data folder cannot be written.\n"


def test_a_damaged_database_is_set_aside_and_the_game_resumes_from_the_backup(switch_on, tmp_path):
    before = switch_on(open_feed=None, data_dir=tmp_path)
    before.enter(4)
    before.stop()
    (tmp_path / FILE_NAME).write_bytes(b"scribble" * 999)
    after = switch_on(players=None, open_feed=None, data_dir=tmp_path)
    assert ("damaged" in after.warnings, after.state.turn_total) == (True, 4)
    assert any(path.is_file() and path.read_bytes() == b"scribble" * 999 for path in tmp_path.rglob("*"))


def test_a_second_copy_is_refused_before_it_opens_the_camera(switch_on, tmp_path):
    first = switch_on(open_feed=None, data_dir=tmp_path)
    with pytest.raises(AlreadyRunningError):
        switch_on(open_feed=lambda _: pytest.fail("the camera was opened"), data_dir=tmp_path)
    first.enter(4)
    assert stored_moves(tmp_path) == [1]


def test_games_from_a_newer_version_are_refused_and_left_alone(switch_on, tmp_path):
    switch_on(open_feed=None, data_dir=tmp_path).stop()
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(NewerDataError):
        switch_on(open_feed=None, data_dir=tmp_path)
    assert path.read_bytes() == before


def test_the_log_is_bounded(tmp_path):
    with logs.logging_to(tmp_path):
        for _ in range(1000):
            logs.log.info("flapping " * 200)
    assert (
        logs.LARGEST_FILE < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * logs.LARGEST_FILE
    )


class TestShuttingDown:
    @pytest.fixture(autouse=True)
    def never_the_real_thing(self, monkeypatch):
        self.switched_off, self.refusal = False, None
        monkeypatch.setattr(gpio, "real_pins", mock_pins)
        monkeypatch.setattr(assembly, "power_off", self.power_off)

    def power_off(self):
        if self.refusal:
            raise PigtableError(self.refusal)
        self.switched_off = True

    def shut_down(self, switch_on, on_a_pi):
        table = switch_on(open_feed=None, mock_pins=not on_a_pi)
        for action in (Action.LONG_NEXT, Action.PREVIOUS, Action.PREVIOUS, Action.HOLD, Action.NEXT):
            table.app.keys.put(action, 0)
            table.wait(1)
        return table

    @pytest.mark.parametrize("on_a_pi", [True, False])
    def test_a_pi_switches_off_and_a_laptop_only_quits(self, switch_on, on_a_pi):
        assert not self.shut_down(switch_on, on_a_pi).app.running
        assert self.switched_off == on_a_pi

    def test_a_refusal_is_shown_and_the_game_goes_on(self, switch_on):
        self.refusal = "Cannot shut down: access denied."
        table = self.shut_down(switch_on, on_a_pi=True)
        assert (table.app.running, table.warnings, type(table.view.page)) == (
            True,
            warning(Trouble.CANNOT_SHUT_DOWN),
            Scoreboard,
        )
