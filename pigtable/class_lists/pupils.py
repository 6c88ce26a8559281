"""Finding the pupils among a table's rows and columns. What could be read two ways is refused."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from pigtable.class_lists.errors import ClassListError, Problem
from pigtable.class_lists.headings import NamePart, is_other_heading, may_be_a_name, name_part
from pigtable.class_lists.remarks import BARE_NUMBER, BULLET, is_remark, may_be_a_title, without_numbers
from pigtable.class_lists.rows import ListRow, Table, read_table
from pigtable.rules import InvalidRulesError
from pigtable.rules.names import MAX_NAME_LENGTH, clean_name, name_key
from pigtable.rules.phrase import N_, Phrase

MOST_PUPILS = 200

_LONGEST_TITLE = 12  # rows
_SUFFIX = re.compile(r"(?:Jr|Sr|Jnr|Snr|II|III|IV)\.?", re.IGNORECASE)
_HAN_OR_HANGUL = re.compile("[\u3040-\u9fff\uac00-\ud7af]+")
# A number, date, class, address or sex.
_NOT_A_NAME = re.compile(r".*[\d@].*|[MFWXD]|male|female|\W*", re.IGNORECASE)
# What another code page's letters turn into: a sign, or a whole word of accents.
_GARBLED = re.compile(r"[^\0-\x7f\w’´–]|[^\0-\x7f]{4}|[²³¹¼½¾]")

_NameOf = Callable[[ListRow], str]


class NameOrder(StrEnum):
    """Which half of a name comes first, in two columns that have no headings."""

    GIVEN_FIRST = "given-first"
    SURNAME_FIRST = "surname-first"


@dataclass(frozen=True)
class ClassList:
    """The pupils, and what to show whoever brought the list: the lines that were `left_out`, and `doubts`."""

    pupils: tuple[str, ...]
    left_out: tuple[str, ...] = ()
    doubts: tuple[Phrase, ...] = ()


def read_class_list(source: bytes | str, order: NameOrder | None = None) -> ClassList:
    """The pupils in a file's bytes, or in pasted text.

    Given names come first, and the pupils keep their order. Raises ClassListError.

    >>> read_class_list('Class 5B\n"Lovelace, Ada"\n"Smith, Ben"').pupils
    ('Ada Lovelace', 'Ben Smith')
    """
    table = read_table(source)
    if table.sheet is None:
        return _read(table, order)
    which = N_(
        "This is the sheet “{sheet}”. For another, save the file with it showing.", sheet=table.sheet[:50]
    )
    try:
        found = _read(table, order)
    except ClassListError as error:
        raise ClassListError(
            error.problem, N_("{problem} {sheet}", problem=error.phrase, sheet=which)
        ) from None
    return replace(found, doubts=(which, *found.doubts))


def _read(table: Table, order: NameOrder | None) -> ClassList:
    rows = table.rows
    if len(rows) > MOST_PUPILS + 2 * _LONGEST_TITLE:
        raise _too_many()
    header = _header(rows)
    if header:
        body = [row for row in rows if row.line > header.line and row.cells != header.cells]
        body, name_of = _under_headings(header, body)
    else:
        body, name_of = _without_headings(rows, order)
    names = without_numbers([name_of(row) for row in body])
    if not names:
        raise ClassListError(Problem.EMPTY, N_("There are no names in this list. Put one on each line."))
    if len(names) > MOST_PUPILS:
        raise _too_many()
    doubts = tuple(_encoding_doubts(table, body, names))
    pupils = [_checked(row, _given_name_first(row, name)) for row, name in zip(body, names, strict=True)]
    _check_unique(body, pupils)
    used = {row.line for row in body}
    left_out = (row for row in rows if row.line not in used and not (header and row.cells == header.cells))
    return ClassList(tuple(pupils), tuple(row.shown for row in left_out), doubts)


def _encoding_doubts(table: Table, rows: list[ListRow], names: list[str]) -> Iterator[Phrase]:
    """The names whose accents are a guess. One that is plainly misread is refused."""
    unsure = {
        row.line: name
        for row, name in zip(rows, names, strict=True)
        if "\ufffd" in name or (table.guessed and not name.isascii())
    }
    for line, name in unsure.items():
        if _GARBLED.search(name):
            message = N_(
                "Line {line} reads “{name}”, so the file's encoding is unclear. "
                "Save it as CSV UTF-8, or paste the names.",
                line=line,
                name=name[:50],
            )
            raise ClassListError(Problem.ENCODING, message)
    if unsure:
        yield N_(
            "The file does not name its encoding, so check the accents in {names}. "
            "If one is wrong, save it as CSV UTF-8, or paste the names.",
            names=", ".join(f"“{name}”" for name in unsure.values()),
        )


def _header(rows: list[ListRow]) -> ListRow | None:
    """Of the first rows that speak of names, the fullest: a title may say "Pupils" too."""
    found: dict[tuple[int, int], ListRow] = {}
    for index, row in enumerate(rows[:_LONGEST_TITLE]):
        labels = [cell for cell in row.filled if name_part(cell)]
        if labels and not (
            len(labels) == 1 and may_be_a_name(labels[0]) and _looks_like_a_pupil(rows, index)
        ):
            found.setdefault((len(labels), len(row.filled)), row)
    return found[max(found)] if found else None


def _looks_like_a_pupil(rows: list[ListRow], index: int) -> bool:
    """Whether a row with a word such as Child is like the pupils above or below it, and so is no heading."""
    row = rows[index]
    if _is_surname_comma_first(row) or any(
        len(above.filled) == len(row.filled) and not _is_foot(above) for above in rows[:index]
    ):
        return True
    if len(row.filled) == 1 or any(map(is_other_heading, row.filled)):
        return False
    return any(_shape(below) == _shape(row) for below in rows[index + 1 :][:1])


def _shape(row: ListRow) -> list[bool]:
    return [bool(_NOT_A_NAME.fullmatch(cell)) for cell in row.cells]


def _under_headings(header: ListRow, rows: list[ListRow]) -> tuple[list[ListRow], _NameOf]:
    if len(header.filled) == 1:
        return _without_remarks(rows), _whole_line
    body = [row for row in rows if not _is_foot(row)]
    named = {column: part for column, heading in enumerate(header.cells) if (part := name_part(heading))}
    # A column headed "Student" or "Student #" may hold their numbers.
    in_words = [
        c for c in named if any(row.cell(c) and not row.cell(c).strip("#.").isdigit() for row in body)
    ]
    columns: defaultdict[NamePart, list[int]] = defaultdict(list)
    for column in in_words or named:
        columns[named[column]].append(column)

    def name_of(row: ListRow, in_full: bool = False) -> str:
        def part(kind: NamePart) -> str:
            cells = list(dict.fromkeys(filter(None, map(row.cell, columns[kind]))))
            if kind is NamePart.FAMILY and all("apellido" in header.cells[c].lower() for c in columns[kind]):
                return " ".join(cells)
            return cells[0] if cells else ""

        if any(row.cells[len(header.cells) :]):
            raise _too_wide(row)
        given, family, name = part(NamePart.GIVEN), part(NamePart.FAMILY), part(NamePart.NAME)
        if not (given and family):
            if whole := part(NamePart.WHOLE) if not (name and (given or family)) else "":
                return whole
            # "Name" is the surname beside Vorname, the given name beside Apellidos, or else the whole.
            words = set(re.split(r"[ ,]+", name))
            if name and words >= set((given or family).split()) and name != (given or family):
                return name
            given, family = (given, name) if given else (name, family)
        middle = part(NamePart.MIDDLE) if in_full else ""
        return _joined(f"{part(NamePart.PREFERRED) or given} {middle}".strip(), family)

    # A mark book has rows of dates and top marks under its headings, and of averages at either end.
    body = list(itertools.dropwhile(lambda row: not name_of(row), body))
    body = [row for row in body if not (name := name_of(row)) or not is_remark([name])]
    # A middle name is used only to tell two pupils apart.
    counts = Counter(name_key(name_of(row)) for row in body)
    return body, lambda row: name_of(row, in_full=counts[name_key(name_of(row))] > 1)


def _is_foot(row: ListRow) -> bool:
    """A remark alone, or a label with its value: "Total, 28". Neither "7, Ada" nor "Schüler, Anna" is one."""
    first, *rest = row.filled
    is_labelled = len(rest) == 1 and first[0].isalpha() and is_remark(row.filled)
    return is_remark([first]) and (not rest or is_labelled)


def _without_headings(rows: list[ListRow], order: NameOrder | None) -> tuple[list[ListRow], _NameOf]:
    body = _without_remarks(rows)
    if len(body) == 1 and len(body[0].filled) > 2 and not any(map(_NOT_A_NAME.fullmatch, body[0].filled)):
        return [body[0]._replace(cells=[cell]) for cell in body[0].filled], _whole_line
    _check_first_is_a_pupil(body, {row.line for row in rows})
    if all(len(row.filled) == 1 for row in body) or (order is None and _are_surnames_first(body)):
        return body, _whole_line
    width = max(len(row.cells) for row in body)
    columns = [c for c in range(width) if not all(_NOT_A_NAME.fullmatch(row.cell(c)) for row in body)]
    if len(columns) == 1:
        return body, lambda row: row.cell(columns[0])
    usual = Counter(len(row.filled) for row in body).most_common(1)[0][0]
    odd = next((row for row in body if len(row.filled) != usual), None)
    if odd and (len(columns) > 2 or order is None):
        message = N_(
            "Line {line}, “{text}”, has a different number of columns from the others. "
            "Put one pupil on each line, under headings such as First name and Surname.",
            line=odd.line,
            text=odd.shown,
        )
        raise ClassListError(Problem.UNEVEN, message)
    if len(columns) != 2:
        message = N_(
            "Which parts of line {line}, “{text}”, are the name? "
            "Add a row of headings, such as First name and Surname.",
            line=body[0].line,
            text=body[0].shown,
        )
        raise ClassListError(Problem.WHICH_COLUMNS, message)
    left, right = (body[0].cell(column) for column in columns)
    if order is None:
        message = N_(
            "Is line {line} “{one}”, “{other}”, or two pupils? "
            "Put one pupil on each line, under the headings First name and Surname.",
            line=body[0].line,
            one=_joined(left, right)[:50],
            other=_joined(right, left)[:50],
        )
        raise ClassListError(Problem.NAME_ORDER, message)
    given, family = columns if order is NameOrder.GIVEN_FIRST else columns[::-1]
    return body, lambda row: _joined(row.cell(given), row.cell(family))


def _without_remarks(rows: list[ListRow]) -> list[ListRow]:
    """A register's own columns may hold a date or a class, so a row of the usual width needs more to go."""
    usual = Counter(len(row.filled) for row in rows).most_common(1)[0][0] if rows else 1

    def is_pupil(row: ListRow) -> bool:
        if usual > 1 and len(row.filled) >= usual:
            return not all(is_remark([cell]) for cell in row.filled)
        return not is_remark(row.filled)

    # Pupils may go by their numbers alone.
    return rows if all(row.text.isdigit() for row in rows) else list(filter(is_pupil, rows))


def _check_first_is_a_pupil(rows: list[ListRow], filled_lines: set[int]) -> None:
    """A title in words of its own, such as "Hedgehogs", stands apart or has another shape."""
    if len(rows) < 3:
        return
    first, *rest = rows
    apart = first.line + 1 not in filled_lines and rest[-1].line - rest[0].line == len(rest) - 1
    shapes = [
        (len(row.filled) > 1 or "," in row.text, bool(BULLET.match(row.text) or BARE_NUMBER.match(row.text)))
        for row in rows
    ]
    is_bare = shapes[0] == (False, False)
    if apart or (is_bare and (may_be_a_title(first.text) or (False, False) not in shapes[1:])):
        message = N_(
            "Is line {line}, “{text}”, a title or a pupil? "
            "Delete it, or put a line that says Name above the pupils.",
            line=first.line,
            text=first.shown,
        )
        raise ClassListError(Problem.TITLE_OR_PUPIL, message)


def _are_surnames_first(rows: list[ListRow]) -> bool:
    """Most lines are "Lovelace, Ada", and they cannot all be "Ada Lovelace, Ben Smith"."""
    pairs = [row for row in rows if len(row.filled) > 1]
    one_word = any(" " not in cell for row in pairs for cell in row.filled)
    return 1 < len(rows) < 2 * len(pairs) and one_word and all(map(_is_surname_comma_first, pairs))


def _is_surname_comma_first(row: ListRow) -> bool:
    """As people type it. A spreadsheet puts no space after the comma between two columns."""
    parts = [cell for cell in row.filled if not _SUFFIX.fullmatch(cell)]
    typed = row.text.count(", ") == len(row.filled) - 1 > 0 and '"' not in row.text
    return typed and len(parts) <= 2 and not any(map(_NOT_A_NAME.fullmatch, without_numbers(parts)))


def _whole_line(row: ListRow) -> str:
    cells = row.filled[1:] if len(row.filled) > 1 and row.filled[0].strip("#.()").isdigit() else row.filled
    if len(cells) > 1 and "," not in row.text:
        raise _too_wide(row)
    return ", ".join(cells)


def _joined(given: str, family: str) -> str:
    together = family + given
    return together if _HAN_OR_HANGUL.fullmatch(together) else f"{given} {family}".strip()


def _given_name_first(row: ListRow, name: str) -> str:
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    family, *given = [part for part in parts if part not in suffixes] or [""]
    if len(given) > 1:
        message = N_(
            "Line {line}, “{text}”, may be several pupils. Put one on each line.",
            line=row.line,
            text=row.shown,
        )
        raise ClassListError(Problem.UNEVEN, message)
    return " ".join([_joined("".join(given), family), *suffixes])


def _checked(row: ListRow, name: str) -> str:
    try:
        return clean_name(name)
    except InvalidRulesError:
        message = N_(
            "Line {line}, “{text}”, needs a name of 1 to {most} letters.",
            line=row.line,
            text=row.shown,
            most=MAX_NAME_LENGTH,
        )
        raise ClassListError(Problem.BAD_LINE, message) from None


def _check_unique(rows: list[ListRow], pupils: list[str]) -> None:
    seen: dict[str, int] = {}
    for row, name in zip(rows, pupils, strict=True):
        if name_key(name) in seen:
            message = N_(
                "{name} is on lines {first} and {second}. Delete one, or add an initial to tell them apart.",
                name=name,
                first=seen[name_key(name)],
                second=row.line,
            )
            raise ClassListError(Problem.SAME_NAME, message)
        seen[name_key(name)] = row.line


def _too_many() -> ClassListError:
    message = N_("A class has at most {most} pupils. Export one class.", most=MOST_PUPILS)
    return ClassListError(Problem.TOO_LARGE, message)


def _too_wide(row: ListRow) -> ClassListError:
    message = N_(
        "Line {line} has more columns than the headings. "
        "Add a heading, or put quotation marks round the name.",
        line=row.line,
    )
    return ClassListError(Problem.UNEVEN, message)
