"""Text in any script. Letters are embedded where reportlab can set them, and are pictures where it cannot."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from pigtable.sheets import fonts

# Letters that join, stack or run leftwards: Hebrew, Arabic, the Indic scripts, Thai, Burmese, Khmer.
_SHAPED = "\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc"
_SHAPED_PHRASE = re.compile(f"([{_SHAPED}](?:[{_SHAPED}\u200c\u200d '-]*[{_SHAPED}])?)")
_PICTURE_EM = 160  # pixels; over 800 dpi at the size of a name


@dataclass(frozen=True)
class Run:
    """Letters that share a font. With no font they leave a line to write on. `width` is in ems."""

    text: str
    width: float
    font: Path | None
    picture: Image.Image | None = None


@lru_cache(maxsize=1024)
def runs(text: str, preferred: Path) -> tuple[Run, ...]:
    found: list[Run] = []
    for index, part in enumerate(_SHAPED_PHRASE.split(text)):
        if index % 2:
            font = next(fonts.fonts_with(_visible(part), preferred), None) if features.check("raqm") else None
            found.append(_pictured(part, font))
        else:
            found += _plain_runs(_visible(part), preferred)
    return tuple(found)


def width(text: str, font: Path, size: float) -> float:
    return size * sum(run.width for run in runs(text, font))


def missing_letters(text: str) -> str:
    """Those that will be left to write by hand."""
    return "".join(run.text for run in runs(text, fonts.TEXT) if run.font is None)


def draw(canvas: Canvas, x: float, y: float, text: str, font: Path, size: float) -> None:
    for run in runs(text, font):
        if run.picture:
            _draw_picture(canvas, x, y, run, run.picture, size)
        elif run.font:
            canvas.setFont(str(run.font), size)
            canvas.drawString(x, y, run.text)
        else:
            canvas.rect(x, y - size / 8, run.width * size, 0.5, stroke=0, fill=1)
        x += run.width * size


def _visible(text: str) -> str:
    """Without joiners and variation selectors, which have no shape of their own."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")


def _plain_runs(text: str, preferred: Path) -> Iterator[Run]:
    chosen: list[tuple[str, Path | None]] = []
    for word in re.findall(r"\w+|\W", text):
        # A word looks best all in one font, even if ours has a few of its letters.
        whole = next(fonts.fonts_with(word, preferred), None)
        chosen += [(letter, whole or next(fonts.fonts_with(letter, preferred), None)) for letter in word]
    for font, group in itertools.groupby(chosen, lambda pair: pair[1]):
        letters = "".join(letter for letter, _ in group)
        # reportlab 3 mislabels letters beyond the first 65,536.
        if font and fonts.has_letters(font, letters) and max(letters) <= "\uffff":
            yield Run(letters, stringWidth(letters, str(font), 1), font)
        else:
            yield _pictured(letters, font)


def _pictured(text: str, path: Path | None) -> Run:
    """One em above the baseline and half an em below, with a quarter to spare at each end."""
    gap = Run(text, len(text), None)
    if path is None:
        return gap
    try:
        font = ImageFont.truetype(str(path), _PICTURE_EM)
        length = font.getlength(text)
        shape = Image.new("L", (round(length + _PICTURE_EM / 2), round(_PICTURE_EM * 1.5)))
        ImageDraw.Draw(shape).text((_PICTURE_EM / 4, _PICTURE_EM), text, 255, font, anchor="ls")
    except OSError:
        return gap
    picture = Image.new("RGBA", shape.size, (45, 35, 55))
    picture.putalpha(shape)
    return Run(text, length / _PICTURE_EM, path, picture)


def _draw_picture(canvas: Canvas, x: float, y: float, run: Run, picture: Image.Image, size: float) -> None:
    scale = size / _PICTURE_EM
    box = (x - size / 4, y - size / 2, picture.width * scale, picture.height * scale)
    canvas.drawImage(ImageReader(picture), *box, mask="auto")
    # An invisible stand-in carries the real letters, so that the name can be searched for and copied.
    canvas.saveState()
    canvas.addLiteral(f"/Span <</ActualText <FEFF{run.text.encode('utf-16-be').hex()}>>> BDC")
    canvas.setFont("Helvetica", size)
    canvas.drawString(x, y, "_", mode=3)
    canvas.addLiteral("EMC")
    canvas.restoreState()
