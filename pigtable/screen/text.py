"""Measures, fits, wraps and draws text. Sizes here are pixels."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from pigtable.screen.cache import cached
from pigtable.screen.fonts import font, runs
from pigtable.screen.theme import Colour

# Shares of the font's size.
CAP_HEIGHT = 0.71
LINE_HEIGHT = 1.22
ELLIPSIS = "…"
# More than any page can show, so that a runaway string costs no time.
_LONGEST = 600
# A line may end after a space, after a hyphen between letters, or after any Chinese or Japanese character.
_WORD = re.compile(r"\S+?(?:(?<=[^\W\d]-)|(?<=[\u3000-\u9fff])|(?=\s)|$)\s*")


def printable(text: str) -> str:
    text = text[:_LONGEST]
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in composed)


@lru_cache(maxsize=4096)
def width(text: str, face: str, size: int) -> float:
    scale = _oversampling(size)
    return sum(font(path, size * scale).getlength(part) for path, part in runs(text, face)) / scale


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
) -> tuple[tuple[tuple[str, ...], ...], int]:
    """Each paragraph's lines, and the size at which all fit `room`.

    Only at the least size is a word broken, or the last line left too long.
    """
    across, down = room
    words = [word.strip() for paragraph in paragraphs for word in _WORD.findall(paragraph)]
    size = max(least, min(size, int(down / LINE_HEIGHT)))
    if down < 3 * least * LINE_HEIGHT and any(width(word, face, least) > across for word in words):
        return ((" ".join(paragraphs),),), least
    while True:
        if size == least or all(width(word, face, size) <= across for word in words):
            block = tuple(tuple(wrap(paragraph, face, size, across)) for paragraph in paragraphs)
            lines = [line for paragraph in block for line in paragraph]
            most = max(1, int(down / (size * LINE_HEIGHT)))
            if len(lines) <= most:
                return block, size
            if size == least:
                return (
                    (*lines[: most - 1], " ".join(lines[most - 1 :]) if most > 1 else " ".join(paragraphs)),
                ), size
        size = max(least, min(size - 1, int(size * 0.93)))


def wrap(text: str, face: str, size: int, room: int) -> list[str]:
    if text.strip() and width(text.strip(), face, size) <= room:
        return [text.strip()]
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and width((lines[-1] + word).rstrip(), face, size) <= room:
            lines[-1] += word
            continue
        while len(word.rstrip()) > 1 and width(word.rstrip(), face, size) > room:
            count = max(1, _fitting(word, face, size, room))
            lines.append(word[:count])
            word = word[count:]
        lines.append(word)
    return [line.rstrip() for line in lines]


def _fitting(text: str, face: str, size: int, room: float) -> int:
    """How many of the first characters fit."""
    count = min(len(text), int(len(text) * max(room, 0) / width(text, face, size)) + 2)
    while count and width(text[:count], face, size) > room:
        count -= 1
    return count


def _oversampling(size: int) -> int:
    """Pillow sets letters on whole pixels, so small text is drawn large and reduced to space it evenly."""
    return 3 if size < 16 else 2 if size < 24 else 1


def _pens(text: str, face: str, size: int) -> Iterator[tuple[int, FreeTypeFont, str]]:
    """Where each run starts, oversampled."""
    pen = 0
    *others, last = ((font(path, size * _oversampling(size)), part) for path, part in runs(text, face))
    for typeface, part in others:
        yield pen, typeface, part
        pen += int(typeface.getlength(part))
    yield pen, *last


@lru_cache(maxsize=1024)
def ink(text: str, face: str, size: int) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of what is drawn, from the start of the baseline."""
    boxes = [
        np.add(typeface.getbbox(part, anchor="ls"), (pen, 0, pen, 0))
        for pen, typeface, part in _pens(text, face, size)
    ]
    edges = np.array(boxes) / _oversampling(size)
    (left, top), (right, bottom) = edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)


@cached
def render(text: str, face: str, size: int, colour: Colour) -> pygame.Surface:
    scale = _oversampling(size)
    left, top, right, bottom = (edge * scale for edge in ink(text, face, size))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    for pen, typeface, part in _pens(text, face, size):
        ImageDraw.Draw(mask).text((pen - left, -top), part, fill=255, font=typeface, anchor="ls")
    mask = mask.reduce(scale)
    surface = pygame.Surface(mask.size, pygame.SRCALPHA, 32)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = np.asarray(mask).T
    return surface
