"""Draws a figure and its shadow, a point of skin at a time, from any side and in any light."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from pigtable.sim.cube import turn
from pigtable.sim.pigs.clay import FINENESS
from pigtable.sim.pigs.mould import Figure
from pigtable.sim.sprite import Pixels

# How far a drawing goes from the centre of mass, in lengths: of the figure, and of its shadow.
_BODY_REACH, REACH = 0.75, 1.3
_SHADOW_FINENESS = 24
# Depth and a point's number share one float32, so that one maximum finds the nearest point.
_NUMBERS, _DEPTHS = 2**15, 2**8


@dataclass(frozen=True)
class Lamp:
    """`towards` is a unit vector in the table's axes. `softness` blurs its shadows, in lengths."""

    towards: Pixels
    strength: float
    softness: float


@dataclass(frozen=True)
class Paint:
    """Linear colours: of the body, then hooves, snout, eyes and dot."""

    colours: Pixels
    gloss: float
    # How far light soaks through soft plastic to the unlit side.
    waxiness: float


def view_from(x: float, y: float) -> Pixels:
    """From the table's axes to those of a camera that is off to (x, y) for each unit of its height."""
    return turn((y, -x, 1e-9), math.atan(math.hypot(x, y)))


def _nearest_points(seen: Pixels) -> Pixels:
    """For each pixel, the number of the point that shows there, or -1."""
    side = round(2 * _BODY_REACH * FINENESS)
    column, row = ((seen[:, :2] + _BODY_REACH) * FINENESS - 0.5).astype(int).clip(0, side - 1).T
    keys = np.floor((seen[:, 2] + 1) * _DEPTHS) * _NUMBERS + np.arange(len(seen), dtype=np.float32)
    nearest = np.zeros(side * side, np.float32)
    np.maximum.at(nearest, row * side + column, keys)
    closed = cv2.dilate(nearest.reshape(side, side), np.ones((2, 2), np.uint8)).astype(int)
    return np.where(closed > 0, closed % _NUMBERS, -1)


def _enlarged(layer: Pixels, fineness: float, length: float) -> Pixels:
    """A square about the centre of mass, at `length` pixels to the unit and out to `REACH`."""
    zoom, side = length / fineness, 2 * math.ceil(REACH * length)
    layer = cv2.GaussianBlur(layer, (0, 0), max(0.6, 0.42 / zoom))
    shift = (side - 1) / 2 - zoom * (len(layer) - 1) / 2
    return cv2.warpAffine(layer, np.array([[zoom, 0, shift], [0, zoom, shift]]), (side, side))


def draw_figure(
    figure: Figure, paint: Paint, attitude: Pixels, view: Pixels, lamps: list[Lamp], length: float
) -> Pixels:
    """Linear blue, green and red, each times the fourth channel: how much of the pixel is covered."""
    to_camera = (view @ attitude).astype(np.float32)
    facing = np.flatnonzero(figure.normals @ to_camera[2] > -0.15)
    numbers = _nearest_points(figure.points[facing] @ to_camera.T)
    covered = numbers >= 0
    shown = facing[numbers[covered]]

    normals, openness = figure.normals[shown] @ attitude.T, figure.openness[shown]
    ambient = 1 - sum(lamp.strength for lamp in lamps)
    light, glint = ambient * (0.72 + 0.28 * normals[:, 2]), np.zeros(len(shown))
    for lamp in lamps:
        lit = np.maximum(normals @ lamp.towards + paint.waxiness, 0) / (1 + paint.waxiness)
        halfway = (lamp.towards + view[2]) / np.linalg.norm(lamp.towards + view[2])
        light += lamp.strength * lit * 1.15
        glint += lamp.strength * paint.gloss * np.exp((normals @ halfway - 1) * (12 + 70 * paint.gloss))
    light *= 0.5 + 0.5 * openness
    body = paint.colours[0]
    colours = np.maximum(body + figure.marks[shown] @ (paint.colours[1:] - body), 0)
    # Light that has been through the plastic has more of its colour.
    colours *= 1 - np.outer(np.clip(1 - light, 0, 1) * paint.waxiness * 1.5, 1 - body / body.max())
    picture = np.zeros((*covered.shape, 4), np.float32)
    picture[covered] = np.column_stack([colours * light[:, None] + glint[:, None], np.ones(len(shown))])
    return _enlarged(picture, FINENESS, length)


def draw_shadow(
    figure: Figure, attitude: Pixels, view: Pixels, lamps: list[Lamp], length: float, lift: float = 0
) -> Pixels:
    """The share of the table's light that the figure takes, on the same square as `draw_figure`."""
    points = figure.points[::5] @ attitude.T
    floor = points[:, 2].min() - lift
    heights, side = points[:, 2] - floor, round(2 * REACH * _SHADOW_FINENESS)

    def cast(chosen: Pixels, slant: Pixels, softness: float) -> Pixels:
        fallen = points[chosen, :2] - heights[chosen, None] * slant
        seen = fallen @ view[:2, :2].T + floor * view[:2, 2]
        column, row = (seen * _SHADOW_FINENESS + side / 2).astype(int).clip(0, side - 1).T
        shade = np.zeros((side, side), np.float32)
        shade[row, column] = 1
        whole = cv2.morphologyEx(shade, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        return cv2.GaussianBlur(whole, (0, 0), softness * _SHADOW_FINENESS)

    ambient, below = 1 - sum(lamp.strength for lamp in lamps), np.zeros(2)
    shadow = ambient * (0.45 * cast(heights < 0.45, below, 0.14) + 0.45 * cast(heights < 0.1, below, 0.05))
    for lamp in lamps:
        shadow += lamp.strength * cast(heights > -1, lamp.towards[:2] / lamp.towards[2], lamp.softness)
    # A long shadow fades out before the edge of the square.
    fade = np.clip(np.minimum(np.arange(side), np.arange(side)[::-1]) / 6, 0, 1).astype(np.float32)
    return _enlarged(shadow * np.outer(fade, fade), _SHADOW_FINENESS, length)
