"""Draw the printable test card: `python -m calibration.card` rewrites calibration/test-card.pdf."""

import argparse
import math
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

# Narrower than A4 and shorter than Letter, so that it prints at full size on either.
_PAGE = (210 * mm, 279 * mm)
_CARD = (15 * mm, 125 * mm, 180 * mm, 135 * mm)
_FACE = 16 * mm
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_INSTRUCTIONS = [
    ("Print", "at 100%, on matt paper. The ruler must measure 100 mm. Cut along the frame."),
    ("Aim", "with the card in the tray: choose Settings, Camera set-up, or run pigtable calibrate."),
    ("Distance", "is right when the whole card is in view and set-up does not say too far away."),
    ("Focus", "until the spokes of the star stay apart almost to its middle."),
    ("Light", "is right when all six greys differ and no bright patch lies on the card."),
    ("Faces", "are those of a 16 mm die. Set-up should read all six at once."),
    ("Afterwards", "take the card out. Run set-up with a real die before you save."),
]


def draw_card(path: Path) -> None:
    page = Canvas(str(path), pagesize=_PAGE, invariant=True)
    page.setTitle("pigtable test card")
    left, bottom, width, height = _CARD
    page.setFillGray(0.55)
    page.setLineWidth(1.5 * mm)
    page.rect(left, bottom, width, height, fill=True)
    for value in _PIPS:
        column, row = (value - 1) % 3, (value - 1) // 3
        _face(page, value, left + (22 + 34 * column) * mm, bottom + (106 - 38 * row) * mm)
    _star(page, left + 143 * mm, bottom + 87 * mm, 27 * mm)
    _greys(page, left + 12 * mm, bottom + 27 * mm, 156 * mm)
    _ruler(page, left + 40 * mm, bottom + 8 * mm)
    _instructions(page, left, bottom - 18 * mm)
    page.save()


def _face(page: Canvas, value: int, x: float, y: float) -> None:
    # The shadow is what makes a flat print look like a die from above.
    for grey, offset in ((0.3, 1.2 * mm), (0.8, 0.5 * mm), (1.0, 0.0)):
        page.setFillGray(grey)
        corner = (x - _FACE / 2 + offset, y - _FACE / 2 - offset)
        page.roundRect(*corner, _FACE, _FACE, 2.2 * mm, stroke=False, fill=True)
    page.setFillGray(0)
    for across, up in _PIPS[value]:
        page.circle(x + across * _FACE * 0.26, y + up * _FACE * 0.26, _FACE * 0.1, stroke=False, fill=True)


def _star(page: Canvas, x: float, y: float, radius: float, wedges: int = 48) -> None:
    for wedge in range(wedges):
        page.setFillGray(wedge % 2)
        outline = page.beginPath()
        outline.moveTo(x, y)
        for side in (wedge, wedge + 1):
            angle = side * math.tau / wedges
            outline.lineTo(x + radius * math.cos(angle), y + radius * math.sin(angle))
        page.drawPath(outline, stroke=False, fill=True)


def _greys(page: Canvas, x: float, y: float, width: float, steps: int = 6) -> None:
    page.setLineWidth(0.3 * mm)
    for step in range(steps):
        page.setFillGray(0.1 + 0.8 * step / (steps - 1))
        page.rect(x + step * width / steps, y, width / steps, 12 * mm, fill=True)


def _ruler(page: Canvas, x: float, y: float) -> None:
    page.setFillGray(0)
    page.setFont("Helvetica-Bold", 9)
    page.line(x, y, x + 100 * mm, y)
    for tick in range(0, 101, 5):
        page.line(x + tick * mm, y, x + tick * mm, y + (2 if tick % 10 else 4) * mm)
    for tick in (0, 50, 100):
        page.drawCentredString(x + tick * mm, y + 5.5 * mm, f"{tick} mm")


def _instructions(page: Canvas, x: float, y: float) -> None:
    page.setFont("Helvetica-Bold", 20)
    page.drawString(x, y, "pigtable test card")
    for row, (topic, text) in enumerate(_INSTRUCTIONS, start=1):
        page.setFont("Helvetica-Bold", 11)
        page.drawString(x, y - (3 + 9 * row) * mm, topic)
        page.setFont("Helvetica", 11)
        page.drawString(x + 24 * mm, y - (3 + 9 * row) * mm, text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("test-card.pdf"))
    draw_card(parser.parse_args().out)
