"""What to ask of a live camera. A recording keeps its own size and rate."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Capture:
    size: tuple[int, int] = (640, 480)
    fps: int = 30
    mains_hz: int = 50
