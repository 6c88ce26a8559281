"""Plays Wise Bot against each other robot at Farkle, through the rules engine, taking turns to start."""

import argparse
import random

from benchmarks.self_play import play_out
from pigtable.coach.adviser import Adviser
from pigtable.coach.lab import Pairing
from pigtable.coach.strategies import OPTIMAL, STRATEGIES
from pigtable.rules import Game, Rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="against each robot")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    adviser, rng, each_way = Adviser(), random.Random(args.seed), args.games // 2

    def share(*seats: str) -> float:
        start = Game(Rules("farkle"), seats).state
        results = [play_out(start, seats, adviser, rng).winners for _ in range(each_way)]
        return sum((OPTIMAL in winners) / len(winners) for winners in results) / len(results)

    for rival in (strategy for strategy in STRATEGIES if strategy != OPTIMAL):
        result = Pairing(OPTIMAL, rival, share(OPTIMAL, rival), share(rival, OPTIMAL), 2 * each_way)
        print(f"Against {rival}: {result.win:.1%} +/- {100 * result.margin:.1f}", flush=True)


if __name__ == "__main__":
    main()
