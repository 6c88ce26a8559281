"""Text files as editors and spreadsheets save them."""

import re
from typing import NamedTuple

from pigtable.errors import PigtableError

# A few names are too little to tell one code page from another, so the choice is Unicode or Windows'
# "ANSI". Only text in a wide encoding holds zero bytes.
_NARROW = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_8"]


class NotTextError(PigtableError):
    """The bytes are no text at all."""


class Decoded(NamedTuple):
    text: str
    unicode: bool  # False: accents are a guess, and wrong unless the file is from Western Windows


def decode_fully(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    best = from_bytes(data, threshold=99, cp_isolation=_WIDE if 0 in data else _NARROW).best()
    if best is None:
        raise NotTextError("This is not plain text. Save the file again as UTF-8 text.")
    return Decoded(str(best).removeprefix("\ufeff"), best.encoding not in ("cp1252", "latin_1"))


def decode(data: bytes) -> str:
    return decode_fully(data).text


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, this numbers lines as an editor does."""
    return re.split(r"\r*\n|\r", text)
