"""From bytes or pasted text to rows of cells."""

import csv
import re
import unicodedata
from typing import NamedTuple

from pigtable.class_lists.errors import ClassListError, Problem
from pigtable.rules.phrase import N_
from pigtable.text import NotTextError, decode_fully, split_lines

MOST_BYTES = 500_000
_LONGEST_LINE = 10_000

# Spreadsheets, documents and web pages, by their first bytes; and anything with control characters.
_NOT_TEXT = re.compile(r"\A\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)|[\0-\x08\x0e-\x19]", re.IGNORECASE)
# Excel's hint at the separator, and the fence round a list that was pasted from a chat.
_MARKUP = re.compile(r'"?sep=.|```')
# Invisible marks, and the address beside a name that was copied from an email.
_NO_PART_OF_A_NAME = re.compile(r"[\ufeff\u200b\x1a]|<[^\s<>@]{1,64}@[^\s<>]{1,99}>")
# What another code page's letters turn into: signs inside a word, a capital after a small letter, or a
# whole word of accents.
_GARBLED = re.compile(
    r"[\x80-\x9f¡-¨«-³µ-¹»-¿×÷ƒ‚„†‡ˆ‰‹›˜™]|[a-z][‘“”•–—](?![A-Z])|[a-z](?<!Mc)(?<!Mac)[À-ÞŠŒŽŸ]|[À-ÿ]{4}"
)


class ListRow(NamedTuple):
    line: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def shown(self) -> str:
        text = "".join(filter(str.isprintable, self.text[:100]))
        return text if len(text) <= 50 else text[:49] + "…"

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    rows: list[ListRow]  # without the empty ones
    unicode: bool

    def check_encoding(self, row: ListRow, name: str) -> None:
        if "\ufffd" in name or (not self.unicode and _GARBLED.search(name)):
            raise ClassListError(
                Problem.ENCODING,
                N_(
                    "Line {line} reads “{name}”, so the file's encoding is unclear. "
                    "Save it as CSV UTF-8, or paste the names.",
                    line=row.line,
                    name=name[:50],
                ),
            )


def read_table(source: bytes | str) -> Table:
    if len(source) > MOST_BYTES:
        raise _too_large()
    try:
        text, unicode = (source, True) if isinstance(source, str) else decode_fully(source)
    except NotTextError:
        text, unicode = "\0", False
    if _NOT_TEXT.search(text) or (isinstance(source, bytes) and source.startswith((b"PK\3\4", b"\xd0\xcf"))):
        raise ClassListError(
            Problem.NOT_TEXT, N_("This is not a text or CSV file. Save it as CSV UTF-8, or paste the names.")
        )
    text = _NO_PART_OF_A_NAME.sub("", unicodedata.normalize("NFC", text)).replace("，", ",")
    lines = ["" if _MARKUP.match(line) else re.sub(r"[^\S\t]", " ", line) for line in split_lines(text)]
    if max(map(len, lines)) > _LONGEST_LINE:
        raise _too_large()
    return Table(_rows(lines, _separator(lines)), unicode)


def _too_large() -> ClassListError:
    return ClassListError(Problem.TOO_LARGE, N_("This is too large for a class list. Export one class."))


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
