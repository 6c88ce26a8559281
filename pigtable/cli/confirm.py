"""Asking before a command changes what is stored."""

import sys

from pigtable.errors import PigtableError


def confirm(question: str, refusal: str) -> None:
    """Raises PigtableError unless someone at a terminal answers yes."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise PigtableError(f"{question} Add --yes to go ahead.")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise PigtableError(refusal)
