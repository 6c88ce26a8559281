import pytest

from pigtable.vision.setup.drift import DriftWatch, Fit
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import Profile
from pigtable.vision.setup.tray import WHOLE_PICTURE, find_tray
from tests.vision.setup.scenes import five, scene


@pytest.fixture
def watch():
    return DriftWatch(Profile("imx708", find_tray(scene()), landmarks=Landmarks.of(scene())))


def after(watch, *seconds):
    for t, image in enumerate(seconds):
        watch.see(image, t, [five()])
    return watch.fit


def test_dice_in_the_tray_change_nothing(watch):
    assert after(watch, *[scene(die_side=48)] * 6) == Fit(find_tray(scene()))


def test_a_tray_that_has_slid_is_followed(watch):
    slid = scene(shift=(-60, 40))
    fit = after(watch, *[slid] * 5)
    assert fit.tray == pytest.approx(find_tray(slid), abs=0.02)
    assert not fit.tray_lost


def test_a_camera_that_was_moved_uses_the_whole_picture_and_says_so_until_it_is_put_back(watch):
    fit = after(watch, *[scene(scale=0.4)] * 5)
    assert fit.tray == WHOLE_PICTURE
    assert fit.tray_lost
    assert after(watch, *[scene()] * 5) == Fit(find_tray(scene()))


def test_a_passing_sleeve_or_shadow_is_not_drift(watch):
    assert after(watch, scene(), scene(scale=3), scene(scale=3), scene(light=0.3), scene()) == Fit(
        find_tray(scene())
    )


@pytest.mark.parametrize("light", [0.02, 0.4, 2.0])
def test_another_lamp_frees_the_exposure_and_keeps_the_tray(watch, light):
    assert after(watch, *[scene(light=light)] * 5) == Fit(find_tray(scene()), same_light=False)
