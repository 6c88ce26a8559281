"""One sheet of an .xlsx or .ods workbook, as rows of text. Each format's library is loaded only for it."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import islice, repeat
from typing import Any, NamedTuple
from xml.etree import ElementTree

from pigtable.class_lists.errors import ClassListError, not_a_list, too_large

_MOST_UNPACKED_BYTES = 3_000_000
# A sheet's empty margin may be a million rows of 16,000 cells, so only this corner of it is read.
_MOST_ROWS, _MOST_COLUMNS = 2000, 200
_MOST_SHEETS_TRIED = 10


class WorkbookSheet(NamedTuple):
    """The sheet that was showing when the workbook was saved or, if that is empty, the first that is not."""

    name: str
    rows: list[list[str]]
    alone: bool  # whether it is the workbook's only one


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def read_sheet(data: bytes) -> WorkbookSheet:
    """The workbook's sheet of pupils. Raises ClassListError."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise too_large()
            return _ods(data, archive) if "content.xml" in archive.namelist() else _xlsx(data)
    except (ClassListError, ImportError):
        raise
    except Exception:  # The libraries raise whatever a damaged part happens to cause.
        raise not_a_list() from None


def _chosen(
    active: Sequence[str], names: Sequence[str], rows_of: Callable[[str], Iterable[list[str]]]
) -> WorkbookSheet:
    for name in [name for name in (*active, *names) if name in names][:_MOST_SHEETS_TRIED]:
        rows = list(islice(rows_of(name), _MOST_ROWS))
        if any(map(any, rows)):
            return WorkbookSheet(name, rows, len(names) == 1)
    return WorkbookSheet("", [], True)


def _xlsx(data: bytes) -> WorkbookSheet:
    from openpyxl import load_workbook

    # It warns of each style and feature that it leaves out.
    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def rows(name: str) -> Iterator[list[str]]:
        for row in book[name].iter_rows(max_row=_MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True):
            yield list(map(_text, row))

    return _chosen([book.active.title], [sheet.title for sheet in book.worksheets], rows)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)


def _ods(data: bytes, archive: zipfile.ZipFile) -> WorkbookSheet:
    from odf import config, opendocument, table

    # Of a damaged part, odfpy would print the whole and carry on with half.
    for name in archive.namelist():
        if name.endswith(("content.xml", "styles.xml", "meta.xml", "settings.xml")):
            ElementTree.fromstring(archive.read(name))
    book = opendocument.load(io.BytesIO(data))
    sheets = {each.getAttribute("name"): each for each in book.spreadsheet.getElementsByType(table.Table)}
    items = book.settings.getElementsByType(config.ConfigItem)
    active = [str(item) for item in items if item.getAttribute("name") == "ActiveTable"]

    def cells(row: Any) -> Iterator[str]:
        for cell in _children(row, "table-cell", "covered-table-cell"):
            text = " ".join(map(_words, _children(cell, "p")))
            yield from repeat(text, int(cell.getAttribute("numbercolumnsrepeated") or 1))

    def rows(name: str) -> Iterator[list[str]]:
        for row in sheets[name].getElementsByType(table.TableRow):
            times = int(row.getAttribute("numberrowsrepeated") or 1)
            yield from repeat(list(islice(cells(row), _MOST_COLUMNS)), times)

    return _chosen(active, list(sheets), rows)


def _words(node: Any) -> str:
    """A paragraph's text. A run of spaces is one, since the file may ask for a billion."""
    return "".join(map(_words, node.childNodes)) if node.childNodes else getattr(node, "data", " ")


def _children(element: Any, *tags: str) -> list[Any]:
    return [child for child in element.childNodes if getattr(child, "qname", "  ")[1] in tags]
