import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pigtable.vision.setup.drift import DriftWatch
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import NewerProfileError, Profile, ProfileError, Profiles
from pigtable.vision.setup.starting import starting_profile
from pigtable.vision.setup.tray import TrayBounds
from tests.vision.setup.scenes import scene

# Written by the first release. Never regenerate it.
VERSION_1 = Path(__file__).with_name("profile-version-1.json")
PROFILE = Profile("usb:HD Webcam C270", TrayBounds(0.1, 0.2, 0.9, 0.8), 0.075, {"Exposure": 156.0})


@pytest.fixture
def profiles(tmp_path):
    profiles = Profiles(tmp_path)
    profiles.save(PROFILE)
    return profiles


def test_a_version_1_profile_still_loads_and_still_knows_its_tray(profiles):
    shutil.copyfile(VERSION_1, profiles.path("imx708"))
    profile = profiles.load("imx708")
    assert (profile.tray, profile.die_size) == (TrayBounds(0.17, 0.18, 0.83, 0.82), 0.075)
    assert profile.controls == {"ExposureTime": 10000.0, "AnalogueGain": 2.0, "LensPosition": 3.3}
    watch = DriftWatch(profile)
    for second in range(6):
        watch.see(scene(), second)
    assert (watch.fit.tray, watch.fit.same_light) == (profile.tray, True)


def test_what_is_saved_comes_back(profiles):
    profile = replace(PROFILE, landmarks=Landmarks.of(scene()))
    profiles.save(profile)
    assert profiles.load(PROFILE.camera) == profile


def test_the_simulators_profile_never_reaches_a_real_camera(profiles):
    profiles.save(Profile("sim", TrayBounds(0.4, 0.4, 0.6, 0.6)))
    shutil.copyfile(profiles.path("sim"), profiles.path("imx219"))
    assert profiles.load("imx708") is None
    assert profiles.load("imx219") is None
    assert profiles.load(PROFILE.camera) == PROFILE


def test_a_cameras_name_cannot_leave_the_folder(profiles):
    assert profiles.path("usb:../../x/y").parent == profiles.path("sim").parent


def test_a_save_that_fails_leaves_the_old_profile_and_no_litter(profiles, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(ProfileError, match="No space left"):
        profiles.save(replace(PROFILE, die_size=0.2))
    assert profiles.load(PROFILE.camera) == PROFILE
    assert len(list(profiles.path("sim").parent.iterdir())) == 1


def test_a_newer_profile_is_refused_and_never_overwritten(profiles):
    profiles.path(PROFILE.camera).write_text('{"version": 2}')
    with pytest.raises(NewerProfileError, match="newer pigtable"):
        profiles.load(PROFILE.camera)
    with pytest.raises(NewerProfileError):
        profiles.save(PROFILE)
    assert profiles.path(PROFILE.camera).read_text() == '{"version": 2}'


@pytest.mark.parametrize(
    "change",
    [
        {"version": "one"},
        {"tray": {"left": 0.9, "top": 0, "right": 0.1, "bottom": 1}},
        {"tray": None},
        {"die_size": float("nan")},
        {"controls": {"Focus": "near"}},
        {"landmarks": {"brightness": 90, "edges": "AAAA"}},
    ],
)
def test_a_damaged_profile_is_reported_and_can_be_replaced(profiles, change):
    path = profiles.path(PROFILE.camera)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ProfileError, match="damaged"):
        profiles.load(PROFILE.camera)
    profiles.save(PROFILE)
    assert profiles.load(PROFILE.camera) == PROFILE


def test_each_kind_of_camera_has_its_own_starting_profile():
    found = [starting_profile(name) for name in ("imx219", "imx708_wide_noir", "usb:C920", "sim")]
    assert [bool(profile.controls) for profile in found] == [True, True, False, False]
    assert len({tuple(profile.advice.values()) for profile in found}) == 4


def test_a_folder_that_cannot_be_listed_is_not_said_to_be_forgotten(profiles, monkeypatch):
    def refuse(folder):
        raise PermissionError(errno.EACCES, "Permission denied", str(folder))

    monkeypatch.setattr(Path, "iterdir", refuse)
    with pytest.raises(ProfileError, match="Permission denied"):
        profiles.forget()
