"""Phones are off until someone turns them on, and the table plays whatever becomes of them."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import cv2
import numpy as np
import pygame
import pytest
import segno

from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import VirtualClock
from pigtable.config.settings import Config, PhoneSettings
from pigtable.panel.view import Invite
from pigtable.rules import Rules
from pigtable.screen.pages import lay_out
from pigtable.web import addresses
from tests.app.rig import Rig
from tests.web.rig import Phone

DOWNLOAD = Path(__file__).parents[1] / "released" / "83bf147" / "download.sqlite3"
LINK = "http://192.168.100.200:8080/#0123456789abcdef"
WATCHED_GAME = """
import sys
opened = []
sys.addaudithook(lambda event, args: event in ("socket.__new__", "socket.bind") and opened.append(event))
from pigtable.cli import main
main(["demo", "--headless", "--games", "1", "--target", "10"])
print(opened, [name for name in ("aiohttp", "segno", "ifaddr") if name in sys.modules])
"""


@pytest.fixture
def at_table(tmp_path):
    with ExitStack() as tables:

        def start(port=0, enabled=False):
            parts = tables.enter_context(ExitStack())
            config = Config(phones=PhoneSettings(address="127.0.0.1", port=port), table={"phones": enabled})
            plan = Plan(None, True, id, VirtualClock(), config=config, data_dir=tmp_path)
            rig = Rig(parts.enter_context(assemble(plan)), [], parts)
            rig.wait(1)
            return rig

        yield start


def squares(link):
    return tuple(map(bytes, segno.make(link, micro=False).matrix))


def listens(page):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(page.address.rpartition(":")[2]))) == 0


def test_with_phones_off_no_socket_is_opened_and_no_server_is_imported():
    said = subprocess.run([sys.executable, "-c", WATCHED_GAME], capture_output=True, text=True, check=True)
    assert said.stdout.splitlines()[-1] == "[] []"


def test_leaning_on_hold_in_the_menu_never_opens_a_port(at_table):
    table = at_table()
    table.choose("Phones")
    for _ in range(6):
        table.hold()
        assert table.app.phones.links is None


def test_the_menu_turns_phones_on_until_it_turns_them_off(at_table):
    table = at_table()
    assert table.app.phones.links is None
    table.choose("Phones")
    table.wait(1)
    table.next()
    assert isinstance(table.view.page, Invite) and listens(table.view.page)
    code = table.view.page.code
    table.stop()

    table = at_table()
    table.choose("Phones", "Show the code")
    page = table.view.page
    assert page.code == code and listens(page)
    table.next()
    table.choose("Phones", "Change the code")
    table.next()
    assert table.view.page.code != code
    table.wait(1)
    table.next()
    table.choose("Phones", "Turn phones off")
    assert not listens(page)


@pytest.mark.skipif(cv2.__version__.startswith("4.6"), reason="Debian 12 builds OpenCV without a QR decoder")
@pytest.mark.parametrize("size", [(480, 320), (800, 480), (480, 800)])
def test_the_code_on_the_screen_scans_as_the_players_link(at_table, size):
    table = at_table(enabled=True)
    table.app.panel.show_invitation()
    view = table.view
    assert view.page.qr == squares(table.app.phones.links["url"])
    # OpenCV misses the odd code, so it is always given the same one.
    view = replace(view, page=replace(view.page, qr=squares(LINK)))
    pygame.font.init()
    surface = pygame.Surface(size)
    for piece in lay_out(view, size).pieces:
        piece.paint(surface)
    picture = np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))
    text, *_ = cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture, None, fx=2, fy=2))
    assert text == LINK


def test_a_port_in_use_is_a_warning_and_play_goes_on_until_it_comes_free(at_table):
    with socket.create_server(("127.0.0.1", 0)) as other:
        table = at_table(other.getsockname()[1], enabled=True)
        table.app.panel.start(Rules(), ["Ada", "Ben"])
        table.enter(5)
        assert (table.state.turn_total, "the port is in use" in table.warnings) == (5, True)
    table.wait(6)
    assert table.warnings == "" and table.app.phones.links


def test_the_web_flag_prints_the_links_first(tmp_path):
    flags = [
        "--camera",
        "none",
        "--web",
        "127.0.0.1:0",
        "--json",
        "--players",
        "Ada,Ben",
        "--data-dir",
        tmp_path,
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "pigtable", "play", *flags], stdout=subprocess.PIPE
    ) as table:
        try:
            first = json.loads(table.stdout.readline())
        finally:
            table.terminate()
    assert list(first) == ["event", "url", "host_url", "watch_url"] and first["event"] == "web"
    assert first["url"].startswith("http://127.0.0.1:")


def test_play_starts_again_on_its_port_with_the_restored_game_and_not_a_new_one(tmp_path):
    flags = [
        "--camera",
        "none",
        "--web",
        "127.0.0.1:0",
        "--json",
        "--players",
        "Cy,Di",
        "--data-dir",
        tmp_path,
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "pigtable", "play", *flags], stdout=subprocess.PIPE
    ) as table:
        try:
            links = json.loads(table.stdout.readline())
            host = Phone(SimpleNamespace(links=links, port=urlsplit(links["url"]).port))
            host.enter("host_url")
            assert host.http("/api/host/restore", DOWNLOAD.read_bytes()).status == 200
            assert json.loads(table.stdout.readline()) == links
            assert host.connect("host").parts["board"]["state"]["current"] == "Ada"
            host.close()
        finally:
            table.terminate()


def test_the_address_shown_is_the_one_that_a_phone_can_reach(monkeypatch):
    import ifaddr

    def having(**adapters):
        found = [
            ifaddr.Adapter(f"{{{ip}}}", name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        return addresses.reachable_at("0.0.0.0")

    assert having(lo="127.0.0.1", docker0="172.17.0.1", eth0="192.168.1.9") == ["192.168.1.9"]
    assert having(eth0="10.1.1.1", wlan0="10.42.0.1") == ["10.42.0.1", "10.1.1.1"]
    assert having(lo="127.0.0.1", eth0="169.254.3.3") == []
    windows = {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "Intel(R) Wi-Fi 6 AX201": "192.168.1.9"}
    assert having(**windows) == ["192.168.1.9"]
