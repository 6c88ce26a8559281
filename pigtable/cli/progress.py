"""A progress bar on standard error, for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(quiet_seconds: float = 1) -> Iterator[Callable[[float], None]]:
    """Call what it yields with the share done."""
    from tqdm import tqdm

    with tqdm(
        total=1,
        delay=quiet_seconds,
        mininterval=0.1 if sys.stderr.isatty() else 5,
        leave=False,
        bar_format="{percentage:3.0f}% |{bar:30}| {remaining} left",
    ) as bar:

        def advance(done: float) -> None:
            bar.update(done - bar.n)

        yield advance
