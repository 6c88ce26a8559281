import json
import sys
from contextlib import closing
from functools import partial

import cv2
import pygame
import pytest

from pigtable.cli import doctor as command
from pigtable.cli import main
from pigtable.doctor import devices, system
from pigtable.doctor.buttons import ButtonTest
from pigtable.hardware import board
from pigtable.rules import Game, Rules
from pigtable.screen.display import DisplayError
from pigtable.store.journal import Store
from tests.hardware.doubles import (
    Clock,
    SoundCards,
    Webcams,
    fake_lgpio,
    fake_picamera2,
    fake_screens,
    pretend_to_be_a_pi,
)
from tests.vision.setup.scenes import scene


@pytest.fixture
def doctor(capsys, monkeypatch, tmp_path):
    """Runs on a laptop with no cameras and no programs, whatever this machine has."""
    Webcams(monkeypatch, tmp_path)
    monkeypatch.setattr("pigtable.hardware.speakers._ALSA", tmp_path)
    monkeypatch.setattr(board, "_MODEL_FILE", tmp_path / "model")
    monkeypatch.setattr(board, "_CPU_FILE", tmp_path / "cpuinfo")
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setenv("PATH", str(tmp_path))

    def run(*words):
        status = main(["doctor", "--json", "--data-dir", str(tmp_path / "data"), *map(str, words)])
        found = {line["check"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}
        assert all((line["status"] == "ok") == (line["cure"] is None) for line in found.values())
        assert status == any(line["status"] == "failed" for line in found.values())
        return found

    return run


@pytest.fixture
def pi(doctor, monkeypatch, tmp_path):
    pretend_to_be_a_pi(monkeypatch, tmp_path)
    monkeypatch.setattr("pigtable.screen.display.probe_driver", lambda: pygame.display.init() or "KMSDRM")
    (tmp_path / "busctl").write_text("#!/bin/sh\necho 's \"yes\"'\n")
    (tmp_path / "busctl").chmod(0o755)
    return fake_picamera2(monkeypatch), fake_lgpio(monkeypatch, tmp_path)


def trouble(found):
    return {name: line["status"] for name, line in found.items() if line["status"] != "ok"}


def test_a_laptop_is_told_that_its_pins_are_mock_and_nothing_is_created(doctor, tmp_path):
    found = doctor()
    assert trouble(found) == {"camera": "warning", "display": "warning"}
    assert "mock pins" in found["gpio"]["detail"]
    assert not (tmp_path / "data").exists()


def test_people_get_the_cure_under_the_fault(doctor, capsys):
    assert main(["doctor", "--camera", "usb:0"]) == 1
    assert "failed   camera       No webcam is plugged in.\n" + " " * 22 + "Cure: " in capsys.readouterr().out


def test_a_healthy_pi(doctor, pi):
    found = doctor()
    assert trouble(found) == {}
    assert found["camera"]["detail"].startswith("imx708, 640x480")
    assert found["gpio"]["detail"] == "hold on BCM 5 (physical pin 29), next on BCM 6 (physical pin 31)"


def test_a_pi_with_everything_wrong_hears_about_everything(doctor, pi, monkeypatch, tmp_path):
    def no_display():
        raise DisplayError("kmsdrm not available. Connect a screen.")

    camera, chip = pi
    camera.loose, chip.busy = True, {6}
    (tmp_path / "busctl").unlink()
    (tmp_path / "hwmon1").mkdir()
    (tmp_path / "hwmon1" / "name").write_text("rpi_volt\n")
    (tmp_path / "hwmon1" / "in0_lcrit_alarm").write_text("1\n")
    (tmp_path / "bad.toml").write_text("[screen]\nrotaton = 90")
    monkeypatch.setattr(system, "_SENSORS", tmp_path)
    fake_screens(monkeypatch, tmp_path, card1_HDMI_A_1="disconnected")
    monkeypatch.setattr("pigtable.screen.display.probe_driver", no_display)
    monkeypatch.setattr("pigtable.screen.sounds.Sounds.available", False)
    monkeypatch.setattr("numpy.__version__", "1.19.5")
    found = doctor("--config", tmp_path / "bad.toml", "--data-dir", tmp_path / "bad.toml" / "data")
    cures = {
        "computer": "power supply",
        "settings": "Correct the file",
        "libraries": "install.sh",
        "storage": "--data-dir",
        "camera": "ribbon",
        "gpio": "Stop the program",
        "display": "HDMI",
        "audio": "USB speaker",
        "shutdown": "install.sh",
    }
    assert {name: cure for name, cure in cures.items() if cure in found[name]["cure"]} == cures


def test_the_sound_check_names_the_output_and_plays_when_asked(doctor, monkeypatch, tmp_path):
    SoundCards(monkeypatch, tmp_path)
    playing = []
    monkeypatch.setattr(devices.time, "sleep", lambda _: playing.append(pygame.mixer.get_busy()))
    assert doctor("--sound")["audio"]["detail"] == "HDMI 1 (hdmi), at 80%"
    assert playing == [True]


@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        ("auto", "warning", "Only the headphone"),
        ("hdmi", "warning", "does not open"),
        ("headphones", "ok", ""),
    ],
)
def test_a_silent_tv_is_not_ok_unless_the_jack_was_chosen(
    doctor, monkeypatch, tmp_path, output, status, words
):
    SoundCards(monkeypatch, tmp_path).broken = {"sysdefault:CARD=vc4hdmi1"}
    (tmp_path / "sound.toml").write_text(f'[sound]\noutput = "{output}"')
    audio = doctor("--config", tmp_path / "sound.toml")["audio"]
    assert audio["status"] == status
    assert words in audio["detail"]


def test_the_sound_check_uses_what_was_chosen_in_the_menu(doctor, monkeypatch, tmp_path):
    SoundCards(monkeypatch, tmp_path)
    with closing(Store(tmp_path / "data")) as store:
        store.set_preference("sound_output", "Headphones")
        store.set_preference("volume", 40)
    assert doctor()["audio"]["detail"] == "bcm2835 Headphones (headphones), at 40%"


def test_an_invisible_display_fails_on_a_pi(doctor, monkeypatch, tmp_path):
    pretend_to_be_a_pi(monkeypatch, tmp_path)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert trouble(doctor()).items() >= {"display": "failed", "gpio": "failed", "camera": "failed"}.items()


def test_a_library_that_does_not_load_leaves_the_other_checks_running(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    found = doctor()
    assert found["libraries"]["detail"].startswith("pygame does not load")
    assert (found["display"]["status"], found["gpio"]["status"]) == ("failed", "ok")


def test_a_running_table_is_pointed_out(doctor, tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        store.begin(Game(Rules(), ["Ada", "Ben"]))
        assert "A table is running" in doctor()["storage"]["detail"]
    assert "saved games: 1" in doctor()["storage"]["detail"]


def test_a_damaged_database_is_reported_and_left_alone(doctor, tmp_path):
    database = tmp_path / "data" / "games.sqlite3"
    database.parent.mkdir()
    database.write_bytes(b"scribble" * 100)
    assert "damaged" in doctor()["storage"]["detail"]
    assert database.read_bytes() == b"scribble" * 100


def test_the_live_test_finds_the_dead_button(doctor, pi, monkeypatch):
    clock, levels = Clock(), [1, 0]

    def press_hold_once(seconds):
        clock.sleep(seconds)
        if levels:
            pi[1].move(5, levels.pop())

    monkeypatch.setattr(command, "ButtonTest", partial(ButtonTest, clock=clock, sleep=press_hold_once))
    found = doctor("--buttons")
    assert (found["hold-button"]["status"], found["next-button"]["status"]) == ("ok", "failed")


def test_a_laptop_has_no_buttons_to_test(doctor, capsys):
    assert main(["doctor", "--buttons"]) == 1
    assert "H and N" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("side", "status", "cure"), [(48, "ok", None), (14, "warning", "Bring the camera nearer.")]
)
def test_a_films_view_is_judged_where_the_dice_rest(doctor, tmp_path, side, status, cure):
    film = cv2.VideoWriter(str(tmp_path / "film.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 10, (640, 480))
    for picture in [scene()] * 22 + [scene(die_side=side)] * 9 + [scene()] * 5:
        film.write(picture)
    film.release()
    found = doctor("--camera", tmp_path / "film.avi")
    assert found["camera"]["detail"] == "file, 640x480, 10 frames a second"
    assert (found["view"]["status"], found["view"]["cure"]) == (status, cure)
