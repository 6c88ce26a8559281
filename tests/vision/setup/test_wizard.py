from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.messages import camera_setup
from pigtable.vision.dice import Doubt
from pigtable.vision.setup.progress import SetupStep
from pigtable.vision.setup.tray import TrayBounds, find_tray
from pigtable.vision.setup.wizard import Wizard
from tests.vision.setup.scenes import five, scene

LOCKED = {"ExposureTime": 9000.0}


class Bench:
    """A wizard whose reader finds whatever the test has put in the tray."""

    def __init__(self, camera="imx219"):
        self.dice, self.t = [], 0.0
        self.wizard = Wizard(lambda image, region: self.dice, camera)
        self.image = scene(die_side=48)

    @property
    def words(self):
        return camera_setup.step(self.wizard.progress)

    def show(self, *dice, looks=2):
        self.dice = dice
        for _ in range(looks):
            self.t += 0.3
            self.wizard.see(self.image, self.t)

    def go_to_faces(self):
        self.show(five())
        self.wizard.hold()
        self.wizard.hold()
        self.wizard.locked(LOCKED)


@pytest.fixture
def bench():
    return Bench()


def test_three_presses_and_six_faces_make_a_profile(bench):
    bench.go_to_faces()
    for value in range(1, 7):
        bench.show(replace(five(), value=value))
    assert all(passed for _, passed in bench.words.checks)
    bench.wizard.hold()
    profile = bench.wizard.profile
    assert (profile.camera, profile.tray) == ("imx219", find_tray(bench.image))
    assert (profile.die_size, profile.controls) == (48 / 640, LOCKED)


def test_the_tray_can_be_set_with_two_buttons(bench):
    bench.show()
    bench.wizard.next()
    for edge, presses in [("left", 3), ("top", 2), ("right", 1), ("bottom", 0)]:
        assert edge in bench.words.title
        for _ in range(presses):
            bench.wizard.next()
        bench.wizard.hold()
    bench.show()
    assert (bench.wizard.step, bench.wizard.tray) == (SetupStep.PICTURE, TrayBounds(0.12, 0.08, 0.96, 1.0))


def test_a_face_counts_only_when_it_lies_still_and_is_read_surely(bench):
    bench.go_to_faces()
    bench.show(replace(five(), value=1), looks=1)
    bench.show(replace(five(), value=1, x=400), looks=1)
    bench.show(replace(five(), value=2, doubt=Doubt.COCKED))
    bench.show(five())
    assert bench.wizard.progress.faces_seen == (5,)


def test_with_no_picture_it_waits_and_can_be_left(bench):
    bench.wizard.hold()
    assert bench.words.text == "Waiting for the camera…"
    bench.wizard.back()
    assert (bench.wizard.step, bench.wizard.profile) == (SetupStep.FINISHED, None)


def test_skipping_the_faces_is_said_and_leaves_the_die_size_open(bench):
    bench.go_to_faces()
    bench.wizard.next()
    assert ("0 of 6 faces read", False) in bench.words.checks
    bench.wizard.hold()
    assert bench.wizard.profile.die_size is None


@given(st.lists(st.sampled_from(["hold", "next", "back"]), max_size=20))
def test_after_any_presses_going_back_leaves_set_up(presses):
    bench = Bench()
    bench.show(five(), looks=1)
    for press in [*presses, "back", "back", "back"]:
        getattr(bench.wizard, press)()
        bench.wizard.locked({})
    assert bench.wizard.step is SetupStep.FINISHED
