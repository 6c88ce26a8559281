"""A seed to a film on disk: about 120 MB, and two minutes of one core."""

import os
import sys
from pathlib import Path

import cv2

from benchmarks.films.truth import Truth
from benchmarks.films.world import HEIGHT, WIDTH, World
from pigtable.errors import PigtableError
from pigtable.files import write_atomically

_CURE = "Run: pip install -e '.[films]', and on Linux: apt install libosmesa6"


def make_film(seed: int, video: Path, farkle: bool = False) -> None:
    """The truth is written last, so a film that has one is whole."""
    # MuJoCo reads these as it loads. Software rendering needs no screen, and each job keeps to one core.
    if sys.platform == "linux":
        os.environ.setdefault("MUJOCO_GL", "osmesa")
        os.environ.setdefault("LP_NUM_THREADS", "0")
    try:
        from benchmarks.films.camera import frames
        from benchmarks.films.farkle import FarkleStory
        from benchmarks.films.scenery import build_model
        from benchmarks.films.story import Story
    except (ImportError, AttributeError) as error:  # PyOpenGL raises the second where OSMesa is missing.
        raise PigtableError(f"Making {video.name} needs MuJoCo ({error}). {_CURE}") from None

    world = World(seed, farkle)
    model = build_model(world)
    story = (FarkleStory if farkle else Story)(world, model)
    video.with_suffix(".json").unlink(missing_ok=True)
    codec = int.from_bytes(b"MJPG", "little")
    writer = cv2.VideoWriter(str(video), cv2.CAP_OPENCV_MJPEG, codec, world.table.fps, (WIDTH, HEIGHT))
    writer.set(cv2.VIDEOWRITER_PROP_QUALITY, 80)
    for frame in frames(world, model, story.stage.moments):
        writer.write(frame)
    writer.release()
    write_atomically(video.with_suffix(".json"), Truth(world.table, story.acts).as_json().encode())
