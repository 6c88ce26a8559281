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


class Buttons(Protocol):
    def poll(self) -> list[ButtonEvent]:
        """Take the events queued since the last call, oldest first. Never waits."""

    def close(self) -> None: ...


class Signal(Protocol):
    """An LED or a buzzer. It has no thread of its own: the main loop moves it on."""

    def play(self, cue: Cue, now: float) -> None:
        """Start a cue, in place of any that is still playing."""

    def update(self, now: float) -> None: ...

    def close(self) -> None: ...
