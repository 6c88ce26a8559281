"""Peak memory of a table, with no graphics driver. .ci/check-boot measures the service itself, with one.

By default it plays many simulated games, each drawn and stored, and shows whether memory grows.
With --film it watches that video as a real table does, in real time and on threads, and then keeps a clip.
"""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

from pigtable.hardware.memory import load_picture_formats, release_library_pages, share_one_heap
from pigtable.rules import Rules

_LIMIT_MB = 240
_PLAYERS = ("Ada", "Ben")
_SECONDS_TO_CHECK_A_CLIP = 60


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def _play(args: argparse.Namespace, folder: Path) -> None:
    """Starts as `pigtable play` does, which gives back what loading each library used."""
    share_one_heap()
    load_picture_formats()
    release_library_pages()

    from pigtable.app.assembly import Plan, assemble
    from pigtable.app.autoplayer import Autoplayer
    from pigtable.app.clock import RealClock, VirtualClock
    from pigtable.app.devices import SimulatedFeed
    from pigtable.app.feeds import feed_for
    from pigtable.app.monitor import Monitor
    from pigtable.config.settings import Config
    from pigtable.hardware.source import Source
    from pigtable.screen.display import Screen

    feed = feed_for(Source("file", path=args.film), Config(), None) if args.film else SimulatedFeed
    clock = RealClock() if args.film else VirtualClock()
    release_library_pages()
    with assemble(Plan(feed, True, lambda _: None, clock, Monitor(Screen.offscreen), data_dir=folder)) as app:
        camera, rules = app.camera, Rules(target=args.target)
        assert camera is not None
        if args.film:
            app.panel.start(rules, _PLAYERS)
            app.run(until=lambda: camera.finished)
            print(f"after the film: peak {_peak_mb():.0f} MB", flush=True)
            camera.clips.keep_offered(camera.clips.offers()[0].key)
            camera.clips.wait_until_stored(_SECONDS_TO_CHECK_A_CLIP)
            print(f"after keeping a clip: peak {_peak_mb():.0f} MB")
            return
        player = Autoplayer(app, lambda: None)
        for game in range(1, args.games + 1):
            for _ in player.play(rules, _PLAYERS, games=1):
                app.step()
            if game in (1, args.games) or game % 10 == 0:
                print(f"after game {game}: peak {_peak_mb():.0f} MB", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--film", type=Path, help="a video of throws of one die, as .ci/film.py makes")
    with tempfile.TemporaryDirectory() as folder:
        _play(parser.parse_args(), Path(folder))
    return _peak_mb() >= _LIMIT_MB


if __name__ == "__main__":
    raise SystemExit(main())
