"""Moments to frames, as a cheap camera gives them: blur, soft shadows, drifting exposure and noise."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

import cv2
import mujoco
import numpy as np

from benchmarks.films.hand import Limb, Moment, limbs
from benchmarks.films.world import HEIGHT, RATE, WIDTH, Array, World

# Renders in each exposure. Each has the lamp a little elsewhere, which softens the shadows.
_SHOTS = 3
_GRAIN_MARGIN = 64


class _Renderer:
    def __init__(self, world: World, model: Any) -> None:
        self._world, self._model, self._data = world, model, mujoco.MjData(model)
        self._renderer = mujoco.Renderer(model, HEIGHT, WIDTH)

    def shoot(self, moment: Moment, lamp: Array) -> Array:
        """This shot's share of the exposure."""
        model, data = self._model, self._data
        data.qpos[:] = moment.dice.ravel()
        model.light_dir[0] = lamp / np.linalg.norm(lamp)
        model.cam_pos[0] = self._world.camera + np.array([*moment.shake, 0])
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        mujoco.mj_camlight(model, data)
        self._renderer.update_scene(data, 0)
        for limb in limbs(moment):
            self._draw(limb)
        return np.asarray(self._renderer.render()[..., ::-1].astype(np.float32) * (moment.light / _SHOTS))

    def close(self) -> None:
        self._renderer.close()

    def _draw(self, limb: Limb) -> None:
        scene = self._renderer.scene
        geom, colour = scene.geoms[scene.ngeom], np.array([*limb.colour, 1], np.float32)
        shape = mujoco.mjtGeom.mjGEOM_CYLINDER if limb.is_cup else mujoco.mjtGeom.mjGEOM_CAPSULE
        mujoco.mjv_initGeom(geom, shape, np.zeros(3), np.zeros(3), np.eye(3).ravel(), colour)
        mujoco.mjv_connector(geom, shape, limb.radius, limb.start, limb.end)
        geom.specular = 0.05
        scene.ngeom += 1


def _lens(random: np.random.Generator) -> Array:
    """Dark corners and a colour cast."""
    y, x = np.meshgrid(np.linspace(-0.75, 0.75, HEIGHT), np.linspace(-1, 1, WIDTH), indexing="ij")
    falloff = 1 - random.uniform(0.03, 0.2) * (x * x + y * y)
    return np.asarray(falloff[..., None] * random.uniform(0.9, 1.08, 3), np.float32)


def _grain(random: np.random.Generator, dim: bool) -> Array:
    """Larger than a frame, so that each frame can take another part."""
    strength = random.uniform(4, 7) if dim else random.uniform(1, 3)
    noise = random.normal(0, strength * 2, (HEIGHT + _GRAIN_MARGIN, WIDTH + _GRAIN_MARGIN, 3))
    return cv2.GaussianBlur(noise.astype(np.float32), (0, 0), 0.6)


def frames(world: World, model: Any, moments: Sequence[Moment]) -> Iterator[Array]:
    random, table = world.random, world.table
    lamps = model.light_dir[0] + random.normal(0, 0.025, (_SHOTS, 3))
    lens, grain = _lens(random), _grain(random, table.dim)
    softness, automatic = random.uniform(0.6, 1), random.random() < 0.6
    # In dim light the shutter stays open longer, and the picture is still darker.
    gap, dimming = (3, 0.65) if table.dim else (1, 1)
    gain, wanted = 1.0, None
    rendered: list[Moment] = []
    with closing(_Renderer(world, model)) as renderer:
        for index in range(_SHOTS * gap, len(moments), RATE // table.fps):
            exposure = [moments[index - gap * shot] for shot in range(_SHOTS)]
            if exposure != rendered:
                light = np.asarray(sum(map(renderer.shoot, exposure, lamps)))
                picture, rendered = cv2.GaussianBlur(light, (0, 0), softness) * lens, exposure
                brightness = picture[::8, ::8].mean()
            wanted = wanted or brightness
            if automatic:
                gain += (wanted / brightness - gain) * 2.5 / table.fps
            top, left = random.integers(_GRAIN_MARGIN, size=2)
            noise = grain[top : top + HEIGHT, left : left + WIDTH]
            yield cv2.addWeighted(picture, gain * dimming, noise, 1, 0, dtype=cv2.CV_8U)
