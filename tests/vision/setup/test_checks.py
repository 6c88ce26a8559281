import cv2
import pytest

from pigtable.vision.dice import Region
from pigtable.vision.setup.advice import PictureFault
from pigtable.vision.setup.checks import problems
from tests.vision.setup.scenes import FLOOR, five, scene


def test_a_good_picture_has_no_problem():
    assert problems(scene(die_side=48), [five()], Region(*FLOOR)) == ()
    assert problems(scene()) == ()


@pytest.mark.parametrize("dice", [[], [five()]])
def test_a_dark_room_is_only_called_dark(dice):
    assert problems(scene(die_side=48, light=0.15), dice) == (PictureFault.DARK,)


def test_a_white_die_on_black_felt_is_not_too_dark():
    image = scene(light=0.2)
    image[216:265, 296:345] = scene(die_side=48)[216:265, 296:345]
    assert problems(image, [five()]) == ()


def test_a_lamp_reflected_in_the_tray_is_glare_and_outside_it_is_not():
    inside = cv2.circle(scene(die_side=48), (200, 160), 45, (255, 255, 255), -1)
    outside = cv2.circle(scene(die_side=48), (45, 160), 45, (255, 255, 255), -1)
    assert problems(inside, [five()], Region(*FLOOR)) == (PictureFault.GLARE,)
    assert problems(outside, [five()], Region(*FLOOR)) == ()


@pytest.mark.parametrize(("sigma", "dice"), [(3, [five()]), (7, [])])
def test_blur_is_named_even_when_it_hides_the_die(sigma, dice):
    assert problems(cv2.GaussianBlur(scene(die_side=48), (0, 0), sigma), dice) == (PictureFault.BLURRED,)


def test_a_slightly_soft_lens_passes():
    assert problems(cv2.GaussianBlur(scene(die_side=48), (0, 0), 1.2), [five()]) == ()


def test_a_small_die_means_that_the_camera_is_too_far_away():
    assert problems(scene(die_side=22), [five(22)]) == (PictureFault.FAR,)
