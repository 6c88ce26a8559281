"""The window or the whole display: opening it, turning it, and reading its events."""

import contextlib
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import pygame

from pigtable.errors import PigtableError
from pigtable.files import write_atomically
from pigtable.hardware.connectors import connected_screens
from pigtable.panel.inputs import Action
from pigtable.panel.view import Cue, Menu, View
from pigtable.screen.art import drawing
from pigtable.screen.inputs import Keyboard, Quit, ScreenInput
from pigtable.screen.live import Live
from pigtable.screen.painter import Painter, Pictures
from pigtable.screen.scene import ShowSheet

DEFAULT_SIZE = (800, 480)
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_CARD = "SDL_KMSDRM_DEVICE_INDEX"
_CURE = "Connect a screen, or run `pigtable demo --headless`."


class DisplayError(PigtableError):
    """There is no screen to draw on."""


def probe_driver() -> str:
    """Starts SDL's video, and names its driver."""
    if not os.environ.get("XDG_RUNTIME_DIR"):
        # SDL tries Wayland, whose library prints an error without that folder unless it is given a full path.
        os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
    try:
        with _on_the_connected_card():
            pygame.display.init()
    except pygame.error as error:
        raise DisplayError(f"No display could be opened ({error}). {_CURE}") from None
    driver = pygame.display.get_driver()
    # With no display SDL picks one of these in silence, and every call then succeeds.
    if driver.lower() in _INVISIBLE_DRIVERS and os.environ.get("SDL_VIDEODRIVER", "") != driver:
        pygame.display.quit()
        raise DisplayError(f"No display was found: SDL could only draw off screen. {_CURE}")
    if driver.lower() == "kmsdrm":
        # Without it SDL flips pages at any moment, which garbles the picture on some Pi kernels.
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")
    return driver


@contextlib.contextmanager
def _on_the_connected_card() -> Iterator[None]:
    """SDL 2.26 takes the last card, even with no screen on it, and a Pi 5's DSI is a card of its own."""
    screens = [] if _CARD in os.environ else connected_screens()
    if screens:
        os.environ[_CARD] = str(screens[0].card)
    try:
        yield
    finally:
        # The next try may find the screen on another.
        if screens:
            del os.environ[_CARD]


class Screen:
    """The window, or the whole display. Make one with `open` or `offscreen`."""

    def __init__(self, surface: pygame.Surface, rotation: int = 0, visible: bool = True) -> None:
        self._rotation = rotation
        self._visible = visible
        self._keyboard = Keyboard()
        self._exposed = False
        self._windowed_size = _turned(DEFAULT_SIZE, rotation)
        self._painter = self._painter_for(surface)

    @classmethod
    def open(cls, size: tuple[int, int] | None = None, fullscreen: bool = False, rotation: int = 0) -> Self:
        """`size` is the picture's, before it is turned clockwise by `rotation` degrees."""
        if rotation not in (0, 90, 180, 270):
            raise DisplayError(f"The screen cannot be turned by {rotation}. Use 0, 90, 180 or 270.")
        fullscreen |= probe_driver().lower() == "kmsdrm"
        wanted = (0, 0) if size is None and fullscreen else _turned(size or DEFAULT_SIZE, rotation)
        try:
            pygame.display.set_caption("pigtable")
            pygame.display.set_icon(drawing("animals/pig", 64))
            window = pygame.display.set_mode(wanted, pygame.FULLSCREEN if fullscreen else pygame.RESIZABLE)
        except pygame.error as error:
            pygame.display.quit()
            raise DisplayError(f"The display would not open ({error}). {_CURE}") from None
        pygame.mouse.set_visible(not fullscreen)
        return cls(window, rotation)

    @classmethod
    def offscreen(cls, size: tuple[int, int] = DEFAULT_SIZE) -> Self:
        """Draws for screenshots alone, and needs no display."""
        return cls(pygame.Surface(size, 0, 32), visible=False)

    @property
    def animating(self) -> bool:
        """Whether it wants `draw` called some 30 times a second."""
        return self._painter.animating

    def draw(
        self,
        view: View,
        now: float,
        live: Live | None = None,
        pictures: Pictures | None = None,
        hint: str = "",
        cues: Sequence[Cue] = (),
    ) -> bool:
        """Brings the screen up to date, and says whether that changed anything."""
        if not self._visible:
            return bool(self._painter.paint(view, now, live, pictures, hint, cues))
        window = pygame.display.get_surface()
        if window is not self._window or window.get_size() != self._window_size or self._exposed:
            old, self._painter = self._painter, self._painter_for(window)
            self._painter.continue_from(old)
            self._exposed = False
        patches = self._painter.paint(view, now, live, pictures, hint, cues)
        if self._rotation:
            patches = [self._turn_onto(window, patch) for patch in patches]
        if patches:
            pygame.display.update(patches)
        return bool(patches)

    def turn(self, rotation: int) -> None:
        """Turns the picture within the same window, from the next `draw`."""
        if rotation != self._rotation and self._visible:
            self._rotation, self._exposed = rotation, True

    def screenshot(self, path: Path | str) -> None:
        """Saves what was last drawn, upright, as a PNG."""
        try:
            picture = io.BytesIO()
            pygame.image.save(self._painter.surface, picture, "screenshot.png")
            write_atomically(Path(path), picture.getvalue())
        except (OSError, pygame.error) as error:
            raise PigtableError(f"The screenshot {path} could not be written: {error}") from None

    def poll(self, sim_keys: str = "") -> list[ScreenInput]:
        """What was pressed since the last call. Characters in `sim_keys` come back as `Key`."""
        inputs: list[ScreenInput] = []
        view = self._painter.view
        finger: tuple[int, int] | None = None
        for event in pygame.event.get() if self._visible else ():
            if event.type == pygame.QUIT:
                inputs.append(Quit())
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._exposed = True
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self._toggle_fullscreen()
            # A Mac's fingers are on its trackpad, not on the picture.
            elif event.type == pygame.FINGERDOWN and pygame.display.get_driver() != "cocoa":
                width, height = self._window_size
                finger = finger or (round(event.x * (width - 1)), round(event.y * (height - 1)))
            # A desktop reports each touch as a click too; the console does not.
            elif getattr(event, "touch", False):
                continue
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                inputs += self._touched(event.pos)
            elif event.type == pygame.MOUSEMOTION and any(event.rel):
                pygame.mouse.set_visible(True)
            elif event.type == pygame.MOUSEWHEEL and event.y and view and isinstance(view.page, Menu):
                inputs.append(Action.PREVIOUS if event.y > 0 else Action.NEXT)
            else:
                inputs += self._keyboard.translate(event, bool(view and view.typing), sim_keys)
        # Fingers that land together are one tap.
        return inputs + self._touched(finger) if finger else inputs

    def close(self) -> None:
        if self._visible:
            pygame.display.quit()

    def _toggle_fullscreen(self) -> None:
        if pygame.display.get_driver().lower() == "kmsdrm":
            return
        fullscreen = not self._window.get_flags() & pygame.FULLSCREEN
        if fullscreen:
            self._windowed_size = self._window_size
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            # pygame leaves full screen in one call, and heeds the size only in the next.
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        pygame.mouse.set_visible(not fullscreen)
        self._exposed = True

    def _painter_for(self, window: pygame.Surface) -> Painter:
        self._window, self._window_size = window, window.get_size()
        if not self._rotation:
            return Painter(window)
        return Painter(pygame.Surface(_turned(window.get_size(), self._rotation), 0, 32))

    def _turn_onto(self, window: pygame.Surface, patch: pygame.Rect) -> pygame.Rect:
        picture = self._painter.surface
        corners = (patch.topleft, (patch.right - 1, patch.bottom - 1))
        (x, y), (other_x, other_y) = (_turn(corner, picture.get_size(), self._rotation) for corner in corners)
        turned = pygame.transform.rotate(picture.subsurface(patch), -self._rotation)
        return window.blit(turned, (min(x, other_x), min(y, other_y)))

    def _touched(self, point: tuple[int, int]) -> list[ScreenInput]:
        target = self._painter.scene.target_at(_turn(point, self._window_size, -self._rotation % 360))
        if isinstance(target, ShowSheet):
            self._painter.show_sheet(target.number)
            return []
        return [] if target is None else [target]


def _turned(size: tuple[int, int], rotation: int) -> tuple[int, int]:
    return (size[1], size[0]) if rotation in (90, 270) else size


def _turn(point: tuple[int, int], size: tuple[int, int], rotation: int) -> tuple[int, int]:
    """Where a pixel of a picture of `size` goes when the picture is turned clockwise."""
    (x, y), (width, height) = point, size
    for _ in range(rotation // 90):
        x, y, width, height = height - 1 - y, x, height, width
    return x, y
