import itertools
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.cli import main
from pigtable.config.loader import parse_config
from pigtable.errors import PigtableError
from pigtable.hardware import backlog, connection, mjpeg, stream, timing
from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.source import frames_from, open_camera, parse_source
from tests.hardware.phones import MutePhone, Phone, RtspPhone, jpeg, mpeg4_frames, part


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(stream, "_RETRY_PAUSE", 0.01)
    monkeypatch.setattr(stream, "_RETRIES", 2)
    # These phones send all their pictures at once, and every one is wanted.
    monkeypatch.setattr(backlog, "SHORTEST_STEP", 0)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0.5)


def opened(url):
    return closing(open_camera(parse_source(url)))


def fault_of(url):
    with pytest.raises(CameraError) as caught, opened(url) as camera:
        while camera.read():
            pass
    return caught.value


def grey(level):
    return jpeg(np.full((48, 64, 3), level, np.uint8))


def levels(camera, count):
    return [int(camera.read().image[0, 0, 0]) for _ in range(count)]


def test_a_phone_gives_its_pictures_in_bgr_and_in_order_of_time():
    with Phone([part(jpeg()), part(grey(1)), part(grey(2))]) as phone, opened(phone.url()) as camera:
        frames = [camera.read() for _ in range(3)]
    assert (frames[0].image.shape, frames[0].image[0, 0].argmax()) == ((48, 64, 3), 0)
    assert frames[0].time <= frames[1].time <= frames[2].time and frames[0].live


@given(st.booleans(), st.integers(1, 900))
def test_pictures_with_thumbnails_are_split_however_they_arrive(length, piece):
    thumbnail = b"\xff\xe1" + (len(grey(9)) + 2).to_bytes(2) + grey(9)
    pictures = [grey(level)[:2] + thumbnail + grey(level)[2:] for level in (10, 20)]
    body, buffer, taken = b"".join(part(each, length=length) for each in pictures) + b"--", bytearray(), []
    for start in range(0, len(body), piece):
        buffer += body[start : start + piece]
        taken += iter(partial(mjpeg.take_jpeg, buffer), None)
    assert taken == [(each, None) for each in pictures]


def test_a_damaged_picture_is_skipped():
    with (
        Phone([part(grey(10)), part(grey(20)[:300]), part(grey(30))]) as phone,
        opened(phone.url()) as camera,
    ):
        assert levels(camera, 2) == [10, 30]


@pytest.mark.parametrize(("sent", "kept"), [((720, 1280), (416, 739)), ((1920, 1080), (960, 540))])
def test_a_large_picture_is_reduced_and_keeps_its_shape(sent, kept):
    with Phone([part(jpeg(np.zeros((*sent, 3), np.uint8)))]) as phone, opened(phone.url()) as camera:
        assert camera.read().image.shape[:2] == kept


@pytest.mark.parametrize("stalls", [False, True])
def test_a_stream_that_drops_is_taken_up_again_until_it_is_gone(impatient, stalls):
    visits = [part(grey(10)), part(grey(20))[:200]], [part(grey(30))]
    with Phone(*visits, stalls=stalls) as phone, opened(phone.url()) as camera:
        assert levels(camera, 2) == [10, 30]
        with pytest.raises(CameraError, match="has stopped"):
            camera.read()


def test_the_table_waits_for_a_phone_however_long_it_is_away():
    with Phone() as phone:
        feed = CameraFeed(partial(open_camera, parse_source(phone.url())), threaded=False)
        for _ in range(2):
            for _ in range(10):
                feed.step()
            assert feed.problem and not feed.hopeless and not feed.ended
            phone.visits.append([part(jpeg())])
            feed.step()
            assert (feed.problem, len(feed.poll())) == (None, 1)
        feed.close()


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_phone_that_never_answers_is_given_up(impatient, scheme):
    with MutePhone() as phone:
        assert fault_of(phone.url().replace("http", scheme)).fault is CameraFault.ABSENT


@pytest.mark.parametrize("endless", [b"x" * 65536, b"\r\n", part(b"\xff\xd8\xff junk")])
def test_an_endless_stream_with_no_pictures_is_given_up(impatient, endless):
    with Phone(itertools.repeat(endless)) as phone:
        assert "sends no pictures" in str(fault_of(phone.url()))


def test_a_wrong_address_gets_its_cause():
    with Phone([b"<html>"], kind="text/html") as phone:
        assert "HTTP 404" in str(fault_of(phone.url(path="/vidéo 2")))
        assert "not MJPEG video" in str(fault_of(phone.url()))
        assert fault_of(phone.url()).fault is CameraFault.BUSY


@pytest.mark.parametrize(
    ("password", "typed"), [("hunter2", "hunter2"), ("p@ss:w d", "p@ss:w d"), ("a/b#c", "a%2Fb%23c")]
)
@pytest.mark.parametrize("kind", [Phone, RtspPhone])
def test_the_right_password_opens_a_stream_and_a_wrong_one_is_blamed(tmp_path, kind, password, typed):
    visit = [part(jpeg())] if kind is Phone else mpeg4_frames(tmp_path, 60)
    with kind(visit, login=f"ada:{password}") as phone:
        assert "password" in str(fault_of(phone.url("ada:wrong")))
        with opened(phone.url(f"ada:{typed}")) as camera:
            assert camera.read().image[0, 0].argmax() == 0


@pytest.mark.parametrize("stalls", [False, True])
def test_rtsp_is_taken_up_again_until_it_is_gone(impatient, tmp_path, stalls):
    with RtspPhone(*[mpeg4_frames(tmp_path, 60)] * 2, stalls=stalls) as phone:
        assert fault_of(phone.url()).fault is CameraFault.UNPLUGGED
        assert not phone.visits


@pytest.mark.parametrize("kind", [Phone, RtspPhone])
@pytest.mark.parametrize("login", ["", "ada:hunter2"])
@pytest.mark.parametrize(
    "challenge",
    [
        'Digest realm="phone", nonce="1", qop="auth"',
        'Digest realm="phone", nonce="1", qop="auth-int", algorithm=SHA-512-256',
        'Digest realm="phone"',
        'Bearer realm="phone"',
        "NTLM",
        "",
    ],
)
def test_a_refused_login_of_any_kind_is_named_as_one(kind, login, challenge):
    with kind([], login="ada:other") as phone:
        phone.challenge = challenge
        error = fault_of(phone.url(login))
    assert error.fault is CameraFault.LOGIN
    assert "password" in str(error) and "hunter2" not in str(error)
    assert error.__context__ is None


@pytest.mark.parametrize(
    ("page", "fault"),
    [
        (b'<html><div id="droidcam_busy">DroidCam is connected to another client</div>', CameraFault.BUSY),
        (b'<html><form><input name="p" type="password"></form>', CameraFault.LOGIN),
    ],
)
def test_a_page_in_place_of_the_video_is_read_for_its_reason(page, fault):
    with Phone([page], kind="text/html") as phone:
        assert fault_of(phone.url()).fault is fault


def test_a_stream_that_stays_behind_is_opened_afresh(monkeypatch):
    monkeypatch.setattr(timing, "_BEHIND", -1)
    monkeypatch.setattr(timing, "_TIME_TO_CATCH_UP", -1)
    visits = [part(grey(10)), part(grey(20))], [part(grey(30))]
    with Phone(*visits, stalls=True) as phone, opened(phone.url()) as camera:
        assert levels(camera, 2) == [10, 30]


def test_watching_a_stream_gives_its_frames_and_then_its_fault():
    with Phone([part(grey(10)), part(grey(90))]) as phone:
        frames = frames_from(parse_source(phone.url()))
        assert [next(frames).image[0, 0, 0] for _ in range(2)] == [10, 90]
        with pytest.raises(CameraError, match="has stopped"):
            next(frames)


def test_a_pictures_timestamp_is_read_with_it():
    stamped = part(grey(1)).replace(b"\r\n\r\n", b"\r\nX-Timestamp: 12.500000\r\n\r\n", 1)
    buffer = bytearray(stamped + part(grey(2)))
    assert list(iter(partial(mjpeg.take_jpeg, buffer), None)) == [(grey(1), 12.5), (grey(2), None)]


@pytest.mark.parametrize("kind", [Phone, RtspPhone])
def test_no_library_prints_a_password(kind):
    with kind(login="ada:other") as phone:
        url = phone.url("ada:hunter2", "/video?pwd=hunter2")
        done = subprocess.run(
            [sys.executable, "-m", "pigtable", "watch", url], capture_output=True, text=True
        )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert phone.url(path=" ") in done.stderr and "hunter2" not in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "htp://ada:hunter2@127.0.0.1/video",
        "http:/ada:hunter2@127.0.0.1/video",
        "ada:hunter2@127.0.0.1:8080/video",
        "127.0.0.1:8080/video?pwd=hunter2",
        "http://ada:hunter2",
        "http://ada:hunter2@",
        "rtsp://ada:12/hunter2@127.0.0.1/live",
        "rtsp://ada:hunter2@[::1/live",
    ],
)
def test_a_mistyped_address_is_refused_and_not_repeated(text, capsys):
    with pytest.raises(PigtableError, match="address") as caught:
        parse_source(text)
    said = str(caught.value)
    for line in (f'source = "{text}"', f"source = {text}", f'fps = "{text}"'):
        with pytest.raises(PigtableError, match="line 2") as caught:
            parse_config(f"[camera]\n{line}".encode(), Path("config.toml"))
        said += str(caught.value)
    with pytest.raises(SystemExit):
        main(["play", text])
    assert "hunter2" not in said + capsys.readouterr().err


def test_the_settings_name_a_stream_and_print_without_its_password():
    config = parse_config(b'[camera]\nsource = "RTSP://ada:hunter2@127.0.0.1:554/hunter2"', Path("a.toml"))
    assert str(config.camera) == "rtsp://127.0.0.1:554"
    assert "hunter2" not in repr(config)
