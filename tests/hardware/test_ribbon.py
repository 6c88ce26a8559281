import json
import sys

import pytest

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.capture import Capture
from pigtable.hardware.ribbon import RibbonCamera
from pigtable.vision.setup.starting import starting_profile
from tests.hardware.doubles import BUSY, MONO_CONTROLS, fake_picamera2

WEBCAM = {"Model": "C270", "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3", "Num": 1}


@pytest.fixture
def module(monkeypatch):
    return fake_picamera2(monkeypatch)


def fault_of(action):
    with pytest.raises(CameraError) as caught:
        action()
    return caught.value.fault


def test_frames_are_in_opencv_order_and_see_the_whole_tray(module):
    camera = RibbonCamera(Capture())
    image = camera.read().image
    assert (camera.name, image.shape, list(image[0, 0])) == ("imx708", (480, 640, 3), [0, 0, 200])
    assert module.latest.configuration["sensor"] == {"output_size": (2304, 1296)}


@pytest.mark.parametrize(
    ("sensor", "wanted", "mode"),
    [
        ((2592, 1944), (640, 480), (1296, 972)),  # Camera Module 1
        ((3280, 2464), (640, 480), (1640, 1232)),  # Camera Module 2
        ((3280, 2464), (1920, 1440), (3280, 2464)),
        ((4608, 2592), (1920, 1080), (2304, 1296)),  # Camera Module 3
        ((4056, 3040), (640, 480), (2028, 1520)),  # High Quality
        ((1456, 1088), (640, 480), (1456, 1088)),  # Global Shutter
    ],
)
def test_an_uncropped_mode_is_chosen_without_trying_them_all(module, sensor, wanted, mode):
    module.resolution = sensor
    RibbonCamera(Capture(size=wanted))
    assert module.latest.configuration["sensor"] == {"output_size": mode}


@pytest.mark.parametrize(
    "controls",
    [starting_profile("imx219").controls, starting_profile("imx708").controls, {"AeExposureMode": 1}],
)
def test_neither_a_shipped_nor_an_older_profile_shortens_exposures_below_the_flicker(module, controls):
    camera = RibbonCamera(Capture())
    camera.apply(controls)
    assert "AeExposureMode" not in {**camera.lock(), **module.latest.values}


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10000), (60, 8333)])
def test_flicker_follows_the_mains(module, mains_hz, period):
    RibbonCamera(Capture(mains_hz=mains_hz))
    assert module.latest.values == {"AeFlickerMode": 1, "AeFlickerPeriod": period}


def test_it_focuses_once_and_not_on_every_frame(module):
    camera = RibbonCamera(Capture())
    camera.read()
    camera.read()
    assert module.latest.focus_cycles == 1


def test_over_a_featureless_tray_the_lens_goes_to_30_cm(module):
    module.finds_focus = False
    RibbonCamera(Capture()).read()
    assert module.latest.values["LensPosition"] == 3.3


def test_locked_values_survive_saving_and_a_restart(module):
    camera = RibbonCamera(Capture())
    camera.apply({"ExposureValue": -0.5})
    saved = json.dumps(camera.lock())
    camera = RibbonCamera(Capture())
    camera.apply(json.loads(saved))
    camera.read()
    fixed = {"ExposureTime": 9999, "AnalogueGain": 2.5, "ColourGains": (1.9, 1.6), "LensPosition": 4.0}
    assert module.latest.values.items() >= (fixed | {"AwbEnable": False, "ExposureValue": -0.5}).items()
    assert module.latest.focus_cycles == 0


def test_applying_nothing_goes_back_to_automatic(module):
    camera = RibbonCamera(Capture())
    camera.lock()
    camera.apply({})
    assert module.latest.values.items() >= {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}.items()


def test_a_mono_fixed_focus_sensor_locks_what_it_has_and_skips_the_rest(module):
    module.limits = MONO_CONTROLS
    camera = RibbonCamera(Capture())
    assert camera.lock() == {"ExposureTime": 9999, "AnalogueGain": 2.5}
    camera.apply({"LensPosition": 4, "RedGain": 2, "BlueGain": 2, "Focus": 30, "AnalogueGain": 99})
    assert module.latest.values["AnalogueGain"] == 16


@pytest.mark.parametrize("listed", [(), (WEBCAM,)])
def test_no_module_is_absent_even_beside_a_webcam(module, listed):
    module.listed = listed
    assert fault_of(lambda: RibbonCamera(Capture())) is CameraFault.ABSENT


def test_a_webcam_listed_first_is_passed_over(module):
    module.listed = (WEBCAM, *module.listed)
    RibbonCamera(Capture())
    assert module.latest.model == "imx708"


def test_a_camera_in_use_is_busy(module):
    module.start_error = BUSY
    assert fault_of(lambda: RibbonCamera(Capture())) is CameraFault.BUSY


def test_any_other_failure_to_start_gives_its_own_reason(module):
    module.start_error = "Failed to initialize camera"
    with pytest.raises(CameraError, match=r"would not start \(Failed to initialize camera\)") as caught:
        RibbonCamera(Capture())
    assert caught.value.fault is CameraFault.FAILED


def test_a_camera_with_no_memory_for_its_buffers_is_let_go(module):
    module.configure_error = OSError(12, "Cannot allocate memory")
    assert fault_of(lambda: RibbonCamera(Capture())) is CameraFault.FAILED
    assert module.latest.closed


def test_a_loose_ribbon_is_a_stall_and_closing_does_not_hang(module):
    camera = RibbonCamera(Capture())
    module.loose = True
    assert fault_of(camera.read) is fault_of(camera.lock) is CameraFault.STALLED
    camera.close()
    assert module.latest.closed


def test_picamera2_broken_by_a_newer_numpy_says_so(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CameraError, match="numpy from pip"):
        RibbonCamera(Capture())


def test_without_picamera2_the_cure_is_apt(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraError, match="apt install python3-picamera2"):
        RibbonCamera(Capture())
