"""Whole turns of Farkle: six dice are thrown, some are kept, and the rest are thrown again."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.films.physics import top_face
from benchmarks.films.story import Story
from benchmarks.films.truth import FARKLE_DICE, SPOILT
from benchmarks.films.world import Array, World

# What players do with the dice that they keep. Each player has one way.
_WAYS = ("left lying", "slid aside", "lifted aside", "taken out")
# From the middle of the tray to where a row of kept dice lies, and to where it begins.
_ROW, _ROW_START = 0.078, 0.112


class FarkleStory(Story):
    """A throw's act begins before the dice are set aside, so a question about those counts against it."""

    throws = {"plain": 6, "from-outside": 2, "hand-stays": 3, "low-drop": 1, "spin": 1}  # noqa: RUF012

    def __init__(self, world: World, model: Any) -> None:
        self._ways = world.random.permutation(_WAYS).tolist()
        self._corner = world.random.choice([-1, 1], 2)
        self._player = 0
        super().__init__(world, model)

    def _play(self, kind: str) -> None:
        stage, start = self.stage, self.stage.time
        keep = self._choose() if self.acts else []
        if keep:
            stage.playing = [die for die in stage.playing if die not in keep]
            self._set_aside(keep)
        elif self.acts:
            self._next_turn()
        self._gather_and_throw(kind, start)
        self.acts[-1] = replace(self.acts[-1], kept=self._ways[self._player] if keep else None)

    def _choose(self) -> list[int]:
        """Threes of a kind, and some 1s and 5s. With none, all six are thrown next."""
        stage, random = self.stage, self._random
        faces = {die: top_face(stage.now.dice[die]) for die in stage.playing}
        sets = [die for die, face in faces.items() if list(faces.values()).count(face) >= 3]
        singles = [die for die, face in faces.items() if face in (1, 5) and die not in sets]
        keep = sets + singles[: random.integers(not sets, len(singles) + 1) if singles else 0]
        left = len(faces) - len(keep)
        holds = not left or (left < 3 and random.random() < 0.3)
        return [] if holds or self.acts[-1].kind == SPOILT else keep

    def _next_turn(self) -> None:
        """Dice that are out of view are in the next player's hand at once."""
        stage = self.stage
        stage.move(stage.away(closed=0), 0.3)
        self._player = (self._player + 1) % len(self._world.players)
        self._seat(self._player)
        stage.playing = list(range(FARKLE_DICE))
        stage.held = [die for die in stage.playing if not self._world.in_view(stage.now.dice[die, :3])]
        stage.wait(self._random.uniform(0.1, 0.8))

    def _pick_up(self, dice: list[int]) -> None:
        """The nearest first."""
        now = self.stage.now
        super()._pick_up(sorted(dice, key=lambda die: math.dist(now.dice[die, :2], now.hand[:2])))

    def _set_aside(self, keep: list[int]) -> None:
        stage, way = self.stage, self._ways[self._player]
        if way == "taken out":
            self._pick_up(keep)
            stage.move(stage.away(closed=1), 0.45)
            dice = stage.now.dice.copy()
            dice[keep] = [[2, 0.1 * die, self._world.die_side / 2, 1, 0, 0, 0] for die in keep]
            stage.held = []
            stage.add(dice=dice)
        elif way != "left lying":
            for die in keep:
                self._move_to_the_row(die, lift=0.03 * (way == "lifted aside"))
        if way != "left lying" and self._random.random() < 0.4:
            stage.move(stage.away(closed=0), 0.4)
            stage.wait(self._random.uniform(0.3, 2))

    def _move_to_the_row(self, die: int, lift: float) -> None:
        stage, random = self.stage, self._random
        place, goal = stage.now.dice[die, :2], self._free_place(die)
        stage.move((*(place + stage.back(0 if lift else 0.022)), 0, 0.9), random.uniform(0.35, 0.6))
        twist = random.uniform(-0.004, 0.004)
        if lift:
            stage.move_by([0, 0, lift, 0], 0.15, 0, die)
        stage.move_by([*(goal - place), 0, 0], random.uniform(0.3, 0.55), twist, die)
        if lift:
            stage.move_by([0, 0, -lift, 0], 0.2, 0, die)
        stage.move_by([0, 0, 0.02, -0.6], 0.15)

    def _free_place(self, die: int) -> Array:
        """The first in the row, or else where it lies."""
        dice, gap = self.stage.now.dice[:, :2], 1.45 * self._world.die_side
        row = (self._corner * [_ROW_START - gap * step / 2, _ROW] for step in range(14))
        others = np.delete(dice, die, 0)
        free = (at for at in row if np.linalg.norm(others - at, axis=1).min() > 0.99 * gap)
        return np.asarray(next(free, dice[die]))
