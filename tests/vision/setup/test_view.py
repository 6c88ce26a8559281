"""The judge of the view names the cause, and no other. The tilted pictures are `benchmarks.views` renders."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.views.spoiling import blurred, darker, glaring, smaller_picture, smaller_scene
from pigtable.vision.dice import Region
from pigtable.vision.reader import Reader
from pigtable.vision.setup.advice import Cure
from pigtable.vision.setup.view import ViewJudge
from tests.vision.setup.scenes import FLOOR, five, scene

reader = cache(Reader)


def verdict(*pictures, camera="", region=None, rate=15):
    """On a film that rests on each picture for half a second."""
    film = [picture for picture in pictures for _ in range(max(8, rate // 2))]
    frames = ((picture, number / rate, region) for number, picture in enumerate(film))
    return ViewJudge(reader(), camera).survey(frames)


def faults(*pictures, **options):
    return [problem.fault for problem in verdict(*pictures, **options).problems]


def on(level):
    """The die, on a plain grey table."""
    image = np.full((480, 640, 3), level, np.uint8)
    image[216:265, 296:345] = scene(die_side=48)[216:265, 296:345]
    return image


def test_a_good_view_has_no_fault_with_or_without_a_die():
    assert (faults(scene(die_side=48)), faults(scene())) == ([], [])
    assert (verdict(scene(die_side=48)).die_seen, verdict(scene()).die_seen) == (True, False)


@pytest.mark.parametrize(
    ("spoil", "degree", "named"),
    [
        (smaller_picture, 0.6, []),
        (smaller_picture, 0.3, ["far"]),
        (smaller_scene, 0.3, ["far"]),
        (smaller_scene, 0.1, ["far"]),
        (darker, 0.5, []),
        (darker, 0.2, ["dark"]),
        (darker, 0.01, ["dark"]),
        (blurred, 1.2, []),
        (blurred, 3.5, ["blurred"]),
        (blurred, 10, ["blurred"]),
    ],
)
def test_a_spoilt_view_is_named_for_what_it_is_even_if_no_die_can_be_read(spoil, degree, named):
    assert faults(spoil(scene(), degree), spoil(scene(die_side=48), degree)) == named


@pytest.mark.parametrize(("tilt", "named"), [(40, []), (65, ["low"]), (80, ["low"])])
def test_a_low_camera_is_named_even_when_a_side_passes_for_the_top(tilt, named):
    assert faults(cv2.imread(str(Path(__file__).with_name(f"tilted-{tilt}.jpg")))) == named


def test_one_cocked_die_under_a_good_camera_is_not_a_low_camera():
    judge = ViewJudge(reader())
    for number in range(30):
        shift, lean = (0, (0, 0)) if number < 15 else (60, (0, -0.85))
        die = replace(five(), x=320 + shift, lean=lean)
        judge.doubt()
        judge.see(np.roll(on(90), shift, axis=1), number / 15, dice=[die])
    assert judge.verdict.problems == ()


def test_a_black_cloth_is_not_darkness_and_a_white_table_or_paper_is_not_glare():
    paper = cv2.rectangle(scene(die_side=48), (130, 110), (260, 260), (255, 255, 255), -1)
    assert (faults(on(12)), faults(on(255)), faults(paper)) == ([], [], [])


def test_a_lamp_reflected_in_the_tray_is_glare_and_beside_it_is_not():
    inside, beside = scene(die_side=48), scene(die_side=48)
    inside[100:300, 120:290], beside[:, :110] = (
        glaring(inside[100:300, 120:290], 0.1),
        glaring(beside[:, :110], 0.1),
    )
    assert (faults(inside, region=Region(*FLOOR)), faults(beside, region=Region(*FLOOR))) == (["glare"], [])


def test_a_die_that_streaks_across_the_tray_is_not_blur():
    judge, streak = ViewJudge(reader()), cv2.blur(on(90), (25, 1))
    for number in range(15):
        judge.see(np.roll(streak, 20 * number, axis=1), number / 15)
    assert (judge.verdict.problems, judge.spoilt) == ((), 0)


def test_the_worse_of_two_faults_comes_first():
    assert faults(darker(smaller_scene(scene(die_side=48), 0.37), 0.11)) == ["dark", "far"]
    assert faults(darker(smaller_scene(scene(die_side=48), 0.25), 0.25)) == ["far", "dark"]


def test_the_cure_suits_the_camera():
    def cure(picture, **options):
        return verdict(picture, **options).problems[0].cure

    assert cure(smaller_picture(scene(die_side=48), 0.3)) is Cure.LARGER_PICTURE
    assert cure(scene(die_side=16), camera="usb:C270") is Cure.LOWER_WEBCAM
    soft = blurred(scene(die_side=48), 3.5)
    assert [cure(soft, camera=name) for name in ("imx219", "imx708_wide")] == [Cure.TURN_LENS, Cure.AUTOFOCUS]
    assert cure(scene(), camera="phone", rate=4) is Cure.NEARER_WIFI


def test_a_stall_or_frames_in_bunches_are_no_measure_of_the_rate():
    judge = ViewJudge(reader())
    for number in range(30):
        judge.see(scene()[:48, :64], number // 3 * 0.2 + number % 3 * 0.001 + 3 * (number > 12))
    assert judge.frame_rate == pytest.approx(15)


def test_a_good_view_costs_three_looks_and_a_changed_one_is_noticed_at_once():
    judge, good = ViewJudge(reader()), scene(die_side=48)
    assert sum(bool(judge.see(good, number / 15, dice=[five()])) for number in range(120)) == 3
    for number in range(120, 140):
        judge.see(darker(good, 0.15), number / 15)
    assert [problem.fault for problem in judge.verdict.problems] == ["dark"]
