"""What the saved games cost with many stored: python -m benchmarks.store [GAMES]"""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pigtable.rules import Game, Hold, Move, Origin, Roll, Rules
from pigtable.store import database, writes
from pigtable.store.archive import Archive
from pigtable.store.backups import Backups
from pigtable.store.journal import Store
from pigtable.store.records import SavedGame


def hold_at_20(rng: random.Random) -> Game:
    game = Game(Rules(), ["Ada", "Ben"])
    while not game.state.over:
        roll: Move = Roll((rng.randint(1, 6),), Origin.CAMERA)
        game = game.play(Hold() if game.state.turn_total >= 20 or game.hold_wins else roll)
    return game


def fill(folder: Path, count: int) -> None:
    """Store `count` finished games of classic Pig, in one transaction."""
    games = [hold_at_20(random.Random(seed)) for seed in range(50)]
    folder.mkdir(parents=True, exist_ok=True)
    with closing(database.for_writing(folder / database.FILE_NAME)) as db, db:
        db.execute("BEGIN")
        for number in range(count):
            saved = SavedGame(None, "2026-01-01T12:00:00+00:00", games[number % 50], {}, {}, None, False)
            writes.write_game(db, writes.Entry(saved, None), None, generation=0)


@contextmanager
def timed(what: str, times: int = 1) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what:<28}{(time.process_time() - start) * 1000 / times:9.2f} ms of CPU")


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder, count)
        print(f"{count} games: {(folder / database.FILE_NAME).stat().st_size / 1e6:.1f} MB")
        game, moves = Game(Rules(), ["Ada", "Ben"]), hold_at_20(random.Random(0)).moves[:-1]
        with Store(folder) as store:
            store.begin(game)
            with timed("play and store a move", len(moves)):
                for move in moves:
                    game = game.play(move)
                    store.save(game)
        with timed("open and resume"), Store(folder) as store:
            store.resume()
        with Archive(folder) as archive, timed("face counts and records"):
            archive.face_counts()
            archive.player_records()
        with timed("a backup"):
            Backups(folder).make()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
