"""From the bytes that an editor saved to a list of settings, each with its line."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from pigtable.hardware.address import hide_address
from pigtable.text import ENCODINGS, NotTextError, decode, split_lines

_STRING = r"""(?P<string>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_STATEMENT = re.compile(rf"(?:{_STRING}|#.*|.)+")
# What word processors and habit do to TOML: curly quotes, odd spaces, True and FALSE.
_SPACE = r"(?:[^\S\n]|[\ufeff\u200b\x1a])"
_CURLY_STRING = re.compile(rf"(?m)(?<==)[^\S\n]*[“”„‘’](.*?)[“”‘’\"'](?={_SPACE}*(?:$|[#,}}]))")
_LOOSE = re.compile(rf"{_STRING}|#.*|(?P<space>{_SPACE})|(?P<switch>(?i:\b(?:true|false)\b))")
# tomllib takes time and memory by the square of a dotted name.
_LONGEST_LINE = 4000


class LineError(Exception):
    """What is wrong on one line, counted from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


@dataclass(frozen=True)
class Entry:
    """One setting: `names` is (section, key). A heading is an entry too, whose value is an empty table."""

    line: int
    names: tuple[str, ...]
    value: object


def read_entries(data: bytes) -> Iterator[Entry]:
    """The file's settings, in order.

    tomllib reads one statement at a time, so each has its line, and a section may be given twice.
    """
    text, section = _tidied(data), tuple[str, ...]()
    line, counted = 1, 0
    for found in _STATEMENT.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        statement = found[0].strip()
        is_heading = statement.startswith("[")
        try:
            entries = list(_flattened(tomllib.loads(statement), line, () if is_heading else section))
        except (ValueError, RecursionError):
            raise LineError(line, _diagnose(statement.partition("\n")[0])) from None
        section = entries[0].names if is_heading else section
        yield from entries


def settings_text(data: bytes) -> str:
    """A settings file's text. Version 1 of the format allows UTF-16 with no byte-order mark."""
    return decode(data, ("utf_16", "utf_32", "utf_16_le", "utf_16_be") if 0 in data else ENCODINGS)


def _tidied(data: bytes) -> str:
    try:
        lines = split_lines(settings_text(data))
    except NotTextError as error:
        raise LineError(1, str(error)) from None
    for number, line in enumerate(lines, start=1):
        if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise LineError(number, "This line is far too long for a setting.")
    return _LOOSE.sub(
        lambda piece: piece["string"] or (" " if piece["space"] else (piece["switch"] or "").lower()),
        _CURLY_STRING.sub(r' "\1"', "\n".join(lines)),
    )


def _flattened(table: dict[str, object], line: int, within: tuple[str, ...]) -> Iterator[Entry]:
    for key, value in table.items():
        names = (*within, re.sub(r"[\s-]+", "_", key.strip().lower()))
        if isinstance(value, dict) and value:
            yield from _flattened(value, line, names)
        else:
            yield Entry(line, names, value)


def _diagnose(line: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("="))
    if "\ufffd" in line or "\0" in line:
        return "This is not plain text. Save the file again as UTF-8 text."
    if line.startswith("["):
        return "A heading is one word in square brackets, such as [camera]."
    if not equals or not key:
        return "A line is a [heading], a name = value, or a comment that starts with #."
    if not re.fullmatch(r"[A-Za-z0-9_.-]+", key):
        return "A setting's name is one word, such as fair_finish."
    if not value:
        return f"{key} has no value after the =."
    if "\\" in value:
        return "Put a path with backslashes in 'single quotes'."
    if re.fullmatch(r"[0-9.,\s]+", value):
        return f"Write {key} as plain digits, with no comma, space or leading zero."
    if value.lower() in ("yes", "no", "on", "off"):
        return f"Write true or false in place of {value}."
    bare = hide_address(value.strip("\"' "))[:40]
    return f'Text goes between two straight quotes: {key} = "{bare}"'
