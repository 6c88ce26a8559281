import threading

import numpy as np
import pytest

from pigtable.hardware.camera import CameraError, CameraFault, Frame
from pigtable.hardware.feed import CameraFeed
from tests.hardware.doubles import Clock

STALL = CameraError(CameraFault.STALLED, "Stalled.")


class Scripted:
    """Each read gives the next of: a timestamp, an error to raise, or something to call."""

    name = "scripted"

    def __init__(self, *script, live=False):
        self.script, self.calls, self.live = list(script), [], live

    def open(self):
        self.calls.append("open")
        return self

    def read(self):
        step = self.script.pop(0) if self.script else None
        if isinstance(step, Exception):
            raise step
        step = step() if callable(step) else step
        return None if step is None else Frame(np.zeros((1, 1, 3), np.uint8), step, self.live)

    def lock(self):
        return {"Exposure": 7}

    def apply(self, controls):
        self.calls.append(controls)

    def close(self):
        self.calls.append("close")


def stepped(camera, steps, clock=None):
    feed = CameraFeed(camera.open, clock or Clock(), threaded=False)
    for _ in range(steps):
        feed.step()
    return feed


def test_a_slow_table_loses_no_frame_of_a_recording():
    feed = stepped(Scripted(*range(20)), 20)
    assert [frame.time for frame in feed.poll()] == list(range(20))
    assert feed.poll() == []


def test_a_recording_is_read_no_further_than_the_table_has_room_for():
    camera = Scripted(*range(100))
    feed, times = CameraFeed(camera.open), []
    while len(times) < 100:
        feed.wait(0.01)
        frames = feed.poll()
        assert len(frames) <= 8
        times += [frame.time for frame in frames]
    feed.close()
    assert times == list(range(100))


def test_live_frames_are_late_if_they_wait_in_play_but_not_while_the_table_starts():
    clock = Clock()
    feed = CameraFeed(Scripted(*[clock] * 9, live=True).open, clock, threaded=False)

    def film_for_three_seconds():
        for _ in range(3):
            clock.sleep(1.1)
            feed.step()
        return [clock.now - frame.time for frame in feed.poll()]

    assert (film_for_three_seconds(), feed.problem) == ([0], None)
    assert film_for_three_seconds() == [pytest.approx(2.2)]
    assert (feed.problem.fault, feed.blind) == (CameraFault.LATE, False)
    clock.sleep(6)
    assert feed.problem is None


@pytest.mark.parametrize("error", [STALL, KeyError("a driver's surprise")])
def test_after_any_fault_it_reopens_and_locks_as_before(error):
    camera = Scripted(1, 2, error, 3)
    feed = stepped(camera, 1)
    locked = feed.lock()
    feed.step()
    assert locked.result(timeout=0) == {"Exposure": 7}
    feed.step()
    assert feed.problem.fault is CameraFault.STALLED
    feed.step()
    assert feed.problem is None
    assert camera.calls == ["open", "close", "open", {"Exposure": 7}]


@pytest.mark.parametrize(
    ("fault", "longest"), [(CameraFault.ABSENT, 4), (CameraFault.BUSY, 30), (CameraFault.FAILED, 30)]
)
def test_retries_slow_down_and_never_stop(fault, longest):
    feed = stepped(Scripted(*[CameraError(fault, "No.")] * 100), 0)
    waits = [feed.step() for _ in range(100)]
    assert (waits[0], waits[-1], feed.ended) == (0.5, longest, False)


@pytest.mark.parametrize("ending", [None, CameraError(CameraFault.UNREADABLE, "Cut short.")])
def test_a_recording_is_never_played_twice(ending):
    feed = stepped(Scripted(1, ending, 1), 3)
    assert feed.ended and len(feed.poll()) == 1
    assert isinstance(feed.lock().exception(timeout=0), CameraError)


def test_a_lock_fails_at_once_without_a_camera():
    assert stepped(Scripted(STALL), 1).lock().exception(timeout=0) is STALL


@pytest.mark.parametrize("live", [True, False])
def test_a_read_that_hangs_is_a_stall_and_at_last_hopeless_unless_it_is_of_a_recording(live):
    clock, seen = Clock(), []

    def hang():
        for seconds in (2, 2, 60):
            clock.sleep(seconds)
            seen.append((bool(feed.problem), feed.hopeless))
        return 2

    feed = stepped(Scripted(1, hang, live=live), 1, clock)
    feed.step()
    assert seen == [(False, False), (live, False), (live, live)]
    assert not feed.problem and not feed.hopeless


def test_repeated_stalls_are_hopeless_only_if_the_camera_has_worked():
    assert stepped(Scripted(1, *[STALL] * 5), 6).hopeless
    assert not stepped(Scripted(*[STALL] * 50), 50).hopeless


def test_the_thread_reads_to_the_end_and_releases_the_camera():
    last_read = threading.Event()
    camera = Scripted(1, 2, last_read.set)
    feed = CameraFeed(camera.open)
    assert last_read.wait(timeout=30)
    feed.close()
    assert [frame.time for frame in feed.poll()] == [1, 2]
    assert (feed.name, camera.calls) == ("scripted", ["open", "close"])
