"""Looks back from a die at rest, to tell how it came there."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import pairwise

from pigtable.vision.tracking.background import HEAP
from pigtable.vision.tracking.history import Flight, History
from pigtable.vision.tracking.motion import MOSTLY_CLEAR
from pigtable.vision.tracking.thumbnail import BESIDE, NEARBY, Place
from pigtable.vision.tracking.timing import HANDLING, MOMENT, REST, TUMBLE

# Of the ground round a place: how much a fist hides, and how much changes at most while a hand pauses.
_BURIED, _PAUSED = 0.85, 0.09
# In sides. A die that is held lies closer than this to the hand's outline.
_CUP_DEPTH = 2.75


class Arrival(IntEnum):
    """How a die came to lie where it does. The later members outweigh the earlier."""

    UNCOVERED = auto()  # It was there when fingers moved away, or when the camera stopped moving.
    BURIED = auto()  # Something broad had hidden it, and the ground round it.
    CUPPED = auto()  # The same, but broader than a hand, or for longer than it takes to set a die down.
    UNSEEN = auto()  # It came while there were no frames.
    LET_FALL = auto()  # A hand hid its arrival, but never stopped to set it down.
    DROPPED = auto()  # Its place was empty too lately for it to have been set down.
    FLEW = auto()  # It came by itself.


@dataclass(frozen=True)
class Touchdown:
    """When a die came to rest, how, and the `flight` that brought it if one was seen."""

    t: float
    arrival: Arrival
    flight: Flight | None = None

    @property
    def tumbled(self) -> bool:
        return self.arrival >= Arrival.LET_FALL

    @property
    def plainly_flew(self) -> bool:
        """For too long to be glimpses of a hand of the table's own colour."""
        return self.flight is not None and self.flight.ended - self.flight.began > 2 * REST

    @property
    def appeared(self) -> float:
        """When it was on its way, at the latest."""
        return min(self.flight.single_since if self.flight else self.t, self.t - MOMENT)


def look_back(history: History, place: Place, arrived: float, since: float) -> Touchdown:
    """How the die at `place` came to rest at time `arrived`. Flights before `since` were other dice's."""
    flight = history.flight_to(place, max(since, arrived - TUMBLE), arrived)
    if flight and flight.rolled:
        return Touchdown(arrived, Arrival.FLEW, flight)
    if history.longest_gap(arrived - MOMENT, arrived) > HANDLING:
        return Touchdown(arrived, Arrival.UNSEEN)
    if history.camera_moved(arrived - HANDLING):
        return Touchdown(arrived, Arrival.UNCOVERED)
    if _came_untouched(history, place, arrived):
        return Touchdown(arrived, Arrival.FLEW, flight)
    cover = _cover(history, place, arrived)
    # Fingertips also seem loose as they uncover a die, so a short flight counts only if no hand paused.
    if _came_alone(history, place, arrived) or not _hand_paused(history, place, arrived):
        if flight and not history.handled(place, arrived):
            rocked = flight.began < flight.ended == arrived
            if flight.length >= 1 or (rocked and not history.handled(place, flight.began)):
                return Touchdown(arrived, Arrival.FLEW, flight)
        # A die of the table's own colour leaves its place looking empty, and that tells nothing.
        steps, shows = history.back_to(arrived - TUMBLE), not history.now.shows_bare(place)
        plain = shows or any(step.round_about(step.foreground.solid, place) > MOSTLY_CLEAR for step in steps)
        if plain and history.handled(place, arrived - TUMBLE):
            if shows and history.showed_empty([place], arrived - MOMENT - REST):
                return Touchdown(arrived, Arrival.DROPPED, flight)
            # A fist that sweeps by may be sliding a die. One that stays there and never rests is shaking it.
            if cover is not Arrival.BURIED and not _unwatched(history, place, arrived):
                return Touchdown(arrived, Arrival.LET_FALL, flight)
    blind = cover is Arrival.UNCOVERED and history.longest_gap(arrived - TUMBLE, arrived) > 2 * REST
    return Touchdown(arrived, Arrival.UNSEEN if blind else cover)


def _cover(history: History, place: Place, arrived: float) -> Arrival:
    """What hid the place since it was last in sight. Time without frames does not count."""
    hidden = buried = deep = 0.0
    for step, before in pairwise(history.back_to(arrived - 2 * TUMBLE)):
        if step.t >= arrived:
            continue
        if hidden and step.hidden(place, 1) < MOSTLY_CLEAR:
            break
        seconds = min(step.t - before.t, 2 * REST)
        hidden += seconds
        if step.hidden(place, 2) > _BURIED:
            buried += seconds
            deep += seconds * (step.depth(place) > _CUP_DEPTH)
    if buried < MOMENT:
        return Arrival.UNCOVERED
    return Arrival.CUPPED if deep > MOMENT or hidden > TUMBLE else Arrival.BURIED


def _came_untouched(history: History, place: Place, arrived: float) -> bool:
    """Whether no hand has been near since the place was bare, as at the foot of a tower."""
    if history.now.shows_bare(place):
        return False
    for step in history.back_to(arrived - TUMBLE):
        if step.frame.share(step.hand | step.foreground.solid, place, 1):
            return False
        if step.t < arrived - MOMENT and step.shows_bare(place):
            return True
    return False


def _came_alone(history: History, place: Place, arrived: float) -> bool:
    """Whether what seemed a hand was a heap of dice: it was no larger, and it never left."""
    return not any(
        step.frame.share(step.hand, place, NEARBY) if step.t > arrived else step.hand_size(place.size) > HEAP
        for step in history.back_to(arrived - HANDLING)
    )


def _unwatched(history: History, place: Place, arrived: float) -> bool:
    """Whether frames were missing, while a hand was at the place, for long enough to hide a pause."""
    return any(
        step.t <= arrived and step.t - before.fresh_at > MOMENT and before.hidden(place, BESIDE) > 1 / 2
        for step, before in pairwise(history.back_to(arrived - TUMBLE))
    )


def _hand_paused(history: History, place: Place, arrived: float) -> bool:
    """Whether a hand kept still at the place for a moment, as it must to set a die down."""
    pause = 0.0
    for step, before in pairwise(history.back_to(arrived - 2 * TUMBLE)):
        if step.rolling:
            continue
        if step.t >= arrived:
            there = step.round_about(step.foreground.arms, place) > MOSTLY_CLEAR
        elif step.hidden(place, BESIDE) < MOSTLY_CLEAR or (not pause and arrived - step.t > HANDLING + REST):
            # The place was in sight after any earlier pause, or the hand was busy for long after it.
            return False
        else:
            # A hand that draws back slowly is not pausing.
            there = arrived - step.t > REST
        # In dim light, little of a moving hand changes but its outline.
        signs, seconds = (step.changed, step.foreground.arms ^ before.foreground.arms), step.t - before.t
        still = max(step.frame.share(sign, place, NEARBY) for sign in signs) < _PAUSED or seconds > 2 * REST
        # One twitch does not end a pause.
        pause = max(0, pause + (seconds if still else -seconds)) if there else 0
        if pause >= MOMENT:
            return True
    return False
