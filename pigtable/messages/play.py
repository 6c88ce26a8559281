"""Moves and their results, in words that a child can follow."""

from collections.abc import Sequence

from pigtable.messages.language import _, listed, ngettext, say, sentences
from pigtable.rules import HeadStart, Hold, Join, Leave, Next, Roll, Sit, SkipRollOff, Stand, State
from pigtable.rules.game import Step
from pigtable.rules.outcomes import Cause
from pigtable.rules.pieces import Face, face_name
from pigtable.rules.state import Event, EventKind

_MOST_NAMES_LISTED = 4


def face(value: Face) -> str:
    return say(face_name(value))


def thrown(faces: Sequence[Face]) -> str:
    """'2', '2 and 5', '2, 3 and 5'."""
    return listed([face(value) for value in faces])


def some_names(names: Sequence[str]) -> str:
    return listed(names, _MOST_NAMES_LISTED)


def whose_turn(name: str) -> str:
    return _("{name}'s turn").format(name=name)


def round_name(state: State) -> str:
    return _("Round {letter}").format(letter=state.rules.round_names[state.round])


def last_round() -> str:
    return _("Last round!")


def victory(winners: Sequence[str]) -> str:
    if not winners:
        return _("Game over!")
    return ngettext("{names} wins!", "{names} win!", len(winners)).format(names=some_names(winners))


def ending(state: State) -> str:
    return say(state.verdict) or victory(state.winners)


def last_throw(state: State) -> str:
    last = state.last
    if last is None or not last.values:
        return ""
    words = _("{name} throws {faces}.") if last.player else _("The throw is {faces}.")
    return words.format(name=last.player, faces=thrown(last.values))


def news(state: State) -> str:
    """What the last move did. Empty for a throw that only adds to the turn: the page says it all."""
    event = state.last
    if event is None:
        return ""
    if event.kind is EventKind.TIE and state.roll_off:
        return _("{names} tie for the highest!").format(names=some_names(state.roll_off.contenders))
    if event.kind is EventKind.START:
        return _("{name} starts!").format(name=state.current)
    words = _about_everyone(event) if event.player is None else _about_one(event)
    return words.format(name=event.player, points=event.points, lost=event.lost)


def tie(names: Sequence[str], face: Face) -> str:
    return _("{names} tie with {face}, and throw again.").format(names=some_names(names), face=face)


def explained_news(state: State) -> str:
    """The news, after any reason that the game gives for it."""
    return sentences([say(state.explanation), news(state)])


def _about_one(event: Event) -> str:
    match event.kind:
        case EventKind.BUST if event.cause is Cause.NOTHING_TO_KEEP:
            # The game has its own cry for it.
            return _("{name} loses {lost}.") if event.lost else _("Nothing for {name}.")
        case EventKind.BUST:
            return _("Oh no! {name} loses {lost}.") if event.lost else _("Oh no! Nothing for {name}.")
        case EventKind.WIPE_OUT:
            return _("Oh no! {name} goes back to 0.")
        case EventKind.OUT:
            return _("Oh no! {name} is out.")
        case EventKind.BANK:
            return (
                _("{name} banks {points} instead of {lost}.") if event.lost else _("{name} banks {points}.")
            )
        case EventKind.PASS:
            return _("{name} passes.")
        case EventKind.SIT:
            return _("{name} sits with {points}.")
        case EventKind.STAND:
            return _("{name} stands again.")
        case EventKind.JOIN:
            return _("{name} joins in.")
        case EventKind.LEAVE:
            return _("{name} has left.")
        case EventKind.HEAD_START:
            return _("{name} has a head start of {points}.")
        case EventKind.RESEAT:
            return _("{name} changes seats.")
    return ""


def _about_everyone(event: Event) -> str:
    match event.kind:
        case EventKind.BUST:
            return _("Skunked! Those standing lose {lost}.") if event.lost else _("Skunked! Nobody scores.")
        case EventKind.WIPE_OUT:
            return _("Double skunk! Those standing go back to 0.")
        case EventKind.BANK:
            return _("Everyone has sat. The round made {points}.")
    return ""


def take_back(step: Step) -> str:
    """What undoing this move would do."""
    return _undoing(step)[0]


def took_back(step: Step) -> str:
    return _undoing(step)[1]


def _undoing(step: Step) -> tuple[str, ...]:
    move, thrower = step.move, step.before.current
    match move:
        case Roll() if thrower:
            forms = _("Take back {name}'s {faces}"), _("Took back {name}'s {faces}.")
        case Roll():
            forms = _("Take back the throw of {faces}"), _("Took back the throw of {faces}.")
        case Hold() if thrower:
            forms = _("Take back {name}'s hold"), _("Took back {name}'s hold.")
        case Hold():
            forms = _("Take back everyone sitting"), _("Took back everyone sitting.")
        case Next():
            forms = _("Take back {name}'s pass"), _("Took back {name}'s pass.")
        case SkipRollOff():
            forms = _("Go back to the roll-off"), _("Back to the roll-off.")
        case Sit():
            forms = _("Take back {name} sitting"), _("Took back {name} sitting.")
        case Stand():
            forms = _("Take back {name} standing"), _("Took back {name} standing.")
        case Join():
            forms = _("Take back {name} joining"), _("Took back {name} joining.")
        case Leave():
            forms = _("Take back {name} leaving"), _("Took back {name} leaving.")
        case HeadStart():
            forms = _("Take back {name}'s head start"), _("Took back {name}'s head start.")
        case _:
            forms = _("Take back {name}'s change of seat"), _("Took back {name}'s change of seat.")
    faces = thrown(move.values) if isinstance(move, Roll) else ""
    return tuple(form.format(name=getattr(move, "name", thrower), faces=faces) for form in forms)
