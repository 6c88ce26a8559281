"""A small ray tracer for dice and blocks on a table. Lengths are in die sides; z is up."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

from calibration.training.chance import Array
from calibration.training.polyhedra import INRADII, PLANES, SIDES, SMALL_PRINT

Vec: TypeAlias = tuple[float, float, float]
Record: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

SOLID = np.dtype(
    [
        ("centre", "f8", 3),
        ("axes", "f8", (3, 3)),  # rows: the solid's own x, y and z, seen from the table
        ("half", "f8", 3),
        ("shape", "i8"),  # a box, or one of the polyhedra
        ("edge_radius", "f8"),
        ("ball_radius", "f8"),  # the box is cut to this sphere, which gives round-cornered dice
        ("reach", "f8"),
        ("colour", "f8", 3),
        ("vein_colour", "f8", 3),
        ("veins", "i8"),
        ("vein_axes", "f8", (2, 3)),
        ("pips", "f8", (6, 6, 3)),  # for faces +x -x +y -y +z -z: u, v and radius
        ("pip_colour", "f8", (6, 3)),
        ("pip_depth", "f8"),
        ("pip_paint", "f8"),  # how much of the dimple's radius is painted
        ("pip_ring", "f8"),
        ("pip_wear", "f8"),
        ("pip_gloss", "f8"),
        ("marks", "i8", 6),  # what is printed on each face, under its pips
        ("mark_colour", "f8", (6, 3)),
        ("print_size", "f8"),
        ("gloss", "f8"),
        ("clearness", "f8"),
        ("inner_glow", "f8", 6),
    ]
)
LAMP = np.dtype(
    [("towards", "f8", 3), ("colour", "f8", 3), ("softness", "f8"), ("tightness", "f8"), ("glint", "f8")]
)
STAGE = np.dtype(
    [
        ("eye", "f8", 3),
        ("axes", "f8", (3, 3)),  # rows: right, down, forward
        ("focal", "f8"),
        ("ambient", "f8"),
        ("side_light", "f8"),
        ("occlusion", "f8"),
        ("most_glare", "f8"),
        ("table_gloss", "f8"),
        ("table_mirror", "f8"),
    ]
)


def compiled(function: Function) -> Function:
    # Nothing here allocates, and reference counting would triple the time.
    return cast(
        Function,
        numba.njit(fastmath=True, cache=True, error_model="numpy", _nrt=False, forceinline=True)(function),
    )


@compiled
def vec(row: Array) -> Vec:
    return row[0], row[1], row[2]


@compiled
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def along(a: Vec, b: Vec, amount: float) -> Vec:
    return a[0] + b[0] * amount, a[1] + b[1] * amount, a[2] + b[2] * amount


@compiled
def scaled(a: Vec, amount: float) -> Vec:
    return a[0] * amount, a[1] * amount, a[2] * amount


@compiled
def tinted(a: Vec, b: Vec) -> Vec:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def mixed(a: Vec, b: Vec, amount: float) -> Vec:
    return along(scaled(a, 1 - amount), b, amount)


@compiled
def unit(a: Vec) -> Vec:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-12))


@compiled
def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


@compiled
def into(axes: Array, a: Vec) -> Vec:
    return dot(vec(axes[0]), a), dot(vec(axes[1]), a), dot(vec(axes[2]), a)


@compiled
def out_of(axes: Array, a: Vec) -> Vec:
    return along(along(scaled(vec(axes[0]), a[0]), vec(axes[1]), a[1]), vec(axes[2]), a[2])


@compiled
def nearest_plane(shape: int, p: Vec) -> tuple[int, float]:
    """A polyhedron's face, and how far `p` is outside it, with the edges a little rounded."""
    face, first, second = 0, -9.0, -9.0
    for plane in range(SIDES[shape]):
        height = dot(vec(PLANES[shape, plane, 0]), p)
        if height > first:
            face, first, second = plane, height, first
        else:
            second = max(second, height)
    return face, (first - 1 + max(0.08 - first + second, 0.0) ** 2 / 0.32) * INRADII[shape]


@compiled
def distance(solid: Record, p: Vec) -> float:
    if solid["shape"]:
        return nearest_plane(solid["shape"], p)[1]
    edge = solid["edge_radius"]
    x = abs(p[0]) - solid["half"][0] + edge
    y = abs(p[1]) - solid["half"][1] + edge
    z = abs(p[2]) - solid["half"][2] + edge
    outside = (max(x, 0.0), max(y, 0.0), max(z, 0.0))
    box = math.sqrt(dot(outside, outside)) + min(max(x, y, z), 0.0) - edge
    ball = math.sqrt(dot(p, p)) - solid["ball_radius"]
    blend = max(0.03 - abs(box - ball), 0.0)
    return float(max(box, ball) + blend * blend / 0.12)


@compiled
def box_span(solid: Record, start: Vec, ray: Vec) -> tuple[float, float]:
    near, far = 0.0, 1e9
    for axis in range(3):
        inverse = 1 / (ray[axis] + 1e-9)
        middle, half = -start[axis] * inverse, solid["half"][axis] * abs(inverse)
        near, far = max(near, middle - half), min(far, middle + half)
    return near, far


@compiled
def first_hit(solids: Array, origin: Vec, direction: Vec) -> tuple[int, float]:
    nearest, nearest_range = -1, 1e9
    for index in range(len(solids)):
        solid = solids[index]
        offset = along(origin, vec(solid["centre"]), -1.0)
        if dot(offset, offset) - dot(offset, direction) ** 2 > solid["reach"] ** 2:
            continue
        start, ray = into(solid["axes"], offset), into(solid["axes"], direction)
        travelled, far = box_span(solid, start, ray)
        while travelled < min(far, nearest_range):
            gap = distance(solid, along(start, ray, travelled))
            if gap < 0.004:
                nearest, nearest_range = index, travelled
                break
            travelled += gap + 0.002
    return nearest, nearest_range


@compiled
def lit_share(solids: Array, skip: int, point: Vec, lamp: Record) -> float:
    """Soft shadow, from how closely the ray to the lamp passes each solid."""
    share, towards = 1.0, vec(lamp["towards"])
    for index in range(len(solids)):
        solid = solids[index]
        offset = along(point, vec(solid["centre"]), -1.0)
        closest = -dot(offset, towards)
        if index == skip or closest < 0:
            continue
        penumbra = 0.02 + lamp["softness"] * closest
        if dot(offset, offset) - closest**2 > (solid["reach"] + penumbra) ** 2:
            continue
        start, ray = into(solid["axes"], offset), into(solid["axes"], towards)
        gap = 1e9
        for step in range(-2, 3):
            gap = min(gap, distance(solid, along(start, ray, max(0.05, closest + 0.25 * step))))
        share *= 1 - clamp(0.6 - 0.6 * gap / penumbra) * (1 - 0.6 * solid["clearness"])
    return share


@compiled
def face_of(solid: Record, p: Vec) -> tuple[int, float, float]:
    half, shape = solid["half"], solid["shape"]
    if shape:
        face = nearest_plane(shape, p)[0]
        _, u, v = scaled(into(PLANES[shape, face], p), SMALL_PRINT[shape])
        return face % 6, u, v
    x, y, z = abs(p[0]) - half[0], abs(p[1]) - half[1], abs(p[2]) - half[2]
    axis = 0 if x > y and x > z else 1 if y > z else 2
    return 2 * axis + (p[axis] < 0), p[(axis + 1) % 3], p[(axis + 2) % 3]


@compiled
def nearest_pip(solid: Record, face: int, u: float, v: float) -> tuple[float, float, float]:
    """The offset from the nearest pip's centre in pip radii, and that radius."""
    best, found = 1e9, (9.0, 9.0, 0.1)
    for pip in range(6):
        centre_u, centre_v, radius = vec(solid["pips"][face, pip])
        if radius > 0:
            du, dv = (u - centre_u) / radius, (v - centre_v) / radius
            if du * du + dv * dv < best:
                best, found = du * du + dv * dv, (du, dv, radius)
    return found


@compiled
def sample(picture: Array, u: float, v: float) -> float:
    side = len(picture)
    return float(picture[int((v + 8.5) * side) % side, int((u + 8.5) * side) % side]) / 255


@compiled
def seen_through(solid: Record, p: Vec, ray: Vec, normal: Vec, table: Vec, prints: Array) -> Vec:
    """Inside a clear die: the table, tinted, and the ghosts of the far faces' pips."""
    cosine = -dot(ray, normal)
    bent = along(scaled(ray, 0.67), normal, 0.67 * cosine - math.sqrt(1 - 0.45 * (1 - cosine**2)))
    depth = box_span(solid, p, bent)[1]
    face, u, v = face_of(solid, along(p, bent, depth))
    du, dv, _ = nearest_pip(solid, face, u, v)
    behind = scaled(mixed(table, (0.5, 0.5, 0.5), 0.4), solid["inner_glow"][face])
    ghost = clamp((1.1 - math.sqrt(du * du + dv * dv)) * 4)
    if solid["pips"][face, 0, 2] == 0:
        ghost = sample(prints[solid["marks"][face]], u, v) * 0.6
    ghost_colour = scaled(vec(solid["pip_colour"][face]), 0.6 + 0.4 * solid["inner_glow"][5 - face])
    return tinted(vec(solid["colour"]), mixed(behind, ghost_colour, ghost))


@compiled
def glint(lamp: Record, mirrored: Vec) -> float:
    exponent = (dot(mirrored, vec(lamp["towards"])) - 1) * lamp["tightness"]
    return float(lamp["glint"] * math.exp(exponent)) if exponent > -8 else 0.0


@compiled
def shade_solid(
    stage: Record, lamps: Array, solids: Array, index: int, point: Vec, ray: Vec, table: Vec, prints: Array
) -> Vec:
    solid = solids[index]
    p = into(solid["axes"], along(point, vec(solid["centre"]), -1.0))
    here = distance(solid, p)
    normal = unit(
        (
            distance(solid, (p[0] + 0.003, p[1], p[2])) - here,
            distance(solid, (p[0], p[1] + 0.003, p[2])) - here,
            distance(solid, (p[0], p[1], p[2] + 0.003)) - here,
        )
    )
    vein = sample(
        prints[solid["veins"]], dot(p, vec(solid["vein_axes"][0])), dot(p, vec(solid["vein_axes"][1]))
    )
    albedo = mixed(vec(solid["colour"]), vec(solid["vein_colour"]), vein)
    if solid["clearness"] > 0:
        inside = seen_through(solid, p, into(solid["axes"], ray), normal, table, prints)
        albedo = mixed(albedo, inside, solid["clearness"])

    face, u, v = face_of(solid, p)
    paint, gloss = vec(solid["pip_colour"][face]), solid["gloss"]
    if solid["marks"][face] > 0:
        # Seen from outside, the faces on a box's negative sides have their axes mirrored.
        mirror = -1.0 if face % 2 and not solid["shape"] else 1.0
        across, down = u * mirror / solid["print_size"], -v / solid["print_size"]
        if max(abs(across), abs(down)) < 0.5:
            inked = sample(prints[solid["marks"][face]], across, down) * (1 - solid["pip_wear"] * vein)
            albedo = mixed(albedo, vec(solid["mark_colour"][face]), inked)
    du, dv, radius = nearest_pip(solid, face, u, v)
    spread = math.sqrt(du * du + dv * dv)
    if spread < 1.3:
        painted = clamp(0.5 + (solid["pip_paint"] - spread) * radius * 45)
        if solid["pip_ring"] > 0:
            painted *= clamp((abs(spread - solid["pip_ring"]) - 0.08) * 10)
        painted *= 1 - solid["pip_wear"] * vein
        albedo = mixed(albedo, paint, painted)
        gloss += (solid["pip_gloss"] - gloss) * painted
        if spread < 1:
            slope, axis = -solid["pip_depth"], face // 2
            tilt = (0.0, du, dv) if axis == 0 else (dv, 0.0, du) if axis == 1 else (du, dv, 0.0)
            normal = unit(along(normal, tilt, slope))
            albedo = scaled(albedo, 1 + 0.25 * slope)

    normal = out_of(solid["axes"], normal)
    facing = -dot(ray, normal)
    mirrored = along(ray, normal, 2 * facing)
    upward = clamp(normal[2])
    sides = scaled(mixed((1.0, 1.0, 1.0), table, 0.45), stage["side_light"] * (0.6 + 0.5 * clamp(point[2])))
    light = scaled(mixed(sides, (1.0, 1.0, 1.0), upward), stage["ambient"])
    shine = scaled(table if mirrored[2] < 0 else (0.5, 0.5, 0.5), 0.02 + 0.5 * (1 - clamp(facing)) ** 4)
    for number in range(len(lamps)):
        lamp = lamps[number]
        colour = scaled(vec(lamp["colour"]), lit_share(solids, index, point, lamp))
        light = along(light, colour, clamp(0.93 * dot(normal, vec(lamp["towards"])) + 0.07))
        # A flat face mirrors the lamp all over; uncapped, that would wipe out the pips that label it.
        cap = stage["most_glare"] if (spread > 1 and normal[2] > 0.995) or solid["pip_depth"] < 0.25 else 9.0
        shine = along(shine, colour, min(cap, glint(lamp, mirrored)))
    return along(tinted(albedo, light), shine, gloss)


@compiled
def shade_table(stage: Record, lamps: Array, solids: Array, point: Vec, ray: Vec, table: Vec) -> Vec:
    openness = 1.0
    for index in range(len(solids)):
        solid = solids[index]
        offset = along(point, vec(solid["centre"]), -1.0)
        if dot(offset, offset) < (solid["reach"] + 0.6) ** 2:
            openness *= (
                1 - stage["occlusion"] * clamp(1 - distance(solid, into(solid["axes"], offset)) / 0.6) ** 3
            )
    colour = scaled(table, stage["ambient"] * openness)
    for number in range(len(lamps)):
        lamp = lamps[number]
        sheen = stage["table_gloss"] * min(1.0, glint(lamp, (ray[0], ray[1], -ray[2])))
        surface = along(scaled(table, lamp["towards"][2]), along((0.4, 0.4, 0.4), table, 1.0), sheen)
        colour = along(colour, tinted(surface, vec(lamp["colour"])), lit_share(solids, -1, point, lamp))
    return colour


@compiled
def trace(stage: Record, lamps: Array, solids: Array, prints: Array, picture: Array, owners: Array) -> None:
    """Turn `picture` from the table's linear colour into the lit scene; note each pixel's solid."""
    side, eye = len(picture), vec(stage["eye"])
    for y in range(side):
        for x in range(side):
            table = (picture[y, x, 0] * 1.0, picture[y, x, 1] * 1.0, picture[y, x, 2] * 1.0)
            total, rays = (0.0, 0.0, 0.0), 0
            for nudge in (0.25, -0.25):
                ray = unit(
                    out_of(stage["axes"], (x + nudge - side / 2, y + nudge - side / 2, stage["focal"]))
                )
                index, reach = first_hit(solids, eye, ray)
                rays += 1
                if index >= 0:
                    owners[y, x] = index
                    colour = shade_solid(
                        stage, lamps, solids, index, along(eye, ray, reach), ray, table, prints
                    )
                    total = along(total, colour, 1.0)
                    continue
                point = along(eye, ray, -eye[2] / min(ray[2], -0.02))
                colour = shade_table(stage, lamps, solids, point, ray, table)
                if stage["table_mirror"] > 0:
                    ray = (ray[0], ray[1], -ray[2])
                    index, reach = first_hit(solids, point, ray)
                    if index >= 0:
                        point = along(point, ray, reach)
                        image = shade_solid(stage, lamps, solids, index, point, ray, table, prints)
                        colour = mixed(colour, image, stage["table_mirror"])
                total = along(total, colour, 1.0)
                break
            for channel in range(3):
                picture[y, x, channel] = total[channel] / rays
