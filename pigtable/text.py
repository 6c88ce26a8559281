"""Text files as editors and spreadsheets save them."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Unicode in any form, with or without a byte-order mark. Anything else is Windows' "ANSI"."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(encoding or "cp1252", errors="replace")


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, this numbers lines as an editor does."""
    return re.split(r"\r*\n|\r", text)
