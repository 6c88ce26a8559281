"""Stand-ins for picamera2, lgpio and a V4L2 webcam, with the real ones' traps.

test_doubles.py holds the first two to the real libraries' signatures.
"""

import os
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pygame

from pigtable.hardware import board, connectors, pins, speakers, webcam


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def pretend_to_be_a_pi(monkeypatch, folder):
    model = folder / "model"
    model.write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.setattr(board, "_MODEL_FILE", model)


def fake_screens(monkeypatch, folder, **states):
    """`card1_HDMI_A_1="connected"` is a socket of a graphics card."""
    for name, state in states.items():
        (folder / "drm" / name.replace("_", "-")).mkdir(parents=True, exist_ok=True)
        (folder / "drm" / name.replace("_", "-") / "status").write_text(f"{state}\n")
    monkeypatch.setattr(connectors, "_DRM", folder / "drm")


class SoundCards:
    """A Pi 4's /proc/asound with a webcam's microphone, and a record of what SDL was told to open."""

    def __init__(self, monkeypatch, folder):
        self._folder, self._cards = folder / "asound", []
        self.opened, self.broken = [], set()
        self._add("Headphones", "bcm2835_headpho", "bcm2835 Headphones")
        self._add("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0")
        self._add("vc4hdmi1", "vc4-hdmi", "vc4-hdmi-1")
        self._add("WEBCAM", "USB-Audio", "C270 HD WEBCAM", stream="pcm0c")
        self._init = pygame.mixer.init
        monkeypatch.setattr(pygame.mixer, "init", self._open)
        monkeypatch.setattr(speakers, "_ALSA", self._folder)
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
        monkeypatch.delenv("AUDIODEV", raising=False)
        fake_screens(monkeypatch, folder, card1_HDMI_A_1="disconnected", card1_HDMI_A_2="connected")

    def plug_in_a_speaker(self):
        self._add("USB", "USB-Audio", "Jabra SPEAK 410 USB")

    def _add(self, card, driver, name, stream="pcm0p"):
        number = len(self._cards)
        (self._folder / f"card{number}" / stream).mkdir(parents=True)
        self._cards.append(f"{number:2} [{card:15}]: {driver} - {name}\n{'':22}{name}\n")
        (self._folder / "cards").write_text("".join(self._cards))

    def _open(self, *arguments, **options):
        if (device := os.environ.get("AUDIODEV")) in self.broken:
            raise pygame.error("ALSA: Couldn't open audio device")
        self.opened.append(device)
        self._init(*arguments, **options)


MONO_CONTROLS = {
    "ExposureTime": (26, 220_000_000, 20_000),
    "AnalogueGain": (1.0, 16.0, 1.0),
    "ExposureValue": (-8.0, 8.0, 0.0),
    "AeExposureMode": (0, 3, 0),
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1_000_000, None),
}
BUSY = "Failed to acquire camera: Device or resource busy"
MODULE_3_CONTROLS = MONO_CONTROLS | {
    "AwbEnable": (False, True, None),
    "ColourGains": (0.0, 32.0, None),
    "AfMode": (0, 2, 0),
    "LensPosition": (0.0, 15.0, 1.0),
}


def fake_picamera2(monkeypatch):
    """Install a Camera Module 3. Its class attributes are the state of the hardware."""

    class Picamera2:
        listed = ({"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0},)
        resolution, limits = (4608, 2592), MODULE_3_CONTROLS
        loose = False
        start_error = configure_error = None
        finds_focus = True
        latest = None

        @staticmethod
        def global_camera_info():
            return list(Picamera2.listed)

        def __init__(self, camera_num=0):
            self.model = self.listed[camera_num]["Model"]
            try:
                if self.start_error:
                    raise RuntimeError(self.start_error)
            except RuntimeError:
                raise RuntimeError("Camera __init__ sequence did not complete.")  # noqa: B904
            self.sensor_resolution = self.resolution
            self.values, self.configuration = {}, None
            self.started = self.closed = self.job_waiting = False
            self.focus_cycles = 0
            Picamera2.latest = self

        @property
        def sensor_modes(self):
            raise OSError(12, "Cannot allocate memory")

        @property
        def camera_controls(self):
            return self.limits

        def create_preview_configuration(self, main=None, *, controls=None, sensor=None):
            return {"main": main, "controls": controls, "sensor": sensor}

        def configure(self, camera_config=None):
            if self.configure_error:
                raise self.configure_error
            self.configuration, self.values = camera_config, {}

        def start(self):
            assert self.configuration
            self.started = True

        def set_controls(self, controls):
            if unknown := controls.keys() - self.limits.keys():
                raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
            assert isinstance(controls.get("ExposureTime", 0), int)
            self.values |= controls

        def capture_array(self, name="main", wait=None):
            self._wait_for_a_frame(wait)
            width, height = self.configuration[name]["size"]
            red = {"RGB888": (0, 0, 200), "BGR888": (200, 0, 0)}[self.configuration[name]["format"]]
            return np.broadcast_to(np.uint8(red), (height, width, 3))

        def capture_metadata(self, wait=None):
            self._wait_for_a_frame(wait)
            seen = {"ExposureTime": 9999, "AnalogueGain": 2.5, "ColourGains": (1.9, 1.6), "LensPosition": 4.0}
            return {name: value for name, value in seen.items() if name in self.limits}

        def autofocus_cycle(self, wait=None):
            self.set_controls({"AfMode": 1})
            self._wait_for_a_frame(wait)
            self.focus_cycles += 1
            return self.finds_focus

        def cancel_all_and_flush(self):
            self.job_waiting = False

        def close(self):
            self.closed = not self.job_waiting

        def _wait_for_a_frame(self, wait):
            assert self.started
            assert wait and wait is not True, "with a loose cable this would never return"
            if self.loose:
                self.job_waiting = True
                raise TimeoutError

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    return Picamera2


class Lgpio:
    """The lgpio module on a Pi 5 whose header is on chip 15. gpiozero's real lgpio back end drives it."""

    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    class error(Exception):
        pass

    def __init__(self):
        self.labels = {10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
        self.open_chips, self.busy = set(), set()
        self.modes, self.levels, self.debounce, self.pwm, self.callbacks = {}, {}, {}, {}, {}
        self.dead = False

    def move(self, gpio, level):
        self.levels[gpio] = level
        if gpio in self.callbacks:
            self.callbacks[gpio](15, gpio, level, 0)

    def _use(self, handle, gpio):
        if self.dead or handle != 15 or handle not in self.open_chips:
            raise self.error("unknown handle")
        if gpio in self.busy:
            raise self.error("GPIO busy")

    def gpiochip_open(self, gpiochip):
        if self.dead or gpiochip not in self.labels:
            raise self.error("can not open gpiochip")
        self.open_chips.add(gpiochip)
        return gpiochip

    def gpiochip_close(self, handle):
        self.open_chips.discard(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, gpio, lFlags=0):
        self._use(handle, gpio)
        self.modes[gpio] = lFlags

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):
        self._use(handle, gpio)
        self.modes[gpio], self.levels[gpio] = 2, level

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0):
        self.gpio_claim_input(handle, gpio, lFlags)

    def gpio_free(self, handle, gpio):
        self._use(handle, gpio)

    def gpio_get_mode(self, handle, gpio):
        self._use(handle, gpio)
        return self.modes[gpio]

    def gpio_read(self, handle, gpio):
        self._use(handle, gpio)
        return self.levels.get(gpio, self.modes[gpio] == self.SET_PULL_UP)

    def gpio_write(self, handle, gpio, level):
        self._use(handle, gpio)
        self.levels[gpio] = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        self.debounce[gpio] = debounce_micros

    def tx_pwm(self, handle, gpio, pwm_frequency, pwm_duty_cycle):
        self._use(handle, gpio)
        self.pwm[gpio] = (pwm_frequency, pwm_duty_cycle)

    def callback(self, handle, gpio, edge=RISING_EDGE, func=None):
        self.callbacks[gpio] = func
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(gpio, None))


def fake_lgpio(monkeypatch, folder):
    lgpio = Lgpio()
    for number in lgpio.labels:
        (folder / f"gpiochip{number}").touch()
    monkeypatch.setattr(pins, "_DEV", folder)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xD04170)
    monkeypatch.setattr("gpiozero.pins.lgpio.lgpio", lgpio)
    return lgpio


class Webcams:
    """A Pi's sysfs and /dev, with its own codecs on video0, and OpenCV's capture for them."""

    def __init__(self, monkeypatch, folder):
        self._folder = folder
        self.busy = self.stalled = self.stale_exposure = False
        self.bad_frames = 0
        self.shape = (48, 64, 3)
        self.opened, self.requests = [], []
        self.values = {cv2.CAP_PROP_EXPOSURE: 156, cv2.CAP_PROP_WB_TEMPERATURE: 4000}
        self.values |= {cv2.CAP_PROP_AUTO_EXPOSURE: 1, cv2.CAP_PROP_AUTO_WB: 0}
        (folder / "class").mkdir()
        self._add_node("video0", "platform/codec", "bcm2835-codec", 0)
        monkeypatch.setattr(webcam, "_PLATFORM", "linux")
        monkeypatch.setattr(webcam, "_SYSFS", folder / "class")
        monkeypatch.setattr(webcam, "_DEV", folder)
        monkeypatch.setattr(webcam, "open_capture", self._open)

    def plug_in(self, number, model="C270", port=1):
        for index in (0, 1):
            self._add_node(f"video{number + index}", f"usb1/1-{port}", model, index)

    def unplug(self, number):
        for index in (0, 1):
            (self._folder / f"video{number + index}").unlink()
            (self._folder / "class" / f"video{number + index}").unlink()

    def _add_node(self, name, parent, model, index):
        node = self._folder / parent / name
        node.mkdir(parents=True)
        (node / "name").write_text(f"{model}\n")
        (node / "index").write_text(f"{index}\n")
        (self._folder / "class" / name).symlink_to(node)
        (self._folder / name).touch()

    def _open(self, target, backend):
        assert backend == cv2.CAP_V4L2
        self.opened.append(target.rpartition("/")[2])
        return self

    def read(self):
        self.bad_frames -= 1
        if self.busy or self.stalled or self.bad_frames >= 0 or not (self._folder / self.opened[-1]).exists():
            return False, None
        ruined = self.stale_exposure and self.values[cv2.CAP_PROP_AUTO_EXPOSURE] == 1
        return True, np.full(self.shape, 30 if ruined else 120, np.uint8)

    def get(self, prop):
        return self.values.get(prop, -1)

    def set(self, prop, value):
        self.requests.append(prop)
        if prop in self.values:
            self.values[prop] = value
        return prop in self.values

    def release(self):
        pass
