"""Draws bar charts with Pillow, as wide as a sheet of paper. They read in black and white too."""

import io
import math
import textwrap
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from pigtable import fonts
from pigtable.charts.model import Bar, Bars
from pigtable.cli.charts import figure, line_means
from pigtable.cli.files import write_file

_WIDTH, _MARGIN, _GAP = 1600, 70, 24
_TITLE, _TEXT, _ROW = 50, 32, 76
# A whole class goes in two columns of lower rows, to fit a projector.
_MOST_IN_ONE_COLUMN, _CLASS_ROW, _CLASS_TEXT = 10, 44, 26
_LABEL_SHARE = 0.42  # of a column, at most
_TITLE_LETTERS, _TEXT_LETTERS = 52, 88
_INK, _FILL, _PAPER = "#33262e", "#f29bb2", "white"


def save_charts(charts: Sequence[Bars], path: Path) -> None:
    """One below another."""
    content = io.BytesIO()
    picture(charts).save(content, path.suffix[1:], dpi=(200, 200), resolution=200, quality=92)
    write_file(path, content.getvalue(), "--chart")


def picture(charts: Sequence[Bars]) -> Image.Image:
    parts = [_one(chart) for chart in charts]
    sheet = Image.new("RGB", (_WIDTH, sum(part.height for part in parts) + _MARGIN), _PAPER)
    top = 0
    for part in parts:
        sheet.paste(part, (0, top))
        top += part.height
    return sheet


def _one(chart: Bars) -> Image.Image:
    title = textwrap.wrap(chart.title, _TITLE_LETTERS)
    notes = [f"The upright line marks {line_means(chart)}.", *chart.lines]
    notes = [line for note in notes for line in textwrap.wrap(note, _TEXT_LETTERS)]
    bars_top = _MARGIN + round(1.3 * _TITLE * len(title)) + _GAP
    columns, row, size = (
        (1, _ROW, _TEXT) if len(chart.bars) <= _MOST_IN_ONE_COLUMN else (2, _CLASS_ROW, _CLASS_TEXT)
    )
    rows = math.ceil(len(chart.bars) / columns)
    notes_top = bars_top + row * rows + _GAP
    image = Image.new("RGB", (_WIDTH, notes_top + round(1.4 * _TEXT * len(notes))), _PAPER)
    draw = ImageDraw.Draw(image)
    for index, line in enumerate(title):
        draw.text((_MARGIN, _MARGIN + 1.3 * _TITLE * index), line, _INK, fonts.sized(fonts.PLAIN, _TITLE))
    width = (_WIDTH - _MARGIN) / columns - _MARGIN
    for column in range(columns):
        left = _MARGIN + column * (width + _MARGIN)
        _bars(draw, chart, chart.bars[column * rows :][:rows], (left, bars_top, width, row), size)
    for index, line in enumerate(notes):
        draw.text((_MARGIN, notes_top + 1.4 * _TEXT * index), line, _INK, fonts.sized(fonts.PLAIN, _TEXT))
    return image


def _bars(
    draw: ImageDraw.ImageDraw, chart: Bars, bars: Sequence[Bar], first_row: tuple[float, ...], size: int
) -> None:
    """`first_row` is its left, top, width and height. All of a chart's columns share one scale."""
    x, top, width, height = first_row
    font = fonts.sized(fonts.PLAIN, size)
    label_width = min(max(_length(bar.label, size) for bar in chart.bars), _LABEL_SHARE * width)
    left = x + label_width + _GAP
    right = x + width - max(font.getlength(figure(bar)) for bar in chart.bars) - _GAP

    def across(value: float) -> float:
        return left + (right - left) * max(value, 0) / chart.top

    for index, bar in enumerate(bars):
        middle = top + height * (index + 0.5)
        _label(draw, bar.label, (left - _GAP, middle), (label_width, height), size)
        draw.rectangle((left, middle - height / 3, across(bar.value), middle + height / 3), _FILL)
        expected = across(bar.expected or 0)
        draw.line((expected, middle - height / 2, expected, middle + height / 2), _INK, 4)
        if bar.margin:
            ends = across(bar.value - bar.margin), across(bar.value + bar.margin)
            draw.line((ends[0], middle, ends[1], middle), _INK, 3)
            for end in ends:
                draw.line((end, middle - 9, end, middle + 9), _INK, 3)
        draw.text((right + _GAP, middle), figure(bar), _INK, font, anchor="lm")


def _label(
    draw: ImageDraw.ImageDraw, text: str, end: tuple[float, float], room: tuple[float, float], size: int
) -> None:
    """Shrunk and wrapped to fit, and never cut short: two names may differ only in their last letter."""
    lines = [text]
    if _length(text, size) > 1.4 * room[0]:
        lines = textwrap.wrap(text, math.ceil(0.6 * len(text)))
        size = min(size, int(0.9 * room[1] / len(lines)))
    while size > 6 and max(_length(line, size) for line in lines) > room[0]:
        size -= 1
    for index, line in enumerate(lines):
        x, y = end[0] - _length(line, size), end[1] + size * (index - len(lines) / 2 + 0.85)
        for run in fonts.runs(line, fonts.PLAIN):
            font = fonts.sized(run.font or fonts.WIDE, size)
            draw.text((x, y), _shown(run), _INK, font, anchor="ls")
            x += font.getlength(_shown(run))


def _length(text: str, size: int) -> float:
    runs = fonts.runs(text, fonts.PLAIN)
    return sum(fonts.sized(run.font or fonts.WIDE, size).getlength(_shown(run)) for run in runs)


def _shown(run: fonts.Run) -> str:
    """Letters that no font has are given by number, since their empty boxes would all look alike."""
    return run.for_pillow() if run.font else "".join(f"[{ord(letter):X}]" for letter in run.text)
