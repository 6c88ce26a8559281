"""A clip and its file: the tray's pictures, and the conditions in which the table's tracker saw them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import cv2
import numpy as np

from pigtable.errors import PigtableError
from pigtable.vision.clips import matroska
from pigtable.vision.dice import Image, Region
from pigtable.vision.learning import storage
from pigtable.vision.learning.examples import Example, LearningError
from pigtable.vision.tracking.events import Throw, TrayEvent

VERSION = 1
MOST_SECONDS = 20.0
MOST_BYTES = 24_000_000
# Of a file: its pictures, and a full memory of taught faces.
_MOST_FILE_BYTES = MOST_BYTES + 2_000_000
_LONGEST_SIDE, _MOST_SHOTS = 8192, 1000
_TAG = "PIGTABLE_CLIP"
_QUALITY = 90


class ClipError(PigtableError):
    """A clip's file cannot be replayed."""


class Shot(NamedTuple):
    """One frame, at the time that the tracker was given for it."""

    t: float
    jpeg: bytes


class Judgement(NamedTuple):
    """What the tracker made of a throw. A roll has no `reason`."""

    values: tuple[int, ...]
    reason: str = ""
    tumbled: bool = True

    @classmethod
    def of(cls, event: TrayEvent) -> Self:
        values = tuple(event.values)
        return cls(values, "", event.tumbled) if isinstance(event, Throw) else cls(values, event.reason)


@dataclass(frozen=True)
class Conditions:
    """All that a verdict rests on besides the pictures. `experience` and `habits` are JSON data."""

    size: tuple[int, int]
    """The width and height of the camera's whole picture."""
    region: Region | None = None
    """The part of it that the tracker watched, if not all."""
    count: int | None = None
    pigs: bool = False
    die_size: float | None = None
    experience: Mapping[str, object] = field(default_factory=dict)
    habits: Mapping[str, object] | None = None
    taught: Sequence[Example] = ()

    @property
    def watched(self) -> Region:
        return self.region or Region(0, 0, *self.size)


@dataclass(frozen=True)
class Clip:
    """The `shots` show that `part` of the camera's picture. `verdict` is None if the table said nothing.

    The first `warm_up` shots only show the tracker what came before, and what it says of them is not told.
    """

    shots: Sequence[Shot]
    part: Region
    conditions: Conditions
    verdict: Judgement | None = None
    warm_up: int = 0

    def frames(self) -> Iterator[tuple[float, Image]]:
        """Each shot at its place in a picture of the camera's size. Its edges run on to fill the rest."""
        for t, jpeg in self.shots:
            yield t, self.whole_picture(jpeg)

    def whole_picture(self, jpeg: bytes) -> Image:
        (x, y, across, down), (width, height) = self.part, self.conditions.size
        image = decoded(jpeg)
        if image is None or image.shape[:2] != (down, across):
            raise ClipError("A picture in the clip is damaged. Export or copy it again.")
        return cv2.copyMakeBorder(image, y, height - y - down, x, width - x - across, cv2.BORDER_REPLICATE)

    def cut_to(self, part: Region) -> Self:
        """The same clip, showing no more than that part of the camera's picture."""
        if part == self.part:
            return self
        shots = [Shot(t, encoded(image, part)) for t, image in self.frames()]
        return replace(self, shots=shots, part=part)

    def to_bytes(self) -> bytes:
        times = [shot.t for shot in self.shots]
        about = {"version": VERSION, "times": times, "part": self.part, "verdict": self.verdict}
        about["warm_up"] = self.warm_up
        frames = [(t - times[0], jpeg) for t, jpeg in self.shots]
        taught = [storage.to_record("", example) for example in self.conditions.taught]
        text = json.dumps(about | vars(self.conditions) | {"taught": taught})
        return matroska.write(frames, (self.part.width, self.part.height), _TAG, text)


def encoded(image: Image, part: Region) -> bytes:
    x, y, width, height = part
    quality = [cv2.IMWRITE_JPEG_QUALITY, _QUALITY]
    return cv2.imencode(".jpg", image[y : y + height, x : x + width], quality)[1].tobytes()


def decoded(jpeg: bytes) -> Image | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None


def load_clip(path: Path) -> Clip | None:
    """None if it is no clip, or no file that can be read. A damaged or newer clip raises ClipError."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            if not matroska.has_tag(file.read(matroska.HEADER_BYTES), _TAG):
                return None
            file.seek(0)
            video = file.read(_MOST_FILE_BYTES)
    except OSError:
        return None
    try:
        text, pictures = matroska.read(video)
        about = json.loads(text)
        if about["version"] > VERSION:
            raise ClipError(f"{path} is a clip from a newer pigtable. Upgrade to replay it.")
        return _clip(about, pictures)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, LearningError):
        raise ClipError(f"{path} is a clip that is damaged or cut short. Export or copy it again.") from None


def _clip(about: Mapping[str, Any], pictures: Sequence[bytes]) -> Clip:
    shots = [Shot(float(t), jpeg) for t, jpeg in zip(about["times"], pictures, strict=True)]
    (width, height), part = map(int, about["size"]), Region(*map(int, about["part"]))
    fits = 0 <= part.x < part.x + part.width <= width and 0 <= part.y < part.y + part.height <= height
    in_order = 0 < len(shots) <= _MOST_SHOTS and all(a.t < b.t for a, b in pairwise(shots))
    die_size = about["die_size"] and float(about["die_size"])
    if not (fits and in_order and 1 <= (die_size or 1) <= max(width, height) <= _LONGEST_SIDE):
        raise ValueError("its sizes or times are impossible")
    conditions = Conditions(
        (width, height),
        about["region"] and Region(*map(int, about["region"])),
        about["count"] and int(about["count"]),
        bool(about["pigs"]),
        die_size,
        about["experience"],
        about["habits"],
        [storage.from_record(each)[1] for each in about["taught"]],
    )
    verdict = about["verdict"] and Judgement(tuple(about["verdict"][0]), *about["verdict"][1:])
    return Clip(shots, part, conditions, verdict, int(about["warm_up"]))
