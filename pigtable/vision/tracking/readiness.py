"""When a case may have its verdict."""

from pigtable.vision.tracking.case import Case
from pigtable.vision.tracking.decision import Verdict
from pigtable.vision.tracking.motion import MOSTLY_CLEAR
from pigtable.vision.tracking.thumbnail import BESIDE, NEARBY, sides_apart
from pigtable.vision.tracking.timing import LONGEST_WAIT, MOMENT, REST, STRAGGLER, TUMBLE
from pigtable.vision.tracking.track import IN_SIGHT, TrackState
from pigtable.vision.tracking.tray import Tray


def is_ready(tray: Tray, case: Case, count: int | None) -> bool:
    """Whether waiting longer would tell no more."""
    history, t = tray.history, tray.now.t
    rested = t - case.landed_at
    if rested >= LONGEST_WAIT:
        return True
    restless = t - history.last_rolling < MOMENT or _settling(tray)
    if any(track.state is TrackState.TAKEN and t - track.last_seen > MOMENT for track in case.dice):
        return not restless or rested > STRAGGLER
    if case.verdict is not Verdict.NOTHING and len(case.dice) < (count or 0):
        wait = STRAGGLER if case.verdict is Verdict.THROW else TUMBLE
        return min(rested, t - history.last_moved) > wait
    if case.verdict is not Verdict.THROW or case.doubt or len(case.dice) != (count or len(case.dice)):
        return rested > (STRAGGLER if restless and len(case.dice) != count else TUMBLE)
    if rested < TUMBLE and not all(track.sure or track.state not in IN_SIGHT for track in case.dice):
        return False
    if count:
        return rested > TUMBLE or (history.last_quiet >= case.landed_at and not _settling(tray))
    return _none_to_come(tray, case, restless=restless)


def _none_to_come(tray: Tray, case: Case, *, restless: bool) -> bool:
    """With no count to go by, there must have been a moment with no die rolling or under a hand."""
    history, rested = tray.history, tray.now.t - case.landed_at
    if any(track.plausible for track in tray.tracks(TrackState.SETTLING)) or _rolls_on(tray, case.landed_at):
        return False
    quiet = [step for step in history.back_to(case.landed_at) if not step.may_hide_a_roll(tray.side)]
    if any(not step.in_use and (step.still or rested > MOMENT) for step in quiet):
        return True
    if not quiet or tray.now.rolling:
        return rested > 2 * TUMBLE and not restless
    if not all(track.state in IN_SIGHT for track in case.dice):
        return True
    solid = tray.now.foreground.solid
    if any(tray.now.round_about(solid, track.die) > MOSTLY_CLEAR for track in case.dice):
        return rested > 2 * TUMBLE
    # Fewer have come down than were picked up, and the hand is where they might be.
    close = any(tray.now.frame.share(solid, track.die, NEARBY) for track in case.dice)
    return rested > (TUMBLE if close and len(case.landed) < tray.lifted else MOMENT)


def _rolls_on(tray: Tray, since: float) -> bool:
    """Whether something that was moving at one place then still is, as a die does that spins."""
    history, then = tray.history, max(since, tray.now.t - TUMBLE)
    before = [spot for step in history.back_to(then - MOMENT) if step.t <= then for spot in step.loose]
    spots = (spot for step in history.back_to(tray.now.t - REST) if step.rolling for spot in step.loose)
    return any(sides_apart(spot, earlier) < BESIDE for spot in spots for earlier in before)


def _settling(tray: Tray) -> bool:
    """Whether a die that is clear of any hand has yet to come to rest."""
    return any(
        track.plausible and not tray.now.covers(track.die) for track in tray.tracks(TrackState.SETTLING)
    )
