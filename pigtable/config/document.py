"""From the bytes that an editor saved to a list of settings, each with its line."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from pigtable.hardware.address import hide_address
from pigtable.text import NotTextError, decode, split_lines

_STRING = r"""(?P<string>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_SPACE = r"(?:[^\S\n]|[\ufeff\u200b\x1a])"
_CURLY_STRING = re.compile(rf"(?m)(?<==)[^\S\n]*[“”„‘’](.*?)[“”‘’\"'](?={_SPACE}*(?:$|[#,}}]))")
_PIECE = re.compile(rf"{_STRING}|#.*|(?P<space>{_SPACE})|(?P<switch>(?i:\b(?:true|false)\b))")
_START_OF_NAME = re.compile(rf"(?m)^ *\[+|^(?=.*=)|{_STRING}")
_LINE_KEY = "§"
# tomllib takes time and memory by the square of a dotted name.
_LONGEST_LINE = 4000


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


def read_entries(data: bytes) -> list[Entry]:
    try:
        text = _tidy(decode(data))
        return list(_entries(tomllib.loads(_numbered(text)), 1, ()))
    except NotTextError as error:
        raise LineError(1, str(error)) from None
    except (ValueError, RecursionError) as error:
        lines = [line.strip() for line in text.rstrip().split("\n")]
        if place := re.search(r"at line (\d+)|at end", str(error)):
            number = min(int(place[1] or len(lines)), len(lines))
        else:  # thousands of digits or brackets
            number = lines.index(max(lines, key=len)) + 1
        raise LineError(number, _diagnose(lines[number - 1])) from None


def _tidy(text: str) -> str:
    """Undoes what word processors and habit do to TOML: curly quotes, odd spaces, True and FALSE."""

    def tidy(piece: re.Match[str]) -> str:
        return piece["string"] or (" " if piece["space"] else (piece["switch"] or "").lower())

    lines = split_lines(text)
    for number, line in enumerate(lines, start=1):
        if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise LineError(number, "This line is far too long for a setting.")
    return _PIECE.sub(tidy, _CURLY_STRING.sub(r' "\1"', "\n".join(lines)))


def _numbered(text: str) -> str:
    """Puts each heading and key under its line's number: `[rules]` on line 3 becomes `["§3".rules]`.

    tomllib does not say where a key stood, and would refuse a section that is given twice.
    """

    def number(start: re.Match[str]) -> str:
        line = text.count("\n", 0, start.start()) + 1
        return start["string"] or f'{start[0]}"{_LINE_KEY}{line}".'

    return _START_OF_NAME.sub(number, text)


def _entries(value: object, line: int, names: tuple[str, ...]) -> Iterator[Entry]:
    if not isinstance(value, dict):
        yield Entry(line, names, value)
        return
    lines = {key: int(key[1:]) for key in value if re.fullmatch(f"{_LINE_KEY}[0-9]{{1,6}}", key)}
    if names and len(lines) == len(value):
        yield Entry(line, names, {})
    for key, inner in value.items():
        if key not in lines:
            yield from _entries(inner, line, (*names, _name(key)))
        else:
            for name, setting in inner.items() if isinstance(inner, dict) else ():
                yield from _entries(setting, lines[key], (*names, _name(name)))


def _name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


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
