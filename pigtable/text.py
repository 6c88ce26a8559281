"""Text files as editors and spreadsheets save them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pigtable.errors import PigtableError

# A few names are too little to tell one code page from another, so the choice is Unicode or Western Windows.
_WESTERN = ("cp1252", "latin_1")
ENCODINGS = ("ascii", "utf_8", "utf_16", "utf_32", *_WESTERN)
_OTHER_FORMAT = re.compile(r"\A\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)|[\0-\x08]", re.IGNORECASE)


class NotTextError(PigtableError):
    """The bytes are no text at all."""


class Decoded(NamedTuple):
    text: str
    guessed: bool  # It is not Unicode, so its accents are right only if it was saved on Western Windows.


def decode_fully(data: bytes, encodings: Sequence[str] = ENCODINGS) -> Decoded:
    from charset_normalizer import from_bytes

    best = from_bytes(data, threshold=99, cp_isolation=list(encodings)).best()
    if best is None:
        raise NotTextError("This is not plain text. Save the file again as UTF-8 text.")
    return Decoded(str(best).removeprefix("\ufeff"), best.encoding in _WESTERN)


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    return decode_fully(data, encodings).text


def is_plain(text: str) -> bool:
    """False for a document, a web page or anything binary."""
    return not _OTHER_FORMAT.search(text)


def split_lines(text: str) -> list[str]:
    """The lines as an editor numbers them, which str.splitlines does not."""
    return re.split(r"\r*\n|\r", text)
