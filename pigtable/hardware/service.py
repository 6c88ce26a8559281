"""Telling systemd that the table is up and still turning. Outside a service it does nothing."""

import contextlib
import math
import os
import socket

# Well inside the unit's WatchdogSec.
_HEARTBEAT_SECONDS = 2.0
_LONGEST_WORK_SECONDS = 3600


class ServiceNotifier:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._last_beat = -math.inf

    @property
    def supervised(self) -> bool:
        """Whether systemd runs this process, and so will start it again."""
        return bool(self._address)

    def ready(self) -> None:
        self._send(b"READY=1")

    def alive(self, now: float) -> None:
        """Call this from the main loop only: a thread would go on beating for a frozen table."""
        if now - self._last_beat >= _HEARTBEAT_SECONDS:
            self._last_beat = now
            self._send(b"WATCHDOG=1")

    def be_patient(self) -> None:
        """Hold off the start's time limit and the watchdog, until the next `ready` or `alive`."""
        self._send(b"EXTEND_TIMEOUT_USEC=%d" % (_LONGEST_WORK_SECONDS * 10**6))

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.settimeout(0.2)
            channel.sendto(message, self._address)
