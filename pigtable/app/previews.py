"""Small live pictures from every camera that is plugged in, while someone chooses one."""

import math
import threading
from dataclasses import replace
from functools import partial

from pigtable.app.clock import Clock
from pigtable.hardware import discovery
from pigtable.hardware.capture import Capture
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.ribbon import has_camera_module
from pigtable.hardware.webcam import ask_permission
from pigtable.panel.cameras import CameraOption, Preview

# Small and slow, so that several webcams fit on one USB bus, and in a Pi Zero's memory.
_SIZE, _FPS = (320, 240), 10
_MOST_CAMERAS = 6
_SEARCH_SECONDS = 2.0
# Each new picture lays the page out again.
_PICTURE_SECONDS = 0.2
# Loading picamera2 on a Pi Zero takes a while, but a driver that has hung must not hide the other choices.
_PATIENCE_SECONDS = 15.0


class Previews:
    """Opens each camera that it finds, and keeps looking for more. `close` releases them all."""

    def __init__(self, capture: Capture, clock: Clock) -> None:
        self._capture, self._clock = replace(capture, size=_SIZE, fps=_FPS), clock
        self._began, self._shown_at = clock.now(), -math.inf
        self._module: list[str] | None = None
        self._found: list[str] | None = None
        self._feeds: dict[str, CameraFeed] = {}
        self._pictures: dict[str, Preview] = {}
        self._closing = threading.Event()
        ask_permission(0)
        if not clock.virtual:
            threading.Thread(target=self._keep_searching, name="camera search", daemon=True).start()

    @property
    def options(self) -> list[CameraOption] | None:
        """In the order in which they were found; one that is unplugged keeps its place. None at first."""
        if not (self._feeds or self._found == [] or self._clock.now() - self._began > _PATIENCE_SECONDS):
            return None
        return [CameraOption(key, self._pictures.get(key), feed.problem) for key, feed in self._feeds.items()]

    def step(self) -> None:
        clock = self._clock
        due = clock.now() - self._shown_at >= _PICTURE_SECONDS
        if due:
            self._shown_at = clock.now()
        if due and clock.virtual:
            self._search()
        for key in self._found or ():
            if key not in self._feeds and len(self._feeds) < _MOST_CAMERAS:
                opener = partial(discovery.open_by_key, key, self._capture)
                self._feeds[key] = CameraFeed(opener, clock.now, threaded=not clock.virtual)
        for key, feed in self._feeds.items() if due else ():
            if clock.virtual:
                feed.step()
            while frames := feed.poll():
                self._pictures[key] = Preview(frames[-1].image)

    def close(self) -> None:
        self._closing.set()
        for feed in self._feeds.values():
            feed.close()

    def _keep_searching(self) -> None:
        self._search()
        while not self._closing.wait(_SEARCH_SECONDS):
            self._search()

    def _search(self) -> None:
        # A ribbon is plugged in only while the Pi is off.
        if self._module is None:
            self._module = [discovery.RIBBON] * has_camera_module()
        webcams_open = len(self._found or self._module) - len(self._module)
        self._found = [*self._module, *discovery.webcam_keys(webcams_open)]
