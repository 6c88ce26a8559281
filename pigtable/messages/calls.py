"""What the table shows and says while it only calls the dice."""

from collections.abc import Sequence
from dataclasses import replace

from pigtable.match.calls import Call, Called, CallStatus
from pigtable.match.questions import CameraQuestion
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera, play, speech
from pigtable.messages.language import _
from pigtable.vision.tracking.events import Throw


def title() -> str:
    return _("Just call the dice")


def news(event: Called) -> list[str]:
    """Sentence by sentence, so that a slow voice can have most of them ready."""
    call = event.call
    if call.in_doubt:
        return doubt(call)
    if call.stands:
        return [*_thrown(call.values), *_total(call.values)]
    return [taken_back(call) if event.replaces else _("That one does not count.")]


def recap(now: Snapshot) -> list[str]:
    """The latest call again, in words that nobody could take for a new throw."""
    call = now.latest_call
    if not call:
        return [headline(now), remark(now)]
    if call.in_doubt:
        return doubt(call)
    if call.taken_back:
        return [taken_back(call)]
    return [_("The last throw was {faces}.").format(faces=play.thrown(call.values)), *_total(call.values)]


def headline(now: Snapshot) -> str:
    call = now.latest_call
    if call and call.asks:
        return question(call)
    if call:
        return _("Taken back") if call.taken_back else _("The last roll")
    return _("Throw the dice!") if now.camera_scores else _("Enter a roll")


def remark(now: Snapshot) -> str:
    """Why the latest call is in doubt, or why no more can be made."""
    call = now.latest_call
    if call and call.asks:
        return reason(call)
    if now.tray is None:
        return _("No camera is watching. Connect one, or enter each roll.")
    if not now.camera_scores:
        return _("It is too dark to see the dice.")
    unseen = call and call.stands and isinstance(call.throw, Throw) and not call.throw.tumbled
    return camera.untumbled(now) if unseen else ""


def doubt(call: Call) -> list[str]:
    if call.status is CallStatus.SPOILT:
        return [reason(call), question(call)]
    guess = _("Not sure. It looks like {faces}.").format(faces=play.thrown(call.values))
    if not call.asks:
        return [guess]
    return [guess, "" if call.status is CallStatus.MAYBE_NUDGED else reason(call), question(call)]


def question(call: Call) -> str:
    return {
        CallStatus.MAYBE_NUDGED: _("Was that a throw?"),
        CallStatus.MAYBE_MISREAD: _("Is this right?"),
        CallStatus.MAYBE_LATE: _("Part of the last throw?"),
    }.get(call.status, _("Please throw again"))


def reason(call: Call) -> str:
    if call.status is CallStatus.MAYBE_NUDGED:
        return _("Or was it only a nudge?")
    throw = call.spoilt_throw
    if throw is None:
        return ""
    if throw.late and not throw.doubt:
        return _("It came just after the other dice.")
    return camera.question(CameraQuestion(replace(throw, late=False)))[1]


def taken_back(call: Call) -> str:
    return _("Taken back: {faces}.").format(faces=play.thrown(call.values))


def _thrown(values: Sequence[int]) -> list[str]:
    """A game says a handful as its count and a bare list. A call is also written down, so it needs a stop."""
    first, *listing = speech.throw(values)
    return [first, *(_("Rolled {faces}.").format(faces=faces) for faces in listing)]


def _total(values: Sequence[int]) -> list[str]:
    return [speech.total(sum(values))] if len(values) > 1 else []
