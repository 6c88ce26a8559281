"""Draws bar charts with Pillow, as wide as a sheet of paper. They read in black and white too."""

import io
import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pigtable.cli.charts import Chart
from pigtable.cli.files import write_file
from pigtable.resources import ASSETS

_WIDTH, _MARGIN, _GAP = 1600, 70, 24
_TITLE, _TEXT, _ROW, _BAR = 50, 32, 76, 52
_TITLE_LETTERS, _TEXT_LETTERS = 52, 88
_INK, _FILL, _PAPER = "#33262e", "#f29bb2", "white"


def save_charts(charts: Sequence[Chart], path: Path) -> None:
    """One below another."""
    content = io.BytesIO()
    picture(charts).save(content, path.suffix[1:], dpi=(200, 200), resolution=200, quality=92)
    write_file(path, content.getvalue(), "--chart")


def picture(charts: Sequence[Chart]) -> Image.Image:
    parts = [_one(chart) for chart in charts]
    sheet = Image.new("RGB", (_WIDTH, sum(part.height for part in parts) + _MARGIN), _PAPER)
    top = 0
    for part in parts:
        sheet.paste(part, (0, top))
        top += part.height
    return sheet


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(ASSETS / "fonts" / "Nunito-Bold.ttf"), size)


def _one(chart: Chart) -> Image.Image:
    title = textwrap.wrap(chart.title, _TITLE_LETTERS)
    notes = [f"The upright line marks {chart.mark}.", *chart.lines]
    notes = [line for note in notes for line in textwrap.wrap(note, _TEXT_LETTERS)]
    bars_top = _MARGIN + round(1.3 * _TITLE * len(title)) + _GAP
    notes_top = bars_top + _ROW * len(chart.bars) + _GAP
    image = Image.new("RGB", (_WIDTH, notes_top + round(1.4 * _TEXT * len(notes))), _PAPER)
    draw = ImageDraw.Draw(image)
    for index, line in enumerate(title):
        draw.text((_MARGIN, _MARGIN + 1.3 * _TITLE * index), line, _INK, _font(_TITLE))
    _bars(draw, chart, bars_top)
    for index, line in enumerate(notes):
        draw.text((_MARGIN, notes_top + 1.4 * _TEXT * index), line, _INK, _font(_TEXT))
    return image


def _bars(draw: ImageDraw.ImageDraw, chart: Chart, top: int) -> None:
    font = _font(_TEXT)
    left = _MARGIN + max(font.getlength(bar.label) for bar in chart.bars) + _GAP
    right = _WIDTH - _MARGIN - max(font.getlength(bar.text) for bar in chart.bars) - _GAP

    def across(value: float) -> float:
        return left + (right - left) * max(value, 0) / chart.longest

    for index, bar in enumerate(chart.bars):
        middle = top + _ROW * (index + 0.5)
        draw.text((left - _GAP, middle), bar.label, _INK, font, anchor="rm")
        draw.rectangle((left, middle - _BAR / 2, across(bar.value), middle + _BAR / 2), _FILL)
        draw.line((across(bar.mark), middle - _ROW / 2, across(bar.mark), middle + _ROW / 2), _INK, 4)
        if bar.margin:
            ends = across(bar.value - bar.margin), across(bar.value + bar.margin)
            draw.line((ends[0], middle, ends[1], middle), _INK, 3)
            for end in ends:
                draw.line((end, middle - 9, end, middle + 9), _INK, 3)
        draw.text((right + _GAP, middle), bar.text, _INK, font, anchor="lm")
