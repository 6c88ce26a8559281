"""Turning SIGTERM and Ctrl+C into a request, so that the loop stops between moves and never inside one."""

import signal
from types import FrameType
from typing import Self

from pigtable.errors import PigtableError


class RestartError(PigtableError):
    """Only a new process can help. systemd starts one, and it resumes the game."""


class StopSignals:
    """Enter it before SDL starts, which otherwise takes these signals for itself."""

    def __init__(self) -> None:
        self._received: int | None = None

    def __enter__(self) -> Self:
        self._before = {
            number: signal.signal(number, self._note) for number in (signal.SIGTERM, signal.SIGINT)
        }
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    @property
    def received(self) -> bool:
        return self._received is not None

    @property
    def exit_status(self) -> int:
        """SIGTERM is how a service is meant to end, so it counts as success."""
        return 130 if self._received == signal.SIGINT else 0

    def _note(self, number: int, _: FrameType | None) -> None:
        self._received = number
        if number == signal.SIGINT:
            # A second Ctrl+C ends the process at once, should anything hang. SIGTERM often comes twice.
            signal.signal(number, signal.SIG_DFL)
