"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable
from typing import Self

_COLUMNS = 30
_QUIET_SECONDS = 1.0


class ProgressBar:
    """Call it with the share done. A terminal gets one line that is redrawn; a log, a line for each tenth."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._started = clock, clock()
        self._terminal = sys.stderr.isatty()
        self._step: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._terminal and self._step is not None:
            print("\r" + " " * 2 * _COLUMNS + "\r", end="", file=sys.stderr, flush=True)

    def __call__(self, done: float) -> None:
        step, seconds = int(done * (100 if self._terminal else 10)), self._clock() - self._started
        if step == self._step or seconds < _QUIET_SECONDS or (done >= 1 and self._step is None):
            return
        self._step = step
        left = f", about {_duration(seconds * (1 - done) / done)} left" if 0 < done < 1 else ""
        line = f"[{'#' * int(done * _COLUMNS):.<{_COLUMNS}}] {int(done * 100)}%{left}"
        text = f"\r{line:<{2 * _COLUMNS}}" if self._terminal else f"{line}\n"
        print(text, end="", file=sys.stderr, flush=True)


def _duration(seconds: float) -> str:
    return f"{max(1, round(seconds))} s" if seconds < 90 else f"{round(seconds / 60)} min"
