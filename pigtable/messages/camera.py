"""What the camera is doing, and what it asks."""

from pigtable.match.events import Unscored
from pigtable.match.snapshot import CameraQuestion, Snapshot
from pigtable.messages.language import _, ngettext
from pigtable.messages.refusals import refusal
from pigtable.vision.dice import Doubt
from pigtable.vision.tracking.events import Activity, SpoiltThrow


def status(now: Snapshot) -> str:
    tray = now.tray
    if not now.uses_dice:
        return _("Toss the pigs")
    if tray is None:
        return _("No camera")
    if tray.landed:
        return _("{landed} of {total}").format(landed=tray.landed[0], total=tray.landed[1])
    return {
        Activity.READY: _("Ready"),
        Activity.HAND: _("Hand in tray"),
        Activity.ROLLING: _("Rolling"),
        Activity.READ: _("Read"),
        Activity.NEEDS_A_LOOK: _("Needs a look"),
        Activity.TOO_DARK: _("Too dark"),
    }[tray.activity]


def question(asked: CameraQuestion) -> tuple[str, ...]:
    """The question, and then the sentences that explain it."""
    if asked.yes_or_no:
        return _("Was that a throw?"), _("Or was it only a nudge?")
    return _("Please throw again"), _why_spoilt(asked), _("Nothing was scored.")


def _why_spoilt(asked: CameraQuestion) -> str:
    throw = asked.throw
    if not isinstance(throw, SpoiltThrow):
        return refusal(asked.error) if asked.error else ""
    if throw.doubt:
        return {
            Doubt.COCKED: _("A die is not lying flat."),
            Doubt.STACKED: _("A die is on top of another."),
            Doubt.HIDDEN: _("A die is partly hidden."),
            Doubt.BLURRED: _("A die is blurred."),
            Doubt.MAYBE_NOT_A_DIE: _("Something here may or may not be a die."),
        }.get(throw.doubt, _("A die is hard to read."))
    found = len(throw.dice)
    if not found or throw.expected is None:
        return _("No die could be seen in the tray.")
    words = ngettext("{found} die was seen, not {wanted}.", "{found} dice were seen, not {wanted}.", found)
    return words.format(found=found, wanted=throw.expected)


def untumbled() -> str:
    return _("No die was seen to roll.")


def unscored(why: Unscored) -> str:
    return {
        Unscored.NO_GAME: _("Choose a game first."),
        Unscored.PAUSED: _("That throw did not count. Go back to the game first."),
        Unscored.AFTER_BUST: _("That throw did not count. Press Next first."),
        Unscored.ROBOTS_TURN: _("That throw did not count. It is the robot's turn."),
        Unscored.ROBOT_STOPPED: _("That throw did not count. The robot had stopped."),
        Unscored.KEPT: _("Answer this first. Your new throw is kept."),
    }[why]
