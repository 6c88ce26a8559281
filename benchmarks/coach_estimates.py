"""How good are the coach's estimates? Compares them with slow exact solutions, and with simulated games.

python -m benchmarks.coach_estimates [--games N]
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.self_play import computer_move
from pigtable.coach import duel
from pigtable.coach.adviser import Adviser
from pigtable.coach.prospects import Outlook, Prospects, start_of_turn
from pigtable.coach.throws import Floats, throws_of
from pigtable.coach.turn import TurnSolver
from pigtable.rules import Hold, Move, Roll, Rules, State
from pigtable.rules.engine import apply, opening

SOLVED = (
    (Rules(target=50), 3),
    (Rules("two-dice", target=40), 3),
    (Rules(fair_finish=True), 2),
    (Rules("hog-once", fair_finish=True), 2),
    (Rules(target=300), 2),
    (Rules("two-dice", target=220), 2),
)
SIMULATED = (
    (Rules(), 6),
    (Rules(fair_finish=True), 4),
    (Rules(exact_finish=True, three_sixes=True), 4),
    (Rules("skunk"), 2),
    (Rules("skunk"), 12),
)
_OVERSHOOT = 60


def reference(rules: Rules, players: int) -> Outlook:
    """Value iteration over everyone's banks, in which each player plays for his or her own best chance."""
    throws = throws_of(rules)
    if players == 2 and not rules.fair_finish:
        return partial(duel.after_turn, duel.solve(throws, rules.target))
    size, places = (rules.target + _OVERSHOOT, players) if rules.fair_finish else (rules.target, 1)
    # [thrower's bank, next bank, ..., player counted from the thrower]. A last bank stands for all above it.
    banks = np.moveaxis(np.indices((size + 1,) + (size,) * (players - 1)), 0, -1)
    leaders = banks == banks.max(axis=-1, keepdims=True)
    won, over = leaders / leaders.sum(axis=-1, keepdims=True), banks.max(axis=-1) >= rules.target
    starts = np.full((places,) + (size,) * players + (players,), 1 / players)

    def after(place: int) -> Floats:
        passed = np.roll(np.moveaxis(starts[(place + 1) % places], players - 1, 0), 1, axis=-1)
        passed = np.concatenate([passed, passed[-1:]])
        return np.where(over[..., np.newaxis], won, passed) if place == places - 1 else passed

    change = 1.0
    while change > 1e-4:
        before = starts.copy()
        for place in reversed(range(places)):
            ends = after(place).reshape(size + 1, -1)
            for bank in range(size):
                ended = ends[np.minimum(np.arange(bank, size + throws.reach), size)]
                plan = TurnSolver(throws, ended[:, ::players], ends[0, ::players], size - bank).best_plan()
                worth = TurnSolver(throws, ended, ends[0], size - bank).follow(plan.repeat(players, axis=1))
                starts[place, bank] = worth.reshape(starts.shape[2:])
        # Three players can keep trading near-equal choices in a few corners, so the mean decides.
        change = 10 * float(np.abs(starts - before).mean())
    tables = [after(place) for place in range(places)]

    def outlook(state: State, rows: int) -> Floats:
        others = [
            min(state.players[(state.seat + step) % players].score, size - 1) for step in range(1, players)
        ]
        chances: Floats = tables[state.seat % places][(np.arange(rows).clip(max=size), *others)]
        return np.roll(chances, state.seat, axis=1)

    return outlook


def played(
    rules: Rules, strategies: Sequence[str], adviser: Adviser, rng: random.Random
) -> Iterator[tuple[State, Move, State]]:
    state = opening(rules, [f"P{seat}" for seat in range(len(strategies))])
    while not state.over:
        move = computer_move(state, strategies, adviser, rng)
        before, state = state, apply(state, move)
        yield before, move, state


def against_exact(rules: Rules, players: int, outlook: Outlook, games: int) -> str:
    adviser, rng = Adviser(), random.Random(0)
    errors, lost = [], 0.0
    for _ in range(games):
        for state, move, _after in played(rules, ["optimal"] * players, adviser, rng):
            points, name = state.turn_total, state.players[state.seat].name
            if not points:
                exact = Prospects(start_of_turn(state), outlook, exact=True)
            truth, guess = exact.at_best(points), adviser.prospects(state).at_best(points)
            errors.append(max(abs(truth[each] - guess[each]) for each in truth))
            dice = len(move.values) if isinstance(move, Roll) else None
            chosen = exact.holding(points) if isinstance(move, Hold) else exact.rolling(points, dice)
            lost += truth[name] - chosen[name]
    return (
        f"error {100 * np.mean(errors):.1f} mean, {100 * np.max(errors):.1f} worst; "
        f"following the advice costs {100 * lost / games / players:.2f} a game"
    )


def against_games(rules: Rules, players: int, games: int) -> str:
    """Calibration: of the players given some chance during a game, how many went on to win?"""
    adviser, rng = Adviser(), random.Random(0)
    forecasts, results = [], []
    for _ in range(games):
        strategies = ["optimal"] * players
        if rules.round_names:  # Skunk players who all think alike would always tie
            strategies = [rng.choice(["optimal", f"hold-at-{rng.randint(10, 30)}"]) for _ in strategies]
        steps = list(played(rules, strategies, adviser, rng))
        winners = steps[-1][2].winners
        for state, _move, _after in rng.sample(steps, 3):
            for name, chance in adviser.advise(state).chances.items():
                forecasts.append(chance)
                results.append((name in winners) / len(winners))
    said, won = np.array(forecasts), np.array(results)
    fifths = [np.minimum(said * 5, 4).astype(int) == fifth for fifth in range(5)]
    return "said/won " + ", ".join(f"{said[f].mean():.0%}/{won[f].mean():.0%}" for f in fifths if f.any())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=40, help="for each case; ten times as many for calibration"
    )
    games = parser.parse_args().games
    print("In percentage points of the chance to win:")
    for rules, players in SOLVED:
        result = against_exact(rules, players, reference(rules, players), games)
        print(f"{rules.title}, {players} players: {result}", flush=True)
    for rules, players in SIMULATED:
        print(
            f"{rules.title}, {players} players: {against_games(rules, players, 10 * games)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
