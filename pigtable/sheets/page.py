"""Pages with the things that every sheet has. Lengths are in points, and y runs down from the top."""

import io
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfgen.canvas import Canvas

from pigtable import fonts
from pigtable.messages.sheets import labels
from pigtable.sheets import lettering
from pigtable.short_names import shorten

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}

# Pale fills and dark lines: cheap to print, and nothing is lost on a black-and-white copier.
INK = HexColor("#2d2337")
SOFT = HexColor("#6f6579")
LINE = HexColor("#bdb5c5")
PINK = HexColor("#c9366f")
BLUSH = HexColor("#fde4ec")
STRIPE = HexColor("#faf7fb")
SNOUT = HexColor("#f9b9cf")

_MARGIN = 40
_SMALLEST_NAME = 6.5
_RULES_SIZE, _RULES_LEADING = 10.5, 14
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, sides: float) -> "Rect":
        return Rect(self.x + sides, self.y, self.width - 2 * sides, self.height)

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        height = (self.height - gap * (count - 1)) / count
        return [Rect(self.x, self.y + row * (height + gap), self.width, height) for row in range(count)]

    def columns(self, shares: Sequence[float]) -> list["Rect"]:
        unit = self.width / sum(shares)
        return [
            Rect(self.x + unit * sum(shares[:index]), self.y, unit * share, self.height)
            for index, share in enumerate(shares)
        ]

    def cut(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """The top `height` of it (or, if negative, all but that much), and the rest."""
        top = height if height > 0 else self.height + height - gap
        return self._replace(height=top), Rect(
            self.x, self.y + top + gap, self.width, self.height - top - gap
        )


class Pages:
    """A PDF being drawn. `unprintable` collects the texts that have letters for which there is no font."""

    def __init__(self, paper: str, title: str) -> None:
        self.count = 0
        self.names: Sequence[str] = ()  # everyone who plays, so that shortened names stay apart
        self.unprintable: dict[str, str] = {}
        self._width, self._height = PAPERS[paper]
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, PAPERS[paper], pageCompression=1)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("pigtable")

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def begin(self, title: str, subtitle: str, rules: Sequence[str] = (), date: str = "") -> Rect:
        """Start a page with its heading, and the rules at its foot. Returns the space between them."""
        if self.count:
            self._canvas.showPage()
        self.count += 1
        page = Rect(_MARGIN, _MARGIN - 6, self._width - 2 * _MARGIN, self._height - 2 * _MARGIN + 6)
        heading, body = page.cut(54, gap=14)
        self._pig(heading.x + 26, heading.y + 29, 24)
        words = Rect(heading.x + 66, heading.y + 2, heading.width - 66 - 140, 34)
        self.text(words, title, 30, font=fonts.HEAVY, align=0)
        self.text(Rect(words.x, words.bottom, heading.width - 66, 16), subtitle, 12, colour=PINK, align=0)
        self.blank(Rect(heading.right - 130, heading.y + 12, 130, 22), labels().date, date)
        if rules:
            body, foot = body.cut(-(34 + _RULES_LEADING * len(rules)), gap=12)
            self._rules(foot, rules)
        return body

    def text(
        self,
        box: Rect,
        text: str,
        size: float,
        *,
        font: str = fonts.PLAIN,
        colour: Color = INK,
        align: float = 0.5,
    ) -> float:
        """One line, shrunk to fit. `align` is 0 for left, 1 for right. Returns its width."""
        if missing := lettering.missing_letters(text):
            self.unprintable.setdefault(missing, text)
        natural = lettering.width(text, font, size)
        width = min(natural, box.width)
        size *= width / natural if natural else 1
        self._canvas.setFillColor(colour)
        baseline = self._height - (box.y + box.height / 2 + size * 0.35)
        lettering.draw(self._canvas, box.x + (box.width - width) * align, baseline, text, font, size)
        return width

    def name(self, box: Rect, name: str, size: float, align: float = 0.5) -> None:
        """A name, on two or three lines if that lets it be larger, and shortened if it would be tiny."""

        def fitting_size(lines: tuple[str, ...]) -> float:
            widest = max(lettering.width(line, fonts.HEAVY, 1) for line in lines)
            most = size if len(lines) == 1 else min(size * 0.75, box.height * 0.8 / len(lines))
            return min(most, box.width / (widest or 1))

        def fits(form: str) -> bool:
            return any(fitting_size(lines) >= min(size, _SMALLEST_NAME) for lines in _ways_to_break(form))

        shown = shorten(name, self.names, fits) if name in self.names else name
        lines = max(_ways_to_break(shown), key=fitting_size)
        fitted = fitting_size(lines)
        height = fitted * 1.12 * len(lines)
        block = Rect(box.x, box.y + (box.height - height) / 2, box.width, height)
        for row, line in zip(block.rows(len(lines)), lines, strict=True):
            self.text(row, line, fitted, font=fonts.HEAVY, align=align)

    def blank(self, box: Rect, label: str, value: str = "") -> None:
        """A labelled line to write on."""
        start = self.text(box, label, 11, colour=SOFT, align=0) + 6
        space = Rect(box.x + start, box.y, box.width - start, box.height)
        underline = box.y + box.height / 2 + 8
        self.line(space.x, underline, space.right, underline)
        self.text(space.inset(4), value, 13, font=fonts.HEAVY, align=0)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Color = LINE, weight: float = 0.6
    ) -> None:
        self._pen(None, colour, weight)
        self._canvas.line(x1, self._height - y1, x2, self._height - y2)

    def panel(
        self, box: Rect, fill: Color | None, edge: Color | None = None, radius: float = 0, weight: float = 1.2
    ) -> None:
        self._pen(fill, edge, weight)
        corner = (box.x, self._height - box.bottom, box.width, box.height)
        if radius:
            self._canvas.roundRect(*corner, radius, stroke=int(edge is not None), fill=int(fill is not None))
        else:
            self._canvas.rect(*corner, stroke=int(edge is not None), fill=int(fill is not None))

    def die(self, box: Rect, value: int, bad: bool, faint: bool = False) -> None:
        """A bad number is white on dark, to stand out without colour. A `faint` die did not count."""
        ink = LINE if faint else INK
        self.panel(box, PINK if bad else white, PINK if bad else ink, box.width * 0.22, 0.7)
        step, pip = box.width * 0.25, box.width * 0.09
        for across, down in _PIPS[value]:
            x, y = box.x + box.width / 2 + across * step, box.y + box.height / 2 + down * step
            self._oval(x, y, pip, pip, white if bad else ink)

    def _pen(self, fill: Color | None, edge: Color | None, weight: float) -> None:
        if fill is not None:
            self._canvas.setFillColor(fill)
        if edge is not None:
            self._canvas.setStrokeColor(edge)
            self._canvas.setLineWidth(weight)

    def _oval(
        self, x: float, y: float, across: float, down: float, fill: Color, edge: Color | None = None
    ) -> None:
        self._pen(fill, edge, 1.4)
        y = self._height - y
        self._canvas.ellipse(x - across, y - down, x + across, y + down, stroke=int(edge is not None), fill=1)

    def _pig(self, x: float, y: float, radius: float) -> None:
        def at(across: float, down: float) -> tuple[float, float]:
            return x + across * radius, self._height - y - down * radius

        self._canvas.setLineJoin(1)
        for side in (-1, 1):
            self._pen(SNOUT, PINK, 1.4)
            ear = self._canvas.beginPath()
            ear.moveTo(*at(side * 0.9, -0.3))
            ear.curveTo(*at(side * 1.1, -0.6), *at(side * 1.1, -0.9), *at(side * 0.98, -1.08))
            ear.curveTo(*at(side * 0.7, -1.12), *at(side * 0.45, -1), *at(side * 0.28, -0.8))
            self._canvas.drawPath(ear, stroke=1, fill=1)
        self._oval(x, y, radius * 1.02, radius * 0.92, BLUSH, PINK)
        self._oval(x, y + radius * 0.26, radius * 0.44, radius * 0.32, SNOUT, PINK)
        for side in (-1, 1):
            self._oval(x + side * radius * 0.16, y + radius * 0.26, radius * 0.065, radius * 0.11, PINK)
            self._oval(x + side * radius * 0.42, y - radius * 0.24, radius * 0.085, radius * 0.11, INK)

    def _rules(self, box: Rect, rules: Sequence[str]) -> None:
        self.panel(box, STRIPE, LINE, radius=10, weight=0.6)
        heading, lines = box.inset(14).cut(26)
        self.text(
            heading._replace(y=heading.y + 3),
            labels().how_to_play,
            11,
            font=fonts.HEAVY,
            colour=PINK,
            align=0,
        )
        for row, rule in zip(lines._replace(height=lines.height - 8).rows(len(rules)), rules, strict=True):
            self._oval(row.x + 2, row.y + row.height / 2, 1.7, 1.7, PINK)
            self.text(Rect(row.x + 10, row.y, row.width - 10, row.height), rule, _RULES_SIZE, align=0)


def _ways_to_break(name: str) -> Iterator[tuple[str, ...]]:
    breaks = [index + 1 for index, letter in enumerate(name[:-1]) if letter in " -"]
    for count in range(3):
        for cuts in itertools.combinations(breaks, count):
            yield tuple(name[start:end].strip() for start, end in itertools.pairwise((0, *cuts, len(name))))
