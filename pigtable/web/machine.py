"""What the pages need of the machine, apart from the match. The app supplies it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from pigtable.hardware.speakers import SoundOutput
from pigtable.rules import Rules
from pigtable.vision.setup.tray import TrayBounds


class CameraAccess(Protocol):
    """Any thread may call these."""

    def view(self) -> bytes | None:
        """All that it sees now, as a JPEG."""

    def picture(self, key: str) -> bytes | None:
        """A throw's picture, while it is kept."""

    def tray(self) -> TrayBounds: ...

    def set_tray(self, tray: TrayBounds) -> None: ...


@dataclass(frozen=True)
class Machine:
    """`rules` are those of the first game. `checks` is slow, and runs on a thread of its own."""

    data_dir: Path | None = None
    rules: Callable[[], Rules] = field(default=Rules)
    camera: CameraAccess | None = None
    checks: Callable[[], Sequence[Mapping[str, object]]] = tuple
    speakers: Callable[[], Sequence[SoundOutput]] = tuple
