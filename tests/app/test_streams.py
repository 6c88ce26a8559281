"""A phone as the camera, on bad Wi-Fi or at a slow table: a throw is scored once, or asked about."""

import math
from collections import deque
from types import SimpleNamespace

import pytest

from pigtable.app.devices import SimulatedFeed
from pigtable.hardware.camera import Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.timing import Timing
from pigtable.match.commands import Play
from pigtable.rules import Roll
from tests.match.clients import Client


class PhoneFeed(SimulatedFeed):
    """The simulated tray, filmed live. While the Wi-Fi is `stalled`, the phone queues `room` pictures."""

    stalled = frozen = False
    room = math.inf
    # Seconds that the table takes over a frame, and that the network takes over a picture.
    cost = delay = 0

    def __init__(self, clock):
        super().__init__(clock)
        self._timing, self._queued, self._timed = Timing(), deque(), deque()
        self._image, self._free = None, 0

    def open_camera(self):
        return SimpleNamespace(
            name="stream", read=lambda: Frame(*self._timed.popleft(), live=True), close=list
        )

    def poll(self):
        now, frames = self._now(), []
        while self._due <= now:
            image = self.simulator.read().image
            self._image = self._image if self.frozen else image
            if len(self._queued) < self.room or not self.stalled:
                self._queued.append((self._image, self._due))
            self._due += 1 / 15
        while self._queued and not self.stalled and self._queued[0][1] + self.delay <= now:
            image, taken = self._queued.popleft()
            self._timed += self._timing.add(image, now, taken if self.delay else None)
        while self._timed:
            self.step()
            # As the camera's thread does while it waits for the next.
            self._deadline = now + 3
        while self._free <= now and (more := CameraFeed.poll(self)):
            frames += more
            self._free = max(self._free, now - 1 / 15) + self.cost
        return frames


@pytest.fixture
def table(switch_on):
    table = switch_on(open_feed=PhoneFeed)
    table.throw(2)
    return table


def scored(table):
    return [move.get("values", move["event"]) for move in table.moves]


def question(table):
    return table.app.match.snapshot.question


def throw_in_a_stall(table, face):
    """The throw lands, and the Wi-Fi is still down."""
    table.feed.stalled = True
    table.simulator.throw([face])
    table.wait(2.8)


def recover(table):
    table.feed.stalled = table.feed.frozen = False
    table.wait(2.5)


def test_a_throw_in_a_stall_that_catches_up_is_scored(table):
    throw_in_a_stall(table, 4)
    assert scored(table) == [[2]]
    recover(table)
    assert (scored(table), question(table)) == ([[2], [4]], None)


@pytest.mark.parametrize("seconds", [0, 3])
def test_a_throw_that_the_phone_never_sent_is_scored_or_asked_about(table, seconds):
    table.feed.room = 0
    throw_in_a_stall(table, 4)
    table.wait(seconds)
    recover(table)
    assert scored(table) == [[2], [4]] or (scored(table), list(question(table).faces)) == ([[2]], [4])


def test_nobody_holds_ahead_of_a_bust_that_is_stuck_in_the_network(table):
    table.feed.stalled = True
    table.simulator.throw([1])
    table.wait(2)
    table.hold()
    recover(table)
    assert (scored(table), table.state.scores["Ada"]) == ([[2], [1]], 0)


def test_a_throw_entered_by_hand_in_a_stall_is_not_scored_again_when_it_arrives(table):
    throw_in_a_stall(table, 4)
    Client(table.app.match).do(Play(Roll((4,))))
    recover(table)
    assert (scored(table), question(table)) == ([[2], [4]], None)


def test_a_throw_that_arrives_after_the_game_went_on_without_it_is_not_the_next_players(table):
    throw_in_a_stall(table, 4)
    table.wait_for(lambda: "no pictures" in table.warnings)
    table.hold()
    recover(table)
    assert (scored(table), question(table)) == ([[2], "hold"], None)


def test_a_frozen_picture_is_named_until_it_thaws_and_what_was_thrown_is_not_passed_over(table):
    table.feed.frozen = True
    table.throw(5)
    table.wait_for(lambda: "frozen" in table.warnings, seconds=8)
    recover(table)
    assert not table.warnings
    assert scored(table) == [[2], [5]] or list(question(table).faces) == [5]


def test_late_pictures_are_named_and_their_throw_is_scored(table):
    table.feed.delay = 0.01
    table.wait(0.5)
    table.feed.delay = 2.6
    table.throw(5)
    table.wait_for(lambda: len(table.moves) == 2, seconds=4)
    assert "late" in table.warnings and scored(table) == [[2], [5]]


def test_a_table_with_time_for_half_the_frames_scores_each_throw_and_never_lags(table):
    table.feed.cost = 0.125
    for face in (5, 3, 6):
        table.throw(face)
    table.wait(1)
    assert (scored(table), table.warnings) == ([[2], [5], [3], [6]], "")
