"""Clips at a running table: nothing is stored unasked, and what is stored replays to its verdict."""

import csv
import json
import sys

import numpy as np
import pytest

from benchmarks import reports
from benchmarks.clips import evening
from pigtable.cli import main
from pigtable.match.commands import Play, Undo
from pigtable.panel.inputs import Action
from pigtable.rules import Roll, Rules
from pigtable.sim import Mishap
from pigtable.store.pictures import Misread, Pictures, clip_of
from pigtable.vision.clips.clip import load_clip
from tests.match.clients import Client


def printed(capsys, *words):
    capsys.readouterr()
    assert main([*map(str, words), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_corrected_roll_is_watched_kept_exported_and_replayed(switch_on, tmp_path, capsys):
    data, out = tmp_path / "Ada's table", tmp_path / "report"
    table = switch_on(data_dir=data)
    table.throw(4)
    table.throw(5)
    table.long_next()
    table.choose("Correct a roll", "Ada", "6")
    table.long_next()
    table.choose("Keep a clip of that")
    assert [(item.label, item.faces) for item in table.view.page.items] == [
        ("Really 6", (5,)),
        ("Scored", (4,)),
    ]
    table.hold()
    shown = table.app.camera.clips.picture(table.view.page.picture)
    table.wait(0.5)
    assert not np.array_equal(shown, table.app.camera.clips.picture(table.view.page.picture))
    assert not list(data.rglob("*.mkv"))
    table.next()
    assert table.view.notice == "The clip is kept."
    [stored] = data.rglob("*.mkv")
    assert sys.platform == "win32" or stored.stat().st_mode & 0o077 == 0

    [exported] = printed(capsys, "misreads", "--data-dir", data, "--out", out)
    [row] = csv.DictReader((out / "labels.csv").read_text().splitlines())
    assert (row["values"], row["read"], str(out / row["clip"])) == ("6", "5", exported["clip"])
    assert [(line["event"], line["values"]) for line in printed(capsys, "watch", exported["clip"])] == [
        ("roll", [5])
    ]
    assert [line["values"] for line in printed(capsys, "read", exported["file"])] == [[5]]
    assert load_clip(stored).part == pytest.approx(table.simulator.tray, abs=30)
    about = (out / "table.json").read_text()
    assert list(json.loads(about)) == ["version", "checks", "settings"] and "Ada" not in about
    assert [(each.now, each.as_at_table) for each in reports.judge(out)] == [(reports.Outcome.WRONG, True)]


def test_a_throw_that_was_missed_is_kept_with_the_value_that_was_entered(switch_on, tmp_path, monkeypatch):
    table = switch_on(data_dir=tmp_path)
    monkeypatch.setattr(table.app.camera.watcher.tracker, "update", lambda *_: [])
    table.throw(3)
    Client(table.app.match).do(Play(Roll((3,))))
    table.long_next()
    table.choose("Keep a clip of that")
    table.next()
    assert list(Pictures(tmp_path).misreads().values()) == [Misread((3,), (), "missed", "sim")]
    Pictures(tmp_path).export(tmp_path / "report")
    assert [each.now for each in reports.judge(tmp_path / "report")] == [reports.Outcome.RIGHT]


def test_a_question_offers_its_clip_and_is_still_there_afterwards(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path)
    table.act(Mishap.SPARE, 4)
    question = table.view.page
    table.wait(0.6)
    table.app.panel.handle(Action.BOTH, table.app.devices.clock.now())
    table.wait(0.6)
    assert table.view.page.title == "Keep this clip?"
    # A child who leans on the buttons keeps nothing.
    table.hold()
    assert table.view.page == question and not (tmp_path / "misreads").exists()


def test_a_roll_that_is_mended_by_undo_and_enter_is_a_misread(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path)
    host = Client(table.app.match)

    def undo_and_enter(face):
        host.do(Undo())
        host.do(Play(Roll((face,))))
        table.wait(0.1)
        return [(each.values, each.read, each.reason) for each in Pictures(tmp_path).misreads().values()]

    table.throw(4)
    assert undo_and_enter(4) == []
    assert undo_and_enter(6) == [((6,), (4,), "corrected")]
    assert undo_and_enter(4) == [((4,), (4,), "corrected by mistake")]


def test_every_clip_of_a_short_evening_replays_to_its_verdict(tmp_path):
    clips = list(evening(tmp_path, seed=3, acts=[Mishap.CUP, Mishap.BUMP, Mishap.COCKED]))
    assert len(clips) >= 2 and [clip.again for clip in clips] == [clip.at_table for clip in clips]


def test_a_clip_that_is_kept_in_a_later_game_is_forgotten_with_those_who_threw(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path)
    table.throw(4)
    table.app.panel.start(Rules(), ["Kim", "Lee"])
    table.throw(5)
    for offer in table.app.camera.clips.offers():
        table.app.camera.clips.keep_offered(offer.key)
    assert len(list(tmp_path.rglob("*.mkv"))) == 2
    assert table.app.match.store.forget("Ada")
    assert [each.read for picture, each in Pictures(tmp_path).misreads().items() if clip_of(picture)] == [
        (5,)
    ]
