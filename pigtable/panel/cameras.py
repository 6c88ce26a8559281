"""What the panel knows of the cameras that could be chosen, and the page that shows them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from pigtable.hardware.camera import CameraError
from pigtable.panel.view import Menu


@dataclass(frozen=True, eq=False)
class Preview:
    """A small picture from a camera, in BGR. It is equal only to itself, so comparing views is cheap."""

    image: NDArray[Any]


class CameraOption(NamedTuple):
    """`key` is the value of the `camera` setting that chooses it. The `current` one is in use, or was."""

    key: str
    preview: Preview | None = None
    problem: CameraError | None = None
    current: bool = False


@dataclass(frozen=True)
class CameraTiles(Menu):
    """A menu with a tile for each item, and for each a live picture or None."""

    previews: tuple[Preview | None, ...] = ()
