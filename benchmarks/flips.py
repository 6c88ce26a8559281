"""Flip one bit of a data folder, start the table, and see what is lost and whether it says so."""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from pigtable.rules import Game, Hold, Move, Origin, Roll, Rules
from pigtable.store.archive import Archive
from pigtable.store.folder import FILE_NAME
from pigtable.store.journal import Store
from pigtable.store.records import SavedSeat
from pigtable.store.reports import Repaired
from pigtable.store.spares import BACKUPS_KEPT

FAILURES = ("lost, and said so", "lost in silence", "left unable to save")
Contents = dict[object, Any]


def contents(folder: Path) -> Contents:
    """Everything that a user could miss, by game number or by kind."""
    with Archive(folder) as archive:
        found: Contents = {
            saved.id: (saved.started, saved.seats, saved.game.rules, saved.game.moves, saved.marathon)
            for saved in archive.games()
        }
        marathons = [(marathon.name, marathon.finished) for marathon in archive.marathons()]
        players = sorted(archive.players(), key=lambda player: player.label)
        return found | {"notes": (players, marathons, archive.preference("sound"), archive.classes())}


def play_games(store: Store, luck: random.Random, count: int, *, finish: bool = True) -> None:
    """Move by move, as the table does. Unless `finish`, each stops short of its win."""
    for _ in range(count):
        names = luck.sample(["Ada", "Ben", "Zoë", "Cy"], 2)
        seats = [SavedSeat(name, store.enrol(name).id) for name in names]
        saved = store.begin(Game(Rules(target=30), names), seats, marathon="Summer")
        while not (game := saved.game).state.over and (finish or not game.hold_wins):
            roll: Move = Roll((luck.randint(1, 6),), Origin.CAMERA)
            move = Hold() if game.state.turn_total >= 15 or game.hold_wins else roll
            saved = store.save(replace(saved, game=game.play(move)))


def make_folders(root: Path, luck: random.Random, games: int) -> tuple[Path, Path]:
    """One that was shut down, and the same cut off at the wall in a later game, which no backup holds."""
    folder = root / "table"
    for _ in range(BACKUPS_KEPT):
        with Store(folder) as store:
            store.set_preference("sound", False)
            store.save_class("4B", ["Ada", "Ben"])
            play_games(store, luck, games // BACKUPS_KEPT)
    shut_down = shutil.copytree(folder, root / "shut down")
    with Store(folder) as store:
        play_games(store, luck, 1, finish=False)
        return shut_down, shutil.copytree(folder, root / "cut off")


def flip_once(source: Path, truth: Contents, luck: random.Random) -> str:
    folder = shutil.copytree(source, source.with_name("flipped"))
    try:
        path = folder / FILE_NAME
        data = bytearray(path.read_bytes())
        # Half of a page is spare room, where a flip means nothing.
        while not any(data[(at := luck.randrange(len(data))) : at + 8]):
            pass
        data[at] ^= 1 << luck.randrange(8)
        path.write_bytes(data)
        with Store(folder) as store:
            notice = store.notice
            store.set_preference("coach", True)
            if store.problem:
                return "left unable to save"
        found = contents(folder)
    finally:
        shutil.rmtree(folder)
    if found != truth:
        return (
            "lost, and said so" if isinstance(notice, Repaired) and not notice.complete else "lost in silence"
        )
    return "repaired whole, and said so" if notice else "harmless"


def run(flips: int, seed: int, games: int = 18) -> Counter[str]:
    luck = random.Random(seed)
    with tempfile.TemporaryDirectory() as root:
        folders = make_folders(Path(root), luck, games)
        truths = [contents(shutil.copytree(folder, Path(f"{folder} read"))) for folder in folders]
        return Counter(flip_once(folders[n % 2], truths[n % 2], luck) for n in range(flips))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flips", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    outcomes = run(args.flips, args.seed)
    for outcome in dict.fromkeys([*outcomes, *FAILURES]):
        print(f"{outcomes[outcome]:5}  {outcome}")
    return any(outcomes[failure] for failure in FAILURES)


if __name__ == "__main__":
    raise SystemExit(main())
