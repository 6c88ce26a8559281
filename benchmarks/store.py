"""What the saved games cost with many stored: python -m benchmarks.store [GAMES]"""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pigtable.rules import Game, Hold, Move, Origin, Roll, Rules
from pigtable.store.archive import Archive
from pigtable.store.disk import Disk
from pigtable.store.folder import FILE_NAME
from pigtable.store.journal import Store
from pigtable.store.records import SavedSeat


def hold_at_20(rng: random.Random) -> Game:
    game = Game(Rules(), ["Ada", "Ben"])
    while not game.state.over:
        roll: Move = Roll((rng.randint(1, 6),), Origin.CAMERA)
        game = game.play(Hold() if game.state.turn_total >= 20 or game.hold_wins else roll)
    return game


def fill(folder: Path, count: int) -> None:
    """Store `count` finished games of classic Pig, played long ago: they are no part of today's sitting."""
    games = [hold_at_20(random.Random(seed)) for seed in range(min(count, 50))]
    with Store(folder, now=lambda: datetime(2020, 1, 1)) as store:
        seats = [SavedSeat(name, store.enrol(name).id) for name in games[0].players]
        numbers = [store.begin(game, seats).id for game in games]
    disk = Disk(folder, lambda: None)
    played = [disk.contents.games[number] for number in numbers]
    disk.queue(replace(played[key % 50], key=key) for key in range(len(games) + 1, count + 1))
    disk.close()
    Store(folder).close()  # which adds up their totals


@contextmanager
def timed(what: str, times: int = 1) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what:<28}{(time.process_time() - start) * 1000 / times:9.2f} ms of CPU")


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder, count)
        print(f"{count} games: {(folder / FILE_NAME).stat().st_size / 1e6:.1f} MB")
        game, moves = Game(Rules(), ["Ada", "Ben"]), hold_at_20(random.Random(0)).moves[:-1]
        with Store(folder) as store:
            saved = store.begin(game)
            with timed("play and store a move", len(moves)):
                for move in moves:
                    saved = store.save(replace(saved, game=saved.game.play(move)))
        with timed("open and resume"):
            store = Store(folder)
            store.resume()
        with store, timed("face counts and records"):
            store.face_counts()
            store.player_records()
        with timed("the same, opening to read"), Archive(folder) as archive:
            archive.face_counts()
            archive.player_records()
        store = Store(folder)
        store.set_preference("sound", False)
        with timed("a stop, with its backup"):
            store.close()
        with (folder / FILE_NAME).open("r+b") as file:
            file.write(bytes(4096))
        with timed("a repair"), Store(folder) as store:
            assert store.notice


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
