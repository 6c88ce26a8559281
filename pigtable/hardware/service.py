"""Telling systemd that the table is up and still turning. Outside a service it does nothing."""

import math
import os

import sdnotify

# Well inside the unit's WatchdogSec.
_HEARTBEAT_SECONDS = 2.0
_LONGEST_WORK_SECONDS = 3600


class ServiceNotifier:
    def __init__(self) -> None:
        # sdnotify makes a socket even where nobody listens.
        self._systemd = sdnotify.SystemdNotifier() if self.supervised else None
        if self._systemd and self._systemd.socket:
            self._systemd.socket.settimeout(0.2)
        self._last_beat = -math.inf

    @property
    def supervised(self) -> bool:
        """Whether systemd runs this process, and so will start it again."""
        return bool(os.environ.get("NOTIFY_SOCKET"))

    def ready(self) -> None:
        self._notify("READY=1")

    def alive(self, now: float) -> None:
        """Call this from the main loop only: a thread would go on beating for a frozen table."""
        if now - self._last_beat >= _HEARTBEAT_SECONDS:
            self._last_beat = now
            self._notify("WATCHDOG=1")

    def be_patient(self) -> None:
        """Hold off the start's time limit and the watchdog, until the next `ready` or `alive`."""
        self._notify(f"EXTEND_TIMEOUT_USEC={_LONGEST_WORK_SECONDS * 10**6}")

    def stopping(self) -> None:
        self._notify("STOPPING=1")

    def _notify(self, state: str) -> None:
        if self._systemd:
            self._systemd.notify(state)
