"""The steps of setting up the camera."""

from dataclasses import dataclass

from pigtable.messages.language import _, ngettext, sentences
from pigtable.vision.setup.advice import Cure, PictureFault, ViewVerdict
from pigtable.vision.setup.progress import Edge, SetupProgress, SetupStep


@dataclass(frozen=True)
class SetupWords:
    """What to show, and what each button does. `checks` pairs a line with whether it passes."""

    title: str
    text: str
    hold: str = ""
    next: str = ""
    checks: tuple[tuple[str, bool], ...] = ()


def step(progress: SetupProgress) -> SetupWords:
    match progress.step:
        case SetupStep.TRAY:
            return _tray(progress)
        case SetupStep.EDGES:
            return SetupWords(*_edge(progress.edge), _("That's it"), _("Move it in"))
        case SetupStep.PICTURE:
            return _picture(progress)
        case SetupStep.LOCKING:
            return SetupWords(
                _("2 of 4: the picture"), _("Hands away, please. Fixing the focus and the light…")
            )
        case SetupStep.FACES:
            text = _("Turn the die to show each face, and let go each time.")
            return SetupWords(_("3 of 4: six faces"), text, next=_("Skip"))
    seen = len(progress.faces_seen)
    checks = (
        (_("Tray marked") if progress.tray_marked else _("Whole picture in use"), True),
        (_("Focus and light fixed") if progress.locked else _("Focus and light left to the camera"), True),
        (ngettext("{n} of 6 faces read", "{n} of 6 faces read", seen).format(n=seen), seen == 6),
    )
    return SetupWords(_("4 of 4: all set"), _("Keep this set-up?"), _("Save"), _("Don't save"), checks)


def _tray(progress: SetupProgress) -> SetupWords:
    title = _("1 of 4: the tray")
    if not progress.has_picture:
        return SetupWords(title, _("Waiting for the camera…"))
    if not progress.tray_marked:
        text = _("No tray found. Dice will count anywhere in the picture.")
        return SetupWords(title, text, _("That's fine"), _("Mark a tray"))
    text = _("Is the frame round your tray? Dice outside it will not count.")
    return SetupWords(title, text, _("Yes"), _("No, set it"))


def _edge(edge: Edge) -> tuple[str, str]:
    return {
        Edge.LEFT: (_("1 of 4: the left edge"), _("Move the left side of the frame in to the tray's rim.")),
        Edge.TOP: (_("1 of 4: the top edge"), _("Move the top of the frame in to the tray's rim.")),
        Edge.RIGHT: (
            _("1 of 4: the right edge"),
            _("Move the right side of the frame in to the tray's rim."),
        ),
        Edge.BOTTOM: (_("1 of 4: the bottom edge"), _("Move the bottom of the frame in to the tray's rim.")),
    }[edge]


def _picture(progress: SetupProgress) -> SetupWords:
    lines = [sentences([_problem(problem), _cure(cure)]) for problem, cure in progress.problems]
    if not (progress.die_seen or lines):
        lines = [_("No die seen yet.")]
    good = ((_("Bright enough, no glare"), True), (_("Sharp and near enough"), True))
    return SetupWords(
        _("2 of 4: the picture"),
        _("Put a die in the tray and take your hand away."),
        _("Go on anyway") if lines else _("Go on"),
        checks=tuple((line, False) for line in lines) or good,
    )


def advice(verdict: ViewVerdict) -> list[str]:
    """Each fault with its cure, the most useful first; or one line that says how the view stands."""
    lines = [sentences([_problem(fault), _cure(cure)]) for fault, cure in verdict.problems]
    return lines or [_("The view is good.") if verdict.die_seen else _("No die seen yet.")]


def _problem(problem: PictureFault) -> str:
    return {
        PictureFault.DARK: _("Too dark."),
        PictureFault.GLARE: _("Glare on the tray."),
        PictureFault.BLURRED: _("Blurred."),
        PictureFault.FAR: _("Too far away."),
        PictureFault.LOW: _("The camera is too low."),
        PictureFault.SLOW: _("Too few frames a second."),
    }[problem]


def _cure(cure: Cure) -> str:
    return {
        Cure.LAMP_ON: _("Turn on a lamp."),
        Cure.LAMP_ASIDE: _("Move the lamp to one side."),
        Cure.FOCUS: _("Focus the camera or clean its lens."),
        Cure.TURN_LENS: _("Its lens comes focused far away: turn it anticlockwise."),
        Cure.AUTOFOCUS: _("Go on anyway: it will focus on the die."),
        Cure.RAISE_WEBCAM: _("Raise the webcam: many cannot focus nearer than 40 cm."),
        Cure.NEARER: _("Bring the camera nearer."),
        Cure.LOWER: _("Lower the camera to about 25 cm."),
        Cure.LOWER_BY_LENS: _("Lower the camera to about 30 cm, or 19 cm with the wide lens."),
        Cure.LOWER_WEBCAM: _("Lower the webcam until the tray fills the picture."),
        Cure.LARGER_PICTURE: _("Set the camera to a larger picture, or bring it nearer."),
        Cure.FROM_ABOVE: _("Raise it, so that it looks down on the dice."),
        Cure.MORE_LIGHT: _("Add light, or choose a smaller picture."),
        Cure.NEARER_WIFI: _("Add light, or move nearer the Wi-Fi."),
    }[cure]
