"""What `pigtable lab` costs for a class of 30 varied rules, start-up included, with an empty cache.

python -m benchmarks.coach_league [--seed N]
"""

import argparse
import random
import tempfile

from benchmarks.coach_solver import measured

FORMS = (
    "hold at {points}",
    "hold after {throws} throws",
    "hold at {points} or after {throws} throws",
    "hold when me + turn > them + {points} or turn >= 30",
    "hold at {points} + (them - me) / 8",
    "hold when throws >= {throws} and me + turn > them",
    "roll while turn < {points} or them >= 80",
    "hold at 15 when me > them or after {throws} throws",
)
GAMES = (
    "",
    "--variant hog",
    "--exact-finish --three-sixes",
    "--variant two-dice",
    "--variant skunk",
    "--fair-finish",
    "--target 1000",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    rng = random.Random(parser.parse_args().seed)
    rules = [
        f"Pupil {n}: " + FORMS[n % len(FORMS)].format(points=rng.randint(10, 30), throws=rng.randint(3, 7))
        for n in range(30)
    ]
    print("flags                         games a pair  CPU s  peak MB")
    for flags in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            record, seconds, memory = measured(["lab", *rules, *flags.split(), "--data-dir", folder])
        print(f"{flags:<29} {record['games'] or 'exact':>12} {seconds:>6.1f} {memory:>8.0f}", flush=True)


if __name__ == "__main__":
    main()
