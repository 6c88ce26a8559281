"""Kill the demo at random moments, again and again on one data folder, and look for any move lost."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from pigtable.rules import VARIANTS
from pigtable.store.archive import Archive


@dataclass(frozen=True)
class Kill:
    printed: int
    lost: int
    damage: list[str]


def kill_once(data_dir: Path, luck: random.Random, most_moves: int = 12) -> Kill:
    """Short games, so that kills also fall on the end of a game, its backup and the start of the next."""
    with Archive(data_dir) as archive:
        earlier = set(archive.game_ids())
    flags = f"--headless --json --games 999 --target 10 --seed {luck.randrange(10**6)}".split()
    command = [sys.executable, "-m", "pigtable", "demo", *flags, "--variant", luck.choice([*VARIANTS])]
    with subprocess.Popen(
        [*command, "--data-dir", str(data_dir)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as demo:
        assert demo.stdout and demo.stderr
        lines = [demo.stdout.readline() for _ in range(luck.randint(0, most_moves))]
        # With no line to wait for, the kill falls somewhere in start-up.
        time.sleep(luck.uniform(0, 0.15 if lines else 1.0))
        demo.kill()
        lines += demo.stdout.readlines()
        complaints = demo.stderr.read().splitlines()
    printed = [json.loads(line)["state"] for line in lines if line.endswith("\n")]
    with Archive(data_dir) as archive:
        ids = set(archive.game_ids())
        games = [archive.game(number).game for number in sorted(ids - earlier)]
        stored = [step.after.to_json() for game in games for step in game.steps()]
        kept = sum(ours == theirs for ours, theirs in zip(printed, stored, strict=False))
        gone = [f"game {number} is gone" for number in earlier - ids]
        return Kill(len(printed), len(printed) - kept, [*complaints, *archive.warnings, *gone])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    luck = random.Random(args.seed)
    with tempfile.TemporaryDirectory() as folder:
        kills = [kill_once(Path(folder), luck) for _ in range(args.kills)]
    lost, damaged = sum(kill.lost for kill in kills), [kill.damage for kill in kills if kill.damage]
    print(f"{len(kills)} kills, {sum(not kill.printed for kill in kills)} of them before the first move")
    print(f"{sum(kill.printed for kill in kills)} moves printed, {lost} lost")
    print(f"{len(damaged)} left damage", *damaged)
    return bool(lost or damaged)


if __name__ == "__main__":
    raise SystemExit(main())
