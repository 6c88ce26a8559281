"""From raw edges to the presses that somebody meant: no bounce, no mashing, none for a page that has gone."""

import math

from pigtable.hardware.panel import Button, ButtonEvent
from pigtable.panel.inputs import Action

BOUNCE_SECONDS = 0.03
LONG_SECONDS = 0.8
QUIET_SECONDS = 0.5


class Debouncer:
    """Turns the buttons' edges into presses.

    Hold acts as it goes down. Next acts once it is let go, or has been down for long.
    Hold while Next is down is BOTH, and that press of Next then does nothing more.
    Whenever the buttons change their meaning they `settle`, and mashing keeps them from it until it stops.
    """

    def __init__(self) -> None:
        self._hold_down = False
        self._hold_edge_at = self._settled_at = -math.inf
        self._next_down_at: float | None = None
        self._next_up_at: float | None = None
        self._next_spent = False

    def edge(self, event: ButtonEvent) -> Action | None:
        if event.button is Button.HOLD:
            bounced = event.time - self._hold_edge_at < BOUNCE_SECONDS
            self._hold_down, self._hold_edge_at = event.down, event.time
            self._next_spent |= event.down
            if bounced or not event.down:
                return None
            return Action.BOTH if self._next_down_at is not None and self._next_up_at is None else Action.HOLD
        if event.down:
            bounced = self._next_up_at is not None
            if not bounced:
                self._next_down_at, self._next_spent = event.time, self._hold_down
            self._next_up_at = None
        elif self._next_down_at is not None:
            self._next_up_at = event.time
        return None

    def due(self, now: float) -> Action | None:
        """The press of Next that time alone has completed. Ask before each edge, and on each tick."""
        down_at, up_at, spent = self._next_down_at, self._next_up_at, self._next_spent
        if down_at is None:
            return None
        released = up_at is not None and now - up_at >= BOUNCE_SECONDS
        long = (now if up_at is None else up_at) - down_at >= LONG_SECONDS
        if not (released or long):
            return None
        self._next_spent = True
        if released:
            self._next_down_at = self._next_up_at = None
        if spent:
            return None
        return Action.LONG_NEXT if long else Action.NEXT

    def settle(self, now: float, seconds: float) -> None:
        """The latest meaning sets the wait. None is needed after a throw: those hands were not mashing."""
        self._settled_at = now + seconds

    def admits(self, now: float) -> bool:
        """Whether a press that matters may act. One that may not starts the wait again."""
        if now >= self._settled_at:
            return True
        self._settled_at = max(self._settled_at, now + QUIET_SECONDS)
        return False

    def settling(self, now: float) -> bool:
        """Whether a press made now could be dropped, or run into the last one."""
        return now < self._settled_at or (self._next_down_at is not None and not self._next_spent)
