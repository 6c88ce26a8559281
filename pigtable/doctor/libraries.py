"""Whether the libraries load and are new enough. Commands ask first, so a broken one is no traceback."""

import contextlib
import importlib
import io
from importlib import metadata

from pigtable.errors import PigtableError

OLDEST = {
    "numpy": "1.24",
    "cv2": "4.6",
    "pygame": "2.1.2",
    "gpiozero": "2.0.1",
    "PIL": "9.4",
    "reportlab": "3.6.12",
}
REINSTALL = "On a Pi, run 'sudo systemd/install.sh' again; elsewhere, install pigtable in a new environment."


class LibraryError(PigtableError):
    def __init__(self, library: str, complaint: str) -> None:
        super().__init__(f"{library} {complaint}. {REINSTALL}")
        self.library = library


def does_not_load(library: str, error: Exception) -> LibraryError:
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    return LibraryError(library, f"does not load ({reason})")


def require(*libraries: str) -> None:
    for name in libraries:
        try:
            # A library built for another numpy prints a traceback, and raises more than ImportError.
            with contextlib.redirect_stderr(io.StringIO()), contextlib.redirect_stdout(io.StringIO()):
                importlib.import_module(name)
        except Exception as error:
            raise does_not_load(name, error) from None


def versions() -> dict[str, str]:
    """Raises LibraryError for the first that will not do."""
    from packaging.version import Version

    found = {}
    for name, oldest in OLDEST.items():
        require(name)
        found[name] = getattr(importlib.import_module(name), "__version__", None) or metadata.version(name)
        if Version(found[name]) < Version(oldest):
            raise LibraryError(name, f"{found[name]} is older than {oldest}")
    if _is_installed("pygame") and _is_installed("pygame-ce"):
        raise LibraryError("pygame", "and pygame-ce are both installed, and clash")
    return found


def _is_installed(distribution: str) -> bool:
    return any(True for _ in metadata.distributions(name=distribution))
