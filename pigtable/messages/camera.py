"""What the camera is doing, and what it asks."""

from pigtable.match.events import Unscored
from pigtable.match.questions import Asking, CameraQuestion, Contact
from pigtable.match.snapshot import Snapshot
from pigtable.match.trust import RUN_NEEDED
from pigtable.messages import keeping, play
from pigtable.messages.language import _, ngettext, sentences
from pigtable.messages.refusals import refusal
from pigtable.rules.pieces import Face, PieceKind, Pieces
from pigtable.vision.dice import Doubt
from pigtable.vision.tracking.events import Activity, SpoiltThrow


def status(now: Snapshot) -> str:
    tray = now.tray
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
    if asked.ask is Asking.THROWN:
        return _("Was that a throw?"), _("Or was it only a nudge?")
    if asked.ask is Asking.GUESS:
        return _("Is this right?"), _why_guessing(asked)
    if asked.ask is Asking.FACES:
        unread = len(asked.faces) - len(asked.sure_faces)
        title = _("What does the die show?") if unread == 1 else what_is_shown(asked.pieces)
        return title, _("The camera cannot read this face yet.")
    if asked.pieces.kind is PieceKind.PIGS:
        return what_is_shown(asked.pieces), _pigs_seen(len(asked.faces)), _("Enter it, or toss again.")
    if fits_no_keep(asked):
        return keeping.miscount(len(asked.faces), asked.keeps)
    return _("Please throw again"), _why_spoilt(asked), _("Nothing was scored.")


def fits_no_keep(asked: CameraQuestion) -> bool:
    """Whether all that is wrong with the throw is that no keep leaves so many dice."""
    throw = asked.throw
    unclear = isinstance(throw, SpoiltThrow) and (throw.late or throw.doubt)
    return bool(asked.keeps and throw.dice) and not unclear and len(throw.dice) not in asked.pieces.counts


def question_in_words(asked: CameraQuestion) -> str:
    """For where a guess is not drawn with its names."""
    title, *lines = question(asked)
    guess = _("The throw is {faces}.").format(faces=play.thrown(asked.faces))
    return sentences([guess if asked.ask is Asking.GUESS else "", title, *lines])


def what_is_shown(pieces: Pieces) -> str:
    return _("How did the pigs land?") if pieces.kind is PieceKind.PIGS else _("What do the dice show?")


def _why_guessing(asked: CameraQuestion) -> str:
    if asked.contact is not Contact.APART:
        return _("The pigs may be touching.")
    if asked.run is None or isinstance(asked.throw, SpoiltThrow):
        return _("The camera is not sure.")
    # Translators: the camera scores toy pigs by itself once it has guessed right {needed} times running.
    return _("Right in a row: {run} of {needed}").format(run=asked.run, needed=RUN_NEEDED)


def _pigs_seen(found: int) -> str:
    if not found:
        return _("No pig was seen.")
    return ngettext("{n} pig was seen.", "{n} pigs were seen.", found).format(n=found)


def _why_spoilt(asked: CameraQuestion) -> str:
    throw = asked.throw
    if not isinstance(throw, SpoiltThrow):
        return refusal(asked.error) if asked.error else ""
    if throw.late:
        return _("A die came late. If it belongs to the last roll, correct that roll.")
    if throw.doubt:
        return {
            Doubt.COCKED: _("A die is not lying flat."),
            Doubt.STACKED: _("A die is on top of another."),
            Doubt.HIDDEN: _("A die is partly hidden."),
            Doubt.BLURRED: _("A die is blurred."),
            Doubt.OTHER_SHAPE: _("A die is not six-sided."),
            Doubt.MAYBE_NOT_A_DIE: _("Something here may or may not be a die."),
        }.get(throw.doubt, _("A die is hard to read."))
    found = len(throw.dice)
    if not found or throw.expected is None:
        return _("No die could be seen in the tray.")
    words = ngettext("{found} die was seen, not {wanted}.", "{found} dice were seen, not {wanted}.", found)
    return words.format(found=found, wanted=throw.expected)


def untumbled(now: Snapshot) -> str:
    return _("No die was seen to roll.") if now.uses_dice else _("No pig was seen to roll.")


def learned(face: Face) -> str:
    return _("The camera has learned a new face: {face}.").format(face=face)


def trusted() -> str:
    return _("The camera now scores the pigs by itself.")


def unscored(why: Unscored) -> str:
    return {
        Unscored.NO_GAME: _("Choose a game first."),
        Unscored.PAUSED: _("That throw did not count. Go back to the game first."),
        Unscored.AFTER_BUST: _("That throw did not count. Press Next first."),
        Unscored.ROBOTS_TURN: _("That throw did not count. It is the robot's turn."),
        Unscored.ROBOT_STOPPED: _("That throw did not count. The robot had stopped."),
        Unscored.KEPT: _("Answer this first. Your new throw is kept."),
    }[why]
