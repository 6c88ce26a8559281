"""Whatever happens at whoever's table, the tracker may ask, but it is never wrong and never silent."""

import random

import pytest

from benchmarks.mishaps import Mark, mark
from pigtable.sim import Look, Mishap
from pigtable.sim.mishaps import SPOILT_THROWS
from tests.vision.tracking.rig import Rig

# A spoilt throw leaves the tray in no state for the next mishap, and test_throws.py has each of them.
MISHAPS = [mishap for mishap in Mishap if mishap not in SPOILT_THROWS]


def marked(rig, thrown, mishap=None):
    rig.events.clear()
    rig.finish()
    rig.wait(0.6)
    return mark(rig.events, thrown, mishap)


@pytest.mark.parametrize("seed", range(4))
def test_every_mishap_in_any_order_is_scored_rightly_or_asked_about(seed):
    count = 1 + seed % 2
    rig, marks = Rig(count, seed, look=Look.random(seed)), {}
    marks["first"] = marked(rig, rig.camera.throw(count=count))
    for mishap in random.Random(seed).sample(MISHAPS, len(MISHAPS)):
        marks[mishap] = marked(rig, rig.camera.act(mishap, count=count), mishap)
    assert [story for story, result in marks.items() if result is Mark.WRONG] == []
    assert list(marks.values()).count(Mark.ASKED) <= 4


@pytest.mark.parametrize("seed", range(4))
def test_with_frames_lost_at_random_a_throw_is_scored_rightly_or_asked_about(seed):
    luck, dice = random.Random(seed), 1 + seed % 3
    rig = Rig(dice if dice < 3 else None, seed, look=Look.random(seed))
    rig.wait(0.3)
    for _ in range(4):
        thrown = rig.camera.throw(count=dice)
        rig.events.clear()
        while not rig.camera.idle:
            for _ in range(luck.choice([0] * 12 + [1, 2, 3, 6, 15])):
                rig.camera.read()
            rig.step()
        rig.wait(1.8)
        assert mark(rig.events, thrown) is not Mark.WRONG
