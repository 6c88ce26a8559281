"""Which pins the buttons, the LED and the buzzer are on. Pins go by their BCM numbers."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["low", "high"]

_PHYSICAL_PINS = {
    0: 27, 1: 28, 2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33,
    14: 8, 15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22, 26: 37,
    27: 13,
}  # fmt: skip


def describe_pin(bcm: int) -> str:
    """Both of a pin's numbers, since mixing them up is the usual wiring mistake."""
    return f"BCM {bcm} (physical pin {_PHYSICAL_PINS[bcm]})"


@dataclass(frozen=True)
class ButtonWiring:
    pin: int
    active: Level = "low"
    debounce_ms: int = 20


@dataclass(frozen=True)
class LedWiring:
    pin: int | None = None
    active: Level = "high"


@dataclass(frozen=True)
class BuzzerWiring:
    pin: int | None = None
    active: Level = "high"
    kind: Literal["passive", "active"] = "passive"


@dataclass(frozen=True)
class Wiring:
    hold: ButtonWiring = ButtonWiring(5)
    next: ButtonWiring = ButtonWiring(6)
    led: LedWiring = LedWiring()
    buzzer: BuzzerWiring = BuzzerWiring()
