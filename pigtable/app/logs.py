"""The log: warnings on standard error, and everything in a file that cannot outgrow half a megabyte."""

import contextlib
import logging
from collections.abc import Iterator
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from pigtable.files import create_private

FILE_NAME = "pigtable.log"
LARGEST_FILE = 256_000

log = logging.getLogger("pigtable")


class _LogFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        create_private(Path(self.baseFilename))
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """On a full or read-only disk the line is lost. The screen already says that the disk is at fault."""


@contextlib.contextmanager
def logging_to(data_dir: Path | None) -> Iterator[None]:
    terminal = logging.StreamHandler()
    terminal.setFormatter(logging.Formatter("pigtable: %(message)s"))
    terminal.addFilter(lambda record: record.levelno == logging.WARNING)
    handlers: list[logging.Handler] = [terminal]
    if data_dir:
        file = _LogFile(
            data_dir / FILE_NAME, maxBytes=LARGEST_FILE, backupCount=1, encoding="utf-8", delay=True
        )
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handlers.append(file)
    log.setLevel(logging.INFO)
    for handler in handlers:
        log.addHandler(handler)
    try:
        yield
    except Exception:
        log.exception("Stopped")
        raise
    finally:
        for handler in handlers:
            log.removeHandler(handler)
            with contextlib.suppress(OSError):
                handler.close()
