"""What is known of dice that have come to rest: how they left, how they came, and what has changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import combinations

from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.history import History
from pigtable.vision.tracking.thumbnail import ONE_DIE, sides_apart
from pigtable.vision.tracking.timing import HANDLING, REST
from pigtable.vision.tracking.track import Track, TrackState

# As far as a nudge or a tip takes a die, in sides.
_NEAR = 1.3


class Departure(IntEnum):
    """What became of a die that lay there before. The later members speak more for a throw."""

    STAYED = auto()  # It was never out of sight for long enough to be picked up.
    COVERED = auto()  # A hand or a cup was over it.
    LIFTED = auto()  # For a moment it was neither where it lay nor where it lies now.
    AWAY = auto()  # It was out of the tray altogether, or is new to it, so its face tells nothing.


@dataclass(frozen=True)
class Evidence:
    """All that the decision table goes by."""

    departure: Departure
    arrival: Arrival
    # They lie about where the missing dice lay.
    near: bool
    # They show other faces than the missing dice did.
    changed: bool
    # They are fewer than a throw has: than the count, or with no count, than the last throw.
    partial: bool = False


def _departure(track: Track, origin: Track | None, history: History) -> Departure:
    if origin is None:
        return Departure.AWAY
    if track.landing.appeared - origin.last_seen < HANDLING:
        return Departure.STAYED
    if origin.state is TrackState.AWAY:
        return Departure.AWAY
    lifted = history.showed_empty([origin.die, track.die], origin.last_seen + REST)
    return Departure.LIFTED if lifted else Departure.COVERED


def _near(track: Track, origin: Track | None) -> bool:
    return origin is not None and sides_apart(track.die, origin.die) < _NEAR


def origins(new: Sequence[Track], missing: Sequence[Track]) -> dict[Track, Track]:
    """Which missing die each new one may be: one that lay there or went before it came, the nearest first."""
    pairs = [
        (track, old)
        for track in new
        for old in missing
        if (old.plausible and old.last_seen <= track.landing.t) or _near(track, old)
    ]
    # A die that is only hidden may yet turn up, so it is the last resort for one that lies elsewhere.
    pairs.sort(
        key=lambda pair: (
            not _near(*pair) and pair[1].state is TrackState.HIDDEN,
            sides_apart(pair[0].die, pair[1].die),
        )
    )
    found: dict[Track, Track] = {}
    for track, old in pairs:
        if track not in found and old not in found.values():
            found[track] = old
    return found


def _scattered(dice: Sequence[Track], came_from: dict[Track, Track]) -> bool:
    """Dice that are slid keep their gaps, and those carried come down together. These did neither."""
    if len(dice) < 2 or any(track not in came_from or _near(track, came_from[track]) for track in dice):
        return False
    gaps = [
        (sides_apart(one.die, other.die), sides_apart(came_from[one].die, came_from[other].die))
        for one, other in combinations(dice, 2)
    ]
    return any(now > 2 * ONE_DIE and abs(now - before) > ONE_DIE for now, before in gaps)


def weigh(
    dice: Sequence[Track], came_from: dict[Track, Track], history: History, partial: bool = False
) -> Evidence:
    """Dice are thrown together, so the best evidence for one is evidence for all."""
    before = Counter(came_from[track].die.value for track in dice if track in came_from)
    return Evidence(
        max(_departure(track, came_from.get(track), history) for track in dice),
        max(track.landing.arrival for track in dice),
        near=all(_near(track, came_from.get(track)) for track in dice),
        changed=Counter(track.die.value for track in dice) != before or _scattered(dice, came_from),
        partial=partial,
    )
