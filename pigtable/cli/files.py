"""Writing a file that the user asked for."""

from pathlib import Path

from pigtable.errors import PigtableError
from pigtable.files import write_atomically


def write_file(path: Path, content: bytes, flag: str, *, private: bool = False) -> None:
    """An earlier file of that name survives a failure. `flag` is the one that named it."""
    try:
        write_atomically(path, content, private=private)
    except OSError as error:
        raise PigtableError(f"Cannot write {path}: {error.strerror}. Choose another {flag}.") from None
