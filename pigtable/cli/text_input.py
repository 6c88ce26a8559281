"""Reading a file that the user named, or standard input."""

import sys
from pathlib import Path

from pigtable.errors import PigtableError
from pigtable.text import decode_fully, is_plain

_MAX_BYTES = 1_000_000


def read_bytes(file: str, things: str, most: int) -> bytes:
    """Up to `most` bytes and one more, from a path or from - for standard input.

    `things` says what it should hold: "moves".
    """
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                return stream.read(most + 1)
        if sys.stdin is None:
            return b""
        if sys.stdin.isatty():
            print(f"Type the {things}, then Ctrl+D.", file=sys.stderr)
        return sys.stdin.buffer.read(most + 1)
    except OSError as error:
        raise PigtableError(
            f"Cannot read {_named(file)}: {error.strerror}. Give a file of {things}."
        ) from None


def read_text(file: str, things: str) -> str:
    data, source = read_bytes(file, things, _MAX_BYTES), _named(file)
    if len(data) > _MAX_BYTES:
        raise PigtableError(f"{source} is over 1 MB. Give a text file of {things}.")
    text, guessed = decode_fully(data)
    if not is_plain(text):
        raise PigtableError(
            f"{source} is not plain text. Save the {things} as a .txt or .csv file, in UTF-8."
        )
    if file != "-" and not text.strip():
        raise PigtableError(f"{source} is empty. Type the {things}, one on each line.")
    if guessed:
        print(f"pigtable: {source} is not UTF-8. If its accents are wrong, save it so.", file=sys.stderr)
    return text


def _named(file: str) -> str:
    return "Standard input" if file == "-" else file
