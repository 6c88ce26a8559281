"""The match's events as sentences, for any client that tells people what has happened."""

from pigtable.match import events
from pigtable.match.calls import Called
from pigtable.match.commands import CorrectRoll
from pigtable.match.events import Update
from pigtable.match.snapshot import Snapshot
from pigtable.messages import calls, camera, family, play
from pigtable.messages.language import _, captions, sentences
from pigtable.rules import Roll, Sit, State


def describe(update: Update) -> str:
    """Empty where there is nothing to tell."""
    match update.event:
        case events.Moved(step):
            return sentences([_move(step.after), _result(step.after), *_highlights(update)])
        case events.SumAnswered() as answer:
            return sentences([family.sum_verdict(answer), *_highlights(update)])
        case events.MoveUndone(step, last=True):
            return play.took_back(step)
        case events.GameResumed(by_undo=True):
            return _("Back to the game before.")
        case events.Corrected(CorrectRoll(values=faces), Roll(misread)):
            return _("Changed {old} to {new}.").format(old=play.thrown(misread), new=play.thrown(faces))
        case events.Corrected(change) if not isinstance(change, CorrectRoll):
            sat = isinstance(change.move, Sit)
            words = _("{name} sat for that throw.") if sat else _("{name} stood for that throw.")
            return words.format(name=getattr(change.move, "name", ""))
        case events.CorrectionUndone():
            return _("Took back the correction.")
        case events.ThrowUnscored(why):
            return camera.unscored(why)
        case events.FaceLearned(face):
            return camera.learned(face)
        case events.TrustEarned():
            return camera.trusted()
        case events.LearningForgotten():
            return _("The camera has forgotten what it learned.")
        case Called() as called:
            return sentences(calls.news(called))
        case events.MarathonFinished(marathon):
            return family.champion(marathon.winners)
    return ""


def undoing(now: Snapshot) -> str:
    """What Undo would do. Empty if nothing."""
    if now.undoes_correction:
        return _("Take back the correction")
    if found := now.undoable:
        return play.take_back(found[1])
    return _("Go back to the game before") if now.replaced_a_game else ""


def narrate(update: Update) -> str:
    """A line for the terminal: what happened, and how the game stands."""
    if isinstance(update.event, Called):
        return describe(update)
    state = update.snapshot.state
    if state.turn:
        standing = _("Turn: {sum}").format(sum=state.turn_sum)
    else:
        scores = (_("{name} {score}").format(name=name, score=n) for name, n in state.scores.items())
        standing = "" if state.roll_off else captions(scores)
    match update.event:
        case events.Moved():
            parts = [_move(state), standing, _result(state)]
        case events.MoveUndone(step):
            parts = [play.took_back(step), standing]
        case _:
            parts = [describe(update), standing, _result(state)]
    return "  ".join(filter(None, parts))


def _highlights(update: Update) -> list[str]:
    return [family.highlight(each) for each in update.snapshot.highlights]


def _move(state: State) -> str:
    return sentences([play.last_throw(state), play.explained_news(state)])


def _result(state: State) -> str:
    return play.ending(state) if state.over else ""
