"""Measures, fits, wraps and draws text. Sizes here are pixels."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageDraw

from pigtable.fonts import runs, sized
from pigtable.screen.cache import cached
from pigtable.screen.theme import Colour
from pigtable.short_names import ELLIPSIS, shorten

# Shares of the font's size.
CAP_HEIGHT = 0.71
LINE_HEIGHT = 1.22
# More than any page can show, so that a runaway string costs no time.
_LONGEST = 600
# A line may end after a space, after a hyphen between letters, or after any Chinese or Japanese character.
# It may not end at a no-break space, which French puts before "!" and "?".
_WORD = re.compile(r"[\S\xa0]+?(?:(?<=[^\W\d]-)|(?<=[\u3000-\u9fff])|(?=[^\S\xa0])|$)[^\S\xa0]*")
_PART = re.compile(r"[0-9 ]|[^0-9 ]+")


def printable(text: str) -> str:
    text = text[:_LONGEST]
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in composed)


@lru_cache(maxsize=4096)
def width(text: str, face: str, size: int) -> float:
    return sum(_advance(word, path, size) for path, word in _words(text, face))


@lru_cache(maxsize=1024)
def fit(text: str, face: str, size: int, least: int, room: int) -> tuple[str, int]:
    """Shrinks one line as far as `least` to fit `room`, and only then shortens it."""
    while size > least and (wide := width(text, face, size)) > room:
        size = min(size - 1, int(size * room / wide))
        # Large text comes in few sizes, so that a growing sum finds its digits already drawn.
        size = max(least, size - size % (1 + size // 12))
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


@lru_cache(maxsize=256)
def fit_name(name: str, names: tuple[str, ...], face: str, least: int, room: tuple[int, int]) -> str:
    """The longest form of one of `names` that fits `room` at the least size."""

    def fits(form: str) -> bool:
        block, _ = fit_block((form,), face, least, least, room)
        return all(width(line, face, least) <= room[0] for lines in block for line in lines)

    return shorten(name, names, fits)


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
    boxes = [_box(word, path, size).move(pen, 0) for pen, path, word in _placed(text, face, size)]
    whole = boxes[0].unionall(boxes) if boxes else pygame.Rect(0, 0, 1, 1)
    return whole.left, whole.top, whole.right, whole.bottom


@cached
def render(text: str, face: str, size: int, colour: Colour) -> pygame.Surface:
    left, top, right, bottom = ink(text, face, size)
    surface = pygame.Surface((right - left, bottom - top), pygame.SRCALPHA, 32)
    for pen, path, word in _placed(text, face, size):
        spot = _box(word, path, size).move(pen - left, -top)
        surface.blit(_drawn(word, path, size, colour), spot, special_flags=pygame.BLEND_RGBA_MAX)
    return surface


def _words(text: str, face: str) -> Iterator[tuple[str, str]]:
    """The parts that are drawn and remembered one by one: most new lines are old words and digits."""
    for run in runs(text, face):
        for word in _PART.findall(run.text) if run.font == face else (run.for_pillow(),):
            yield run.font or face, word


def _placed(text: str, face: str, size: int) -> Iterator[tuple[int, str, str]]:
    pen = 0.0
    for path, word in _words(text, face):
        if word != " ":
            yield round(pen), path, word
        pen += _advance(word, path, size)


def _oversampling(size: int) -> int:
    """Pillow sets letters on whole pixels, so small text is drawn large and reduced to space it evenly."""
    return 3 if size < 16 else 2 if size < 24 else 1


@lru_cache(maxsize=4096)
def _advance(word: str, path: str, size: int) -> float:
    scale = _oversampling(size)
    return sized(path, size * scale).getlength(word) / scale


@lru_cache(maxsize=4096)
def _box(word: str, path: str, size: int) -> pygame.Rect:
    scale = _oversampling(size)
    left, top, right, bottom = (edge / scale for edge in sized(path, size * scale).getbbox(word, anchor="ls"))
    x, y = math.floor(left), math.floor(top)
    return pygame.Rect(x, y, max(1, math.ceil(right) - x), max(1, math.ceil(bottom) - y))


@cached
def _drawn(word: str, path: str, size: int, colour: Colour) -> pygame.Surface:
    scale, box = _oversampling(size), _box(word, path, size)
    mask = Image.new("L", (box.w * scale, box.h * scale))
    start = (-box.x * scale, -box.y * scale)
    ImageDraw.Draw(mask).text(start, word, fill=255, font=sized(path, size * scale), anchor="ls")
    surface = pygame.Surface(box.size, pygame.SRCALPHA, 32)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = np.asarray(mask.reduce(scale)).T
    return surface
