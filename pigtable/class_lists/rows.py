"""From a file's bytes or pasted text to rows of cells."""

import csv
import re
import unicodedata
from typing import NamedTuple

from pigtable.class_lists.errors import ClassListError, Problem, not_a_list, too_large
from pigtable.class_lists.workbooks import is_workbook, read_sheet
from pigtable.rules.phrase import N_
from pigtable.text import NotTextError, decode_fully, is_plain, split_lines

MOST_BYTES = 500_000
_LONGEST_LINE = 10_000

# Excel's hint at the separator, and the fence round a list that was pasted from a chat.
_MARKUP = re.compile(r'"?sep=.|```')
# Invisible marks, and the address beside a name that was copied from an email.
_NO_PART_OF_A_NAME = re.compile(r"[\ufeff\u200b\x1a]|<[^\s<>@]{1,64}@[^\s<>]{1,99}>")


class ListRow(NamedTuple):
    """A row that holds something. `line` counts from 1, and `text` is the row as it was written."""

    line: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def shown(self) -> str:
        """Short enough for a message."""
        text = "".join(filter(str.isprintable, self.text[:100]))
        return text if len(text) <= 50 else text[:49] + "…"

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    """The rows of a class list that hold something."""

    rows: list[ListRow]
    guessed: bool = False  # its encoding
    sheet: str | None = None  # its name, if a workbook has others


def read_table(source: bytes | str) -> Table:
    if len(source) > MOST_BYTES:
        raise too_large()
    if isinstance(source, bytes) and is_workbook(source):
        sheet = read_sheet(source)
        if sum(len(cell) for row in sheet.rows for cell in row) > MOST_BYTES:
            raise too_large()
        cells = ([" ".join(_tidied(cell).split()) if cell else "" for cell in row] for row in sheet.rows)
        rows = [
            ListRow(line, " ".join(filter(None, row)), row) for line, row in enumerate(cells, 1) if any(row)
        ]
        return Table(rows, sheet=None if sheet.alone else sheet.name)
    try:
        text, guessed = (source, False) if isinstance(source, str) else decode_fully(source)
    except NotTextError:
        raise not_a_list() from None
    if not is_plain(text):
        raise not_a_list()
    lines = [
        "" if _MARKUP.match(line) else re.sub(r"[^\S\t]", " ", line) for line in split_lines(_tidied(text))
    ]
    if max(map(len, lines)) > _LONGEST_LINE:
        raise too_large()
    return Table(_rows(lines, _separator(lines)), guessed)


def _tidied(text: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", unicodedata.normalize("NFC", text)).replace("，", ",")


def _separator(lines: list[str]) -> str:
    """One that is on several lines. A comma comes last, since it may be part of "Surname, First"."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip() for line in lines if line.strip()]
    counts = {mark: sum(mark in line for line in bare) for mark in "\t;|,"}
    least = max(counts[","] // 2 + 1, min(len(bare), 2))
    return next((mark for mark, count in counts.items() if count >= least), ",")


def _rows(lines: list[str], separator: str) -> list[ListRow]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, start = [], 0
    try:
        for cells in reader:
            text = " ".join(lines[start : reader.line_num])
            if reader.line_num > start + 1 and text.count('"') % 2:
                raise csv.Error
            tidy = [" ".join(cell.split()) for cell in cells]
            if any(tidy):
                rows.append(ListRow(start + 1, " ".join(text.split()).strip(f"{separator} "), tidy))
            start = reader.line_num
    except csv.Error:
        raise ClassListError(
            Problem.BAD_LINE, N_("Line {line} opens a quotation mark that never closes.", line=start + 1)
        ) from None
    return rows
