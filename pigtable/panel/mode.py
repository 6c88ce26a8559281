"""A mode is one page and what the buttons do on it. Menus and questions are stacked over the game's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pigtable.hardware.speakers import SoundOutput
from pigtable.match.snapshot import Snapshot
from pigtable.messages.language import _
from pigtable.panel.cameras import CameraOption
from pigtable.panel.clips import Clips
from pigtable.panel.debounce import QUIET_SECONDS
from pigtable.panel.feedback import Feedback
from pigtable.panel.inputs import Action, TypedFace
from pigtable.panel.link import MatchLink
from pigtable.panel.phones import Phones
from pigtable.panel.view import Page
from pigtable.vision.setup.trial import TrialAnswer


def nothing(*_: object) -> None:
    """Leaves things as they are."""


class Binding(NamedTuple):
    """What a button does now. A `harmless` one only moves about, so it is never taken for mashing.

    Its `icon`, or animal, is for those who cannot read. Each button has one of its own to fall back on.
    """

    label: str = ""
    act: Callable[[], object] = nothing
    harmless: bool = False
    icon: str = ""


class Bindings(NamedTuple):
    """Where `both` has no label it counts as Hold, which can never cost anyone their points."""

    hold: Binding
    next: Binding
    long_next: Binding
    both: Binding = Binding()


@dataclass(frozen=True)
class Appliance:
    """What the menus can ask of the machine that they run on."""

    shut_down: Callable[[], None] = nothing
    start_setup: Callable[[], None] = nothing
    press_setup: Callable[[Action], None] = nothing
    sound_outputs: Callable[[], Sequence[SoundOutput]] = tuple
    phones: Phones = field(default_factory=Phones)
    cameras: Callable[[], Sequence[CameraOption] | None] = lambda: None
    """Those to choose from, or None while it looks for them."""
    clips: Callable[[], Clips | None] = lambda: None
    """None with no camera, or nowhere to store them."""
    answer_trial: Callable[[TrialAnswer], None] = nothing


class Overlays:
    """The modes that lie over the game, the top one last."""

    def __init__(self) -> None:
        self.modes: list[Mode] = []

    def open(self, mode: "Mode") -> None:
        self.modes.append(mode)

    def close(self) -> None:
        del self.modes[-1:]

    def close_all(self) -> None:
        self.modes.clear()


class Ui(NamedTuple):
    """What a mode works with."""

    match: MatchLink
    overlays: Overlays
    feedback: Feedback
    appliance: Appliance


class Mode(ABC):
    settle_seconds = QUIET_SECONDS
    """How long it takes to see that the buttons have a new meaning."""
    pauses = True
    """Whether the game waits while this lies over it. One that lets it go on closes when it does."""
    holds_cameras = False
    """Whether a camera is being chosen, so that none is opened for play while this is open."""

    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.opened_at = ui.match.now.revision

    @property
    def now(self) -> Snapshot:
        return self.ui.match.now

    @property
    def back(self) -> Binding:
        return Binding(_("Back"), self.ui.overlays.close)

    @property
    def step_back(self) -> Binding:
        return Binding(_("Step back"), self.previous, harmless=True)

    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    def bindings(self) -> Bindings: ...

    def refresh(self) -> None:
        """Something has been pressed, or has happened in the match."""
        return

    def previous(self) -> None:
        return

    def pick(self, index: int) -> None:
        return

    def type_face(self, typed: TypedFace) -> None:
        return

    def type_text(self, text: str) -> None:
        return

    def erase(self) -> None:
        if self in self.ui.overlays.modes:
            self.bindings().long_next.act()
