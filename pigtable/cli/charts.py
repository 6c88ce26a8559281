"""Bar charts: in the terminal, or as a PNG or PDF file."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path

_COLUMNS = 36


@dataclass(frozen=True)
class ChartBar:
    """`mark` is a line across the bar, for what was expected; `margin` a whisker either side of its end."""

    label: str
    value: float
    text: str
    mark: float
    margin: float = 0


@dataclass(frozen=True)
class Chart:
    """`mark` says what the line across each bar stands for."""

    title: str
    bars: tuple[ChartBar, ...]
    mark: str
    lines: tuple[str, ...]

    @property
    def longest(self) -> float:
        return max(max(bar.value + bar.margin, bar.mark) for bar in self.bars) or 1


def add_chart_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--chart", type=_chart_path, metavar="FILE", help="also draw it, as .png or .pdf")


def chart_text(chart: Chart) -> str:
    """In plain ASCII, which every terminal and pipe can carry."""
    width = max(len(bar.label) for bar in chart.bars)
    rows = []
    for bar in chart.bars:
        cells = list(("#" * round(_COLUMNS * bar.value / chart.longest)).ljust(_COLUMNS))
        cells.insert(round(_COLUMNS * bar.mark / chart.longest), "|")
        rows.append(f"  {bar.label:<{width}}  {''.join(cells)}  {bar.text}")
    return "\n".join([chart.title, *rows, f"  {'':<{width}}  ( | marks {chart.mark} )", *chart.lines])


def _chart_path(text: str) -> Path:
    """Checked before the work, which may be long."""
    path = Path(text)
    if path.suffix.lower() not in (".png", ".pdf"):
        raise argparse.ArgumentTypeError(f"the file must end in .png or .pdf; {text!r} does not")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises when a parent is private
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    return path
