"""From the bytes that an editor saved to a list of settings, each with its line."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from pigtable.text import decode, split_lines

_STRING = r"""  "(?:[^"\\]|\\.)*"  |  '[^']*'  """
_PIECE = re.compile(rf"(?P<kept>{_STRING}) | (?P<comment>\#.*) | [^\"'\#]+", re.VERBOSE)
_CURLY_STRING = re.compile(r"(?<==)\s*[“”„‘’](.*?)[“”‘’\"']")


class LineError(Exception):
    """What is wrong on one line, counted from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


@dataclass(frozen=True)
class Entry:
    """`names` is (section, key). A heading is an entry too, and has an empty table as its value."""

    line: int
    names: tuple[str, ...]
    value: object


def read_entries(data: bytes) -> Iterator[Entry]:
    """No setting spans lines, so each line is parsed alone; tomllib would not say where a key stood."""
    section: tuple[str, ...] = ()
    for number, line in enumerate(split_lines(decode(data)), start=1):
        tidy = _tidy(line)
        try:
            table = tomllib.loads(tidy)
        except (ValueError, RecursionError):
            raise LineError(number, _diagnose(tidy)) from None
        for names, value in _leaves(table):
            if tidy.startswith("["):
                section = names
                yield Entry(number, names, value)
            else:
                yield Entry(number, section + names, value)


def _tidy(line: str) -> str:
    def tidy_piece(piece: re.Match[str]) -> str:
        if piece["kept"]:
            return piece[0]
        bare = "" if piece["comment"] else re.sub(r"[\s\ufeff\u200b\x1a]", " ", piece[0])
        return re.sub(r"(?i)\b(true|false)\b", lambda word: word[0].lower(), bare)

    return _PIECE.sub(tidy_piece, _CURLY_STRING.sub(r' "\1"', line)).strip()


def _leaves(table: dict[str, object]) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in table.items():
        name = re.sub(r"[\s-]+", "_", key.strip().lower())
        if isinstance(value, dict) and value:
            yield from (((name, *names), leaf) for names, leaf in _leaves(value))
        else:
            yield (name,), value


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
    bare = value.strip("\"' ")[:40]
    return f'Text goes between two straight quotes: {key} = "{bare}"'
