"""Measures, fits, wraps and draws text. Sizes here are pixels."""

import re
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
