"""What the table tells the app, or asks of it, through `Table.take_outputs`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pigtable.rules import State
from pigtable.table.inputs import Action


@dataclass(frozen=True)
class Moved:
    """A move was played and stored. `record` is its line of JSON."""

    record: Mapping[str, object]
    state: State


@dataclass(frozen=True)
class KeepPicture:
    """The camera got this picture wrong or declined it; `values` are the right faces, if known."""

    picture: str
    values: tuple[int, ...]
    read: tuple[int, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class ForgetDice:
    """The dice now in the tray were entered by hand, so the camera must not score them too."""


@dataclass(frozen=True)
class StartSetup:
    """Camera set-up was chosen. The app answers with `ShowSetup`."""


@dataclass(frozen=True)
class SetupPress:
    """Hold, Next or a long Next, pressed during camera set-up."""

    action: Action


@dataclass(frozen=True)
class ShutDown:
    """Everything is stored: power off on the appliance, quit elsewhere."""


Output: TypeAlias = Moved | KeepPicture | ForgetDice | StartSetup | SetupPress | ShutDown
