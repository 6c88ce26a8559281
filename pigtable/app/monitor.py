"""The screen, which may be switched on long after the table."""

import contextlib
import math
import os
from collections.abc import Callable, Iterator, Sequence

import pygame

from pigtable.config.settings import ScreenSettings
from pigtable.hardware.board import is_raspberry_pi
from pigtable.panel.view import Cue, View
from pigtable.screen.display import DisplayError, Screen
from pigtable.screen.inputs import ScreenInput
from pigtable.screen.live import Live
from pigtable.screen.painter import Pictures

_RETRY_SECONDS = 3.0


class Monitor:
    """With no `open_screen` it never draws. While there is a `problem`, it keeps trying."""

    def __init__(self, open_screen: Callable[[], Screen] | None = None) -> None:
        self.screen: Screen | None = None
        self.problem: str | None = None
        self._open_screen = open_screen
        self._next_try = -math.inf
        self._rotation: int | None = None

    @classmethod
    def real(cls, settings: ScreenSettings) -> "Monitor":
        fullscreen = is_raspberry_pi() if settings.fullscreen is None else settings.fullscreen
        return cls(lambda: Screen.open(settings.size, fullscreen, settings.rotation))

    @property
    def animating(self) -> bool:
        return self.screen is not None and self.screen.animating

    @property
    def visible(self) -> bool:
        """Whether anyone could be looking at it."""
        return self.screen is not None and os.environ.get("SDL_VIDEODRIVER") not in ("dummy", "offscreen")

    def turn(self, rotation: int) -> None:
        """Turn the picture so many degrees clockwise, from the next `draw`."""
        self._rotation = rotation

    def poll(self, sim_keys: str = "") -> list[ScreenInput]:
        with self._surviving():
            if self.screen:
                return self.screen.poll(sim_keys)
        return []

    def draw(
        self,
        view: View,
        now: float,
        live: Live | None = None,
        pictures: Pictures | None = None,
        hint: str = "",
        cues: Sequence[Cue] = (),
    ) -> None:
        with self._surviving():
            if self.screen is None and self._open_screen and now >= self._next_try:
                self._next_try = now + _RETRY_SECONDS
                self.screen, self.problem = self._open_screen(), None
            if self.screen:
                if self._rotation is not None:
                    self.screen.turn(self._rotation)
                self.screen.draw(view, now, live, pictures, hint, cues)

    def close(self) -> None:
        screen, self.screen = self.screen, None
        if screen:
            screen.close()

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except DisplayError as error:
            self.problem = str(error)
        except pygame.error as error:
            self.problem = f"The screen failed ({error}). Check its cable."
            self.close()
