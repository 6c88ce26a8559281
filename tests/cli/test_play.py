import json
import signal
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import pytest

from benchmarks.startup import service, wait_for
from pigtable.app import assembly, clock
from pigtable.app.loop import App
from pigtable.app.monitor import Monitor
from pigtable.cli import main, table_flags
from pigtable.config.settings import Config
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.source import Source, open_camera
from pigtable.panel.inputs import Action
from pigtable.panel.view import Message, Scoreboard
from pigtable.rules import VARIANTS
from pigtable.screen import display
from pigtable.store.archive import Archive


@pytest.fixture
def no_display(monkeypatch):
    def probe_driver():
        raise display.DisplayError("No display was found.")

    monkeypatch.setattr(display, "probe_driver", probe_driver)


@pytest.mark.parametrize(
    ("on_a_pi", "sim", "camera", "configured", "mock_pins", "source"),
    [
        (True, False, None, "auto", False, "auto"),
        (True, True, None, "pi", True, None),
        (True, False, "none", "auto", False, "none"),
        (False, False, None, "auto", True, None),
        (False, False, None, "usb", True, "usb"),
        (False, True, "usb:1", "auto", True, "usb"),
    ],
)
def test_a_pi_is_real_and_anything_else_simulated_unless_told(
    monkeypatch, on_a_pi, sim, camera, configured, mock_pins, source
):
    monkeypatch.setattr(table_flags, "is_raspberry_pi", lambda: on_a_pi)
    args = Namespace(sim=sim, camera=camera, data_dir=None)
    chosen = table_flags.source_from(args, Config(camera=Source(configured)))
    assert (table_flags.mock_pins_from(args), chosen and chosen.kind) == (mock_pins, source)


@pytest.mark.parametrize(("flags", "fullscreen"), [([], None), (["--fullscreen"], True)])
def test_fullscreen_is_asked_for_or_left_to_the_settings(flags, fullscreen):
    parser = ArgumentParser()
    table_flags.add_screen_flags(parser)
    assert table_flags.screen_from(parser.parse_args(flags), Config()).fullscreen is fullscreen


def test_a_webcam_is_asked_for_before_its_thread_starts(monkeypatch):
    asked = []
    monkeypatch.setattr("pigtable.hardware.webcam.ask_permission", asked.append)
    table_flags.feed_for(Source("usb", 2), Config())
    assert asked == [2]


def test_with_no_display_the_simulated_table_says_so_and_plays_the_demo(no_display, capsys):
    assert main(["play", "--sim", "--variant", "pigs", "--target", "10"]) == 0
    out, err = capsys.readouterr()
    assert "no display" in err
    assert out.endswith(" wins!\n")
    assert not list(Path.home().rglob("*"))


def test_with_no_display_no_camera_and_no_buttons_it_stops(no_display, capsys):
    assert main(["play", "--sim", "--camera", "none"]) == 1
    assert "No display" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--camera", "missing.mp4"], "does not exist"),
        (["--camera", "usb:x"], "not a camera"),
        (["--players", "Ada,ada"], "Ada"),
        (["--bad", "7"], "7"),
    ],
)
def test_bad_input_is_named_before_anything_is_stored(capsys, flags, cause):
    assert main(["play", "--sim", *flags]) == 1
    assert cause.lower() in capsys.readouterr().err.lower()
    assert not list(Path.home().rglob("*"))


def test_rule_flags_with_no_players_are_offered_for_the_next_new_game(monkeypatch, tmp_path):
    def open_new_game(app, until):
        for now, action in enumerate([Action.NEXT, Action.HOLD]):
            app.panel.handle(action, now)
        page = app.panel.view.page
        offered.append(page.items[page.selected].label)

    offered, data = [], ["--data-dir", str(tmp_path)]
    main(["demo", "--headless", "--variant", "pigs", "--target", "10", "--seed", "3", *data])
    monkeypatch.setattr(App, "run", open_new_game)
    main(["play", "--sim", "--camera", "none", *data])
    main(["play", "--sim", "--camera", "none", "--variant", "hog", *data])
    assert offered == [VARIANTS["pigs"].title, VARIANTS["hog"].title]


def test_a_real_clip_drives_the_table(real_dice, monkeypatch, no_display, capsys):
    class Unhurried(CameraFeed):
        """A frame for each step, where the real one plays the clip in real time."""

        def __init__(self, _):
            super().__init__(partial(open_camera, Source("file", path=clip)), threaded=False)

        def poll(self):
            self.step()
            return super().poll()

    clip = real_dice / "clips" / "webcam.mp4"
    monkeypatch.setattr("pigtable.app.feeds.CameraFeed", Unhurried)
    monkeypatch.setattr(assembly, "Plan", partial(assembly.Plan, clock=clock.VirtualClock()))
    flags = ["--sim", "--camera", str(clip), "--variant", "two-dice", "--players", "Ada,Ben", "--json"]
    assert main(["play", *flags]) == 0
    moves = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(move["values"], move["origin"]) for move in moves] == [([2, 2], "camera"), ([4, 6], "camera")]
    assert moves[-1]["state"]["turn_total"] == 14


def test_as_a_service_it_reports_in_and_sigterm_stops_it_cleanly(tmp_path):
    with service(tmp_path, "--players", "Ada,Ben") as (table, systemd):
        assert {systemd.recv(100) for _ in range(3)} > {b"READY=1", b"WATCHDOG=1"}
        table.terminate()
        wait_for(systemd, b"STOPPING=1")
        assert (table.wait(), table.stderr.read()) == (0, "")
    with Archive(tmp_path) as archive:
        assert len(archive.game_ids()) == 1


def test_as_a_service_it_shows_a_settings_error_and_starts_once_that_is_mended(tmp_path, monkeypatch, capsys):
    settings, pages = tmp_path / "config.toml", []
    settings.write_text("[screen]\nrotaton = 90\n")

    def draw(monitor, view, *_):
        pages.append(view.page)
        if len(pages) == 60:
            settings.write_text("[screen]\nrotation = 90\n")
        if isinstance(view.page, Scoreboard):
            signal.raise_signal(signal.SIGTERM)
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody-listens"))
    monkeypatch.setattr(Monitor, "draw", draw)
    monkeypatch.setattr(clock, "RealClock", clock.VirtualClock)
    assert main(["play", "--sim", "--camera", "none", "--players", "Ada,Ben", "--config", str(settings)]) == 0
    assert (pages[0], type(pages[-1])) == (Message("pigtable"), Scoreboard)
    assert "rotation" in " ".join(pages[1].lines)
    assert capsys.readouterr().err.count("rotaton") == 1
