"""Text in any script. Letters are embedded where reportlab can set them, and are pictures where it cannot."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pigtable import fonts

_PICTURE_EM = 160  # pixels; over 800 dpi at the size of a name


@dataclass(frozen=True)
class Stretch:
    """A run of letters, ready to print. With no font it is a line to write on. `width` is in ems."""

    text: str
    width: float
    font: str | None
    picture: Image.Image | None = None


@lru_cache(maxsize=1024)
def stretches(text: str, face: str) -> tuple[Stretch, ...]:
    return tuple(map(_stretch, fonts.runs(text, face)))


def width(text: str, face: str, size: float) -> float:
    return size * sum(stretch.width for stretch in stretches(text, face))


def missing_letters(text: str) -> str:
    """Those that will be left to write by hand."""
    return "".join(stretch.text for stretch in stretches(text, fonts.PLAIN) if stretch.font is None)


def draw(canvas: Canvas, x: float, y: float, text: str, face: str, size: float) -> None:
    for stretch in stretches(text, face):
        if stretch.picture:
            _draw_picture(canvas, x, y, stretch.text, stretch.picture, size)
        elif stretch.font:
            canvas.setFont(stretch.font, size)
            canvas.drawString(x, y, stretch.text)
        else:
            canvas.rect(x, y - size / 8, stretch.width * size, 0.5, stroke=0, fill=1)
        x += stretch.width * size


def _stretch(run: fonts.Run) -> Stretch:
    if run.font is None or (run.joined and not fonts.can_shape()):
        return Stretch(run.text, len(run.text), None)
    # reportlab shapes nothing, and its version 3 mislabels letters beyond the first 65,536.
    if run.joined or run.leftwards or max(run.text) > "\uffff" or not _embed(run.font):
        return _pictured(run, run.font)
    return Stretch(run.text, pdfmetrics.stringWidth(run.text, run.font, 1), run.font)


@cache
def _embed(font: str) -> bool:
    """False if reportlab cannot, as with PostScript outlines."""
    try:
        pdfmetrics.registerFont(TTFont(font, font))
    except Exception:  # its parser raises whatever a strange file happens to cause
        return False
    return True


def _pictured(run: fonts.Run, path: str) -> Stretch:
    """One em above the baseline and half an em below, with a quarter to spare at each end."""
    font, text = fonts.sized(path, _PICTURE_EM), run.for_pillow()
    length = font.getlength(text)
    shape = Image.new("L", (round(length + _PICTURE_EM / 2), round(_PICTURE_EM * 1.5)))
    ImageDraw.Draw(shape).text((_PICTURE_EM / 4, _PICTURE_EM), text, 255, font, anchor="ls")
    picture = Image.new("RGBA", shape.size, (45, 35, 55))
    picture.putalpha(shape)
    return Stretch(run.text, length / _PICTURE_EM, path, picture)


def _draw_picture(canvas: Canvas, x: float, y: float, text: str, picture: Image.Image, size: float) -> None:
    scale = size / _PICTURE_EM
    box = (x - size / 4, y - size / 2, picture.width * scale, picture.height * scale)
    canvas.drawImage(ImageReader(picture), *box, mask="auto")
    # An invisible stand-in carries the real letters, so that the name can be searched for and copied.
    canvas.saveState()
    canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
    canvas.setFont("Helvetica", size)
    canvas.drawString(x, y, "_", mode=3)
    canvas.addLiteral("EMC")
    canvas.restoreState()
