"""Peak memory over many simulated games in one process, each drawn and stored as at a real table.

It shows whether memory grows. .ci/check-boot measures the service itself, with its graphics driver.
"""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

from pigtable.app.assembly import Plan, assemble
from pigtable.app.autoplayer import Autoplayer
from pigtable.app.clock import VirtualClock
from pigtable.app.devices import SimulatedFeed
from pigtable.app.monitor import Monitor
from pigtable.hardware.memory import release_library_pages
from pigtable.rules import Rules
from pigtable.screen.display import Screen

_LIMIT_MB = 240


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--target", type=int, default=100)
    args = parser.parse_args()
    release_library_pages()
    with tempfile.TemporaryDirectory() as folder:
        plan = Plan(
            SimulatedFeed,
            True,
            lambda _: None,
            VirtualClock(),
            Monitor(Screen.offscreen),
            data_dir=Path(folder),
        )
        with assemble(plan) as app:
            player = Autoplayer(app, lambda: None)
            for game in range(1, args.games + 1):
                for _ in player.play(Rules(target=args.target), ("Ada", "Ben"), games=1):
                    app.step()
                if game in (1, args.games) or game % 10 == 0:
                    print(f"after game {game}: peak {_peak_mb():.0f} MB", flush=True)
    return _peak_mb() >= _LIMIT_MB


if __name__ == "__main__":
    raise SystemExit(main())
