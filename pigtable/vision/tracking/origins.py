"""Decides how dice that have just come to rest got there: thrown, or only pushed about."""

from collections.abc import Sequence

from pigtable.vision.dice import Doubt
from pigtable.vision.tracking.followed import Followed, Role

# Distances, in sides of a face.
_SAME_PLACE, _TIPPED, _NUDGED = 0.5, 1.7, 3.0
_LIFT_SECONDS, _CARRY_SECONDS = 0.12, 0.6


def assign_roles(arrivals: Sequence[Followed], missing: Sequence[Followed]) -> list[Followed]:
    """Give each arrival its role. Returns those of `missing` that are still unaccounted for."""
    pairs = _pair([new for new in arrivals if new.convincing or _is_back(new, missing)], missing)
    launch = min((die.path.start for die in arrivals if die.path.tumbled), default=None)
    unchanged = all(
        new in pairs and pairs[new].die.value == new.die.value for new in arrivals if new.convincing
    )
    for new in arrivals:
        old = pairs.get(new)
        new.role = _newcomer(new, launch) if old is None else _successor(old, new, launch, unchanged)
        new.novel |= old is not None
        if new.die.doubt is Doubt.MAYBE_NOT_A_DIE and not new.path.glimpses:
            new.role = Role.DEALT_WITH
    if any(new.role is Role.THROWN and new not in pairs for new in arrivals):
        # A die that was thrown in may well have struck those that lay there.
        for new, old in pairs.items():
            if not old.handled:
                new.role = old.role
    return [old for old in missing if old not in pairs.values()]


def _is_back(new: Followed, missing: Sequence[Followed]) -> bool:
    return new.path.tumbled or any(old.apart(new.die) < _TIPPED for old in missing)


def _pair(arrivals: Sequence[Followed], missing: Sequence[Followed]) -> dict[Followed, Followed]:
    """For each arrival, the missing die that it most likely is if nothing was thrown."""

    def unlikeliness(pair: tuple[Followed, Followed]) -> float:
        new, old = pair
        return old.apart(new.die) + 0.7 * (old.die.value != new.die.value) + 2 * old.taken_away

    pairs: dict[Followed, Followed] = {}
    for new, old in sorted(((new, old) for new in arrivals for old in missing), key=unlikeliness):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def _newcomer(new: Followed, launch: float | None) -> Role:
    if launch is None and new.came_unseen:
        return Role.PERHAPS_THROWN if new.novel else Role.DEALT_WITH
    return Role.THROWN if new.novel or (launch is not None and new.convincing) else Role.DEALT_WITH


def _successor(old: Followed, new: Followed, launch: float | None, unchanged: bool) -> Role:
    """`launch` is when an arrival was first seen tumbling; `unchanged` says that all kept their values."""
    distance, same_value = old.apart(new.die), old.die.value == new.die.value
    if old.role is Role.THROWN:
        return Role.THROWN
    if unchanged and launch is not None and launch - old.last_seen < 2 * _LIFT_SECONDS:
        # They only slid, as they do when the table is shaken.
        return old.role if distance < _NUDGED or not old.handled else Role.PERHAPS_THROWN
    if distance < _SAME_PLACE and same_value:
        returned = (
            launch is not None and old.handled and old.vacated_at is not None and _was_lifted(old, launch)
        )
        return Role.THROWN if returned else old.role
    if launch is not None:
        if _was_lifted(old, launch):
            return Role.THROWN
        tipped = distance < _TIPPED and not (old.handled and new.path.reach > _NUDGED)
        return old.role if tipped or (same_value and not old.handled) else Role.PERHAPS_THROWN
    if old.handled and new.novel and old.vacated_at is not None:
        # It was carried off, and the hand hid most or all of its fall.
        dropped = new.path.glimpses >= 2 and new.path.start - old.vacated_at >= _LIFT_SECONDS
        if dropped or (not unchanged and distance > _TIPPED and new.found - old.vacated_at > _CARRY_SECONDS):
            return Role.THROWN
    if old.went_unseen or new.came_unseen:
        return old.role if unchanged and distance < _NUDGED else Role.PERHAPS_THROWN
    if old.taken_away and new.novel:
        # No tumble was seen, so the same values may be the same dice, put back.
        return Role.PERHAPS_THROWN if unchanged else Role.THROWN
    if not old.handled:
        return old.role
    if same_value and new.path.glimpses < 2:
        return old.role if distance < _NUDGED else Role.PERHAPS_THROWN
    return old.role if distance < _TIPPED and old.buried_for < _LIFT_SECONDS else Role.PERHAPS_THROWN


def _was_lifted(old: Followed, launch: float) -> bool:
    """A die that is knocked starts to roll at once, and from its own place."""
    hidden_first = (old.buried_for > 0 or old.went_unseen) and launch - old.last_seen >= 2 * _LIFT_SECONDS
    gone_first = old.vacated_at is not None and launch - old.vacated_at >= _LIFT_SECONDS
    return old.taken_away or hidden_first or gone_first
