"""What the table shows and prints of a phone that is its camera."""

import json
from argparse import Namespace
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import VirtualClock
from pigtable.app.loop import App
from pigtable.app.phone_camera import qr_of
from pigtable.app.phone_feed import PhoneFeed
from pigtable.cli import phone_flags
from pigtable.config.settings import Config, PhoneSettings
from pigtable.hardware.capture import Capture
from pigtable.hardware.service import ServiceNotifier
from pigtable.panel.view import Invite, Scoreboard
from pigtable.rules import Rules
from pigtable.store import table_files
from pigtable.web import addresses
from pigtable.web.camera.posts import PICTURE_HEAD
from tests.app.rig import Rig
from tests.web.camera_rig import CameraPhone, grey

pytest.importorskip("cryptography")


@pytest.fixture
def at_table(tmp_path, monkeypatch):
    with ExitStack() as tables:

        def start(attended=True, phones=False):
            monkeypatch.setattr(App, "unattended", not attended)
            config = Config(phones=PhoneSettings("127.0.0.1", 0), table={"phones": phones})

            def open_feed(clock):
                return PhoneFeed("127.0.0.1", Capture(), tmp_path, [0])

            plan = Plan(open_feed, True, id, VirtualClock(), config=config, data_dir=tmp_path)
            rig = Rig(tables.enter_context(assemble(plan)), [], tables)
            rig.app.panel.start(Rules(), ["Ada", "Ben"])
            rig.wait(1)
            return rig

        yield start


def test_the_code_is_shown_until_it_is_scanned_and_the_game_waits_until_the_phone_is_in_place(at_table):
    table = at_table()
    assert table.view.page.qr == qr_of(table.feed.link) and "warns" in table.view.page.lines[1]
    CameraPhone(table.feed.link).send()
    table.wait(1)
    assert table.view.page.title == "Put the phone in place" and table.app.match.snapshot.paused
    table.hold()
    assert isinstance(table.view.page, Scoreboard) and not table.app.match.snapshot.paused


def test_a_phone_that_was_filming_before_a_restart_needs_no_press(at_table):
    table = at_table()
    phone, jpeg = CameraPhone(table.feed.link), grey()
    table.feed._began = now = phone.post().json["now"]
    phone.post(PICTURE_HEAD.pack(now - 0.5, len(jpeg)) + jpeg)
    table.wait(1)
    assert isinstance(table.view.page, Scoreboard)


def test_a_table_with_nobody_at_it_waits_for_no_press(at_table):
    table = at_table(attended=False)
    CameraPhone(table.feed.link).send()
    table.wait(1)
    assert isinstance(table.view.page, Scoreboard)


def test_a_code_that_was_closed_comes_back_for_a_new_game_and_over_a_set_up(at_table):
    table = at_table()
    for begin in (lambda: table.app.panel.start(Rules(), ["Cleo"]), table.app.camera.start_setup):
        table.next()
        table.wait(1)
        assert not isinstance(table.view.page, Invite)
        begin()
        table.wait(1)
        assert isinstance(table.view.page, Invite)


def test_the_menu_shows_the_code_for_each_network_and_changes_it(at_table, monkeypatch):
    monkeypatch.setattr(addresses, "reachable_at", lambda host: ["192.168.1.7", "10.0.0.7"])
    table = at_table()
    first = table.view.page
    table.hold()
    assert table.view.page.address.startswith("10.0.0.7:") and table.view.page.qr != first.qr
    table.next()
    table.long_next()
    table.choose("Phones", "Change the camera's code")
    table.next()
    assert table.view.page.qr == qr_of(table.feed.link) != first.qr
    assert table.app.phones.links is None


@pytest.mark.parametrize("web", [None, ("127.0.0.1", 0)])
def test_the_link_is_printed_with_or_without_the_games(at_table, capsys, web):
    table = at_table(phones=True)
    phone_flags.invite(table.app, Namespace(web=web, json=True))
    games = table.app.phones.links if web else {}
    assert json.loads(capsys.readouterr().out) == {"event": "web", **games, "camera_url": table.feed.link}
    phone_flags.invite(table.app, Namespace(web=web, json=False))
    assert capsys.readouterr().out.endswith(f"Camera:  {table.feed.link}\n")


def test_no_log_or_backup_holds_the_secret_or_the_key(at_table, tmp_path, monkeypatch, capsys):
    table = at_table()
    CameraPhone(table.feed.link).send()
    monkeypatch.setattr(ServiceNotifier, "supervised", True)
    phone_flags.invite(table.app, Namespace(web=None, json=False))
    backup = repr(table_files.read(tmp_path)).encode()
    elsewhere = [path.read_bytes() for path in tmp_path.glob("*.*")]
    for text in (backup, "".join(capsys.readouterr()).encode(), *elsewhere):
        assert urlsplit(table.feed.link).fragment.encode() not in text and b"PRIVATE KEY" not in text
