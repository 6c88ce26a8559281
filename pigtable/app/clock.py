"""The loop's time: real at a table, virtual in tests and the headless demo."""

import threading
import time
from typing import Protocol


class Clock(Protocol):
    virtual: bool

    def now(self) -> float: ...

    def wait_until(self, moment: float) -> None: ...

    def wake(self) -> None:
        """From any thread: cut the present wait, or the next, short."""


class RealClock:
    virtual = False

    def __init__(self) -> None:
        self._woken = threading.Event()

    def now(self) -> float:
        return time.monotonic()

    def wait_until(self, moment: float) -> None:
        self._woken.wait(max(0.0, moment - self.now()))
        self._woken.clear()

    def wake(self) -> None:
        self._woken.set()


class VirtualClock:
    """Waiting takes no time."""

    virtual = True

    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def wait_until(self, moment: float) -> None:
        self._now = max(self._now, moment)

    def wake(self) -> None:
        return
