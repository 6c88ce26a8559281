import csv
import json
from pathlib import Path

import cv2
import pytest

from pigtable.cli import main
from pigtable.errors import PigtableError
from pigtable.sim import Mishap, Simulator
from pigtable.vision import SpoiltThrow, Throw, throws


def record(path, camera, seconds=0.0):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, (640, 480))
    while (frame := camera.read()).time < seconds or not camera.idle:
        video.write(frame.image)
    video.release()
    return str(path)


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    camera = Simulator(fps=10)
    camera.throw([5, 2])
    camera.throw([1, 3, 6])
    camera.act(Mishap.HOVER)
    return record(tmp_path_factory.mktemp("clips") / "two throws.avi", camera)


def watch(capsys, *words):
    assert main(["watch", *map(str, words), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_each_throw_is_a_line_with_the_files_own_time(clip, capsys):
    roll, unsure = watch(capsys, clip, "--dice", 2)
    assert roll == {"event": "roll", "t": pytest.approx(1.4, abs=0.4), "values": [2, 5]}
    assert (unsure["event"], unsure["reason"], unsure["guess"]) == ("unsure", "3 dice, not 2", [1, 3, 6])


def test_without_a_count_any_number_of_dice_is_a_roll_in_plain_words(clip, capsys):
    assert main(["watch", clip]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(" s  ")[1] for line in lines] == ["roll 2 5", "roll 1 3 6"]


def test_a_clip_with_no_throw_says_so(tmp_path, capsys):
    assert main(["watch", record(tmp_path / "bare.avi", Simulator(fps=10), seconds=0.5)]) == 0
    assert capsys.readouterr().out == "No throws were seen.\n"


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "does not exist"), (b"", "is empty"), (b"hi", "not a video")]
)
def test_a_bad_file_gets_a_clear_error(tmp_path, capsys, content, cause):
    path = tmp_path / "game.mp4"
    if content is not None:
        path.write_bytes(content)
    assert main(["watch", str(path), "--json"]) == 1
    output = capsys.readouterr()
    assert cause in output.err and not output.out


@pytest.mark.parametrize("name", ["webcam.mp4", "scene-quick-rethrow.mp4", "scene-hover.mp4", "carpet-2.mp4"])
def test_real_throws_are_scored_once_and_in_time(real_dice, capsys, name):
    with (real_dice / "clips" / "labels.csv").open(encoding="utf-8") as file:
        row = next(row for row in csv.DictReader(file) if row["file"] == name)
    throws = [throw.split(":") for throw in row["throws"].split("|")]
    assert watch(capsys, real_dice / "clips" / name, "--dice", row["dice"]) == [
        {
            "event": "roll",
            "t": pytest.approx(float(rest) + 0.1, abs=0.4),
            "values": list(map(int, faces.split())),
        }
        for rest, faces in throws
    ]


def test_a_roll_with_no_tumble_seen_says_so(tmp_path, capsys):
    camera = Simulator(fps=10)
    camera.act(Mishap.CUP, [3])
    (roll,) = watch(capsys, record(tmp_path / "cup.avi", camera), "--dice", 1)
    assert (roll["values"], roll["tumbled"]) == ([3], False)


def test_python_yields_what_watch_prints(clip):
    roll, unsure = throws(Path(clip), dice=2)
    assert (type(roll), roll.values, roll.tumbled) == (Throw, [2, 5], True)
    assert (type(unsure), unsure.reason) == (SpoiltThrow, "3 dice, not 2")


@pytest.mark.parametrize(("source", "dice"), [(None, 1), (0, 1), ("pi:2", 1), ("a.mp4", 0), ("a.mp4", "2")])
def test_python_refuses_what_is_no_camera_or_no_count_at_once(source, dice):
    with pytest.raises(PigtableError):
        throws(source, dice)
