"""Play the headless demo with several seeds, and compare each roll that was scored with the one thrown."""

import argparse
import json
import subprocess
import sys


def main() -> int:
    parser = argparse.ArgumentParser(description=f"{__doc__} Other flags go to the demo.")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--games", type=int, default=3)
    args, flags = parser.parse_known_args()
    command = [sys.executable, "-m", "pigtable", "demo", "--headless", "--json", "--games", str(args.games)]
    failures = 0
    for seed in range(args.seeds):
        demo = subprocess.run([*command, "--seed", str(seed), *flags], stdout=subprocess.PIPE, check=True)
        moves = [json.loads(line) for line in demo.stdout.splitlines()]
        rolls = [move for move in moves if move["event"] == "roll"]
        wrong = sum(roll["values"] != roll["thrown"] for roll in rolls)
        finished = sum(move["state"]["over"] for move in moves)
        print(f"seed {seed}: {finished} games, {len(rolls)} rolls, {wrong} not as thrown", flush=True)
        failures += wrong + (finished != args.games)
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
