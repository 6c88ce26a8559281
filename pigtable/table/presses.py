"""Raw button edges to presses: one for each push, however much the contacts bounce."""

import math

from pigtable.table.inputs import Action, Button

BOUNCE_SECONDS = 0.03
LONG_SECONDS = 0.8


class Presses:
    """Hold acts as it goes down. Next acts once it is let go, or has been down for long.

    Both buttons at once count as Hold alone, which can never cost anyone their points.
    """

    def __init__(self) -> None:
        self._hold_down = False
        self._hold_edge_at = -math.inf
        self._next_down_at: float | None = None
        self._next_up_at: float | None = None
        self._next_spent = False

    @property
    def pending(self) -> bool:
        """Whether a press of Next has begun, and has yet to act."""
        return self._next_down_at is not None and not self._next_spent

    def down(self, button: Button, now: float) -> Action | None:
        if button is Button.NEXT:
            bounced = self._next_up_at is not None
            if not bounced:
                self._next_down_at = now
                self._next_spent = self._hold_down
            self._next_up_at = None
            return None
        bounced = now - self._hold_edge_at < BOUNCE_SECONDS
        self._hold_down, self._hold_edge_at = True, now
        self._next_spent = True
        return None if bounced else Action.HOLD

    def up(self, button: Button, now: float) -> None:
        if button is Button.HOLD:
            self._hold_down, self._hold_edge_at = False, now
        elif self._next_down_at is not None:
            self._next_up_at = now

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
