"""Keeps a surface up to date with the view, repainting only the parts that have changed."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeAlias

import pygame

from pigtable.panel.view import CameraSetup, CameraState, Cue, Menu, Question, View
from pigtable.screen import animation, art
from pigtable.screen.live import Frame, Live, decode, draw_live
from pigtable.screen.pages import lay_out
from pigtable.screen.scene import Box, Piece, Scene

Pictures: TypeAlias = Callable[[str], bytes | Frame | None]

ANIMATION_INTERVAL = 1 / 31
LIVE_INTERVAL = 1 / 16
# While nothing moves in the tray, a new frame shows nothing but the sensor's noise.
STILL_INTERVAL = 0.5
_MOVING = (CameraState.HAND, CameraState.ROLLING)
_MOST_PATCHES = 40
# Of cues that come together, such as a roll and the Hold that waited for it, each gets at least this long.
_SHORTEST_SHOW, _SHORTEST_READ = 0.4, 1.4
_MOST_CUES_QUEUED = 5


class Painter:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.scene = Scene(surface.get_size())
        self.view: View | None = None
        self._backdrop = art.meadow(*surface.get_size())
        self._hint = ""
        self._picture: bytes | Frame | None = None
        self._sheet: int | None = None
        self._laid_out = False
        self._painted: set[Piece] = set()
        self._live: Live | None = None
        self._live_pieces: Sequence[Piece] = ()
        self._live_at = -math.inf
        self._cue: Cue | None = None
        self._queued: deque[Cue] = deque(maxlen=_MOST_CUES_QUEUED)
        self._cue_at = self._animated_at = -math.inf

    @property
    def animating(self) -> bool:
        return self._cue is not None

    def show_sheet(self, number: int) -> None:
        self._sheet, self._laid_out = number, False

    def continue_from(self, other: "Painter") -> None:
        """Take over after a resize, without playing the last cue again."""
        self.view, self._cue, self._cue_at = other.view, other._cue, other._cue_at
        self._queued = other._queued

    def paint(
        self,
        view: View,
        now: float,
        live: Live | None,
        pictures: Pictures | None,
        hint: str,
        cues: Sequence[Cue] = (),
    ) -> list[pygame.Rect]:
        """Returns the parts of the surface that it painted."""
        changed = self._follow_view(view, pictures, hint)
        changed |= self._follow_camera(view, live, now, changed)
        changed |= self._follow_cues(cues, now)
        if not changed and not (self._cue and now - self._animated_at >= ANIMATION_INTERVAL):
            return []
        page: Sequence[Piece] = self.scene.pieces
        over: Sequence[Piece] = ()
        if self._cue:
            page, over = animation.animate(self.scene, self._cue, now - self._cue_at)
            self._animated_at = now
        return self._repaint([*page, *self._live_pieces, *over])

    def _follow_view(self, view: View, pictures: Pictures | None, hint: str) -> bool:
        last = self.view
        key = view.page.picture if isinstance(view.page, Menu | Question) else None
        # A clip's key gives another picture for each of its frames.
        picture = pictures(key) if pictures and key is not None else None
        if (
            self._laid_out
            and picture is self._picture
            and hint == self._hint
            and (view is last or view == last)
        ):
            return False
        if last and type(view.page) is not type(last.page):
            self._cue = None
            self._queued.clear()
        if last and view.page != last.page:
            self._sheet = None
        self.scene = lay_out(view, self.surface.get_size(), hint, decode(picture), self._sheet)
        self.view, self._hint, self._picture, self._laid_out = view, hint, picture, True
        return True

    def _follow_cues(self, cues: Sequence[Cue], now: float) -> bool:
        before = self._cue
        if shows := [cue for cue in cues if animation.duration(cue)]:
            self._queued.clear()
            self._queued.extend(shows)
        elif before and 0 <= now - self._cue_at < (
            (_SHORTEST_READ if before.text else _SHORTEST_SHOW)
            if self._queued
            else animation.duration(before)
        ):
            return False
        self._cue, self._cue_at = self._queued.popleft() if self._queued else None, now
        return bool(before or self._cue)

    def _follow_camera(self, view: View, live: Live | None, now: float, new_page: bool) -> bool:
        last = self._live
        if live is None or self.scene.live is None:
            self._live, self._live_pieces = None, ()
            return last is not None
        if last and not new_page:
            same_marks = live.marked_like(last)
            if same_marks and live.image is last.image:
                return False
            still = same_marks and view.camera not in _MOVING and not isinstance(view.page, CameraSetup)
            if 0 <= now - self._live_at < (STILL_INTERVAL if still else LIVE_INTERVAL):
                return False
        layer = Scene(self.scene.size)
        draw_live(
            layer, live, self.scene.live, () if view.camera is CameraState.ROLLING else self.scene.starred
        )
        self._live, self._live_pieces, self._live_at = live, layer.pieces, now
        return True

    def _repaint(self, pieces: list[Piece]) -> list[pygame.Rect]:
        whole = self.surface.get_rect()
        wanted = set(pieces)
        patches = _merged([whole.clip(piece.rect) for piece in wanted ^ self._painted])
        if not self._painted:
            patches = [whole]
        self._painted = wanted
        rects = [pygame.Rect(piece.rect) for piece in pieces]
        for patch in patches:
            self.surface.set_clip(patch)
            stack = [pieces[index] for index in patch.collidelistall(rects)]
            covers = [i for i, piece in enumerate(stack) if isinstance(piece, Box) and piece.hides(patch)]
            if not covers:
                self.surface.blit(self._backdrop, patch, patch)
            for piece in stack[max(covers, default=0) :]:
                piece.paint(self.surface)
        self.surface.set_clip(None)
        return patches


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """A few rectangles that cover all of `rects` and do not overlap."""
    patches: list[pygame.Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(patches)) >= 0:
            rect = rect.union(patches.pop(index))
        patches.append(rect)
    return patches if len(patches) <= _MOST_PATCHES else [patches[0].unionall(patches[1:])]
