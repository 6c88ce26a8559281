"""What the buttons, the LED and the buzzer offer."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from pigtable.errors import PigtableError


class Button(Enum):
    HOLD = "hold"
    NEXT = "next"


@dataclass(frozen=True)
class ButtonEvent:
    """A button went down or came up. Each button's events alternate, starting with down."""

    button: Button
    down: bool
    time: float


class PinCue(Enum):
    ROLL = "roll"
    BUST = "bust"
    BANK = "bank"
    WIN = "win"


class Part(Enum):
    HOLD = "hold"
    NEXT = "next"
    LED = "led"
    BUZZER = "buzzer"


class PinFault(Enum):
    NO_CHIP = "no chip"
    STUCK = "stuck"
    BUSY = "busy"
    FAILED = "failed"


class GpioError(PigtableError):
    """One part on its BCM `pin` does not work. With NO_CHIP none does, and both are None."""

    def __init__(
        self, fault: PinFault, message: str, part: Part | None = None, pin: int | None = None
    ) -> None:
        super().__init__(message)
        self.fault, self.part, self.pin = fault, part, pin


class Panel(Protocol):
    @property
    def problem(self) -> GpioError | None:
        """The gravest thing that is not working."""

    def poll(self) -> list[ButtonEvent]:
        """Take the events queued since the last call, oldest first. Call it every loop; it never waits."""

    def play(self, cue: PinCue, sound: bool = True) -> None:
        """Start a cue on the LED and the buzzer, in place of any that is still playing."""

    def close(self) -> None: ...
