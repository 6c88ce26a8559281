"""Turns keyboard events into the table's inputs."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import pygame

from pigtable.panel.inputs import Action, Pick, TypedFace, TypedText


@dataclass(frozen=True)
class ButtonKey:
    """H or N going down or up, as the wired button would."""

    button: Literal["hold", "next"]
    down: bool


@dataclass(frozen=True)
class Key:
    """One of the simulator's keys."""

    char: str


@dataclass(frozen=True)
class Quit:
    """The window was closed, or Ctrl+Q pressed."""


ScreenInput: TypeAlias = ButtonKey | Key | Quit | Action | Pick | TypedFace | TypedText

_BUTTONS: dict[int, Literal["hold", "next"]] = {pygame.K_h: "hold", pygame.K_n: "next"}
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_MOVES = {
    pygame.K_DOWN: Action.NEXT,
    pygame.K_RIGHT: Action.NEXT,
    pygame.K_TAB: Action.NEXT,
    pygame.K_UP: Action.PREVIOUS,
    pygame.K_LEFT: Action.PREVIOUS,
    pygame.K_ESCAPE: Action.LONG_NEXT,
    pygame.K_BACKSPACE: Action.ERASE,
}
_SHORTCUTS = {pygame.K_u: Action.UNDO, pygame.K_m: Action.MUTE, pygame.K_r: Action.READ_ALOUD}
_SHORTCUTS |= dict.fromkeys(_ENTER, Action.HOLD)
# Six faces of a die, or eight positions of a toy pig.
_FACE_KEYS = frozenset("12345678")


class Keyboard:
    def __init__(self) -> None:
        self._down: set[int] = set()

    def translate(self, event: pygame.event.Event, typing: bool, sim_keys: str) -> list[ScreenInput]:
        """While `typing`, letters are text and not shortcuts."""
        if event.type == pygame.KEYDOWN:
            pressed = self._pressed(event, typing, sim_keys)
            return [] if pressed is None else [pressed]
        if event.type == pygame.KEYUP:
            return self._release(self._down & {event.key})
        if event.type == pygame.WINDOWFOCUSLOST:
            return self._release(set(self._down))
        # The H that opened the spelling page repeats for as long as it is held.
        if event.type == pygame.TEXTINPUT and typing and not self._down:
            return [TypedText(event.text)]
        return []

    def _release(self, keys: set[int]) -> list[ScreenInput]:
        self._down -= keys
        return [ButtonKey(_BUTTONS[key], down=False) for key in sorted(keys)]

    def _pressed(self, event: pygame.event.Event, typing: bool, sim_keys: str) -> ScreenInput | None:
        key, held = event.key, getattr(event, "mod", 0)
        if held & (pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI):
            return Quit() if key == pygame.K_q and not held & pygame.KMOD_ALT else None
        if key in _MOVES:
            return Action.PREVIOUS if key == pygame.K_TAB and held & pygame.KMOD_SHIFT else _MOVES[key]
        if typing:
            return TypedText("\n") if key in _ENTER else None
        if key in _BUTTONS:
            repeated = key in self._down
            self._down.add(key)
            return None if repeated else ButtonKey(_BUTTONS[key], down=True)
        if key in _SHORTCUTS:
            return _SHORTCUTS[key]
        char = getattr(event, "unicode", "").lower() or (chr(key) if key < 128 else "")
        if char and char in sim_keys:
            return Key(char)
        return TypedFace(int(char)) if char in _FACE_KEYS else None
