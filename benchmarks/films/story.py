"""What happens at the table: throws of several kinds, fidgets and changes of player."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.films.fidgets import FIDGETS
from benchmarks.films.hand import covers_a_die
from benchmarks.films.physics import Tumble, lies_flat, top_face
from benchmarks.films.stage import Stage
from benchmarks.films.truth import SPOILT, Act
from benchmarks.films.world import World

THROWS_A_FILM = 12
_HAND_STAYS_NEAR = ("hand-stays", "quick")


class Story:
    """`stage.moments` is the film, and `acts` says what each stretch of it is."""

    # How often each kind comes. After a "quick" throw the dice are taken up about 0.6 s after rest.
    throws: Mapping[str, int] = {
        "plain": 5, "from-outside": 3, "hand-stays": 3, "quick": 3, "low-drop": 2, "spin": 1, "cup": 1
    }  # fmt: skip

    def __init__(self, world: World, model: Any) -> None:
        self._world, self._model, self._random = world, model, world.random
        self.stage = Stage(world)
        self.acts: list[Act] = []
        self.stage.wait(1)
        weights = np.array(list(self.throws.values()))
        for _ in range(THROWS_A_FILM):
            self._play(str(self._random.choice(list(self.throws), p=weights / weights.sum())))
        self.stage.wait(1.5)

    def _play(self, kind: str) -> None:
        stage, random = self.stage, self._random
        self._gather_and_throw(kind, stage.time)
        if kind in _HAND_STAYS_NEAR:
            return
        if self.acts[-1].kind != SPOILT and random.random() < 0.45:
            self._fidget(str(random.choice(list(FIDGETS))))
        if random.random() < 0.4:
            self._seat(int(random.integers(len(self._world.players))))

    def _seat(self, player: int) -> None:
        stage = self.stage
        stage.add(player=self._world.players[player])
        stage.moments[-1] = replace(stage.now, hand=stage.away(closed=0))

    def _gather_and_throw(self, kind: str, start: float) -> None:
        stage, random = self.stage, self._random
        if lying := [die for die in stage.playing if die not in stage.held]:
            self._pick_up(lying)
        if kind in ("from-outside", "cup"):
            stage.move(stage.away(closed=1), 0.4)
            stage.wait(random.uniform(0.3, 1))
        # Drawn for a cup too, which uses none of them.
        launch = random.uniform(0.25, 0.6), random.uniform(0.03, 0.06), random.uniform(0.04, 0.07)
        self._record(kind, start, self._use_a_cup() if kind == "cup" else self._throw(kind, *launch))
        stage.wait(random.uniform(0.55, 0.7) if kind == "quick" else random.uniform(1.1, 2))

    def _pick_up(self, dice: list[int]) -> None:
        stage = self.stage
        for die in dice:
            x, y, z = stage.now.dice[die, :3] - [0, 0, self._world.die_side / 2]
            closed, seconds = (0.4, (0.2, 0.3)) if stage.held else (0.1, (0.4, 0.7))
            stage.move((x, y, z + 0.012, closed), self._random.uniform(*seconds))
            stage.move((x, y, z, 1), 0.13)
            stage.held.append(die)
        stage.move_by([0, 0, 0.04, 0], 0.18)

    def _throw(self, kind: str, speed: float, height: float, distance: float) -> float:
        stage, random, count = self.stage, self._random, len(self.stage.held)
        if kind == "low-drop":
            speed, height = random.uniform(0.05, 0.15), 0.02
        if kind == "from-outside":
            speed, height, distance = random.uniform(0.85, 1.0), 0.075, 0.165
        else:
            spot = np.array([*stage.back(distance), height, 1])
            stage.move(spot, random.uniform(0.25, 0.45))
            for _shake in range(random.integers(0, 5) * (kind != "quick")):
                stage.move(spot + np.array([*random.normal(0, 0.012, 2), 0.015, 0]), 0.11)
                stage.move(spot, 0.11)
        speeds = np.c_[stage.back(-speed) + random.normal(0, 0.08, (count, 2)), np.zeros(count)]
        spins = random.normal(0, 14, (count, 3))
        if kind == "spin":
            speeds, spins = speeds * 0.3, spins * 0.2 + [0, 0, random.uniform(90, 160)]
        opened = stage.now.hand + np.array([0, 0, 0.012, -1])
        near = np.array([*stage.back(0.13), 0.05, 0.3])
        withdrawal = near if kind in _HAND_STAYS_NEAR else stage.away(closed=0.2), random.uniform(0.35, 0.7)
        tumble = self._tumble().release(stage.held, stage.back(distance), height, speeds, spins)
        return stage.let_go(tumble, [(opened, 0.12), withdrawal])

    def _use_a_cup(self) -> float:
        stage, spot = self.stage, self._random.uniform(-0.03, 0.03, 2)
        still = np.zeros((len(stage.held), 3))
        stage.add(cup=True)
        stage.move((*spot, 0.04, 1), 0.45)
        stage.move((*spot, 0, 1), 0.12)
        rest = stage.let_go(self._tumble().release(stage.held, spot, 0.002, still, still, flat=True))
        stage.wait(self._random.uniform(0.3, 1))
        stage.move((*spot, 0.05, 1), 0.25)
        stage.move(stage.away(closed=1), 0.5)
        stage.add(cup=False)
        return rest

    def _tumble(self) -> Tumble:
        return Tumble(self._world, self._model, self.stage.now.dice)

    def _record(self, kind: str, start: float, rest: float) -> None:
        """A throw is spoilt unless every die lies flat, in view and uncovered."""
        world, now, playing = self._world, self.stage.now, self.stage.playing
        sound = all(lies_flat(world, die) and world.in_view(die[:3]) for die in now.dice[playing])
        kind = kind if sound and not covers_a_die(world, now, playing) else SPOILT
        values = sorted(map(top_face, now.dice[playing]))
        self.acts.append(Act(kind, start, self.stage.in_sight_from(rest), values))

    def _fidget(self, kind: str) -> None:
        self.acts.append(Act(kind, self.stage.time))
        FIDGETS[kind](self.stage)
        self.stage.move(self.stage.away(closed=0), 0.5)
        self.stage.wait(self._random.uniform(0.9, 1.5))
