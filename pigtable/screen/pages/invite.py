"""The code that a phone scans, with the address and letters for one that cannot, or the steps that follow."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from pigtable.panel.phones import CameraInvite
from pigtable.panel.view import Invite
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import GOLD, INK, SOFT_INK, WHITE

# A scanner needs a clear border, this many squares wide.
_QUIET_ZONE = 3
_BADGE = 36


def invite(scene: Scene, page: Invite, area: Area) -> None:
    inside = widgets.titled(scene, area, page.title).inset(-8, -4)
    if scene.portrait:
        spot, words = inside.cut_top(min(inside.w, inside.h * 0.58), GAP)
    else:
        spot, words = inside.cut_left(min(inside.h, inside.w * 0.5), GAP)
    scene.sprite(_qr(page.qr, scene.side(spot)), spot)
    if isinstance(page, CameraInvite):
        address, words = words.cut_bottom(max(26, scene.least_line) if page.address else 0)
        scene.text(page.address, address, 20, SOFT_INK)
        _steps(scene, page.lines, words)
        return
    words = words.middle(words.w, min(words.h, 320))
    height = words.h
    for line, share, size, colour in (
        (page.before_address, 0.12, 24, SOFT_INK),
        (page.address, 0.2, 40, INK),
        (page.before_code, 0.14, 24, SOFT_INK),
    ):
        cell, words = words.cut_top(height * share)
        scene.text(line, cell, size, colour)
    code, note = words.cut_top(height * 0.27, 4)
    code = code.middle(min(code.w, 340), code.h)
    scene.box(code, GOLD, 16)
    scene.text(page.code, code.inset(10, 2), 60)
    scene.paragraph(page.note, note, 24)


def _steps(scene: Scene, lines: Sequence[str], area: Area) -> None:
    """Numbered, in one size: the largest at which all of them fit."""
    for size in range(30, 9, -1):
        heights = [max(_BADGE, scene.height(line, area.w - _BADGE - GAP, size)) + 6 for line in lines]
        if sum(heights) <= area.h:
            break
    stretch = area.h / sum(heights)
    for number, (line, height) in enumerate(zip(lines, heights, strict=True), start=1):
        row, area = area.cut_top(height * stretch)
        badge, row = row.cut_left(_BADGE, GAP)
        scene.box(badge := badge.fitted(), GOLD, _BADGE / 2)
        scene.text(str(number), badge, 24)
        scene.paragraph(line, row, size, align="left")


@lru_cache(maxsize=2)
def _qr(rows: tuple[bytes, ...], side: int) -> pygame.Surface:
    """Each square is a whole number of pixels, so that its edges stay sharp."""
    count = len(rows) + 2 * _QUIET_ZONE
    square = max(1, side // count)
    surface = pygame.Surface((count * square, count * square), pygame.SRCALPHA, 32)
    surface.fill(WHITE)
    for y, row in enumerate(rows, start=_QUIET_ZONE):
        for x, dark in enumerate(row, start=_QUIET_ZONE):
            if dark:
                surface.fill(INK, (x * square, y * square, square, square))
    return surface
