"""A world as a MuJoCo model: the surface, tray, dice, clutter, lamp and camera."""

import itertools
from typing import Any

import cv2
import mujoco
import numpy as np

from benchmarks.films.world import FACES, HEIGHT, RATE, SURFACES, WIDTH, Array, World

STEPS_A_MOMENT = 10
_CORNERS = [(1, 1), (-1, -1), (1, -1), (-1, 1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [(0, 0), *_CORNERS[:2]],
    4: _CORNERS,
    5: [(0, 0), *_CORNERS],
    6: [(1, 0), (-1, 0), *_CORNERS],
}
_WHITE, _BLACK = (0.93, 0.92, 0.88), (0.06, 0.06, 0.06)
# The body's colour and the pips'.
_PAINTS = [
    *[(_WHITE, _BLACK)] * 4,
    ((0.8, 0.1, 0.1), _WHITE),
    ((0.1, 0.25, 0.75), _WHITE),
    (_BLACK, _WHITE),
    ((0.95, 0.8, 0.15), _BLACK),
    ((0.85, 0.7, 0.48), _BLACK),
]
_TEXTURE, _PIP_CORNERS = 1024, 14
_TRAY = """
    <geom type="box" pos="0.136 0 0.012" size="0.006 0.107 0.012" material="rim"/>
    <geom type="box" pos="-0.136 0 0.012" size="0.006 0.107 0.012" material="rim"/>
    <geom type="box" pos="0 0.101 0.012" size="0.13 0.006 0.012" material="rim"/>
    <geom type="box" pos="0 -0.101 0.012" size="0.13 0.006 0.012" material="rim"/>"""


def build_model(world: World) -> Any:
    random, table = world.random, world.table
    lamp = np.array([*random.uniform(-0.7, 0.7, 2), 1.2])
    die, meshes = _die(world)
    clutter = _pencil_and_coin(*random.uniform(-0.1, 0.1, 2))
    ambient, friction = random.uniform(0.35, 0.55), random.uniform(0.45, 0.8)
    damping, lamplight = random.uniform(0.2, 0.4), random.uniform(0.35, 0.6)
    textures = {"top.png": _texture(table.surface, random), "rim.png": _texture("walnut", random)}
    field_of_view = np.degrees(2 * np.arctan(HEIGHT / 2 / world.focal_length))
    description = f"""<mujoco>
      <option timestep="{1 / (RATE * STEPS_A_MOMENT)}" cone="elliptic"/>
      <statistic extent="0.5" center="0 0 0"/>
      <visual>
        <global offwidth="{WIDTH}" offheight="{HEIGHT}"/>
        <quality shadowsize="1024" offsamples="0" numslices="14" numstacks="8" numquads="1"/>
        <map shadowclip="0.6" znear="0.05"/>
        <headlight ambient="{_text([ambient] * 3)}" diffuse=".12 .12 .12" specular="0 0 0"/>
      </visual>
      <default>
        <geom friction="{friction}" solref="0.002 {damping}"/>
        <default class="look"><geom contype="0" conaffinity="0" mass="0"/></default>
      </default>
      <asset>
        {meshes}
        <material name="plastic" specular="0.4" shininess="0.6"/>
        <texture name="top" type="2d" file="top.png"/><material name="top" texture="top" specular="0"/>
        <texture name="rim" type="cube" file="rim.png"/><material name="rim" texture="rim" specular="0.1"/>
      </asset>
      <worldbody>
        <light directional="true" pos="{_text(lamp / 2)}" dir="{_text(-lamp)}"
               diffuse="{_text([lamplight] * 3)}"/>
        <camera pos="{_text(world.camera)}" xyaxes="{_text(*world.camera_axes[:2])}" fovy="{field_of_view}"/>
        <geom type="plane" size="0.3 0.3 0.3" material="top"/>
        {_TRAY * table.tray}{clutter * world.cluttered}{die * table.count}
      </worldbody>
    </mujoco>"""
    return mujoco.MjModel.from_xml_string(description, textures)


def _text(*numbers: Any) -> str:
    return " ".join(f"{number:.6g}" for number in np.hstack(numbers))


def _die(world: World) -> tuple[str, str]:
    """A body that collides as a box and looks rounded, and its meshes."""
    random, side = world.random, world.die_side
    body, pip = _PAINTS[random.integers(len(_PAINTS))]
    rounding, spacing = side * random.uniform(0.06, 0.16), side * random.uniform(0.22, 0.26)
    radius = side * random.uniform(0.075, 0.098)
    ball = random.normal(size=(60, 3))
    ball = np.abs(np.vstack([np.eye(3), ball / np.linalg.norm(ball, axis=1)[:, None]]))
    corner = side / 2 - rounding + rounding * ball
    hull = np.ravel([corner * signs for signs in itertools.product((1, -1), repeat=3)])
    pips = _pips(side, spacing, radius)
    parts = [
        f'<freejoint/><geom type="box" size="{_text([side / 2] * 3)}" group="3" density="1300"/>',
        f'<geom class="look" type="mesh" mesh="die" material="plastic" rgba="{_text(body, 1)}"/>',
        f'<geom class="look" type="mesh" mesh="pips" rgba="{_text(pip, 1)}"/>',
    ]
    return f"<body>{''.join(parts)}</body>", f'<mesh name="die" vertex="{_text(hull)}"/>{pips}'


def _pips(side: float, spacing: float, radius: float) -> str:
    """All 21 as one mesh of flat discs, which is drawn far faster than as many cylinders."""
    turns = np.linspace(0, 2 * np.pi, _PIP_CORNERS, endpoint=False)[:, None]
    discs = []
    for face, normal in FACES.items():
        across = np.roll(normal, 1)
        rim = radius * (np.cos(turns) * across + np.sin(turns) * np.cross(normal, across))
        for a, b in _PIPS[face]:
            middle = np.array(normal) * (side / 2 + 0.0001) + spacing * (a * across + b * np.roll(normal, 2))
            discs.append(middle + rim)
    fan = np.array([(0, corner, corner + 1) for corner in range(1, _PIP_CORNERS - 1)])
    triangles = np.ravel([fan + _PIP_CORNERS * index for index in range(len(discs))])
    return f'<mesh name="pips" inertia="convex" vertex="{_text(np.ravel(discs))}" face="{_text(triangles)}"/>'


def _pencil_and_coin(pencil: float, coin: float) -> str:
    ends = _text(0.15, pencil, 0.004, 0.146, pencil + 0.15, 0.004)
    return (
        f'<geom class="look" type="capsule" size="0.0035" fromto="{ends}" rgba=".9 .7 .1 1"/>'
        f'<geom class="look" type="cylinder" size="0.01 0.001" pos="{_text(-0.153, coin, 0.001)}" '
        'rgba=".7 .45 .25 1"/>'
    )


def _texture(surface: str, random: np.random.Generator) -> bytes:
    def grain(across: int, down: int) -> Array:
        noise = random.normal(size=(down, across))
        return cv2.resize(noise, (_TEXTURE, _TEXTURE), interpolation=cv2.INTER_CUBIC)

    shade = 1 + 0.03 * grain(512, 512) + 0.02 * grain(12, 12)
    if surface in ("pine", "walnut"):
        shade += 0.06 * grain(6, 300) + 0.06 * np.sin(np.arange(_TEXTURE)[:, None] / 5 + 3 * grain(4, 8))
    if surface == "cork":
        shade += 0.12 * grain(260, 260)
    colour = np.ones((_TEXTURE, _TEXTURE, 1)) * SURFACES[surface]
    if surface == "checked-cloth":
        stripes = np.arange(_TEXTURE) // 30 % 2
        colour += (235 - colour) * ((stripes + stripes[:, None]) / 2)[..., None]
    pixels = np.clip(colour * shade[..., None], 0, 255).astype(np.uint8)
    return cv2.imencode(".png", pixels[..., ::-1])[1].tobytes()
