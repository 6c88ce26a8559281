import json
import sys

import cv2
import pytest

from benchmarks.films.marking import Figures, Mark, Said, Verdict, mark_film
from benchmarks.films.truth import Act, Table, Truth
from benchmarks.films.watching import watch_film
from benchmarks.films.world import World
from pigtable.errors import PigtableError
from pigtable.sim import Simulator

THROW, FIDGET = Act("plain", start=1, rest=3, values=[2, 5]), Act("slide", start=6)


@pytest.mark.parametrize(
    ("said", "throw", "fidget"),
    [
        ([Said(3.2, [2, 5])], "right", "right"),
        ([Said(2.7, [2, 5])], "right", "right"),
        ([Said(3.1, [2], "1 of 2 dice"), Said(3.5, [2, 5])], "right", "right"),
        ([Said(3.6, [2, 5])], "late", "right"),
        ([Said(3.2, [2, 5], "nudge?"), Said(7, [2, 5], "nudge?")], "asked", "asked"),
        ([], "MISSED", "right"),
        ([Said(2.6, [2, 5])], "FALSE", "right"),
        ([Said(3.2, [2, 6])], "FALSE", "right"),
        ([Said(3.2, [2, 5]), Said(4, [2, 5])], "FALSE", "right"),
        ([Said(6, [2, 5])], "MISSED", "FALSE"),
    ],
)
def test_a_throw_and_a_fidget_are_marked_by_what_was_said_during_each(said, throw, fidget):
    assert [mark.verdict for mark in mark_film([THROW, FIDGET], said)] == [throw, fidget]


def test_a_spoilt_throw_is_not_judged_and_what_it_set_off_is_blamed_on_no_other():
    marks = mark_film([THROW, Act("spoilt", 6, 8, [1, 1])], [Said(3.25, [2, 5]), Said(8, [4])])
    assert [(mark.verdict, mark.delay) for mark in marks] == [("right", 0.25)]


@pytest.mark.parametrize(
    ("throws", "fidgets", "met"),
    [
        (["late"] * 4, ["asked"] * 4, True),
        (["late"] * 5, [], False),
        (["MISSED"], [], False),
        ([], ["FALSE"], False),
        ([], ["asked"] * 5, False),
    ],
)
def test_the_targets_on_200_throws_and_20_fidgets(throws, fidgets, met):
    def marks(act, faults, total):
        return [Mark(act, [], Verdict(each)) for each in faults + ["right"] * (total - len(faults))]

    assert Figures(marks(THROW, throws, 200) + marks(FIDGET, fidgets, 20)).meet_targets == met


def test_a_seed_keeps_its_table():
    assert World(13).table == Table(count=5, fps=30, surface="green-felt", tray=True, dim=True)


@pytest.fixture
def no_mujoco(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    monkeypatch.setenv("MUJOCO_GL", "disable")
    monkeypatch.setenv("LP_NUM_THREADS", "0")


def test_a_film_that_is_there_is_watched_marked_and_timed(tmp_path, no_mujoco):
    camera = Simulator(seed=0, fps=15)
    frames = [camera.read().image.copy() for _ in range(15)]
    camera.throw([4])
    while not camera.idle:
        frames.append(camera.read().image.copy())
    frames += frames[-1:] * 15
    codec = cv2.VideoWriter_fourcc(*"MJPG")
    writer = cv2.VideoWriter(str(tmp_path / "film-7.avi"), codec, 15, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    truth = Truth(Table(1, 15, "green-felt", True, False), [Act("plain", 1, 1, [4]), Act("hover", 60)])
    (tmp_path / "film-7.json").write_text(truth.as_json())
    assert json.loads(truth.as_json())["acts"][1] == {"kind": "hover", "start": 60}

    viewing = watch_film(tmp_path, 7)
    assert [[said.values for said in mark.said] for mark in viewing.marks] == [[[4]], []]
    assert viewing.frames == len(frames) and viewing.tracking > 0 and viewing.blob_pass > 0


def test_a_new_film_without_mujoco_names_the_extra(tmp_path, no_mujoco):
    with pytest.raises(PigtableError, match=r"\.\[films\]"):
        watch_film(tmp_path, 7)
