"""Writing a file that the user asked for."""

import os
from contextlib import suppress
from pathlib import Path

from pigtable.errors import PigtableError


def write_file(path: Path, content: bytes, flag: str) -> None:
    """An earlier file of that name survives a failure. `flag` is the one that named it."""
    partial = path.with_name(f".pigtable-{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise PigtableError(f"Cannot write {path}: {error.strerror}. Choose another {flag}.") from None
