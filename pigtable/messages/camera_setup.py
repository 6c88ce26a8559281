"""Camera set-up: its steps, its ten throws, and what is wrong with the view."""

from dataclasses import dataclass

from pigtable.messages.language import _, ngettext, sentences
from pigtable.vision.setup.advice import Cure, PictureFault, ViewProblem, ViewVerdict
from pigtable.vision.setup.progress import Edge, SetupProgress, SetupStep
from pigtable.vision.setup.trial import THROWS, ThrowMark, TrialProgress

# More would not fit a small screen, and curing these often cures the rest.
_MOST_PROBLEMS = 2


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
    text = _("Keep this set-up? Then try it with ten throws.")
    return SetupWords(_("4 of 4: all set"), text, _("Save"), _("Don't save"), checks)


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
    lines = [problem(each) for each in progress.problems[:_MOST_PROBLEMS]]
    if not (progress.die_seen or lines):
        lines = [_("No die seen yet.")]
    good = ((_("Bright enough, no glare"), True), (_("Sharp and near enough"), True))
    return SetupWords(
        _("2 of 4: the picture"),
        _("Put a die in the tray and take your hand away."),
        _("Go on anyway") if lines else _("Go on"),
        checks=tuple((line, False) for line in lines) or good,
    )


def trial(progress: TrialProgress) -> SetupWords:
    """The ten throws: a call for the next, a question about it, or the score."""
    if progress.over:
        return _score(progress)
    title = _("Throw {number} of {total}").format(number=len(progress.marks) + 1, total=THROWS)
    if progress.guess and progress.guess.values:
        return SetupWords(title, _("Is this right?"), _("Yes"), _("No, change it"))
    if progress.guess:
        return SetupWords(title, _("The camera could not read this throw."), _("Enter it"))
    count = progress.counts[0]
    throw = ngettext("Throw {n} die, as in a game.", "Throw {n} dice, as in a game.", count).format(n=count)
    lines = [throw if len(progress.counts) == 1 else _("Throw some dice, as in a game.")]
    if not progress.marks:
        lines.append(_("These throws score no points. A short clip of the tray is kept for each."))
    checks = _tally(progress) if progress.marks else ()
    return SetupWords(title, sentences(lines), _("Finish"), _("It missed one"), checks)


def _score(progress: TrialProgress) -> SetupWords:
    title = _("{right} of {total} right").format(right=progress.right, total=len(progress.marks))
    change = progress.change
    if change is None:
        text = _("Nothing needs changing.")
    else:
        text = problem(change) if isinstance(change, ViewProblem) else cure(change)
    more = _("Throw on") if len(progress.marks) < THROWS else _("Set up again")
    slips = tuple(check for check in _tally(progress) if not check[1])
    return SetupWords(title, text, _("Done"), more, slips)


def _tally(progress: TrialProgress) -> tuple[tuple[str, bool], ...]:
    kinds = (
        (_("Right: {n}"), (ThrowMark.RIGHT,)),
        (_("Wrong: {n}"), (ThrowMark.WRONG, ThrowMark.FALSE)),
        (_("Unsure: {n}"), (ThrowMark.UNREAD, ThrowMark.DOUBTED)),
        (_("Missed: {n}"), (ThrowMark.MISSED,)),
    )
    counted = ((words, marks, sum(map(progress.marks.count, marks))) for words, marks in kinds)
    return tuple(
        (words.format(n=count), ThrowMark.RIGHT in marks) for words, marks, count in counted if count
    )


def advice(verdict: ViewVerdict) -> list[str]:
    """Each fault with its cure, the most useful first; or one line that says how the view stands."""
    lines = [problem(each) for each in verdict.problems]
    return lines or [_("The view is good.") if verdict.die_seen else _("No die seen yet.")]


def problem(found: ViewProblem) -> str:
    what, how = found
    return sentences([fault(what), cure(how)])


def cause_in_play(found: ViewProblem) -> str:
    return sentences([problem(found), _("Camera set-up is in the menu, under Settings.")])


def fault(found: PictureFault) -> str:
    return {
        PictureFault.DARK: _("The picture is too dark."),
        PictureFault.GLARE: _("Glare on the tray."),
        PictureFault.BLURRED: _("The picture is blurred."),
        PictureFault.FAR: _("The dice look too small."),
        PictureFault.LOW: _("The camera is too low."),
        PictureFault.SLOW: _("The camera sends too few frames."),
    }[found]


def cure(change: Cure) -> str:
    return {
        Cure.LAMP_ON: _("Turn on a lamp."),
        Cure.LAMP_ASIDE: _("Move the lamp to one side."),
        Cure.FOCUS: _("Focus the camera or clean its lens."),
        Cure.TURN_LENS: _("Its lens comes focused far away: turn it anticlockwise."),
        Cure.AUTOFOCUS: _("Camera set-up focuses on a die in the tray."),
        Cure.RAISE_WEBCAM: _("Raise the webcam: many cannot focus nearer than 40 cm."),
        Cure.NEARER: _("Bring the camera nearer."),
        Cure.LOWER: _("Lower the camera to about 25 cm."),
        Cure.LOWER_BY_LENS: _("Lower the camera to about 30 cm, or 19 cm with the wide lens."),
        Cure.LOWER_WEBCAM: _("Lower the webcam until the tray fills the picture."),
        Cure.LARGER_PICTURE: _("Set the camera to a larger picture, or bring it nearer."),
        Cure.FROM_ABOVE: _("Raise it, so that it looks down on the dice."),
        Cure.MORE_LIGHT: _("Add light, or choose a smaller picture."),
        Cure.NEARER_WIFI: _("Add light, or move nearer the Wi-Fi."),
        Cure.WIPE_LENS: _("Wipe the lens, or stand the phone a little further off."),
        Cure.PLAIN_DICE: _("Try dice with clear pips, on a plain cloth of another colour."),
        Cure.LET_ROLL: _("Let the dice roll across the middle, and take your hand away."),
        Cure.CLEAR_TRAY: _("Keep hands and other things out of the tray between throws."),
    }[change]
