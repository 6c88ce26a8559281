"""All that differs between a real table and a simulated one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pigtable.app.clock import Clock
from pigtable.app.monitor import Monitor
from pigtable.hardware.camera import Camera, Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.gpio import GpioPanel
from pigtable.hardware.service import ServiceNotifier
from pigtable.screen.sounds import Sounds

_FPS = 15
_HURRIED_SPEED = 4
_MOST_FRAMES_A_POLL = 6


class SimulatedFeed(CameraFeed):
    """Takes the simulator's frames as the loop's clock says, with no thread. A `hurried` one runs fast."""

    def __init__(self, clock: Clock, seed: int = 0) -> None:
        from pigtable.sim import Simulator  # A real table has no use for it.

        super().__init__(self.open_camera, clock.now, threaded=False)
        self.simulator = Simulator(seed, fps=_FPS)
        self.hurried = False
        self._now = clock.now
        self._due = clock.now()

    def open_camera(self) -> Camera:
        return self.simulator

    def poll(self) -> list[Frame]:
        now, interval = self._now(), 1 / (_FPS * (_HURRIED_SPEED if self.hurried else 1))
        # A slow machine sees slow motion; it never misses a frame.
        self._due = max(self._due, now - interval * (_MOST_FRAMES_A_POLL - 1))
        while self._due <= now + interval / 100:
            self._due += max(interval, self.step())
        return super().poll()


@dataclass
class Devices:
    """A table's clock, buttons, camera, screen and sound. With no `power_off`, shutting down only quits.

    The `feed` is replaced when another camera is chosen.
    """

    clock: Clock
    panel: GpioPanel
    mock_pins: bool
    feed: CameraFeed | None
    monitor: Monitor = field(default_factory=Monitor)
    sounds: Sounds | None = None
    notifier: ServiceNotifier = field(default_factory=ServiceNotifier)
    power_off: Callable[[], None] | None = None

    @property
    def simulated(self) -> SimulatedFeed | None:
        return self.feed if isinstance(self.feed, SimulatedFeed) else None

    @property
    def tracks_beside_loop(self) -> bool:
        """The simulator waits for the tracker, and so does virtual time. Nothing else does."""
        return not (self.clock.virtual or self.simulated)

    def close(self) -> None:
        if self.feed:
            self.feed.close()
        self.panel.close()
        self.monitor.close()
