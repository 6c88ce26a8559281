"""Labelled pictures of pigs on tables."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.pigs.props import Props
from calibration.training.chance import Array, Rng, happens, log_uniform
from calibration.training.clutter import reach_in, scatter
from calibration.training.optics import photograph
from calibration.training.surfaces import surface
from pigtable.sim.cube import turn
from pigtable.sim.pigs.drawing import Lamp, Paint, draw_figure, draw_shadow, view_from
from pigtable.sim.pigs.mould import Figure
from pigtable.sim.pigs.pig import random_paint
from pigtable.sim.pigs.resting import touching_distance

SIDE = 192
# The rare positions are shown far more often than they fall.
TRAINING_SHARES = np.array([0.22, 0.25, 0.16, 0.13, 0.11, 0.13])
# `axes` is where its snout and back point, as the camera sees it. `slant` is the camera's, in radians.
LABEL = np.dtype(
    [
        *[(name, "f4") for name in ("x", "y", "size", "seen", "slant")],
        ("value", "i1"),
        ("touching", "?"),
        ("axes", "f4", (2, 3)),
    ]
)
_SQUARED = (np.arange(256, dtype=np.float32) / 255) ** 2


@dataclass
class _Placed:
    """`place` is on the table, in lengths from the middle of the picture. A lump has value 0."""

    figure: Figure
    paint: Paint
    value: int
    attitude: Array
    place: Array
    touching: bool = False
    lift: float = 0

    @property
    def centre(self) -> Array:
        return np.append(self.place, self.lift - (self.figure.points[::16] @ self.attitude[2]).min())


def _view(rng: Rng) -> Array:
    """An upright camera's slant, and the perspective of a place off its axis."""
    kind = rng.random()
    slant = 0 if kind < 0.5 else rng.uniform(0, 45) if kind < 0.96 else rng.uniform(45, 75)
    across, down = rng.normal(0, 0.17, 2)
    return view_from(across, math.tan(math.radians(slant)) + down)


def _lamps(rng: Rng) -> list[Lamp]:
    lamps = []
    for strength in rng.dirichlet([1] * rng.integers(1, 3)) * rng.uniform(0.05, 0.85):
        tilt, bearing = rng.uniform(0, 1.1), rng.uniform(0, math.tau)
        towards = turn((0, 0, 1), bearing) @ (math.sin(tilt), 0, math.cos(tilt))
        lamps.append(Lamp(towards, strength, log_uniform(rng, 0.015, 0.2)))
    return lamps


def _bring_together(rng: Rng, first: _Placed, second: _Placed) -> None:
    heading, kind = rng.uniform(0, math.tau), rng.random()
    distance = touching_distance(
        first.figure.stood(first.attitude), second.figure.stood(second.attitude), heading
    )
    first.touching = second.touching = kind < 0.45
    if kind < 0.03:
        distance, second.lift = distance * rng.uniform(0.2, 0.6), 0.3
    elif kind >= 0.45:
        distance += rng.uniform(0.03, 0.5)
    second.place = first.place + distance * np.array([math.cos(heading), math.sin(heading)])


def _arrange(rng: Rng, props: Props, view: Array, length: float, shares: Array) -> list[_Placed]:
    placed: list[_Placed] = []

    def new_thing(lump: bool) -> _Placed:
        pig, value = props.pigs[rng.integers(len(props.pigs))], 1 + int(rng.choice(6, p=shares))
        wobble = turn(tuple(rng.normal(size=3)), rng.normal(0, 0.05))
        attitude = wobble @ pig.lying(value, rng.uniform(0, math.tau))
        place = np.linalg.solve(view[:2, :2], rng.uniform(-1, 1, 2) * (SIDE / 2 / length - 0.35))
        figure = props.lumps[rng.integers(len(props.lumps))] if lump else pig.figure
        return _Placed(figure, random_paint(rng), 0 if lump else value, attitude, place)

    for _ in range(0 if happens(rng, 0.15) else 6):
        group = [new_thing(lump=happens(rng, 0.1))]
        if group[0].value and happens(rng, 0.25):
            group.append(new_thing(lump=False))
            group[1].paint = group[0].paint
            _bring_together(rng, *group)
        if all(math.dist(one.place, other.place) > 1.3 for one in group for other in placed):
            placed += group
    return sorted(placed, key=lambda thing: float(view[2] @ thing.centre))


def _overlap(layer: Array, middle: Array) -> tuple[tuple[slice, ...], Array]:
    """Where a square about this pixel lies in the picture, and the part of it that does."""
    corner = middle[::-1] - len(layer) // 2
    low, high = np.clip(corner, 0, SIDE), np.clip(corner + len(layer), 0, SIDE)
    return tuple(map(slice, low, high)), layer[tuple(map(slice, low - corner, high - corner))]


def _table(rng: Rng, props: Props, face: float, colour: Array | None) -> Array:
    table = surface(rng, SIDE, face, colour)
    if happens(rng, 0.6):
        scatter(rng, table, face)
    for sprites, chance, most in ((props.dice, 0.3, 3), (props.hands, 0.25, 1)):
        for _ in range(rng.integers(1, most + 1) if happens(rng, chance) else 0):
            sprites[rng.integers(len(sprites))].draw(table, *rng.uniform(0, SIDE, 2))
    return np.asarray(cv2.LUT(table, _SQUARED))


def render_scene(rng: Rng, props: Props, shares: Array = TRAINING_SHARES) -> tuple[Array, Array]:
    """A picture, and a row of `LABEL` for each pig."""
    length, view, lamps = log_uniform(rng, 35, 76), _view(rng), _lamps(rng)
    face, placed = length / 1.6, _arrange(rng, props, view, length, shares)
    camouflage = np.sqrt(placed[0].paint.colours[0]) if placed and happens(rng, 0.05) else None
    light = _table(rng, props, face, camouflage)
    middles = [np.rint(view[:2] @ thing.centre * length + SIDE / 2).astype(int) for thing in placed]
    for thing, middle in zip(placed, middles, strict=True):
        shadow = draw_shadow(thing.figure, thing.attitude, view, lamps, length, thing.lift)
        where, part = _overlap(shadow, middle)
        light[where] *= 1 - part[..., None]
    owners, areas = np.full((SIDE, SIDE), -1), []
    for index, (thing, middle) in enumerate(zip(placed, middles, strict=True)):
        figure = draw_figure(thing.figure, thing.paint, thing.attitude, view, lamps, length)
        where, part = _overlap(figure, middle)
        light[where] = light[where] * (1 - part[..., 3:]) + part[..., :3]
        owners[where][part[..., 3] > 0.5] = index
        areas.append(figure[..., 3].sum())
    if happens(rng, 0.15):
        owners[reach_in(rng, light, rng.uniform(0, SIDE, 2), face)] = -1
    slant = math.acos(min(1, view[2, 2]))
    rows = [
        (*middle, length / 2, (owners == index).sum() / area, slant, thing.value, thing.touching, axes)
        for index, (thing, middle, area) in enumerate(zip(placed, middles, areas, strict=True))
        if thing.value
        for axes in [(view @ thing.attitude).T[::2]]
    ]
    return photograph(rng, light, face), np.array(rows, LABEL)


def render_scenes(
    seed: list[int], count: int, shares: Array = TRAINING_SHARES
) -> Iterator[tuple[Array, Array]]:
    """Each seed has its own pigs, and none of them is one of the simulator's."""
    rng = np.random.default_rng([1, *seed])
    for number in range(count):
        if number % 2000 == 0:
            props = Props.make(rng, 80)
        yield render_scene(rng, props, shares)
