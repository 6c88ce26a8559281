"""A first start, and choosing the camera, on two mock pins with doubles for the cameras."""

import random
import socket
import weakref
from argparse import Namespace
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from pigtable.app import assembly, feeds
from pigtable.app.clock import VirtualClock
from pigtable.app.devices import SimulatedFeed
from pigtable.app.loop import App
from pigtable.app.phone_feed import PhoneFeed
from pigtable.cli import main, table_flags
from pigtable.config.loader import parse_config
from pigtable.hardware import discovery
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.panel import Button
from pigtable.panel.cameras import CameraTiles
from pigtable.panel.inputs import Pick
from pigtable.panel.view import CameraSetup, Menu, Scoreboard
from pigtable.store.archive import Archive
from tests.app.rig import Rig
from tests.hardware.doubles import Webcams, fake_picamera2

WELCOME, HOME, OFFER = "Welcome! Which language?", "Let's play Pig!", "Set up the camera first?"
PHONE = "A phone as the camera"
RELEASED = Path(__file__).parents[1] / "released"
STREAM = 'camera.source = "http://ada:secret@localhost:9/secret"'


class SteppedFeed(CameraFeed):
    """A frame for each step of the loop, with no thread."""

    def __init__(self, open_camera, *_, **__):
        super().__init__(open_camera, threaded=False)

    def poll(self):
        self.step()
        return super().poll()


@pytest.fixture
def usb(monkeypatch, tmp_path_factory):
    """No webcam is plugged in yet. `usb.in_use` has the keys of the cameras that are open."""
    webcams, open_by_key = Webcams(monkeypatch, tmp_path_factory.mktemp("sys")), discovery.open_by_key
    webcams.in_use = []

    def open_one(key, capture):
        assert key not in webcams.in_use, "a camera has one reader"
        camera = open_by_key(key, capture)
        webcams.in_use.append(key)
        camera.close = partial(webcams.in_use.remove, key)
        return camera

    monkeypatch.setattr(discovery, "open_by_key", open_one)
    monkeypatch.setattr(feeds, "CameraFeed", SteppedFeed)
    # A phone is served to this machine alone, on any free port.
    monkeypatch.setattr(feeds, "PhoneFeed", lambda _, *more: PhoneFeed("127.0.0.1", *more, ports=[0]))
    return webcams


@pytest.fixture
def boot(switch_on, tmp_path, usb):
    """Switches a laptop's table off, and on again as plain `pigtable play` does."""
    tables = []

    def start(text="", **plan):
        if tables:
            tables.pop().stop()
        config = parse_config(text.encode(), Path("config.toml"))
        named = config.camera.kind != "auto"
        usual = {
            "open_feed": None if named else SimulatedFeed,
            "camera": str(config.camera) if named else "simulated",
            "camera_asked_for": False,
            "welcomes": True,
        }
        tables.append(switch_on(players=None, config=config, data_dir=tmp_path, **usual | plan))
        tables[0].wait(0.6)
        return tables[0]

    return start


@pytest.fixture
def play(monkeypatch, usb):
    """Runs `pigtable play` on virtual time, and returns what `story` makes of the table."""
    monkeypatch.setattr(assembly, "Plan", partial(assembly.Plan, clock=VirtualClock()))

    def run(*flags, story=lambda table: table.view.page.title):
        results = []
        monkeypatch.setattr(App, "run", lambda app, until: results.append(story(Rig(app, [], ExitStack()))))
        assert main(["play", *map(str, flags)]) == 0
        return results[0]

    return run


def labels(table):
    return [item.label for item in table.view.page.items]


def touch(table, *wanted):
    for label in wanted:
        table.app.panel.handle(Pick(labels(table).index(label)), table.app.devices.clock.now())
        table.wait(0.6)


def camera(table):
    return table.app.match.snapshot.settings.camera


@pytest.mark.parametrize(("language", "animals"), [("English", (0, 1, 2)), ("Français", (3, 1, 5))])
def test_three_players_who_pick_animals_throw_within_25_presses(play, language, animals):
    def first_evening(table):
        presses, press = [], table.press
        table.press = lambda button, **how: (presses.append(button), press(button, **how))
        table.wait(0.6)
        table.choose(language)
        table.hold()
        tiles = [item.label for item in table.view.page.items if item.animal]
        table.choose(*(tiles[at] for at in animals))
        while not table.view.takes_throws:
            table.hold()
        table.throw(5)
        return len(presses), table.app.match.snapshot

    presses, now = play(story=first_evening)
    assert (len(now.seats), [move.values for move in now.game.moves]) == (3, [(5,)])
    assert presses <= 25


def test_each_language_has_its_own_name_and_the_page_speaks_the_one_aimed_at(boot):
    table = boot('table.language = "fr"')
    assert labels(table) == ["Français", "English", "Deutsch", "Español"]
    table.next()
    table.next()
    assert (table.view.page.title, table.view.buttons.hold) == ("Willkommen! Welche Sprache?", "Wählen")
    table.hold()
    assert "Keine Kamera" in labels(table)
    table.long_next()
    table.choose("English", "No camera")
    assert table.view.page.title == "Who is player 1?"
    assert boot('table.language = "fr"').view.page.title == HOME


def test_it_is_asked_until_somebody_has_seen_it_and_skipping_keeps_the_usual_camera(boot):
    assert boot().view.page.title == WELCOME
    table = boot()
    assert (table.view.page.title, table.feed) == (WELCOME, None)
    table.long_next()
    assert (table.view.page.title, type(table.feed)) == (HOME, SimulatedFeed)
    assert boot().view.page.title == HOME


@pytest.mark.parametrize("flags", [["--sim"], ["--camera", "none"], ["--no-fair-finish"]])
def test_flags_never_meet_it(play, flags):
    assert [play(*flags), play()] == [HOME, HOME]


def test_flags_that_only_say_where_do(play, tmp_path):
    assert play("--data-dir", tmp_path, "--size", "480x320") == WELCOME


def test_a_settings_file_that_names_a_camera_does_not_meet_it_but_the_installers_does(play, tmp_path):
    (settings := tmp_path / "config.toml").write_text('camera.source = "none"')
    assert play("--config", settings, "--data-dir", tmp_path / "one") == HOME
    shipped = Path(__file__).parents[2] / "systemd" / "config.toml"
    assert play("--config", shipped, "--data-dir", tmp_path / "two") == WELCOME


@pytest.mark.parametrize(
    "games", sorted(RELEASED.glob("*/family/games.sqlite3")), ids=lambda path: path.parts[-3]
)
def test_a_table_of_an_earlier_release_never_meets_it(play, tmp_path, games):
    (tmp_path / games.name).write_bytes(games.read_bytes())
    assert not play("--data-dir", tmp_path, story=lambda table: table.app.panel.choosing_camera)


def test_every_camera_shows_its_picture_and_only_the_chosen_one_stays_open(boot, usb, monkeypatch):
    fake_picamera2(monkeypatch)
    for port, model in enumerate(["C270", "Brio: Brio", "C270"], start=1):
        usb.plug_in(2 * port, model, port)
    table = boot()
    for driver in ("webcam", "ribbon"):
        monkeypatch.setattr(
            f"pigtable.hardware.{driver}.time", Namespace(monotonic=table.app.devices.clock.now)
        )
    assert usb.in_use == []
    table.choose("English")
    assert labels(table) == [
        "Camera module",
        "C270",
        "Brio",
        "C270 (2)",
        "A phone",
        "Simulated tray",
        "No camera",
    ]
    before = table.view.page.previews
    table.wait(0.5)
    assert len(set(before) - {None}) == len(set(table.view.page.previews) - set(before)) == 4
    table.choose("C270 (2)")
    assert (usb.in_use, usb.opened[-1], table.view.page.title) == (["usb:1:C270"], "video6", OFFER)
    table.hold()
    assert table.view.page.title == "Who is player 1?"


def test_the_set_up_that_is_offered_comes_before_who_plays(boot, usb):
    usb.plug_in(2)
    table = boot()
    table.choose("English", "C270")
    table.next()
    table.wait(0.6)
    assert isinstance(table.view.page, CameraSetup)
    table.long_next()
    assert table.view.page.title == "Who is player 1?"


def test_a_phone_leads_to_its_code_and_its_port_is_open_only_while_it_is_the_camera(boot):
    table = boot()
    table.choose("English", "A phone")
    assert table.view.page.title == PHONE
    port = int(table.feed.addresses[0].rpartition(":")[2])
    table.next()
    table.wait(0.6)
    assert table.view.page.title == OFFER
    table.hold()
    assert table.view.page.title == "Who is player 1?"
    table.long_next()
    table.choose("Settings", "Camera", "A phone")
    assert table.view.page.title == PHONE
    table.long_next()
    table.choose("Camera", "No camera")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_a_webcam_is_found_in_another_port_and_one_that_is_gone_is_named(boot, usb, tmp_path):
    usb.plug_in(4, "C270", port=2)
    boot().choose("English", "C270")
    usb.plug_in(2, "Brio", port=1)
    assert boot().feed.name == "usb:C270"
    args = Namespace(sim=False, camera=None, data_dir=tmp_path)
    assert str(table_flags.source_from(args, parse_config(b"", Path()))) == "usb:1"
    usb.unplug(4)
    table = boot()
    assert "C270 was not found" in table.warnings
    table.choose("Settings", "Camera")
    assert [(item.label, item.enabled) for item in table.view.page.items[:2]] == [
        ("Brio", True),
        ("C270", False),
    ]
    table.choose("Brio")
    assert (table.feed.name, table.warnings, usb.in_use) == ("usb:Brio", "", ["usb:0:Brio"])


def test_the_cursor_stays_on_its_tile_when_a_webcam_is_plugged_in(boot, usb):
    table = boot()
    table.choose("English")
    usb.plug_in(2)
    table.wait(0.5)
    assert (labels(table)[0], labels(table)[table.view.page.selected]) == ("C270", "Simulated tray")


def test_looking_at_the_cameras_and_going_back_changes_nothing(boot, usb):
    usb.plug_in(2)
    boot().choose("English", "C270")
    table = boot()
    table.app.panel.start(table.app.match.snapshot.next_game.rules, ["Ada", "Ben"])
    first = weakref.ref(table.app.camera.watcher)
    table.long_next()
    touch(table, "Settings", "Camera")
    assert (table.view.page.items[0].checked, bool(table.view.page.previews[0])) == (True, True)
    assert first() is None, "the reader's memory is given back while the previews run"
    for _ in range(3):
        table.long_next()
    assert (type(table.view.page), table.feed.name, usb.in_use) == (Scoreboard, "usb:C270", ["usb:0:C270"])


def test_the_latest_change_wins_and_a_flag_is_for_one_run(boot):
    boot().choose("English", "No camera")
    assert camera(boot(camera_asked_for=True)) == "simulated"
    assert camera(boot()) == "none"
    assert camera(boot('camera.source = "usb:1"')) == "usb:1"
    boot('camera.source = "usb:1"').choose("Settings", "Camera", "No camera")
    assert camera(boot('camera.source = "usb:1"')) == "none"


def test_a_streams_password_is_neither_shown_nor_stored(boot, tmp_path):
    table = boot(STREAM, welcomes=False)
    table.choose("Settings", "Camera", "No camera", "Camera")
    assert "secret" not in repr(table.view)
    table.choose("localhost:9")
    assert camera(table) == camera(boot(STREAM)) == "http://localhost:9"
    assert not any(b"secret" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_simulated_and_real_throws_never_share_a_game(boot, tmp_path):
    table = boot(welcomes=False)
    rules = table.app.match.snapshot.next_game.rules
    table.app.panel.start(rules, ["Ada", "Ben"])
    table.throw(4)
    table.long_next()
    touch(table, "Settings", "Camera")
    table.choose("No camera")
    table.hold()
    assert (camera(table), table.state.turn_total) == ("simulated", 4)
    table.hold()
    table.next()
    assert (camera(table), table.view.page.title) == ("none", HOME)
    table = boot()
    assert table.view.page.title == HOME
    table.app.panel.start(rules, ["Ada", "Ben"])
    table.enter(3)
    with Archive(tmp_path) as archive:
        games = [(each.simulated, [str(move.origin) for move in each.game.moves]) for each in archive.games()]
    assert games == [(True, ["simulated"]), (False, ["entered"])]


def test_a_real_game_that_is_resumed_on_the_simulated_tray_stays_out_of_the_real_records(boot):
    table = boot('camera.source = "none"', welcomes=False)
    table.app.panel.start(table.app.match.snapshot.next_game.rules, ["Ada", "Ben"])
    table = boot()
    table.throw(4)
    assert table.app.match.snapshot.saved.simulated


def test_drumming_on_hold_answers_one_question(boot):
    table = boot()
    for _ in range(20):
        table.press(Button.HOLD, pause=0.1)
    assert isinstance(table.view.page, CameraTiles)


@pytest.mark.parametrize("seed", [0])
def test_mashing_and_unplugging_leave_one_camera_at_most_open(boot, usb, seed):
    luck, numbers = random.Random(seed), iter(range(4, 400, 2))
    usb.plug_in(plugged := 2)
    table = boot()
    table.choose("English")
    for _ in range(40):
        if luck.random() < 0.15:
            plugged = usb.unplug(plugged) if plugged else next(numbers)
            plugged and usb.plug_in(plugged)
        if not table.app.panel.choosing_camera and luck.random() < 0.4:
            assert len(usb.in_use) <= 1
            table.app.panel.show_welcome()
        tap = partial(table.app.panel.handle, Pick(luck.randrange(6)), table.app.devices.clock.now())
        luck.choice([table.hold, table.next, table.long_next, tap, partial(table.press, Button.HOLD)])()
        assert not isinstance(table.view.page, Menu) or table.view.page.items
    table.stop()
    assert usb.in_use == []
