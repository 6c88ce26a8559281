"""Finds a font for every character: ours first, then the system's."""

import itertools
import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache

import pygame
from PIL import ImageFont

from pigtable.resources import ASSETS

HEAVY = str(ASSETS / "fonts" / "Nunito-Black.ttf")
PLAIN = str(ASSETS / "fonts" / "Nunito-Bold.ttf")
WIDE = str(ASSETS / "fonts" / "DejaVuSans-Bold.ttf")

_LIKELY_FAMILIES = ("notosanscjk", "droidsansfallback", "pingfang", "microsoftyahei", "notosans", "freesans")
_NO_SUCH_CHARACTER = "\uffff"


@lru_cache(maxsize=96)
def font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@lru_cache(maxsize=1024)
def runs(text: str, face: str) -> tuple[tuple[str, str], ...]:
    """`text` as (font, characters) from left to right. A word keeps to one font if it can."""
    if text.isascii():
        return ((face, text),)
    found: list[tuple[str, str]] = []
    for _, letters in itertools.groupby(text, lambda character: unicodedata.category(character)[0] in "LM"):
        word = "".join(letters)
        if word.isspace() and found:
            # Two words of one script must be shaped together to come out in the right order.
            found.append((found[-1][0], word))
        elif whole := next((path for path in (face, WIDE) if all(_has(path, c) for c in word)), None):
            found.append((whole, word))
        else:
            found += [(_font_for(character, face), character) for character in word]
    joined = [
        (path, "".join(part for _, part in parts))
        for path, parts in itertools.groupby(found, lambda run: run[0])
    ]
    return tuple((path, _in_drawing_order(path, part)) for path, part in joined)


def _in_drawing_order(path: str, run: str) -> str:
    """Pillow orders and joins right-to-left scripts itself, but only where it finds libraqm."""
    word = run.rstrip()
    if not word or unicodedata.bidirectional(word[0]) not in ("R", "AL"):
        return run
    if font(path, 16).layout_engine == ImageFont.Layout.BASIC:
        return word[::-1] + run[len(word) :]
    # The left-to-right mark keeps a trailing space on the right.
    return "\u200e" + run


@lru_cache(maxsize=1024)
def _font_for(character: str, face: str) -> str:
    choices = itertools.chain((face, WIDE), _system_fonts())
    return next((path for path in choices if _has(path, character)), face)


def _system_fonts() -> Iterator[str]:
    def rank(family: str) -> tuple[int, str]:
        likely = (index for index, name in enumerate(_LIKELY_FAMILIES) if family.startswith(name))
        return next(likely, len(_LIKELY_FAMILIES)), family

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns when fontconfig is not installed
        families = sorted(filter(None, pygame.font.get_fonts()), key=rank)
    for family in families:
        if path := pygame.font.match_font(family, bold=True):
            yield path


@lru_cache(maxsize=4096)
def _has(path: str, character: str) -> bool:
    try:
        face = ImageFont.truetype(path, 17, layout_engine=ImageFont.Layout.BASIC)
        return bytes(face.getmask(character)) != bytes(face.getmask(_NO_SUCH_CHARACTER))
    except OSError:  # a damaged font, or one of fixed-size bitmaps
        return False
