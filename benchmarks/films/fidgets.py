"""What people do at a table that is no throw. Each is done to the first die."""

from collections.abc import Callable

import numpy as np

from benchmarks.films.stage import Stage
from benchmarks.films.world import RATE


def _hover(stage: Stage) -> None:
    random = stage.world.random
    stage.move((*stage.now.dice[0, :2], random.uniform(0.03, 0.08), 0), 0.6)
    stage.wait(random.uniform(0.1, 1.5))


def _point(stage: Stage) -> None:
    random = stage.world.random
    stage.move((*(stage.now.dice[0, :2] + stage.back(0.04)), 0.005, 0.3), 0.6)
    for _ in range(random.integers(2, 7)):
        stage.move_by([*random.normal(0, 0.003, 2), 0, 0], 0.3)


def _shift(stage: Stage, fingers_behind: float, lift: float) -> None:
    """To a free place nearer the middle, with the same face up."""
    random, place, others = stage.world.random, stage.now.dice[0, :2], stage.now.dice[1:, :2]
    stage.move((*(place + stage.back(fingers_behind)), 0, 0.9), 0.7)
    goals = (place * 0.6 + random.normal(0, 0.015, 2) for _ in range(50))
    goal = next((goal for goal in goals if all(np.hypot(*(goal - die)) > 0.03 for die in others)), place)
    for step in ([0, 0, lift, 0], [*(goal - place), 0, 0], [0, 0, -lift, 0]):
        stage.move_by(step, 0.3, twist=random.uniform(-0.004, 0.004) * (step[2] == 0))
    stage.move_by([0, 0, 0.02, -0.7], 0.2)


def _bump(stage: Stage) -> None:
    """The camera rings, and settles a little out of place."""
    random = stage.world.random
    kick, settled = random.normal(0, 0.004, 2), np.add(stage.now.shake, random.normal(0, 0.001, 2))
    for t in np.arange(0, 1.2, 1 / RATE):
        stage.add(shake=tuple(settled + kick * np.sin(40 * t) * np.exp(-4 * t)))


def _switch_a_lamp(stage: Stage) -> None:
    stage.add(light=0.5 if stage.now.light == 1 else 1.0)
    stage.wait(1)


FIDGETS: dict[str, Callable[[Stage], None]] = {
    "hover": _hover,
    "point": _point,
    "slide": lambda stage: _shift(stage, fingers_behind=0.022, lift=0),
    "bump": _bump,
    "light": _switch_a_lamp,
    "put-back": lambda stage: _shift(stage, fingers_behind=0, lift=0.03),
}
