"""ALSA and Mesa print pages of complaints from C, straight to standard error."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def muffled_stderr() -> Iterator[None]:
    with os.fdopen(os.dup(2), "wb") as saved, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved.fileno(), 2)
