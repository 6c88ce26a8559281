"""What is known of dice that have come to rest: how they left, how they came, and what has changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import combinations

from pigtable.vision.tracking.thumbnail import sides_apart
from pigtable.vision.tracking.track import Arrival, Track

# Seconds that it takes, at the least, to pick a die up and let it go.
_TO_PICK_UP = 0.4
# As far as a nudge or a tip takes a die, in sides.
_NEAR = 1.3
# In sides: between the middles of dice that one hand sets down, and how much a gap alters in sliding them.
_HUDDLED, _SAME_GAP = 1.6, 0.5


class Departure(IntEnum):
    """What became of a die that lay there before. The later members speak more for a throw."""

    STAYED = auto()  # It was never out of sight for long enough to be picked up.
    COVERED = auto()  # A hand or a cup was over it.
    LIFTED = auto()  # Its place was seen bare, or it is a die that is new to the tray.
    AWAY = auto()  # It was out of the tray altogether, so its face now tells nothing.


@dataclass(frozen=True)
class Evidence:
    departure: Departure
    arrival: Arrival
    # They lie about where the missing dice lay.
    near: bool
    # They show other faces than the missing dice did, or have scattered.
    changed: bool
    # Any number of dice is a throw, and these are only some of those last thrown.
    partial: bool = False


def _undisturbed(track: Track, origin: Track | None) -> bool:
    """Under a hand of the table's own colour a place seems bare, and glimpses of its die seem a flight."""
    flew = track.arrival is Arrival.FLEW and track.flight and not track.flight.brief
    return origin is not None and not flew and track.lies_just_as(origin)


def _arrival(track: Track, origin: Track | None) -> Arrival:
    return (
        Arrival.UNCOVERED if track.arrival is Arrival.FLEW and _undisturbed(track, origin) else track.arrival
    )


def _departure(track: Track, origin: Track | None) -> Departure:
    if origin is None:
        return Departure.LIFTED
    reappeared = track.flight.began if track.flight else track.arrived
    if reappeared - origin.last_seen < _TO_PICK_UP:
        return Departure.STAYED
    if not _undisturbed(track, origin) and origin.bare_at is not None and origin.bare_at < reappeared:
        return Departure.AWAY if origin.taken_away else Departure.LIFTED
    return Departure.COVERED if origin.covered else Departure.STAYED


def origins(new: Sequence[Track], missing: Sequence[Track]) -> dict[Track, Track]:
    """Which missing die each new one may be: one that lay there or went before it came, the nearest first."""
    pairs = [
        (track, old)
        for track in new
        for old in missing
        if old.last_seen <= track.arrived or _near(track, old)
    ]
    # A die that is only hidden may yet turn up, so it is the last resort for one that lies elsewhere.
    pairs.sort(
        key=lambda pair: (not _near(*pair) and pair[1].bare_at is None, sides_apart(pair[0].die, pair[1].die))
    )
    found: dict[Track, Track] = {}
    for track, old in pairs:
        if track not in found and old not in found.values():
            found[track] = old
    return found


def _near(track: Track, origin: Track | None) -> bool:
    return origin is not None and sides_apart(track.die, origin.die) < _NEAR


def _scattered(dice: Sequence[Track], came_from: dict[Track, Track]) -> bool:
    """Dice that are slid keep their gaps, and those carried come down together. These did neither."""
    if len(dice) < 2 or any(track not in came_from or _near(track, came_from[track]) for track in dice):
        return False
    gaps = [
        (sides_apart(one.die, other.die), sides_apart(came_from[one].die, came_from[other].die))
        for one, other in combinations(dice, 2)
    ]
    return any(now > _HUDDLED and abs(now - before) > _SAME_GAP for now, before in gaps)


def weigh(dice: Sequence[Track], came_from: dict[Track, Track], partial: bool = False) -> Evidence:
    """Dice are thrown together, so the best evidence for one is evidence for all."""
    before = Counter(came_from[track].die.value for track in dice if track in came_from)
    other_faces = Counter(track.die.value for track in dice) != before
    return Evidence(
        max(_departure(track, came_from.get(track)) for track in dice),
        max(_arrival(track, came_from.get(track)) for track in dice),
        near=all(_near(track, came_from.get(track)) for track in dice),
        changed=other_faces or (not partial and _scattered(dice, came_from)),
        partial=partial,
    )
