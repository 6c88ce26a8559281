"""What the panel knows of phones. The app supplies it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pigtable.messages.faults import Fault
from pigtable.panel.view import Invite
from pigtable.vision.setup.advice import ViewVerdict


class Asker(NamedTuple):
    """A phone that wants to take over a `name` or, with none, to be the host."""

    number: int
    name: str | None


class Invitation(NamedTuple):
    """`qr` has a byte for each square of the code, row by row. `names` have a phone, the latest first."""

    qr: tuple[bytes, ...]
    address: str
    code: str
    names: tuple[str, ...] = ()
    locked: bool = False
    asker: Asker | None = None
    other_address: str = ""


class CameraStep(Enum):
    """What people do to make a phone the camera."""

    SCAN = auto()
    PLACE = auto()


class CameraLink(NamedTuple):
    """The code that makes a phone the camera, at each of the table's addresses, or why none will work."""

    codes: Mapping[str, tuple[bytes, ...]]
    fault: Fault | None
    view: ViewVerdict


@dataclass(frozen=True)
class CameraInvite(Invite):
    """A code with nothing to type, and the steps that follow it."""

    lines: tuple[str, ...] = ()


class Phones:
    """As it stands, a table that has no way to serve them."""

    @property
    def on(self) -> bool:
        return False

    def switch(self, on: bool) -> None:
        return

    def invitation(self) -> Invitation | None:
        return None

    def answer(self, number: int, allow: bool) -> None:
        return

    def change_secret(self) -> None:
        return

    def camera_link(self) -> CameraLink | None:
        """None unless the camera is a phone."""
        return None

    def change_camera_secret(self) -> None:
        return
