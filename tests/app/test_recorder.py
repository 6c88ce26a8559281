"""What the recorder holds of the tray's past, and that it stays within its bounds."""

import random

import numpy as np
import pytest

from pigtable.app.recorder import TrayRecorder
from pigtable.hardware.camera import Frame
from pigtable.match.questions import CameraReport
from pigtable.vision.clips.clip import MOST_SECONDS, Conditions, decoded
from pigtable.vision.dice import Region
from pigtable.vision.tracking.events import TrayStatus
from tests.match.clients import throw

KNOWN = Conditions((96, 72), Region(8, 8, 80, 56))


class Filming:
    def __init__(self, threaded=False):
        self.recorder, self.frames, self.place = TrayRecorder(threaded=threaded), 0, 0

    def film(self, seconds, moving=False, verdict=None):
        for left in reversed(range(round(15 * seconds))):
            self.frames, self.place = self.frames + 1, (self.place + 7 * moving) % 60
            image = np.full((72, 96, 3), 60, np.uint8)
            image[20:30, 10 + self.place : 20 + self.place] = 255
            report = CameraReport(throw(3), verdict) if verdict and not left else None
            self.recorder.add(Frame(image, self.frames / 15), KNOWN, TrayStatus(), report)

    def spans(self):
        clips = (take.clip() for take in self.recorder.takes())
        return [(clip.shots[0].t, clip.shots[-1].t) for clip in clips]


@pytest.mark.parametrize("threaded", [False, True])
def test_a_take_is_the_tray_from_just_before_the_throw_to_just_after_it(threaded):
    table = Filming(threaded)
    table.film(60)
    assert table.spans() == []
    table.film(2, moving=True, verdict="first")
    table.film(60)
    assert table.spans() == [pytest.approx((59.6, 63), abs=0.1)]
    assert decoded(table.recorder.takes()[0].clip().shots[0].jpeg).shape == (70, 94, 3)
    table.recorder.close()


def test_movement_with_no_verdict_is_a_take_too_and_outlasts_a_fresh_start():
    table = Filming()
    table.film(1)
    table.film(1, moving=True, verdict="first")
    table.film(0.8, moving=True)
    table.film(3)
    assert [take.key for take in table.recorder.takes()] == ["first"]
    table.film(1, moving=True)
    missed = table.recorder.takes()[0]
    table.recorder.restart()
    assert (missed.verdict, missed.follows) == (None, "first")
    assert [take.key for take in table.recorder.takes()] == [missed.key, "first"]


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_takes_are_short_in_order_and_hold_no_earlier_verdict(seed):
    luck, table, verdicts = random.Random(seed), Filming(), [0]
    for number in range(25):
        judged = luck.random() < 0.4
        table.film(luck.choice([0.2, 1, 3, 16]), luck.random() < 0.6, str(number) * judged)
        verdicts += [table.frames / 15] * judged
        takes = table.recorder.takes()
        for take in takes:
            times = [shot.t for shot in take.clip().shots]
            assert times == sorted(set(times)) and times[-1] - times[0] <= MOST_SECONDS
            assert times[0] >= max(t for t in verdicts if t < take.end)
        assert sum(len(shot.jpeg) for take in takes for shot in take.clip().shots) < 70 * 96 * 72
