import json
from functools import partial

import pygame
import pytest

from pigtable.app import assembly
from pigtable.app.clock import VirtualClock
from pigtable.cli import main
from pigtable.vision.setup.profile import Profile, Profiles


@pytest.fixture
def calibrate(monkeypatch, tmp_path, capsys):
    """Runs the command on virtual time, with a key typed each second."""

    def run(keys, *flags):
        waiting = list(keys)

        class Typist(VirtualClock):
            def wait_until(self, moment):
                assert moment < 30, "set-up never ended"
                if int(moment) > int(self.now()) and waiting:
                    char = waiting.pop(0)
                    for kind in (pygame.KEYDOWN, pygame.KEYUP):
                        pygame.event.post(pygame.event.Event(kind, key=ord(char), unicode=char, mod=0))
                super().wait_until(moment)

        monkeypatch.setattr(assembly, "Plan", partial(assembly.Plan, clock=Typist()))
        status = main(
            ["calibrate", "--sim", "--json", "--size", "480x320", "--data-dir", str(tmp_path), *flags]
        )
        out, err = capsys.readouterr()
        return status, err or json.loads(out)

    return run


def test_it_saves_a_profile_for_the_simulated_camera(calibrate, tmp_path):
    profiles = Profiles(tmp_path)
    assert calibrate("hhnh") == (0, {"saved": True, "camera": "sim", "file": str(profiles.path("sim"))})
    assert 0 < profiles.load("sim").tray.left < 0.1


def test_on_a_screen_it_ends_with_throws_and_their_score(calibrate, monkeypatch):
    monkeypatch.setattr("pigtable.app.monitor.Monitor.visible", True)
    status, result = calibrate("hhnh5..hhh")
    assert (status, result["saved"], result["right"], result["throws"]) == (0, True, 1, 1)


def test_leaving_saves_nothing(calibrate, tmp_path):
    assert calibrate("\x1b") == (0, {"saved": False})
    assert Profiles(tmp_path).load("sim") is None


def test_a_profile_that_cannot_be_saved_is_an_error(calibrate, tmp_path):
    (tmp_path / "cameras").touch()
    status, error = calibrate("hhnh")
    assert (status, error.count("was not saved")) == (1, 1)


def test_forget_deletes_the_profiles(calibrate, tmp_path):
    Profiles(tmp_path).save(Profile("imx708"))
    assert calibrate("", "--forget") == (0, {"forgotten": 1})
    assert Profiles(tmp_path).load("imx708") is None


def test_with_no_camera_there_is_nothing_to_set_up(calibrate):
    status, error = calibrate("", "--camera", "none")
    assert (status, "nothing to set up" in error) == (1, True)
