"""Measures, fits, wraps and draws text. Sizes here are pixels."""

import math
import unicodedata
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageDraw

from pigtable.screen.cache import cached
from pigtable.screen.fonts import font, runs
from pigtable.screen.theme import Colour

# Shares of the font's size.
CAP_HEIGHT = 0.71
LINE_HEIGHT = 1.22
ELLIPSIS = "…"
# More than any page can show, so that a runaway string costs no time.
_LONGEST = 600


def printable(text: str) -> str:
    text = text[:_LONGEST]
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in composed)


@lru_cache(maxsize=4096)
def width(text: str, face: str, size: int) -> float:
    return sum(font(path, size).getlength(part) for path, part in runs(text, face))


@lru_cache(maxsize=1024)
def fit(text: str, face: str, size: int, least: int, room: int) -> tuple[str, int]:
    """Shrinks one line as far as `least` to fit `room`, and only then shortens it."""
    while size > least and (wide := width(text, face, size)) > room:
        size = max(least, min(size - 1, int(size * room / wide)))
    if width(text, face, size) > room:
        text = text[: _fitting(text, face, size, room - width(ELLIPSIS, face, size))].rstrip() + ELLIPSIS
    return text, size


@lru_cache(maxsize=256)
def fit_block(
    paragraphs: tuple[str, ...], face: str, size: int, least: int, room: tuple[int, int]
) -> tuple[tuple[str, ...], int]:
    """The lines and size at which `paragraphs` fit `room`. Words are broken only at the least size."""
    across, down = room
    words = [word for paragraph in paragraphs for word in paragraph.split()]
    size = max(least, min(size, int(down / LINE_HEIGHT)))
    while True:
        most = max(1, int(down / (size * LINE_HEIGHT)))
        if size == least or all(width(word, face, size) <= across for word in words if word.isascii()):
            lines = [line for paragraph in paragraphs for line in wrap(paragraph, face, size, across)]
            if len(lines) <= most:
                return tuple(lines), size
            if size == least:
                return (*lines[: most - 1], " ".join(lines[most - 1 :])), size
        size = max(least, min(size - 1, int(size * 0.93)))


def wrap(text: str, face: str, size: int, room: int) -> list[str]:
    lines: list[str] = []
    used = math.inf
    for word in text.split():
        needed = width(" ", face, size) + width(word, face, size)
        # The pixel to spare is for kerning, which measuring word by word misses.
        if used + needed < room - 1:
            lines[-1] += " " + word
            used += needed
            continue
        while len(word) > 1 and width(word, face, size) > room:
            count = max(1, _fitting(word, face, size, room))
            lines.append(word[:count])
            word = word[count:]
        lines.append(word)
        used = width(word, face, size)
    return lines


def _fitting(text: str, face: str, size: int, room: float) -> int:
    """How many of the first characters fit."""
    count = min(len(text), int(len(text) * max(room, 0) / width(text, face, size)) + 2)
    while count and width(text[:count], face, size) > room:
        count -= 1
    return count


@lru_cache(maxsize=1024)
def ink(text: str, face: str, size: int) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of what is drawn, from the start of the baseline."""
    boxes = []
    pen = 0
    for path, part in runs(text, face):
        left, top, right, bottom = (int(edge) for edge in font(path, size).getbbox(part, anchor="ls"))
        boxes.append((pen + left, top, pen + right, bottom))
        pen += int(font(path, size).getlength(part))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@cached
def render(text: str, face: str, size: int, colour: Colour) -> pygame.Surface:
    left, top, right, bottom = ink(text, face, size)
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    pen = -left
    for path, part in runs(text, face):
        ImageDraw.Draw(mask).text((pen, -top), part, fill=255, font=font(path, size), anchor="ls")
        pen += int(font(path, size).getlength(part))
    surface = pygame.Surface(mask.size, pygame.SRCALPHA, 32)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = np.asarray(mask).T
    return surface
