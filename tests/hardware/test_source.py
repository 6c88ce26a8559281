import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.errors import PigtableError
from pigtable.hardware.camera import CameraError
from pigtable.hardware.source import Source, open_camera, parse_source
from tests.hardware.doubles import BUSY, Webcams, fake_picamera2, pretend_to_be_a_pi


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("pi", Source("pi")),
        (" None ", Source("none")),
        ("usb", Source("usb", 0)),
        ("USB: 2", Source("usb", 2)),
        ("./pi", Source("file", path=Path("pi"))),
        ("My Clip.MP4", Source("file", path=Path("My Clip.MP4"))),
    ],
)
def test_names_of_cameras(text, source):
    assert parse_source(text) == source


@pytest.mark.parametrize("text", ["", "usb:", "usb:-1", "usb:one", "usb:²", "pi:0", "a\0b"])
def test_a_malformed_name_lists_the_choices(text):
    with pytest.raises(PigtableError, match="pi, usb:0"):
        parse_source(text)


@given(st.integers(0, 999))
def test_a_webcams_name_reads_back(index):
    assert parse_source(str(Source("usb", index))) == Source("usb", index)


def test_auto_prefers_the_ribbon_then_a_webcam_and_pi_means_only_the_ribbon(monkeypatch, tmp_path):
    pretend_to_be_a_pi(monkeypatch, tmp_path)
    module, usb = fake_picamera2(monkeypatch), Webcams(monkeypatch, tmp_path)
    usb.plug_in(1)
    assert open_camera(Source("auto")).name == "imx708"
    module.start_error = BUSY
    with pytest.raises(CameraError, match="busy"):
        open_camera(Source("auto"))
    module.listed = ()
    assert open_camera(Source("auto")).name == "usb:C270"
    with pytest.raises(CameraError, match="ribbon"):
        open_camera(Source("pi"))
    usb.unplug(1)
    with pytest.raises(CameraError, match="ribbon"):
        open_camera(Source("auto"))


def test_a_module_that_will_not_start_gives_way_to_a_webcam_or_says_why(monkeypatch, tmp_path):
    module, usb = fake_picamera2(monkeypatch), Webcams(monkeypatch, tmp_path)
    module.start_error = "Failed to initialize camera"
    with pytest.raises(CameraError, match="Failed to initialize"):
        open_camera(Source("auto"))
    usb.plug_in(1)
    assert open_camera(Source("auto")).name == "usb:C270"


def test_reading_the_settings_loads_no_device_library():
    code = "import sys, pigtable.cli.settings_flags, pigtable.config.loader; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "cv2", "pygame", "gpiozero", "picamera2"} & set(loaded.split())
