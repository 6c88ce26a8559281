"""What the pages need of the machine, apart from the match. The app supplies it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from pigtable.hardware.speakers import SoundOutput
from pigtable.panel.clips import Clips
from pigtable.vision.dice import Region
from pigtable.vision.setup.advice import ViewVerdict
from pigtable.vision.setup.tray import TrayBounds
from pigtable.vision.setup.trial import TrialAnswer, TrialProgress

if TYPE_CHECKING:
    from pigtable.vision.clips.clip import Clip


class ClipAccess(Clips, Protocol):
    def clip(self, key: str) -> "tuple[Clip, Region] | None":
        """One that is on offer, and the part of the camera's picture that would be kept."""

    def wait_until_stored(self, seconds_to_check: float = 0) -> None:
        """A new clip is replayed once, and may then be stored in a better cut."""


class CameraAccess(Protocol):
    """The camera, for the host's page. Any thread may call these."""

    @property
    def clips(self) -> ClipAccess: ...

    def view(self) -> bytes | None:
        """All that it sees now, as a JPEG."""

    def picture(self, key: str) -> bytes | None:
        """A throw's picture, while it is kept."""

    def tray(self) -> TrayBounds: ...

    def set_tray(self, tray: TrayBounds) -> None: ...

    def verdict(self) -> ViewVerdict: ...

    def trial(self) -> TrialProgress | None:
        """How set-up's ten throws stand, if they have begun."""

    def start_trial(self) -> bool:
        """On the table's thread only. False if set-up is under way."""

    def answer_trial(self, answer: TrialAnswer) -> None:
        """On the table's thread only."""


class BackupAccess(Protocol):
    """Making and restoring backups.

    Each job has a quick half, for the table's thread, and a slow half. The first returns the second.
    """

    most_bytes: int

    def prepare(self) -> Callable[[], bytes]:
        """At the table. What it returns makes a backup."""

    def check(self, data: bytes) -> Callable[[], Sequence[str]]:
        """On any thread. What it returns restores the backup, at the table, and tells the host of it."""


@dataclass
class Machine:
    """The machine's parts. The app replaces `camera` when another is chosen.

    `checks` is slow, and runs on a thread of its own.
    """

    data_dir: Path | None = None
    camera: CameraAccess | None = None
    checks: Callable[[], Sequence[Mapping[str, object]]] = tuple
    speakers: Callable[[], Sequence[SoundOutput]] = tuple
    backups: BackupAccess | None = None
