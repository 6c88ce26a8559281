"""What the installer runs before it lets a new copy replace the old one. It needs no device and no data."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from pigtable.doctor import system
from pigtable.doctor.finding import Status

# Between them these load every library that the table needs.
_MODULES = ("pigtable.cli.play", "pigtable.cli.sheet", "pigtable.hardware.gpio", "pigtable.web.server")


def main() -> None:
    """Exits with the cause if the libraries or the reader's models do not work."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if (libraries := system.check_libraries()).status is not Status.OK:
        sys.exit(libraries.detail)
    for module in _MODULES:
        importlib.import_module(module)
    with tempfile.TemporaryDirectory() as empty:
        if (reader := system.check_reader(Path(empty))).status is not Status.OK:
            sys.exit(reader.detail)


if __name__ == "__main__":
    main()
