"""The slow-Pi benchmark charges what it says, with a CPU clock that makes every step cost the same."""

import itertools
from types import SimpleNamespace

import pytest

from benchmarks.films import slow
from benchmarks.films.marking import Figures, Said, mark_film
from benchmarks.films.truth import Act
from pigtable.sim import Simulator

STEP = 0.01


def test_a_slower_table_says_the_same_later_and_reads_fewer_frames(monkeypatch):
    monkeypatch.setattr(slow, "time", SimpleNamespace(thread_time=itertools.count(0, STEP).__next__))
    camera, tables = Simulator(seed=0, fps=15), [slow.SlowTable(times, dice=1) for times in (1, 12)]
    first = camera.read()
    for table in tables:
        table.warm_up(first)
    camera.throw([4])
    while not camera.idle:
        frame = camera.read()
        for table in tables:
            table.show(frame)
    for table in tables:
        table.work_until(float("inf"))
    (quick,), (late,) = (table.said for table in tables)
    assert (quick.values, late.values, late.question) == ([4], [4], "")
    assert quick.lag == pytest.approx(STEP) and late.lag > 12 * STEP
    assert len(tables[1].steps) < len(tables[0].steps)


def test_a_roll_that_is_shown_during_the_next_act_is_late_and_not_false():
    acts = [Act("plain", start=1, rest=3, values=[4]), Act("slide", start=3.5)]
    marks = mark_film(acts, [Said(3.1, [4], lag=0.8)])
    assert [mark.verdict for mark in marks] == ["late", "right"]
    assert (Figures(marks).scored_within(0.5), Figures(marks).scored_within(1)) == (0, 1)
