"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import sys
from collections.abc import Callable, Iterable
from typing import TextIO

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_writer(stream: TextIO | None = None) -> Callable[[Iterable[object]], None]:
    """A function that writes one row, to standard output (as UTF-8) unless told otherwise.

    Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left alone.
    """
    if stream is None and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    writer = csv.writer(stream or sys.stdout, lineterminator="\n")

    def write_row(cells: Iterable[object]) -> None:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)

    return write_row


def _as_text(cell: str) -> str:
    risky = cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if risky else cell
