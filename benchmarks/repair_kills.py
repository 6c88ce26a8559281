"""Kill the store while it repairs a damaged folder or upgrades an older one, then start it again."""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Container
from pathlib import Path

from benchmarks.flips import Contents, contents, play_games
from pigtable.store.journal import Store

RELEASED = Path(__file__).parent.parent / "tests" / "released" / "2e47d60"
FAILURES = ("lost something", "repaired in silence")
_FILE_OPERATIONS = ("os.rename", "os.remove", "os.mkdir", "sqlite3.connect", "open")


def make_cases(root: Path, games: int) -> dict[Path, Contents]:
    """Folders that need work, each with all that it held before it was damaged."""
    luck, played = random.Random(0), root / "played"
    with Store(played) as store:
        play_games(store, luck, 1)
    with Store(played) as store:
        play_games(store, luck, games, finish=False)
        cut_off = shutil.copytree(played, root / "cut off")
    sources = {
        "repair": cut_off,
        "upgrade": RELEASED / "family",
        "upgrade after a power cut": RELEASED / "power-cut",
        "upgrade of format 2 after a power cut": RELEASED.with_name("83bf147") / "power-cut",
        "repair and upgrade": RELEASED / "family",
    }
    cases = {}
    for name, source in sources.items():
        folder = shutil.copytree(source, root / name)
        cases[folder] = contents(shutil.copytree(source, root / f"{name}, read"))
        if name.startswith("repair"):
            # The file's header and its list of tables, without which SQLite reads nothing.
            with (folder / "games.sqlite3").open("r+b") as file:
                file.write(bytes(4096))
    return cases


def killed(
    work: Callable[[], object],
    *,
    seconds: float = 0,
    step: int = 0,
    operations: Container[str] = _FILE_OPERATIONS,
) -> bool:
    """Whether `work` was cut short: after `seconds`, or before its `step`th file operation."""
    if (child := os.fork()) == 0:
        steps = iter(range(step - 1, -1, -1))

        def count(event: str, _: object) -> None:
            if event in operations and next(steps, None) == 0:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(count)
            # Unhandled, the alarm ends the process on the spot, even in the middle of SQLite's own writing.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, seconds)
            work()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def kill_once(case: Path, truth: Contents, *, seconds: float = 0, step: int = 0) -> str | None:
    """None if the work was done before the kill came."""
    folder = shutil.copytree(case, case.with_name("killed"))
    try:
        if not killed(lambda: Store(folder).close(), seconds=seconds, step=step):
            return None
        with Store(folder) as store:
            told = store.notice is not None
        if contents(folder) != truth:
            return "lost something"
        return "repaired in silence" if case.name.startswith("repair") and not told else f"whole: {case.name}"
    finally:
        shutil.rmtree(folder)


def _duration(case: Path) -> float:
    folder, start = shutil.copytree(case, Path(f"{case}, timed")), time.monotonic()
    Store(folder).close()
    return time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    luck, outcomes = random.Random(args.seed), Counter[str]()
    with tempfile.TemporaryDirectory() as root:
        cases = make_cases(Path(root), games=40)
        durations = {case: _duration(case) for case in cases}
        while (done := outcomes.total()) < args.kills:
            case = list(cases)[done % len(cases)]
            # Moments by the clock seldom fall between two renames, so half are chosen by counting.
            if done // len(cases) % 2:
                outcome = kill_once(case, cases[case], seconds=luck.uniform(1e-4, durations[case]))
            else:
                outcome = kill_once(case, cases[case], step=luck.randint(1, 50))
            outcomes.update([outcome] if outcome else [])
    for outcome in dict.fromkeys([*outcomes, *FAILURES]):
        print(f"{outcomes[outcome]:5}  {outcome}")
    return any(outcomes[failure] for failure in FAILURES)


if __name__ == "__main__":
    raise SystemExit(main())
