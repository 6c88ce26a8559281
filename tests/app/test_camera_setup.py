"""Set-up and its profile at a running table, and the pictures that misreads leave."""

from functools import partial

import cv2
import pytest

from pigtable.panel.view import CameraSetup
from pigtable.sim import Mishap
from pigtable.store.pictures import Misread, Pictures
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import Profile, Profiles
from pigtable.vision.setup.starting import starting_profile
from pigtable.vision.setup.tray import TrayBounds
from tests.app.rig import FaultyFeed
from tests.vision.setup.scenes import scene

MODULE_3 = partial(FaultyFeed, name="imx708")
STARTING = starting_profile("imx708").controls
LOCKED = {"ExposureTime": 9000.0}


def test_set_up_from_the_menu_saves_a_profile_and_scores_nothing(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path, open_feed=MODULE_3)
    table.long_next()
    table.choose("Settings", "Camera set-up")
    assert "Is the frame round your tray?" in table.view.page.text
    table.hold()
    table.throw(1)
    assert all(check.checked for check in table.view.page.checks)
    table.hold()
    for face in range(2, 7):
        table.throw(face)
    table.wait_for(lambda: table.view.buttons.hold == "Save", seconds=1)
    table.hold()
    assert table.view.page.title == "Throw 1 of 10"
    table.hold()
    assert (isinstance(table.view.page, CameraSetup), table.moves) == (False, [])
    profile = Profiles(tmp_path).load("imx708")
    assert (profile.controls, table.feed.controls) == (LOCKED, STARTING | LOCKED)
    assert profile.die_size * 640 == pytest.approx(48, rel=0.2)
    assert table.app.camera.watcher.tracker.region == pytest.approx(table.simulator.tray, abs=16)


def test_leaving_set_up_puts_the_saved_profile_back(switch_on, tmp_path):
    Profiles(tmp_path).save(Profile("imx708", controls=LOCKED))
    table = switch_on(data_dir=tmp_path, open_feed=MODULE_3)
    table.app.camera.start_setup()
    table.wait(0.3)
    assert table.feed.controls == STARTING
    table.long_next()
    table.wait(0.3)
    assert table.feed.controls == STARTING | LOCKED


def test_the_simulators_profile_is_not_applied_to_a_real_camera(switch_on, tmp_path):
    Profiles(tmp_path).save(Profile("sim", TrayBounds(0.1, 0.1, 0.5, 0.5), 0.3, LOCKED))
    table = switch_on(data_dir=tmp_path, open_feed=MODULE_3)
    table.wait(0.3)
    tracker = table.app.camera.watcher.tracker
    assert (tracker.region, tracker.die_size, table.feed.controls) == (None, None, STARTING)


def test_a_die_outside_the_marked_tray_is_not_scored(switch_on, tmp_path):
    Profiles(tmp_path).save(Profile("sim", TrayBounds(0, 0, 0.2, 0.05)))
    table = switch_on(data_dir=tmp_path)
    table.throw(5)
    assert table.moves == []


@pytest.mark.parametrize("die_size", [0.035, 0.2])
def test_another_die_than_the_one_at_set_up_is_still_read(switch_on, tmp_path, die_size):
    Profiles(tmp_path).save(Profile("sim", die_size=die_size))
    table = switch_on(data_dir=tmp_path)
    table.throw(5)
    assert table.state.turn_total == 5


def test_a_camera_moved_since_set_up_says_so_and_still_scores(switch_on, tmp_path):
    then = Landmarks.of(scene(scale=0.4))
    Profiles(tmp_path).save(Profile("sim", TrayBounds(0.3, 0.3, 0.7, 0.7), landmarks=then))
    table = switch_on(data_dir=tmp_path)
    table.wait_for(lambda: "camera has moved" in table.warnings, seconds=6)
    table.throw(5)
    assert table.state.turn_total == 5


def test_another_lamp_frees_the_locked_exposure(switch_on, tmp_path):
    Profiles(tmp_path).save(Profile("imx708", controls=LOCKED, landmarks=Landmarks.of(scene(scale=1))))
    table = switch_on(data_dir=tmp_path, open_feed=MODULE_3)
    table.wait(5)
    assert table.feed.controls == STARTING | LOCKED
    table.act(Mishap.LIGHT)
    table.wait(5)
    assert table.feed.controls == STARTING


def test_a_damaged_profile_is_mentioned_and_the_table_plays_without_it(switch_on, tmp_path):
    Profiles(tmp_path).save(Profile("sim"))
    Profiles(tmp_path).path("sim").write_text("{")
    table = switch_on(data_dir=tmp_path)
    table.throw(5)
    assert ("set-up cannot be read" in table.warnings, table.state.turn_total) == (True, 5)


def test_a_corrected_roll_keeps_a_picture_of_the_tray_alone_and_the_right_value(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path)
    table.throw(4)
    table.throw(5)
    table.long_next()
    table.choose("Correct a roll", "Ada", "6")
    [(picture, misread)] = Pictures(tmp_path).misreads().items()
    assert misread == Misread((6,), (5,), "corrected", "sim")
    assert cv2.imread(str(picture)).shape[1::-1] == pytest.approx(table.simulator.tray[2:], abs=30)


def test_a_declined_roll_keeps_its_picture_and_the_reason(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path)
    table.act(Mishap.SPARE, 4)
    table.next()
    [misread] = Pictures(tmp_path).misreads().values()
    assert (misread.values, len(misread.read), bool(misread.reason)) == ((), 2, True)
