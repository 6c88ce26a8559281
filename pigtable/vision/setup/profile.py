"""What set-up learned about one camera, and the file that keeps it."""

import base64
import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pigtable.errors import PigtableError
from pigtable.files import make_folder, write_atomically
from pigtable.vision.setup.landmarks import SIZE, Landmarks
from pigtable.vision.setup.tray import WHOLE_PICTURE, TrayBounds

VERSION = 1


class ProfileError(PigtableError):
    """A camera profile cannot be read or saved."""


class NewerProfileError(ProfileError):
    """A later pigtable wrote the profile."""


@dataclass(frozen=True)
class Profile:
    """`camera` is the camera's model. `die_size` is a face's side as a share of the picture's width."""

    camera: str
    tray: TrayBounds = WHOLE_PICTURE
    die_size: float | None = None
    controls: Mapping[str, float] = field(default_factory=dict)
    landmarks: Landmarks | None = None


class Profiles:
    """A folder with one profile for each camera, so that none is ever applied to another."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "cameras"

    def path(self, camera: str) -> Path:
        return self._folder / f"{re.sub('[^a-z0-9]+', '-', camera.lower()).strip('-')[:100]}.json"

    def load(self, camera: str) -> Profile | None:
        path = self.path(camera)
        try:
            record = json.loads(path.read_bytes())
            if record["version"] > VERSION:
                raise NewerProfileError(f"{path} is from a newer pigtable. Upgrade, or move that file away.")
            profile = _from_record(record)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise ProfileError(f"Cannot read {path}: {error.strerror}.") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise ProfileError("The saved camera set-up is damaged. Set up the camera again.") from error
        return profile if profile.camera == camera else None

    def save(self, profile: Profile) -> None:
        """Replace the camera's profile in one step: a power cut leaves the old one or the new one."""
        try:
            self.load(profile.camera)
        except NewerProfileError:
            raise
        except ProfileError:
            pass
        try:
            make_folder(self._folder)
            write_atomically(self.path(profile.camera), json.dumps(_to_record(profile), indent=2).encode())
        except OSError as error:
            raise ProfileError(f"The camera set-up was not saved: {error.strerror}.") from error

    def forget(self) -> int:
        """Delete every camera's profile, and return how many there were."""
        try:
            # `glob` and `exists` would pass over a folder that cannot be read.
            saved = [path for path in self._folder.iterdir() if path.suffix == ".json"]
            for path in saved:
                path.unlink(missing_ok=True)
        except FileNotFoundError:
            return 0
        except OSError as error:
            raise ProfileError(f"Cannot delete {error.filename}: {error.strerror}.") from error
        return len(saved)


def _to_record(profile: Profile) -> dict[str, object]:
    marks = profile.landmarks
    return {
        "version": VERSION,
        "camera": profile.camera,
        "tray": profile.tray._asdict(),
        "die_size": profile.die_size,
        "controls": dict(profile.controls),
        "landmarks": marks
        and {"brightness": marks.brightness, "edges": base64.b64encode(marks.edges).decode()},
    }


def _from_record(record: Mapping[str, Any]) -> Profile:
    tray = TrayBounds(*(_number(record["tray"][edge], 0, 1) for edge in TrayBounds._fields))
    if tray.left >= tray.right or tray.top >= tray.bottom:
        raise ValueError("the tray is inside out")
    landmarks = None
    if marks := record["landmarks"]:
        landmarks = Landmarks(_number(marks["brightness"], 0, 255), base64.b64decode(marks["edges"]))
        if len(landmarks.edges) != SIZE[0] * SIZE[1]:
            raise ValueError("the landmarks are cut short")
    return Profile(
        camera=record["camera"],
        tray=tray,
        die_size=None if record["die_size"] is None else _number(record["die_size"], 0.001, 1),
        controls={name: _number(value) for name, value in record["controls"].items()},
        landmarks=landmarks,
    )


def _number(value: float, least: float = -math.inf, most: float = math.inf) -> float:
    if not (math.isfinite(value) and least <= value <= most):
        raise ValueError(f"{value} is out of range")
    return value
