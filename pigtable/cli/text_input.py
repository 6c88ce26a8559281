"""Reading a text file that the user named, or standard input."""

import sys
from pathlib import Path

from pigtable.errors import PigtableError
from pigtable.text import NotTextError, decode

_MAX_BYTES = 1_000_000


def read_text(file: str, things: str) -> str:
    """`file` is a path, or - for standard input. `things` says what it should hold: "moves"."""
    source, cure = "Standard input" if file == "-" else file, f"Give a text file of {things}."
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                data = stream.read(_MAX_BYTES + 1)
        elif sys.stdin is None:
            data = b""
        else:
            if sys.stdin.isatty():
                print(f"Type the {things}, then Ctrl+D.", file=sys.stderr)
            data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    except OSError as error:
        raise PigtableError(f"Cannot read {source}: {error.strerror}. {cure}") from None
    if len(data) > _MAX_BYTES:
        raise PigtableError(f"{source} is over 1 MB. {cure}")
    not_text = NotTextError(f"{source} is not plain text. Save the {things} as a .txt or .csv file.")
    try:
        text = decode(data)
    except NotTextError:
        raise not_text from None
    if "\0" in text or text.startswith("{\\rtf"):
        raise not_text
    if file != "-" and not text.strip():
        raise PigtableError(f"{source} is empty. Type the {things}, one on each line.")
    return text
