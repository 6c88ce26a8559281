"""Keeps the camera that the settings name open, and changes it while the table runs."""

import gc
import math
from collections.abc import Callable
from pathlib import Path

from pigtable.app.camera_client import CameraClient
from pigtable.app.devices import Devices
from pigtable.app.previews import Previews
from pigtable.config.settings import Config
from pigtable.config.table_settings import NO_CAMERA, PHONE, SIMULATED
from pigtable.hardware.discovery import RIBBON, MissingCameraError, WebcamKey, is_plugged_in_kind
from pigtable.hardware.feed import CameraFeed
from pigtable.match.events import SettingChanged, Update
from pigtable.match.match import Match
from pigtable.panel.cameras import CameraOption, Preview


class CameraSwitch:
    """Owns `devices.feed` and its client. While someone chooses, previews have the plugged-in cameras.

    `open_feed` opens the camera that a value of the setting names. `opened` is that of `devices.feed`,
    or None if no camera has been opened yet.
    """

    def __init__(
        self,
        devices: Devices,
        match: Match,
        config: Config,
        data_dir: Path | None,
        open_feed: Callable[[str], CameraFeed | None],
        opened: str | None,
    ) -> None:
        self._devices, self._match, self._config, self._data_dir = devices, match, config, data_dir
        self._open_feed, self._opened = open_feed, opened
        self.client = self._new_client()
        self._previews: Previews | None = None
        self._previews_wanted = self._just_closed = False
        self._live: Preview | None = None
        match.subscribe(self._hear)

    def follow(self, choosing: bool) -> bool:
        """Call it on each step. `choosing`: the welcome or the menu of cameras is open.

        True if the camera in use has changed.
        """
        if self._just_closed:
            # By now all have let go of the old reader and its frames. A Pi Zero has no room for two.
            self._just_closed = False
            gc.collect()
        wanted, was = self._match.snapshot.settings.camera, self._opened
        if not choosing:
            self._close_previews()
            if wanted != self._opened:
                self._close_camera()
                self._devices.feed, self._opened = self._open_feed(wanted), wanted
                self._match.set_simulated(self._devices.simulated is not None)
                self.client = self._new_client()
        elif self._previews_wanted and self._previews is None:
            if self._opened and is_plugged_in_kind(self._opened) and not self._devices.simulated:
                self._close_camera()
            self._previews = Previews(self._config.capture, self._devices.clock)
        if self._previews:
            self._previews.step()
        return self._opened != was

    def options(self) -> list[CameraOption] | None:
        """What can be chosen, or None while the search goes on. Asking starts the previews."""
        self._previews_wanted = True
        if (found := self._previews.options if self._previews else None) is None:
            return None
        current = _among(self._match.snapshot.settings.camera, [each.key for each in found])
        in_file = [str(self._config.camera)] * (self._config.camera.kind in ("stream", "file"))
        options = {each.key: each for each in (*found, *map(CameraOption, in_file))}
        always = (PHONE, SIMULATED, NO_CAMERA)
        if current not in (*options, *always, "auto"):
            gone = MissingCameraError(current) if is_plugged_in_kind(current) else None
            options[current] = CameraOption(current, problem=gone)
        options |= {key: CameraOption(key) for key in always}
        if option := options.get(current):
            options[current] = option._replace(preview=option.preview or self._own_picture(), current=True)
        return list(options.values())

    def close(self) -> None:
        self._close_previews()
        if self.client:
            self.client.close()

    def _hear(self, update: Update) -> None:
        # At once, so that no press finds a game of the other kind still on the table.
        if update.event == SettingChanged("camera"):
            self._match.set_simulated(update.snapshot.settings.camera == SIMULATED)

    def _own_picture(self) -> Preview | None:
        if not (live := self.client and self.client.live):
            return None
        if self._live is None or self._live.image is not live.image:
            self._live = Preview(live.image)
        return self._live

    def _new_client(self) -> CameraClient | None:
        devices = self._devices
        if devices.feed is None:
            return None
        threaded = devices.tracks_beside_loop
        return CameraClient(devices.feed, self._match, devices.clock, self._data_dir, threaded=threaded)

    def _close_camera(self) -> None:
        if self.client:
            self.client.close()
            self.client.feed.close()
        self.client = self._devices.feed = self._opened = None
        self._match.tray_changed(None)
        self._match.frames_read(math.inf)
        self._just_closed = True

    def _close_previews(self) -> None:
        if self._previews:
            self._previews.close()
        self._previews, self._previews_wanted, self._live = None, False, None


def _among(key: str, found: list[str]) -> str:
    """Which of the cameras that were found is meant by `auto` or `usb:N`. Any other key means itself."""
    webcam, webcams = WebcamKey.parse(key), [each for each in found if each != RIBBON]
    if webcam and not webcam.model and webcam.number < len(webcams):
        return webcams[webcam.number]
    return found[0] if key == "auto" and found else key
