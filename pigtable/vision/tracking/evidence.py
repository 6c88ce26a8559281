"""What is known of dice that have come to rest: how they left, how they came, and what has changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import combinations

from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.history import History
from pigtable.vision.tracking.thumbnail import NEARBY, ONE_DIE, sides_apart
from pigtable.vision.tracking.timing import HANDLING, MOMENT, REST, TUMBLE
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
    # They are fewer than the count while others lie there, or with no count, not all of the last throw.
    partial: bool = False


def _departure(track: Track, origin: Track | None, history: History) -> Departure:
    if origin is None:
        return Departure.AWAY
    gone = track.landing.t - origin.last_seen
    if track.landing.appeared - origin.last_seen < HANDLING and gone < TUMBLE + MOMENT:
        return Departure.STAYED
    if origin.state is TrackState.AWAY:
        return Departure.AWAY
    lifted = history.showed_empty([origin.die, track.die], origin.last_seen + REST)
    return Departure.LIFTED if lifted else Departure.COVERED


def _near(track: Track, origin: Track | None) -> bool:
    return origin is not None and sides_apart(track.die, origin.die) < _NEAR


def accounts_for(track: Track, origin: Track) -> bool:
    """Whether a missing die is not coming back. One that is only hidden may yet turn up."""
    return origin.state is not TrackState.HIDDEN or _near(track, origin)


def _unlikelihood(track: Track, old: Track) -> tuple[float, ...]:
    """A die that is pushed or carried keeps its face, and one that is tipped stays close."""
    same_face, apart = track.die.value == old.die.value, sides_apart(track.die, old.die)
    may_turn_up = not accounts_for(track, old)
    # One that flew in long after may be any of them, so it chooses last.
    flew = track.landing.arrival is Arrival.FLEW and track.landing.t - old.last_seen > TUMBLE + MOMENT
    return (
        may_turn_up and track.landing.arrival >= Arrival.DROPPED,
        flew,
        not (same_face and apart < NEARBY) or may_turn_up,
        not _near(track, old),
        not same_face,
        may_turn_up,
        apart,
    )


def origins(new: Sequence[Track], missing: Sequence[Track]) -> dict[Track, Track]:
    """Which missing die each new one may be: one that lay there, or that went before it came."""
    pairs = [
        (track, old)
        for track in new
        for old in missing
        if (old.plausible and old.last_seen <= track.landing.t) or _near(track, old)
    ]
    pairs.sort(key=lambda pair: _unlikelihood(*pair))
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
    faces = Counter(track.die.value for track in dice)
    before = Counter(came_from[track].die.value for track in dice if track in came_from)
    # It takes a finger less time than this to tip a die. After longer, falling close by is chance.
    rethrown = faces != before and all(
        track in came_from
        and track.landing.tumbled
        and track.landing.t - came_from[track].last_seen > TUMBLE + HANDLING
        for track in dice
    )
    return Evidence(
        max(_departure(track, came_from.get(track), history) for track in dice),
        max(track.landing.arrival for track in dice),
        near=not rethrown and all(_near(track, came_from.get(track)) for track in dice),
        changed=faces != before or (not partial and _scattered(dice, came_from)),
        partial=partial,
    )


def set_aside(dice: Sequence[Track], came_from: dict[Track, Track], history: History) -> list[Track]:
    """The first few, if a hand put them there before it threw the rest."""
    by_time = sorted(dice, key=lambda track: track.landing.t)
    for count in range(len(dice) - 1, 0, -1):
        first, rest = by_time[:count], by_time[count:]
        unchanged = all(t in came_from and came_from[t].die.value == t.die.value for t in first)
        if not unchanged and any(t.landing.arrival >= Arrival.DROPPED for t in first):
            continue
        # The more they look thrown themselves, the longer before the rest they must have come.
        likely = unchanged and not any(t.landing.plainly_flew for t in first)
        head_start = TUMBLE if not likely else MOMENT if any(t.landing.tumbled for t in first) else REST
        done = first[-1].landing.t + head_start
        if history.last_in_use > done and all(track.landing.appeared > done for track in rest):
            return first
    return []


def lined_up(dice: Sequence[Track], lying: Sequence[Track]) -> list[Track]:
    """Those that touch a `lying` die, or nearly, or each other in a row from one. Kept dice are laid so."""
    row = list(lying)
    for neighbour in row:
        row += [t for t in dice if t not in row and sides_apart(t.die, neighbour.die) < NEARBY - _NEAR]
    return row[len(lying) :]


def long_hidden(track: Track, history: History) -> bool:
    """Whether it may have lain there for some time: no fall was seen, nor its place bare before that."""
    since = track.landing.t - TUMBLE - MOMENT
    return track.landing.arrival <= Arrival.LET_FALL and not history.showed_empty([track.die], since)
