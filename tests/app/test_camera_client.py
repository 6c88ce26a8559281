"""Between the tracker and the match: what people say goes back, and a slow read holds nobody up."""

import threading
import time
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

from pigtable.app import watcher
from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import RealClock, VirtualClock
from pigtable.hardware.camera import Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.match.commands import Answer, Play, Undo
from pigtable.panel.inputs import Action
from pigtable.panel.view import Menu
from pigtable.rules import Roll, Rules
from pigtable.store.pictures import Misread, Pictures
from tests.match.clients import READ, Client, cocked, possible, throw


class ScriptedTracker:
    """Each frame gives the next event of the `script`, once `may_read` is set."""

    region = die_size = None
    experience = None
    status = READ

    def __init__(self, reader, count):
        self.count, self.script, self.answers, self.threads = count, deque(), [], set()
        self.may_read, self.reading = threading.Event(), threading.Event()
        self.may_read.set()

    def update(self, image, t):
        self.threads.add(threading.current_thread())
        self.reading.set()
        assert self.may_read.wait(20)
        event = self.script.popleft()
        if isinstance(event, Exception):
            raise event
        return [event]

    def answer(self, was_throw):
        self.answers.append(was_throw)

    def reset(self):
        pass


class FedByHand(CameraFeed):
    def __init__(self, clock):
        super().__init__(None, clock.now, threaded=False)

    def add_frame(self):
        self._recorded.append(Frame(np.zeros((120, 160, 3), np.uint8), 0))


@pytest.fixture
def table(request, monkeypatch, tmp_path):
    def show(*events):
        for event in events:
            tracker.script.append(event)
            app.camera.feed.add_frame()

    def run_until(done):
        give_up = time.monotonic() + 20
        while not done():
            assert time.monotonic() < give_up
            app.step()

    monkeypatch.setattr(watcher, "Tracker", ScriptedTracker)
    monkeypatch.setattr(watcher.ThrowPictures, "take", lambda *_: "key")
    monkeypatch.setattr(watcher.ThrowPictures, "get", lambda *_: b"jpeg")
    clock, lines = getattr(request, "param", VirtualClock)(), []
    plan = Plan(FedByHand, True, lambda moved: lines.append(moved.record), clock, data_dir=tmp_path)
    with assemble(plan) as app:
        tracker = app.camera.watcher.tracker
        app.panel.start(Rules(), ["Ada", "Ben"])
        host = Client(app.match)
        yield SimpleNamespace(
            app=app, tracker=tracker, host=host, lines=lines, show=show, run_until=run_until
        )
        tracker.may_read.set()


def steps(table):
    table.app.step()
    table.app.step()


@pytest.mark.parametrize("was_throw", [True, False])
def test_the_tracker_hears_the_answer_to_its_question(table, tmp_path, was_throw):
    table.show(possible(6))
    steps(table)
    table.host.do(Answer(was_throw))
    steps(table)
    assert (table.tracker.answers, len(table.lines)) == ([was_throw], was_throw)
    kept = [] if was_throw else [Misread((), (6,), "a nudge, not a throw", "")]
    assert list(Pictures(tmp_path).misreads().values()) == kept


def test_only_the_undoing_of_the_latest_untumbled_throw_tells_the_tracker_no(table):
    table.show(throw(2, tumbled=False), throw(3, tumbled=False), throw(4))
    steps(table)
    assert [line.get("tumbled") for line in table.lines] == [False, False, None]
    table.show(throw(5, tumbled=False))
    steps(table)
    for _ in range(4):
        table.host.do(Undo())
        steps(table)
        assert table.tracker.answers == [False]


def test_a_spoilt_throw_keeps_its_picture_with_the_value_that_was_entered(table, tmp_path):
    table.show(spoilt := cocked(4))
    steps(table)
    table.host.do(Play(Roll((5,))))
    steps(table)
    assert list(Pictures(tmp_path).misreads().values()) == [Misread((5,), (4,), spoilt.reason, "")]


def test_with_no_display_a_question_does_not_block_later_throws(table):
    table.show(possible(6), throw(3), cocked(2), throw(4))
    steps(table)
    assert ([line["values"] for line in table.lines], table.tracker.answers) == ([[3], [4]], [])
    assert table.tracker.threads == {threading.current_thread()}


def begin_a_slow_read(table, event):
    table.show(throw(5))
    table.run_until(lambda: table.lines and table.app.match.snapshot.tray)
    table.tracker.may_read.clear()
    table.tracker.reading.clear()
    table.show(event)
    assert table.tracker.reading.wait(20)


@pytest.mark.parametrize("table", [RealClock], indirect=True)
class TestOnItsOwnThread:
    def test_a_slow_read_holds_up_no_press(self, table):
        begin_a_slow_read(table, throw(3))
        table.app.keys.put(Action.LONG_NEXT, 0)
        table.app.step()
        assert isinstance(table.app.panel.view.page, Menu)
        assert threading.current_thread() not in table.tracker.threads

    @pytest.mark.parametrize(("face", "banked"), [(1, 0), (3, 8)])
    def test_hold_comes_after_the_frames_before_it(self, table, face, banked):
        begin_a_slow_read(table, throw(face))
        table.app.keys.put(Action.HOLD, 0)
        steps(table)
        assert len(table.lines) == 1
        table.tracker.may_read.set()
        table.run_until(lambda: table.app.match.snapshot.state.current == "Ben")
        assert table.app.match.snapshot.state.scores == {"Ada": banked, "Ben": 0}

    def test_dice_entered_while_they_were_being_read_count_once(self, table):
        begin_a_slow_read(table, throw(3))
        table.host.do(Play(Roll((3,))))
        table.tracker.may_read.set()
        while table.tracker.script or not table.app.camera.watcher.news:
            time.sleep(0.01)
        steps(table)
        assert table.app.match.snapshot.state.turn_total == 8

    def test_a_failure_there_stops_the_loop(self, table):
        table.show(ZeroDivisionError())
        with pytest.raises(ZeroDivisionError):
            table.run_until(lambda: False)
