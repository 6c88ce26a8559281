"""A toy pig of random proportions, about 1 long. x runs towards its snout, y to its right and z up."""

import math
from dataclasses import dataclass

import numpy as np

from pigtable.sim.pigs.clay import Clay
from pigtable.sim.sprite import Pixels


@dataclass(frozen=True)
class Figure:
    """Points of skin about the centre of mass. `marks` is how much of each is hoof, snout, eye and dot."""

    points: Pixels
    normals: Pixels
    openness: Pixels
    marks: Pixels

    def stood(self, attitude: Pixels) -> Pixels:
        """Some of its points when it is set on the floor so."""
        points = self.points[::4] @ attitude.T
        return np.asarray(points - (0, 0, points[:, 2].min()))


def _unit(vector: Pixels) -> Pixels:
    return np.asarray(vector / np.linalg.norm(vector))


class _Sculptor:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._between, self.clay = rng, rng.uniform, Clay()
        self._girth, self._slimness = rng.uniform(0.17, 0.23), rng.uniform(1, 1.25)
        self._crease = rng.uniform(0.012, 0.06)

    def _near(self, x: float, y: float, z: float, play: float) -> Pixels:
        return np.asarray(self._between(-play, play, 3) + np.array([x, y, z]))

    def body(self) -> None:
        girth, between = self._girth, self._between
        rump, chest = (between(-0.28, -0.2), 0, between(-0.02, 0.02)), (between(0.04, 0.12), 0, 0)
        self.clay.limb(rump, chest, (girth * between(0.85, 1.05), girth), thinness=self._slimness)
        belly = (-0.08, 0, between(-0.05, 0.015))
        self.clay.limb(belly, belly, (girth * between(0.8, 1.05),) * 2, 0.05, thinness=self._slimness)
        if self._rng.random() < 0.6:
            for x in (-0.2, -0.135, -0.07, -0.005):
                for y in (-0.04, 0.04):
                    self.clay.limb((x, y, 0.02 - girth), (x, y, -0.03 - girth), (0.03, 0.018), 0.01)

    def legs(self) -> list[Pixels]:
        """Returns the hooves."""
        between, hooves = self._between, []
        floor, splay, ankle = -self._girth - between(0.11, 0.22), between(0.11, 0.19), between(0.04, 0.06)
        for top, foot, stride, thigh in (
            (between(0.03, 0.1), between(0.05, 0.13), between(0, 0.06), between(0.075, 0.11)),
            (between(-0.3, -0.23), between(-0.39, -0.27), between(-0.1, 0.1), between(0.09, 0.135)),
        ):
            bend = between(-0.05, 0.01)
            for side in (-1, 1):
                hip = np.array([top, side * (self._girth / self._slimness - thigh * 0.8), -0.06])
                hoof = np.array([foot + side * stride, side * (splay + between(-0.015, 0.015)), floor])
                knee = hip + (hoof - hip) * 0.6 + (bend, 0, 0)
                self.clay.limb(hip, knee, (thigh, ankle * 1.3), self._crease)
                self.clay.limb(knee, hoof, (ankle * 1.3, ankle), 0.005)
                hooves.append(hoof - (0, 0, ankle))
        return hooves

    def head(self) -> tuple[Pixels, list[Pixels]]:
        """Returns the tip of the snout, and the eyes."""
        between = self._between
        skull, middle = between(0.13, 0.175), self._near(0.225, 0, -0.005, 0.03)
        ahead = _unit(np.array([1, between(-0.12, 0.28), between(-0.55, 0)]))
        nose, tip = between(0.048, 0.075), middle + ahead * (skull + between(0.02, 0.08))
        self.clay.limb(middle, middle + ahead * skull * 0.7, (skull, skull * 0.55), self._crease)
        self.clay.limb(middle, tip, (nose * 1.2, nose * 0.8))
        self.clay.limb(tip, tip + np.array([0, 0, between(0, 0.03)]), (nose, nose), 0.015, ahead, 2)
        if self._rng.random() < 0.6:
            chin = middle + ahead * skull * 0.9 - (0, 0, between(0.07, 0.11))
            self.clay.limb(middle - (0, 0, 0.06), chin, (0.06, 0.025), 0.01)
        length, width = between(0.17, 0.26), between(0.06, 0.1)
        for side in (-1, 1):
            # The left ear sticks out, for the pig to lean on. The right one may be pricked or laid back.
            rise = between(-0.15, 0.6) if side < 0 else between(0, 1.1)
            way = _unit(
                np.array([between(-0.5, 0 if side < 0 else 0.5), side * math.cos(rise), math.sin(rise)])
            )
            root = middle + skull * np.array([-0.2, side * 0.68, 0.5])
            end = root + way * length * (1 if side < 0 else between(0.6, 1))
            flat = _unit(np.cross(way, np.cross(self._near(0.8, 0, -0.6, 0.5), way)))
            widest = root + (end - root) * 0.4
            self.clay.limb(root, widest, (width * 0.7, width), 0.015, flat, 2.6)
            self.clay.limb(widest, end, (width, width * between(0.3, 0.5)), 0.005, flat, 2.6)
        eyes = [middle + skull * _unit(ahead + np.array([0, side * 0.85, 0.45])) for side in (-1, 1)]
        return tip + ahead * nose * 0.7, eyes

    def tail(self) -> None:
        between = self._between
        coil, thickness, start = between(0.025, 0.055), between(0.018, 0.032), between(0, math.tau)
        middle, across = self._near(-0.43, 0, 0.1, 0.025), _unit(self._near(0, 0.7, 0, 0.7))
        last = np.array([-0.33, 0, 0.06])
        for step in range(7):
            angle = start + step
            curl = coil * (across * math.cos(angle) + np.array([0, 0, math.sin(angle)]))
            place = middle + curl + np.array([-0.006, 0, 0.005]) * step
            self.clay.limb(last, place, (thickness, thickness), 0.005)
            last = place


def _within(points: Pixels, middles: list[Pixels], radius: float) -> Pixels:
    nearest = np.min([np.linalg.norm(points - middle, axis=1) for middle in middles], 0)
    return np.asarray(np.clip((radius - nearest) / 0.012 + 0.5, 0, 1))


def mould(rng: np.random.Generator) -> Figure:
    sculptor = _Sculptor(rng)
    sculptor.body()
    hooves, (snout, eyes) = sculptor.legs(), sculptor.head()
    sculptor.tail()
    skin = sculptor.clay.skin()
    points = skin.points

    def on_skin(place: Pixels) -> Pixels:
        return np.asarray(points[np.linalg.norm(points - place, axis=1).argmin()])

    flank = np.array([rng.uniform(-0.16, 0), 0.22, rng.uniform(0, 0.1)])
    marks = [
        _within(points, hooves, rng.uniform(0.05, 0.09)),
        _within(points, [snout], rng.uniform(0.05, 0.09)),
        _within(points, [on_skin(eye) for eye in eyes], rng.uniform(0.014, 0.03)),
        _within(points, [on_skin(flank)], rng.uniform(0.032, 0.058)),
    ]
    centred = (points - skin.centre_of_mass).astype(np.float32)
    return Figure(centred, skin.normals, skin.openness, np.stack(marks, 1).astype(np.float32))
