"""A font for every letter, for the screen and the sheets alike: ours first, then the system's."""

import bisect
import os
import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from pigtable.resources import ASSETS

HEAVY = str(ASSETS / "fonts" / "Nunito-Black.ttf")
PLAIN = str(ASSETS / "fonts" / "Nunito-Bold.ttf")
WIDE = str(ASSETS / "fonts" / "DejaVuSans-Bold.ttf")

# Known to be in both of our own faces, so that most tables never load fontTools.
EVERYDAY = re.compile("[ -~\xa0-\xac\xae-ÿŒœ–—‘’“”„…•−]*")

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_LIKELY = ("notosanscjk", "droidsansfallback", "arial unicode", "pingfang", "msyh", "notosans", "freesans")
# Letters that join or stack: Arabic, the Indic scripts, Thai, Burmese, Khmer.
_JOINED = re.compile("[\u0600-\u109f\u1780-\u17ff\ufb50-\ufdff\ufe70-\ufefc]")
_JOINERS = "\u200c\u200d"
# Mende Kikakui, which runs from right to left.
_RARE_LETTERS = "".join(map(chr, range(0x1E800, 0x1E8C5)))


class Run(NamedTuple):
    """Letters that share a font, in the order in which they are read. `font` is None if nothing has them."""

    text: str
    font: str | None
    leftwards: bool = False

    @property
    def joined(self) -> bool:
        """Whether the letters change shape with their neighbours."""
        return bool(_JOINED.search(self.text))

    def for_pillow(self) -> str:
        return _display_order(self.text) if self.leftwards and not can_shape() else self.text


@lru_cache(maxsize=96)
def sized(font: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, size)


def can_shape() -> bool:
    """Pillow joins letters, and sets them from right to left, only where it finds libraqm."""
    return sized(WIDE, 16).layout_engine == ImageFont.Layout.RAQM


@lru_cache(maxsize=1024)
def runs(text: str, face: str) -> tuple[Run, ...]:
    """One line, from left to right. A word keeps to one font if it can."""
    if EVERYDAY.fullmatch(text):
        return (Run(text, face),) if text else ()
    found: list[Run] = []
    for word, leftwards in _words(text):
        if (font := font_for(word, face)) or leftwards:
            found.append(Run(word, font, leftwards))
        else:
            found += [Run(letter, font_for(letter, face)) for letter in word]
    merged: list[Run] = []
    for run in found:
        if merged and not run.leftwards and merged[-1][1:] == run[1:]:
            run = run._replace(text=merged.pop().text + run.text)
        merged.append(run)
    return tuple(merged)


@lru_cache(maxsize=1024)
def font_for(letters: str, face: str) -> str | None:
    """The best font that has every one of `letters`."""
    wanted = [ord(letter) for letter in letters if letter not in _JOINERS]
    choices = _choices(face)
    return next((font for font in choices if all(_has(_code_points(font), code) for code in wanted)), None)


def _words(text: str) -> Iterator[tuple[str, bool]]:
    """Words and the signs between them, from left to right. A right-to-left phrase stays together."""
    keep = _JOINERS if _JOINED.search(text) else ""
    text = "".join(c for c in text if c in keep or not _is_invisible(c))
    if "R" in map(_kind, text):
        text = _display_order(text)
    for word in re.finditer(r"(R[RM]*(?: +R[RM]*)*)|[LM]+|.", "".join(map(_kind, text))):
        letters = text[word.start() : word.end()]
        yield (_display_order(letters), True) if word[1] else (letters, False)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _kind(character: str) -> str:
    """R or L for a letter, by its direction; M for a mark; a space; or ? for anything else."""
    category = unicodedata.category(character)
    if category[0] == "L":
        return "R" if unicodedata.bidirectional(character) in ("R", "AL") else "L"
    return "M" if category[0] == "M" or character in _JOINERS else " " if category == "Zs" else "?"


def _display_order(text: str) -> str:
    """The letters from left to right, each with its marks after it.

    A line with any of our words runs from left to right. A right-to-left phrase, put through twice, is as
    it began.
    """
    from bidi.algorithm import get_display

    # python-bidi drops the non-joiner of Persian names, and refuses what Unicode has not assigned.
    known = ("\ufffd" if unicodedata.category(c) in ("Cn", "Cc", "Cs", "Zp") else c for c in text)
    text = "".join(known).replace("\u200c", "\u200a")
    kinds = "".join(map(_kind, text))
    # Its releases put marks on different sides of their letter, so it is given the two as one letter.
    pieces = [text[piece.start() : piece.end()] for piece in re.finditer("RM*|.", kinds)]
    marked = {piece for piece in pieces if len(piece) > 1}
    stand_ins = dict(zip(marked, (letter for letter in _RARE_LETTERS if letter not in text), strict=False))
    plain = "".join(stand_ins.get(piece, piece) for piece in pieces)
    ordered = str(get_display(plain, base_dir="L" if "L" in kinds else "R"))
    return ordered.translate({ord(letter): piece for piece, letter in stand_ins.items()})


def _has(code_points: Sequence[int], code: int) -> bool:
    place = bisect.bisect_left(code_points, code)
    return place < len(code_points) and code_points[place] == code


@cache
def _code_points(font: str) -> Sequence[int]:
    """Ascending. There are none in a font that is damaged, or made of coloured pictures."""
    from fontTools.ttLib import TTFont

    try:
        with TTFont(font, fontNumber=0, lazy=True) as tables:
            if any(tag in tables for tag in ("CBDT", "sbix", "COLR")):
                return ()
            # Reading the glyphs' names would take a second in a Chinese font.
            tables.setGlyphOrder([])
            found = array("I", sorted(tables.getBestCmap()))
        ImageFont.truetype(font, 17)
    except Exception:  # a parser raises whatever a strange file happens to cause
        return ()
    return found


def _choices(face: str) -> Iterator[str]:
    yield from (face, WIDE)
    yield from _system_fonts()


@cache
def _system_fonts() -> list[str]:
    def rank(path: Path) -> tuple[object, ...]:
        """Upright, bold and without serifs sits best beside our own font."""
        name = path.name.lower()
        likely = next((index for index, start in enumerate(_LIKELY) if name.startswith(start)), len(_LIKELY))
        return "italic" in name or "oblique" in name, likely, "sans" not in name, "bold" not in name, name

    files = [
        Path(folder, name)
        for root in _FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(root))  # noqa: PTH111 - there may be no home
        for name in names
        # macOS's LastResort claims every letter, and draws a box.
        if name.lower().endswith((".ttf", ".otf", ".ttc")) and not name.startswith("LastResort")
    ]
    return [str(path) for path in sorted(files, key=rank)]
