"""The motions that make up a throw. Each is a script: it sets the stage, and yields once for each frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pigtable.sim.cube import turn
from pigtable.sim.hand import Grip, facing
from pigtable.sim.pieces import MouldedPigs
from pigtable.sim.sprite import Pixels
from pigtable.sim.stage import Hand, Piece, Stage

Script: TypeAlias = Iterator[None]

# The two players sit left and right. Distances from here on are in die sides.
_HEADINGS = (-0.22, math.pi - 0.22)
_GRASP = 1.3
_OUT_OF_VIEW = 5.6


@dataclass(frozen=True)
class Landing:
    """How a die will come to rest."""

    place: Pixels
    attitude: Pixels
    lift: float = 0.0


def wait(stage: Stage, seconds: float) -> Script:
    for _ in stage.during(seconds):
        yield


def hand_of(stage: Stage) -> Hand:
    """The hand in view, or a new one just outside it."""
    if stage.hand is None:
        heading = stage.rng.choice(_HEADINGS)
        stage.hand = Hand(np.array(stage.size) / 2, heading, Grip.OPEN)
        stage.pose(_from_own_edge(stage, -_OUT_OF_VIEW), Grip.OPEN)
    return stage.hand


def _from_own_edge(stage: Stage, sides: float) -> Pixels:
    hand = hand_of(stage)
    x = sides * stage.side
    return np.array([x if math.cos(hand.heading) > 0 else stage.size[0] - x, hand.place[1]])


def glide(stage: Stage, goal: Pixels, grip: Grip, seconds: float) -> Script:
    """Move the hand, and with it any dice on its palm."""
    start = hand_of(stage).place
    for share in stage.during(seconds):
        place = start + (goal - start) * share * share * (3 - 2 * share)
        for die in stage.dice:
            if die.on_palm:
                die.place = die.place + place - hand_of(stage).place
        stage.pose(place, grip)
        yield


def withdraw(stage: Stage, grip: Grip = Grip.OPEN, seconds: float = 0.3) -> Script:
    if stage.hand is not None:
        yield from glide(stage, _from_own_edge(stage, -_OUT_OF_VIEW), grip, seconds)
        stage.hand = None


def cover(stage: Stage, place: Pixels, seconds: float = 0.3) -> Script:
    grasp = facing(hand_of(stage).heading) @ (_GRASP * stage.side / 2, 0)
    yield from glide(stage, place - grasp, Grip.OPEN, seconds)


def gather(stage: Stage, dice: Sequence[Piece]) -> Script:
    """Pick these dice up, the nearest first."""
    left, seconds = list(dice), 0.27
    while left:
        nearest = min(left, key=lambda die: math.dist(die.place, hand_of(stage).place))
        yield from cover(stage, nearest.place, seconds)
        taken = [die for die in left if math.dist(die.place, nearest.place) < _GRASP * stage.side]
        left = [die for die in left if die not in taken]
        stage.dice = [die for die in stage.dice if die not in taken]
        yield from glide(stage, hand_of(stage).place, Grip.CUPPED, 0.07)
        seconds = 0.14


def throwing_place(stage: Stage, sides_in: float = 0.6) -> Pixels:
    return np.array([_from_own_edge(stage, sides_in)[0], stage.size[1] * stage.rng.uniform(0.45, 0.7)])


def wind_up(stage: Stage) -> Script:
    yield from glide(stage, throwing_place(stage), Grip.FIST, 0.27)


def free_place(stage: Stage, taken: Sequence[Pixels]) -> Pixels:
    """Somewhere on the floor, clear of these places and, if there is room, well away from the hand."""
    x, y, width, height = stage.floor
    margin, hand = stage.side, hand_of(stage).place
    options = []
    for _ in range(200):
        place = np.array(
            [
                stage.rng.uniform(x + margin, x + width - margin),
                stage.rng.uniform(y + margin, y + height - margin),
            ]
        )
        gap = min((math.dist(place, other) / stage.side for other in taken), default=math.inf)
        if gap >= stage.kind.elbow_room and math.dist(place, hand) > 4.5 * stage.side:
            return place
        options.append((gap, place))
    return max(options, key=lambda option: option[0])[1]


def landings(stage: Stage, faces: Sequence[int], avoid: Sequence[Pixels] = ()) -> list[Landing]:
    planned: list[Landing] = []
    for face in faces:
        place = free_place(
            stage, [*avoid, *(die.place for die in stage.dice), *(plan.place for plan in planned)]
        )
        planned.append(Landing(place, stage.kind.lying(face, stage.rng.uniform(0, math.tau))))
    return planned


def tumble(stage: Stage, die: Piece, landing: Landing) -> Script:
    """Roll in a curve, in ever lower hops, and slow to a stop exactly as planned."""
    start, way = die.place, landing.place - die.place
    sideways = np.array([-way[1], way[0]])
    swerve, twist = stage.rng.uniform(-0.16, 0.16), stage.rng.uniform(-2.5, 2.5)
    rolls = 3 + math.hypot(*way) / stage.side
    for share in stage.during(stage.rng.uniform(0.5, 0.75)):
        left = (1 - share) ** 1.7
        place = start + way * (1 - left) + sideways * swerve * math.sin(math.pi * left)
        roll = turn((sideways[0], sideways[1], 1e-6), -rolls * left)
        hop = 1.6 * left * abs(math.cos(share * 3 * math.pi))
        die.move(
            place, turn((0, 0, 1), twist * left) @ roll @ landing.attitude, landing.lift + hop, stage.tick
        )
        die.on_palm = die.on_palm and share < 0.4
        if share == 1:
            die.stop()
        yield


def together(*scripts: Script) -> Script:
    running = list(scripts)
    while running := [script for script in running if next(script, True) is None]:
        yield


def let_go(stage: Stage, count: int) -> list[Piece]:
    """Put new dice under the hand's fingers."""
    hand, side = hand_of(stage), stage.side
    dice = [
        Piece(
            stage.kind,
            hand.reach(side * stage.rng.uniform(0, 1.2), side * stage.rng.uniform(-1, 1)),
            np.eye(3),
        )
        for _ in range(count)
    ]
    stage.dice += dice
    return dice


def release(stage: Stage, planned: Sequence[Landing], hand_stays: bool = False) -> Script:
    dice = let_go(stage, len(planned))
    back = glide(stage, _from_own_edge(stage, -1.5), Grip.CUPPED, 0.3) if hand_stays else withdraw(stage)
    yield from together(back, *(tumble(stage, *pair) for pair in zip(dice, planned, strict=True)))


def pick_up(stage: Stage) -> Script:
    """Gather whatever lies loose in the tray, and get ready to throw."""
    yield from gather(stage, stage.loose)
    yield from wind_up(stage)


def throw(stage: Stage, faces: Sequence[int]) -> Script:
    yield from pick_up(stage)
    yield from release(stage, landings(stage, faces))


def throw_touching(stage: Stage, pigs: MouldedPigs, faces: Sequence[int]) -> Script:
    """The second pig stops against the first, on the side towards the middle of the tray."""
    yield from pick_up(stage)
    first, second = landings(stage, faces)
    heading = math.atan2(*(np.array(stage.size) / 2 - first.place)[::-1])
    apart = pigs.touching_distance(first.attitude, second.attitude, heading) * stage.side
    yield from release(stage, [first, Landing(first.place + facing(heading)[:, 0] * apart, second.attitude)])
