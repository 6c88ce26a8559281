"""`play --caller` prints what `watch` prints."""

import json
from functools import partial
from pathlib import Path

import pytest

from pigtable.app import assembly, clock
from pigtable.cli import main
from pigtable.hardware import video
from pigtable.screen import display


@pytest.fixture
def lines_of(monkeypatch, capsys):
    """Runs a command with no display, on virtual time."""

    def probe_driver():
        raise display.DisplayError("No display was found.")

    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    monkeypatch.setattr(display, "probe_driver", probe_driver)
    monkeypatch.setattr(video, "PacedCamera", lambda recording: recording)
    monkeypatch.setattr(assembly, "Plan", partial(assembly.Plan, clock=clock.VirtualClock()))
    return run


@pytest.mark.parametrize("flags", [[], ["--dice", 6]])
def test_a_real_clip_gives_the_lines_of_watch_and_counts_as_real(real_dice, lines_of, flags):
    clip = real_dice / "clips" / "box.mp4"
    called = lines_of("play", "--sim", "--caller", "--camera", clip, *flags)
    assert called == lines_of("watch", clip, *flags) != []
    counted = {report["origin"]: list(report["counts"].values()) for report in lines_of("stats")}
    assert counted == {"camera": [3, 0, 1, 1, 0, 1]}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--dice", "2"], "--dice is for --caller"),
        (["--caller", "--players", "Ada,Ben"], "no players"),
        (["--caller", "--variant", "hog"], "no rules"),
    ],
)
def test_flags_that_do_not_go_together_are_named_before_anything_is_stored(capsys, flags, cause):
    assert main(["play", "--sim", *flags]) == 1
    assert cause in capsys.readouterr().err
    assert not list(Path.home().rglob("*"))
