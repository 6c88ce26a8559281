"""What the buttons, the LED and the buzzer offer."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol


class Button(Enum):
    HOLD = "hold"
    NEXT = "next"


@dataclass(frozen=True)
class ButtonEvent:
    """A button went down or came up. Each button's events alternate, starting with down."""

    button: Button
    down: bool
    time: float


class Cue(Enum):
    ROLL = "roll"
    BUST = "bust"
    BANK = "bank"
    WIN = "win"


class Panel(Protocol):
    @property
    def problem(self) -> str | None:
        """What is not working and its cure, in words for the screen."""

    def poll(self) -> list[ButtonEvent]:
        """Take the events queued since the last call, oldest first. Call it every loop; it never waits."""

    def play(self, cue: Cue, sound: bool = True) -> None:
        """Start a cue on the LED and the buzzer, in place of any that is still playing."""

    def close(self) -> None: ...
