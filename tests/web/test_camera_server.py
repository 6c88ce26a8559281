"""Who may send the table pictures, how many, and what else its camera's server gives away."""

import math
import re
import socket
import ssl
import stat
import struct
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pigtable.app.phone_feed import PhoneFeed
from pigtable.config.settings import Config, PhoneSettings
from pigtable.doctor.finding import Status
from pigtable.doctor.phone import check_phone
from pigtable.hardware import phone as phone_module
from pigtable.hardware.camera import CameraFault
from pigtable.hardware.capture import Capture
from pigtable.hardware.phone import PhoneCamera
from pigtable.web import addresses, limits
from pigtable.web.camera.credentials import FOLDER, link_secret, tls_context
from pigtable.web.camera.posts import PICTURE_HEAD
from pigtable.web.camera.server import PORTS
from tests.web.camera_rig import CameraPhone, grey
from tests.web.rig import PATIENCE, eventually

x509 = pytest.importorskip("cryptography.x509")
TODAY = datetime.now(UTC) + timedelta(days=1)


class StillCamera(PhoneCamera):
    """Its clock moves only when a test moves it, and it lists what it is given."""

    def __init__(self, size):
        super().__init__(size, lambda: self.now)
        self.now, self.given = 100.0, []

    def put(self, jpeg, taken):
        self.given.append(jpeg)


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setattr(phone_module, "PhoneCamera", StillCamera)
    with ExitStack() as feeds:
        yield lambda *ports: feeds.enter_context(
            closing(PhoneFeed("127.0.0.1", Capture(), tmp_path, ports or [0]))
        )


@pytest.fixture
def feed(serve):
    return serve()


def stating(width, height):
    """A small JPEG whose header claims this size."""
    jpeg = grey()
    at = jpeg.index(b"\xff\xc0") + 5
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


def certificate_in(folder):
    return x509.load_pem_x509_certificate(next((folder / FOLDER).glob("*.pem")).read_bytes())


def test_only_the_holder_of_the_link_sends_pictures(feed):
    stranger = CameraPhone(feed.link, "eve")
    for guess in ("", "x" * 22, stranger.secret[:-1], "é"):
        stranger.secret = guess
        assert stranger.send().json["error"] == "wrong_key"
    assert stranger.http("/api/pictures", b"").status == 403
    assert CameraPhone(feed.link).send(Origin="https://example.com").json["error"] == "wrong_place"
    assert (feed.camera.given, feed.sending) == ([], False)

    assert CameraPhone(feed.link).send().status == 200
    assert (feed.camera.given, feed.sending) == ([grey()], True)


def test_a_second_phone_is_told_why_and_takes_over_once_the_first_has_gone(feed):
    first, second = CameraPhone(feed.link, "ada"), CameraPhone(feed.link, "ben", opened=2)
    assert second.post().status == first.send().status == 200
    refusal = second.send()
    assert refusal.status == 409 and "Another phone is the camera" in refusal.json["text"]
    feed.camera.now += limits.CAMERA_GONE_SECONDS
    assert (second.send().status, first.send().status) == (200, 409)
    assert len(feed.camera.given) == 2


def test_a_reload_works_at_once_and_the_older_page_gives_way(feed):
    before, after = CameraPhone(feed.link, opened=1), CameraPhone(feed.link, opened=2)
    assert [page.send().status for page in (before, after, before, after)] == [200, 200, 409, 200]


def test_changing_the_secret_shuts_out_the_phone_that_is_sending_for_good(serve):
    feed = serve()
    old = CameraPhone(feed.link, "eve")
    old.send()
    feed.change_secret()
    assert (old.send().status, CameraPhone(feed.link).send().status) == (403, 200)
    assert urlsplit(serve().link).fragment == urlsplit(feed.link).fragment


@pytest.mark.parametrize(
    ("jpegs", "error"),
    [
        ([stating(60_000, 60_000)], "too_large"),
        ([stating(2000, 2000)], "too_large"),
        ([stating(4000, 200)], "too_large"),
        ([grey(32, 24)], "bad_message"),
        ([grey(), b"GIF89a"], "bad_message"),
        ([grey()[:20]], "bad_message"),
        ([b""], "bad_message"),
        ([grey()] * 31, "too_large"),
    ],
)
def test_a_post_with_a_picture_past_the_limits_is_refused_whole(feed, jpegs, error):
    assert CameraPhone(feed.link).send(*jpegs).json["error"] == error
    assert (feed.camera.given, feed.sending) == ([], False)


def test_a_malformed_post_is_refused_and_a_large_one_before_it_is_read(feed):
    phone, jpeg = CameraPhone(feed.link), grey()
    for body in (
        b"short",
        PICTURE_HEAD.pack(1, 99_999) + jpeg,
        PICTURE_HEAD.pack(math.nan, len(jpeg)) + jpeg,
    ):
        assert phone.post(body).status == 400
    assert phone.post(Content_Length=str(limits.MOST_POST_BYTES + 1)).status == 413
    assert CameraPhone(feed.link, opened="soon").post().status == 400


def test_too_many_pictures_are_refused_until_time_has_passed(feed):
    phone = CameraPhone(feed.link)
    assert [phone.send(*[grey()] * 25).status for _ in range(9)] == [200] * 8 + [429]
    feed.camera.now += 1
    assert phone.send(*[grey()] * 25).status == 200


def test_connections_that_never_shake_hands_are_counted_and_give_their_places_back(feed):
    phone = CameraPhone(feed.link)

    def answers():
        try:
            return phone.post().status == 200
        except OSError:
            return False

    with ExitStack() as idle:
        for _ in range(limits.MOST_CAMERA_CONNECTIONS_AN_ADDRESS):
            idle.enter_context(socket.create_connection(("127.0.0.1", phone.link.port), PATIENCE))
        assert not answers()
    eventually(answers)


def test_the_cameras_server_has_none_of_the_games_pages(feed):
    phone = CameraPhone(feed.link)
    page = phone.http("/")
    assert b"<video" in page.body and "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert phone.secret.encode() not in page.body
    for path in ("/host", "/watch", "/api/me", "/api/host/camera.jpg", "/web/main.js", f"/{FOLDER}/secret-1"):
        assert phone.http(path, headers={"Authorization": f"Bearer {phone.secret}"}).status == 404


def test_after_a_restart_the_link_and_the_certificate_are_the_same(serve):
    def shown(feed):
        return feed.link, ssl.get_server_certificate(("127.0.0.1", urlsplit(feed.link).port))

    feed = serve()
    before = shown(feed)
    feed.close()
    assert shown(serve(urlsplit(feed.link).port)) == before


def test_a_port_in_use_is_passed_over_or_else_named_and_tried_again(serve):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert urlsplit(serve(port, 0).link).port != port
        feed = serve(port)
        assert (feed.link, feed.problem.fault) == (None, CameraFault.NO_SERVER)
    feed.check()
    assert feed.unreachable is None and CameraPhone(feed.link).send().status == 200


def test_the_service_may_listen_on_the_cameras_ports():
    unit = (Path(__file__).parents[2] / "systemd" / "pigtable.service").read_text()
    first, last = map(int, re.search(r"^SocketBindAllow=tcp:(\d+)-(\d+)$", unit, re.MULTILINE).groups())
    assert first <= PORTS[0] < PORTS[-1] <= last


def test_doctor_checks_the_way_in_and_says_that_it_saw_no_picture(monkeypatch):
    config = Config(phones=PhoneSettings(address="127.0.0.1"))
    finding = check_phone(config)
    assert finding.status is Status.OK and "No picture was checked" in finding.detail
    monkeypatch.setattr(addresses, "reachable_at", lambda host: [])
    assert check_phone(config).cure == "Join the phone's Wi-Fi."


def test_the_link_follows_a_network_that_comes_up_late(serve, monkeypatch):
    monkeypatch.setattr(addresses, "reachable_at", lambda host: [])
    feed = serve()
    assert feed.problem.fault is CameraFault.NO_NETWORK
    monkeypatch.setattr(addresses, "reachable_at", lambda host: ["192.168.1.7"])
    feed.check()
    assert feed.unreachable is None and feed.link.startswith("https://192.168.1.7:")


def test_without_cryptography_the_table_says_what_to_install(serve, monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    assert "cryptography does not load" in str(serve().problem)


def test_the_certificate_is_of_the_kind_that_ios_accepts_and_can_sign_no_other(tmp_path):
    tls_context(tmp_path, ["pi.local", "küche.local", "192.168.1.7", "[fd00::7]"], TODAY)
    made = certificate_in(tmp_path)
    part = {type(extension.value): extension.value for extension in made.extensions}
    names = [str(name.value) for name in part[x509.SubjectAlternativeName]]
    assert names == ["localhost", "pi.local", "192.168.1.7", "fd00::7"]
    assert list(part[x509.ExtendedKeyUsage]) == [x509.OID_SERVER_AUTH]
    assert (made.signature_hash_algorithm.name, made.public_key().key_size) == ("sha256", 256)
    assert not part[x509.BasicConstraints].ca
    tls_context(tmp_path, [], TODAY + timedelta(days=823))
    assert certificate_in(tmp_path) != made


def test_a_wrong_clock_or_a_new_address_brings_no_new_certificate(tmp_path):
    booted = datetime(1970, 1, 1, tzinfo=UTC)
    tls_context(tmp_path, [], booted)
    made = certificate_in(tmp_path)
    for now in (datetime(2026, 1, 1, tzinfo=UTC), booted):
        tls_context(tmp_path, ["192.168.1.99"], now)
        assert certificate_in(tmp_path) == made


@pytest.mark.parametrize("damage", [lambda kept: b"", lambda kept: kept[:-9], lambda kept: kept[150:]])
def test_damaged_credentials_are_made_anew_for_the_owner_alone(tmp_path, damage):
    tls_context(tmp_path, [], TODAY)
    secret = link_secret(tmp_path)
    for file in (tmp_path / FOLDER).iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert isinstance(tls_context(tmp_path, [], TODAY), ssl.SSLContext) and certificate_in(tmp_path)
    assert len(link_secret(tmp_path)) == 22 and link_secret(tmp_path) != secret
    if sys.platform != "win32":
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in tmp_path.rglob("*"))


def test_a_data_folder_that_cannot_be_written_still_serves(tmp_path):
    (tmp_path / FOLDER).touch()
    with closing(PhoneFeed("127.0.0.1", Capture(), tmp_path, [0])) as feed:
        assert CameraPhone(feed.link).send().status == 200
