"""The shipped profiles that each kind of camera starts from."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from pigtable.resources import CAMERA_PROFILES
from pigtable.vision.setup.advice import Cure, PictureFault


@dataclass(frozen=True)
class StartingProfile:
    """`advice` replaces the general cure for a problem with one that suits this camera."""

    controls: Mapping[str, float] = field(default_factory=dict)
    advice: Mapping[PictureFault, Cure] = field(default_factory=dict)


def starting_profile(camera: str) -> StartingProfile:
    for path in sorted(CAMERA_PROFILES.glob("*.toml")):
        shipped = tomllib.loads(path.read_text(encoding="utf-8"))
        if fnmatchcase(camera, shipped["camera"]):
            advice = {PictureFault[name.upper()]: Cure(cure) for name, cure in shipped["advice"].items()}
            return StartingProfile(shipped["controls"], advice)
    return StartingProfile()
