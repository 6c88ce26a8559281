"""The `--chart` flag, and bar charts in the terminal."""

import argparse
import os
from pathlib import Path

from pigtable.charts.model import Bar, Bars

_COLUMNS = 36


def add_chart_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--chart", type=_chart_path, metavar="FILE", help="also draw it, as .png or .pdf")


def chart_text(chart: Bars) -> str:
    """In plain ASCII, which every terminal and pipe can carry."""
    width = max(len(bar.label) for bar in chart.bars)
    rows = []
    for bar in chart.bars:
        cells = list(("#" * round(_COLUMNS * bar.value / chart.top)).ljust(_COLUMNS))
        cells.insert(round(_COLUMNS * (bar.expected or 0) / chart.top), "|")
        rows.append(f"  {bar.label:<{width}}  {''.join(cells)}  {figure(bar)}")
    return "\n".join([chart.title, *rows, f"  {'':<{width}}  ( | marks {line_means(chart)} )", *chart.lines])


def figure(bar: Bar) -> str:
    """What is written beside a bar."""
    return bar.text if bar.face is None else f"{bar.text} (expected {bar.expected:,.1f})"


def line_means(chart: Bars) -> str:
    return "what is expected" if chart.of_faces else "half of the games"


def _chart_path(text: str) -> Path:
    """Checked before the work, which may be long."""
    path = Path(text)
    if path.suffix.lower() not in (".png", ".pdf"):
        raise argparse.ArgumentTypeError(f"the file must end in .png or .pdf; {text!r} does not")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises when a parent is private
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    return path
