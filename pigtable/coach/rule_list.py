"""A class's rules, typed one to a line or exported from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence

from pigtable.coach.errors import StrategyError
from pigtable.coach.lab import Contestant, checked_entrants
from pigtable.coach.strategies import is_name, strategy_of
from pigtable.errors import PigtableError
from pigtable.rules.names import clean_name
from pigtable.text import split_lines

MAX_LINES = 1000

_MISTAKES_SHOWN = 5
_LONGEST_OWN_NAME = 40  # a longer rule with no name is called by its number
_LONGEST_LINE = 2000
_RULE_HEADING = re.compile(r"(\w+ )*(rule|strategy)\??", re.IGNORECASE)
_NAME_HEADING = re.compile(r"name|pupil|student|player|team", re.IGNORECASE)


class RuleListError(StrategyError):
    """`mistakes` has each wrong line's number, name and error. The message has the first few."""

    def __init__(self, mistakes: Sequence[tuple[int, str, PigtableError]]) -> None:
        self.mistakes = mistakes
        lines = [f"line {n}{f' ({name!r})' if name else ''}: {error}" for n, name, error in mistakes]
        if more := len(lines[_MISTAKES_SHOWN:]):
            lines[_MISTAKES_SHOWN:] = [f"Other lines with mistakes: {more}."]
        super().__init__("\n".join(lines))


def entrant_of(name: str, strategy: str, number: int) -> Contestant:
    """A checked contestant. With no name, it goes by its text, or by its number."""
    text = strategy.strip().lower() if is_name(strategy.strip()) else strategy
    rule = strategy_of(text)
    if rule and not is_name(text):
        text = rule.text
    if name.strip():
        return Contestant(clean_name(name), text)
    return Contestant(text if len(text) <= _LONGEST_OWN_NAME else f"Rule {number}", text)


def read_rules(text: str) -> tuple[Contestant, ...]:
    """The contestants in a list of rules.

    Each line is `Name: rule`, a rule alone, or a name and a rule in two columns.

    Under a heading row that says which column is the rule, there may be any others. The error lists the
    lines that hold mistakes.
    """
    lines = split_lines(text.replace("\ufeff", "").replace("\x1a", "").rstrip())
    if len(lines) > MAX_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise StrategyError(
            f"A list of rules has at most {MAX_LINES:,} lines of {_LONGEST_LINE:,} characters."
        )
    entrants: list[Contestant] = []
    mistakes = []
    try:
        rows = list(_rows(lines))
    except csv.Error as error:
        raise StrategyError(
            f"The list of rules cannot be read ({error}). Look for an unclosed quote."
        ) from None
    for number, name, strategy in rows:
        try:
            if not strategy.strip():
                raise StrategyError("There is no rule. Write one, as in 'Ada: hold at 20'.")
            entrants.append(entrant_of(name, strategy, len(entrants) + 1))
        except PigtableError as error:
            mistakes.append((number, name.strip()[:40], error))
    if mistakes:
        raise RuleListError(mistakes)
    if not entrants:
        raise StrategyError("There are no rules. Write one a line, as in 'Ada: hold at 20'.")
    return checked_entrants(entrants)


def _rows(lines: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """Each line's number, name and rule."""
    for index, line in enumerate(lines):
        headings = _cells(line)
        rules = [column for column, heading in enumerate(headings) if _RULE_HEADING.fullmatch(heading)]
        names = [column for column, heading in enumerate(headings) if _NAME_HEADING.search(heading)]
        if len(rules) == 1 and (names := [column for column in names if column not in rules]):
            table = csv.reader(
                (f"{row}\n" for row in lines[index + 1 :]), delimiter=_delimiter(line), skipinitialspace=True
            )
            for row in table:
                cells = [cell.strip() for cell in row]
                if not _is_remark(cells) and cells != headings:
                    cells += [""] * (len(headings) - len(cells))
                    # Cells past the last heading come from commas in a rule that nobody quoted.
                    rule = ", ".join(filter(None, [cells[rules[0]], *cells[len(headings) :]]))
                    yield index + 1 + table.line_num, " ".join(cells[column] for column in names), rule
            return
    for number, line in enumerate(lines, start=1):
        cells = [cell for cell in _cells(line) if cell]
        if not (_is_remark(cells) or _RULE_HEADING.fullmatch(" ".join(cells))):
            yield number, *_name_and_rule(cells)


def _is_remark(cells: Sequence[str]) -> bool:
    return not any(cells) or bool(re.match(r"#\D|#$|sep=", cells[0]))


def _delimiter(line: str) -> str:
    return next((sign for sign in "\t;|" if sign in line.strip()), ",")


def _cells(line: str) -> list[str]:
    return [
        cell.strip()
        for row in csv.reader([line], delimiter=_delimiter(line), skipinitialspace=True)
        for cell in row
    ]


def _name_and_rule(cells: Sequence[str]) -> tuple[str, str]:
    name, colon, rule = ", ".join(cells).replace("：", ":").rpartition(":")
    if colon:
        return name, rule.lstrip(", ")
    # Both a name and a rule may hold commas. The rule begins at the first cell that is one.
    first = next((index for index, cell in enumerate(cells) if _is_strategy(cell)), min(1, len(cells) - 1))
    return " ".join(cells[:first]), ", ".join(cells[first:])


def _is_strategy(text: str) -> bool:
    try:
        strategy_of(text)
    except StrategyError:
        return False
    return True
