"""The moments of a film so far, and the movements that add to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.films.hand import Moment, covers_a_die, path
from benchmarks.films.physics import Tumble, turned
from benchmarks.films.world import RATE, Array, World

_LONGEST_TUMBLE = 8 * RATE


class Stage:
    """It starts with the dice in the first player's hand, out of view."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.held = list(range(world.table.count))
        self.playing = list(self.held)
        """The dice of the latest throw, or of the next once some are set aside."""
        far_off = np.tile([2.0, 0, 0, 1, 0, 0, 0], (world.table.count, 1))
        self.moments = [Moment(far_off, np.zeros(4), world.players[0])]
        self.moments = [replace(self.now, hand=self.away(closed=1))]

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def time(self) -> float:
        return len(self.moments) / RATE

    def back(self, distance: float) -> Array:
        """From the middle of the table towards the player."""
        return -distance * self.now.player.ahead

    def away(self, closed: float) -> Array:
        return np.array([*self.back(0.4), 0.07, closed])

    def add(self, **changes: Any) -> None:
        self.moments.append(replace(self.now, **changes))

    def wait(self, seconds: float) -> None:
        self.moments += [self.now] * int(seconds * RATE)

    def move(self, goal: ArrayLike, seconds: float, twist: float | None = None, pinched: int = 0) -> None:
        """With `twist`, the `pinched` die goes with the fingers, and turns by twice that each moment."""
        for hand in path(self.now.hand, np.array(goal), int(seconds * RATE)):
            dice = self.now.dice.copy()
            if twist is not None:
                dice[pinched, :3] += hand[:3] - self.now.hand[:3]
                dice[pinched, 3:] = turned(dice[pinched, 3:], np.cos(twist), np.sin(twist))
            for place, die in enumerate(self.held):
                tucked = [*self.back(0.025 + 0.01 * place), 0.02] if place else [0, 0, 0]
                dice[die, :3] = hand[:3] + tucked + [0, 0, self.world.die_side / 2]
            self.add(hand=hand, dice=dice)

    def move_by(self, step: ArrayLike, seconds: float, twist: float | None = None, pinched: int = 0) -> None:
        self.move(self.now.hand + np.array(step), seconds, twist, pinched)

    def let_go(self, tumble: Tumble, goals: Sequence[tuple[Array, float]] = ()) -> float:
        """Follow the dice while the hand goes to each goal in its time. Returns when they came to rest."""
        route = [self.now.hand]
        for goal, seconds in goals:
            route += path(route[-1], goal, int(seconds * RATE))
        self.held, rest = [], self.time
        for moment in range(1, _LONGEST_TUMBLE + 1):
            if tumble.over and moment >= len(route):
                break
            if not tumble.over and tumble.step():
                rest = self.time
            self.add(dice=tumble.dice.copy(), hand=route[min(moment, len(route) - 1)])
        return rest

    def in_sight_from(self, rest: float) -> float:
        """When dice that have lain still since `rest` were last uncovered."""
        backwards = range(len(self.moments) - 1, int(rest * RATE), -8)
        covered = (at for at in backwards if covers_a_die(self.world, self.moments[at], self.playing))
        return next(covered, rest * RATE) / RATE
