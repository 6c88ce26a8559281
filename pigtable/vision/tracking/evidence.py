"""What is known of dice that have come to rest: how they left, how they came, and what has changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from pigtable.vision.tracking.thumbnail import sides_apart
from pigtable.vision.tracking.track import Arrival, Track

# Seconds that it takes, at the least, to pick a die up and let it go.
_TO_PICK_UP = 0.4
# As far as a nudge or a tip takes a die, in sides.
_NEAR = 1.3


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
    # They show other faces than the missing dice did.
    changed: bool
    # Any number of dice is a throw, and these are only some of those last thrown.
    partial: bool = False


def _departure(track: Track, origin: Track | None) -> Departure:
    if origin is None:
        return Departure.LIFTED
    reappeared = track.flight.began if track.flight else track.arrived
    if reappeared - origin.last_seen < _TO_PICK_UP:
        return Departure.STAYED
    # A hand of the table's own colour makes the place seem bare.
    undisturbed = track.arrival is not Arrival.FLEW and track.lies_just_as(origin)
    if not undisturbed and origin.bare_at is not None and origin.bare_at < reappeared:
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


def weigh(dice: Sequence[Track], came_from: dict[Track, Track], partial: bool = False) -> Evidence:
    """Dice are thrown together, so the best evidence for one is evidence for all."""
    before = Counter(came_from[track].die.value for track in dice if track in came_from)
    return Evidence(
        max(_departure(track, came_from.get(track)) for track in dice),
        max(track.arrival for track in dice),
        near=all(_near(track, came_from.get(track)) for track in dice),
        changed=Counter(track.die.value for track in dice) != before,
        partial=partial,
    )
