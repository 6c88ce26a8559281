"""Finds what would look wrong in a laid-out page."""

from itertools import combinations

import numpy as np
from pygame import Rect

from pigtable.screen.pages import lay_out
from pigtable.screen.scene import SMALLEST_PIXELS, Box, Label, Stamp
from pigtable.short_names import ELLIPSIS
from tests.screen.samples import HINT


def laid_out(view, size):
    """As cramped as it gets: with the line of key hints, and with any picture that the page names."""
    picture = np.zeros((48, 64, 3), np.uint8) if getattr(view.page, "picture", None) else None
    return lay_out(view, size, HINT, picture)


def words_on(scene):
    return [piece.words for piece in scene.pieces if isinstance(piece, Label)]


def faults(scene, may_shorten=()):
    """Text that is clipped, covered, tiny or shortened. Only the names in `may_shorten` may be shortened."""
    screen = Rect((0, 0), scene.size)
    found = []
    for index, label in enumerate(scene.pieces):
        if not isinstance(label, Label):
            continue
        ink = Rect(label.rect)
        # A tall accent may stand a pixel or two out of its line, as long as it touches nothing.
        if not (screen.contains(ink) and Rect(label.room).inflate(4, 6).contains(ink)):
            found.append(f"{label.words!r} leaves its room")
        if label.size < SMALLEST_PIXELS:
            found.append(f"{label.words!r} is too small")
        stem = label.words.split(ELLIPSIS)[0].removesuffix(".")
        if label.shortened and not (
            (len(stem) >= 3 or ELLIPSIS not in label.words) and any(stem in name for name in may_shorten)
        ):
            found.append(f"{label.words!r} is cut short")
        for other_index, other in enumerate(scene.pieces):
            under = isinstance(other, Box) and other_index < index
            if other is not label and not under and ink.inflate(-2, -2).colliderect(_painted(other)):
                found.append(f"{label.words!r} meets {getattr(other, 'words', other.rect)!r}")
    for (rect, target), (other_rect, other) in combinations(scene.targets, 2):
        if rect.inflate(-2, -2).colliderect(other_rect):
            found.append(f"{target} and {other} overlap")
    found += [f"{target} is too small to touch" for rect, target in scene.targets if min(rect.size) < 20]
    return found


def _painted(piece):
    if isinstance(piece, Stamp):
        return piece.image.get_bounding_rect().move(piece.rect[:2])
    return Rect(piece.rect)
