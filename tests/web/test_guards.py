"""Who is turned away, and how."""

import socket
import time

import pytest
import websocket

from pigtable.match.snapshot import Snapshot
from pigtable.panel.inputs import Action
from pigtable.web import limits
from pigtable.web.actions import ACTIONS
from pigtable.web.addresses import is_ours
from pigtable.web.room import Device, Room, TrustLevel
from pigtable.web.scene import WebScene
from tests.web.rig import PATIENCE, Phone, eventually

HOST_PATHS = [
    f"/api/host/{path}"
    for path in (
        *(
            "qr.svg",
            "camera.jpg",
            "tray",
            "pictures/a.jpg",
            "checks",
            "clips",
            "clips/0a",
            "report.zip",
            "history",
            "history/before/2",
            "records",
        ),
        *("games/1/scores", "games/1/chances", "games/1/record.pdf", "sheets.pdf", "games.csv", "backup"),
    )
]


def status_of_socket(phone, role="player", **options):
    with pytest.raises(websocket.WebSocketBadStatusException) as refusal:
        phone.connect(role, **options)
    return refusal.value.status_code


def test_without_a_secret_nobody_sees_or_does_anything(party):
    party.player("Adalberta")
    stranger = party.stranger()
    for path in ("/api/me", *HOST_PATHS):
        assert stranger.http(path).status == 401, path
    assert [status_of_socket(stranger, role) for role in ("watcher", "player", "host")] == [401] * 3
    assert stranger.enter(key="x" * 16).json["error"] == "wrong_key"
    assert stranger.enter(key="").status == stranger.enter(code="").status == 403
    for path in ("/", "/host", "/watch", "/words.json"):
        assert b"Adalberta" not in stranger.http(path).body
    for path in ("/web/../../pyproject.toml", "/web/%2e%2e/model/judge.onnx", "/model/judge.onnx"):
        assert stranger.http(path).status == 404


def test_only_the_host_sees_the_camera_the_history_and_the_links(party, table):
    for phone in (party.player("Ada"), party.watcher()):
        assert {phone.http(path).status for path in HOST_PATHS} == {403}
        phone.look()
        assert table.links["host_url"].partition("#")[2] not in phone.heard
        assert table.code not in phone.heard
        assert status_of_socket(phone, "host") == 403


def test_each_action_needs_its_level(party):
    ada, watcher = party.player("Ada"), party.watcher()
    for name, (level, _) in ACTIONS.items():
        for phone, refusal in ((watcher, "watch_only"), (ada, "host_only"))[: 1 + (level is TrustLevel.HOST)]:
            phone.send(name)
            assert phone.reply()["error"] == refusal, name
    assert status_of_socket(watcher, "player") == 403


def test_a_player_acts_only_for_their_own_seat(party, table):
    ada, ben, nobody, host = party.player("Ada"), party.player("Ben"), party.player(), party.host()
    host.act("start")
    table.throw(5)
    assert ben.refusal("hold") == ben.refusal("pass_on") == nobody.refusal("hold") == "not_your_seat"
    host.act("start", variant="skunk")
    table.throw(2, 3)
    assert ben.refusal("sit", name="Ada") == "not_your_seat"
    ada.act("sit")
    assert table.state.standing == ("Ben",)


def test_a_tap_on_an_old_board_is_not_played(party, table):
    ada, _, host = party.player("Ada"), party.player("Ben"), party.host()
    host.act("start")
    table.throw(5)
    seen = ada.look()["revision"]
    table.throw(2)
    assert ada.refusal("hold", revision=seen) == "stale"
    assert ada.refusal("hold", revision=None) == "bad_message"


def test_a_name_on_another_phone_needs_leave(party, table):
    ada, second, host = party.player("Ada"), party.player(), party.host()
    assert second.look()["names"] == []
    second.act("join", name="ADA", animal="owl")
    number = second.parts["you"]["asked"]["number"]
    assert (second.parts["you"]["name"], ada.look()["you"]["animal"]) == (None, "pig")
    assert table.page.title == f"Phone {number} asks to play as Ada."
    host.act("allow", number=number, yes=True)
    assert (second.look()["you"]["name"], ada.look()["you"]["name"]) == ("Ada", None)


def test_becoming_host_needs_hold_at_the_table(party, table):
    ada = party.player("Ada")
    ada.act("ask_to_host")
    assert status_of_socket(ada, "host") == 403
    table.press(Action.NEXT)
    assert ada.look()["you"] | {"asked": None, "host": False} == ada.parts["you"]
    ada.act("ask_to_host")
    table.press(Action.HOLD)
    assert "guests" in ada.connect("host").parts


def test_a_request_to_host_never_takes_the_hold_button_from_a_game(party, table):
    _, ben, host = party.player("Ada"), party.player("Ben"), party.host()
    host.act("start")
    table.throw(5)
    ben.act("ask_to_host")
    table.press()
    assert (table.state.scores["Ada"], ben.look()["you"]["host"]) == (5, False)


def test_locking_keeps_newcomers_out_and_lets_players_back(party, table):
    ada, nameless, host = party.player("Ada"), party.player(), party.host()
    host.act("lock", on=True)
    assert party.stranger().enter("url").json["error"] == "locked"
    assert party.stranger().enter(code=table.code).json["error"] == "locked"
    assert nameless.refusal("join", name="Eve") == "locked"
    assert ada.enter("url").status == 200
    assert ada.connect().parts["you"]["name"] == "Ada"
    host.act("lock", on=False)
    party.player("Eve")


def test_someone_removed_is_shut_out_and_leaves_the_game(party, table):
    _, _, cy, host = party.player("Ada"), party.player("Ben"), party.player("Cy"), party.host()
    host.act("start")
    host.act("remove_player", name="Cy")
    assert cy.is_cut_off()
    assert (status_of_socket(cy), table.state.names) == (401, ("Ada", "Ben"))


def test_someone_removed_needs_leave_to_take_their_seat_back_even_after_a_restart(party, table):
    _, _, host = party.player("Ada"), party.player("Ben"), party.host()
    host.act("start")
    host.act("remove_player", name="Ben")
    table.restart()
    ben = party.player("ben")
    assert (ben.parts["you"]["name"], ben.refusal("sit_in")) == (None, "no_name")
    assert [each["name"] for each in ben.parts["names"]] == ["Ada"]
    host.connect("host").act("allow", number=ben.parts["you"]["asked"]["number"], yes=True)
    assert ben.look()["you"]["seated"]


def test_a_phone_that_has_lost_its_cookie_gets_its_name_back_once_its_old_page_is_gone(party, table):
    old, new = party.player("Ada"), party.player("Ada")
    assert new.parts["you"]["asked"]
    old.close()
    eventually(lambda: new.look()["you"]["name"] == "Ada")
    new.close()
    table.restart()
    assert party.player("Ada").parts["you"]["name"] == "Ada"


def test_a_sleeping_phone_keeps_its_name_from_other_phones_for_twelve_hours():
    devices = {"ada": Device(TrustLevel.PLAYER, 0, "ada's"), "ben": Device(TrustLevel.PLAYER, 0, "ben's", 1)}
    scene = WebScene(Snapshot(), Room(devices=devices, holders={"Ada": "ada"}))
    assert [scene.needs_leave("Ada", "ben", hours * 3600) for hours in (0, 11, 12)] == [True, True, False]


def test_changing_the_secret_ends_every_link_and_every_other_device(party, table):
    ada, watcher, host = party.player("Ada"), party.watcher(), party.host()
    links, code = dict(table.links), table.code
    host.act("change_secret")
    assert ada.is_cut_off() and watcher.is_cut_off()
    assert {party.stranger().enter(link).status for link in links.values()} == {403}
    assert party.stranger().enter(code=code).status == 403
    assert host.look()["guests"]["url"] == table.links["url"]
    assert party.player("Ada").parts["you"]["name"] == "Ada"


def test_guessing_the_code_is_cut_short_but_links_still_work(party, table):
    guesser = party.stranger()
    statuses = [guesser.enter(code="AAAAAA").status for _ in range(2 * limits.WRONG_CODES.burst)]
    assert (set(statuses[:10]), statuses.count(429) >= 5) == ({403}, True)
    assert 429 in [guesser.enter(code=code).status for code in ("AAAAAA", table.code)]
    assert guesser.enter("url").status == 200


def test_an_allowance_refills_with_time_and_for_each_key_apart():
    now = [0.0]
    allowance = limits.RateLimit(limits.Rate(2, 0.5), lambda: now[0])
    assert [allowance.spend(key) for key in "aaab"] == [True, True, False, True]
    now[0] = 2
    assert [allowance.spend("a"), allowance.spend("a")] == [True, False]


def test_other_hosts_and_origins_are_refused(party, table):
    host, own = party.host(), f"127.0.0.1:{table.port}"
    assert host.http("/api/me", Origin=f"http://{own}").status == 200
    for origin in ("http://games.example", "null", "http://127.0.0.1:1", f"https://{own}"):
        assert host.http("/api/enter", "{}", Origin=origin).json["error"] == "wrong_place"
        assert status_of_socket(host, "host", origin=origin) == 403
    for path in ("/", "/api/me"):
        assert host.http(path, Host="games.example").status == 403
    page = host.http("/", Host="games.example", Accept="text/html")
    assert (page.headers.get_content_type(), b"Open the address" in page.body) == ("text/html", True)


def test_the_table_answers_to_its_own_names_and_to_numbers():
    mine = [
        "localhost:80",
        "192.168.4.1:8080",
        "[fe80::1]:8080",
        *(f"{socket.gethostname().split('.')[0]}.{home}" for home in ("local", "lan", "home.arpa")),
    ]
    others = ["", "localhost.example", "127.0.0.1.example", "a@127.0.0.1", "127.0.0.1; script-src *", "[::1"]
    others.append(f"{socket.gethostname().split('.')[0]}.example")
    assert [name for name in mine + others if is_ours(name, "0.0.0.0")] == mine


def test_every_answer_carries_the_strict_policy_and_the_cookie_is_hidden(party):
    phone = party.stranger()
    for reply in (
        phone.http("/"),
        phone.http("/api/me"),
        phone.http("/nothing"),
        entry := phone.enter("url"),
    ):
        policy = reply.headers["Content-Security-Policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert "HttpOnly" in entry.headers["Set-Cookie"] and "SameSite=Strict" in entry.headers["Set-Cookie"]


def test_nonsense_is_refused_and_the_line_stays_open(party, table, caplog, monkeypatch):
    monkeypatch.setattr(limits.RateLimit, "spend", lambda *_: True)
    host = party.host()
    for name in ("Ada", "Ben"):
        host.act("add_player", name=name)
    host.act("start")
    table.throw(3)
    host.look()
    for text in (
        "",
        "[]",
        "{",
        "[" * 9000,
        '{"do": 1}',
        '{"do": "explode"}',
        '{"do": "hold", "revision": true}',
    ):
        host.socket.send(text or " ")
        assert host.reply()["error"] == "bad_message", text
    fields = (
        "name new_name animal faces index place strategy value edges variant options head_starts marathon"
        " face cases text step counts names games me them turn pupils"
    )
    odd = [
        None,
        True,
        -1,
        10**30,
        1.5,
        "",
        "\ud800",
        "x" * 200,
        [],
        [[]],
        [7, "x"],
        {"Ada": []},
        {"target": "x"},
    ]
    asked = 0
    for name in ACTIONS.keys() - {"change_secret"}:
        for value in odd:
            for usual in ({}, {"name": "Ada", "index": 0}, {"variant": "hog", "marathon": None}):
                host.send(name, **dict.fromkeys(fields.split(), value) | usual)
                asked += 1
        while asked:
            host.reply()
            asked -= 1
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_too_large_a_message_is_refused_unread(party):
    ada = party.player("Ada")
    assert ada.http("/api/enter", "", **{"Content-Length": str(10**9)}).status == 413
    ada.socket.send("x" * (limits.MOST_MESSAGE_BYTES + 1))
    assert ada.is_cut_off()


def test_a_flood_is_cut_off_and_others_play_on(party, table):
    ada, ben, host = party.player("Ada"), party.player("Ben"), party.host()
    host.act("start")
    table.throw(5)
    ben.socket.sock.sendall(websocket.ABNF.create_frame('{"do": "ping"}', 1).format() * 1000)
    assert ben.is_cut_off()
    ada.act("hold")


def test_a_device_has_few_names(party):
    phone = party.player()
    refusals = [phone.refusal("join", name=f"Name {n}") for n in range(limits.STORED_ACTIONS.burst + 4)]
    assert (refusals[0], "too_fast" in refusals) == (None, True)


def test_past_the_limits_on_pages_only_the_host_gets_in(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGES", 3)
    monkeypatch.setattr(limits, "MOST_PAGES_A_DEVICE", 2)
    ada, tab = party.player("Ada"), party.stranger()
    tab.cookie = ada.cookie
    tab.connect()
    assert status_of_socket(tab) == 503
    party.watcher()
    late = party.stranger()
    late.enter("url")
    assert status_of_socket(late) == 503
    party.host()


def test_a_full_list_of_devices_drops_one_without_a_name(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_DEVICES", 3)
    host, ada, idle = party.host(), party.player("Ada"), party.player()
    party.player("Ben")
    assert [phone.http("/api/me").status for phone in (host, ada, idle)] == [200, 200, 401]


def test_too_many_requests_are_refused(switch_on, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(3, 0))
    phone = Phone(switch_on())
    assert [phone.http("/").status for _ in range(4)] == [200, 200, 200, 429]


def test_connections_past_the_limit_are_refused_and_idle_ones_are_closed(party, table, monkeypatch):
    ada = party.player("Ada")
    with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as idle:
        idle.sendall(b"GET / HTTP/1.1\r\n")
        ada.look()
        monkeypatch.setattr(limits, "MOST_CONNECTIONS", 2)
        with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as extra:
            assert extra.recv(12) == b"HTTP/1.1 503"
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 10)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as idle:
        assert idle.recv(1) == b""
    assert ada.look()["you"]["name"] == "Ada"


def test_a_page_that_stops_reading_is_dropped_while_others_hear_every_move(party, table, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.2)
    ada, host, stalled = party.player("Ada"), party.host(), party.stranger()
    for number in range(11):
        host.act("add_player", name=f"{number} {'é' * 70}")
    stalled.enter("url")
    stalled.connect(sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)]).act("join", name="Slow")
    host.act("move_player", name="Slow", place=1)
    host.act("start", variant="skunk")
    throws = 0

    def dropped():
        nonlocal throws
        table.throw(2, 3)
        throws += 1
        ada.look()
        time.sleep(0.05)
        return host.look()["guests"]["line_up"][0]["phone"] == "asleep"

    eventually(dropped)
    ada.look()
    assert len([event for event in ada.events if event["kind"] == "moved"]) == throws
    assert ada.parts["board"]["total"] == 5 * throws
