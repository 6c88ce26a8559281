"""What the panel makes of each event of the match: a cue, a notice, and which of its menus stay open."""

from collections.abc import Iterator

from pigtable.match import events
from pigtable.match.calls import Called
from pigtable.match.events import Unscored, Update
from pigtable.match.highlights import Badge, Feat, Highlight
from pigtable.match.snapshot import Snapshot
from pigtable.messages import family, play
from pigtable.messages.language import _, say
from pigtable.messages.updates import describe
from pigtable.panel import boards
from pigtable.panel.link import PANEL
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.calling import call_cue
from pigtable.panel.modes.camera_setup import SetupMode
from pigtable.panel.modes.marathons import standings
from pigtable.panel.modes.menus import Prompt
from pigtable.panel.modes.table_menu import APPLAUSE_SECONDS
from pigtable.panel.modes.trophies import BADGE_ICONS
from pigtable.panel.view import Cue, CueKind
from pigtable.rules.outcomes import Cause
from pigtable.rules.state import EventKind, State

_CUES = {
    EventKind.ROLL_OFF: CueKind.ROLL,
    EventKind.TIE: CueKind.ROLL,
    EventKind.START: CueKind.PASS,
    EventKind.ADD: CueKind.ROLL,
    EventKind.BUST: CueKind.BUST,
    EventKind.WIPE_OUT: CueKind.WIPEOUT,
    EventKind.OUT: CueKind.WIPEOUT,
    EventKind.BANK: CueKind.BANK,
    EventKind.PASS: CueKind.PASS,
}
_CAUSE_CUES = {Cause.HOT_DICE: CueKind.HOT_DICE, Cause.NOTHING_TO_KEEP: CueKind.FARKLE}
_FEAT_CUES = {Feat.JACKPOT: CueKind.JACKPOT, Feat.LONG_RUN: CueKind.LONG_RUN, Feat.COMEBACK: CueKind.COMEBACK}


class Champion(Prompt):
    """A marathon's result. The host may have called for it from afar, so it holds up no game."""

    pauses = False
    settle_seconds = APPLAUSE_SECONDS


def react(ui: Ui, update: Update, before: Snapshot) -> None:
    feedback, event, now = ui.feedback, update.event, update.snapshot
    carried_on = before.paused and not now.paused
    if update.sender != PANEL and (carried_on or before.people.keys() - now.people.keys()):
        # A host has ended the pause, or someone whom a menu may show has gone.
        ui.overlays.modes[:] = [mode for mode in ui.overlays.modes if isinstance(mode, SetupMode)]
        feedback.tell("")
    match event:
        case events.GameBegun() | events.ClassChanged():
            ui.overlays.close_all()
            feedback.click()
        case events.GameResumed(by_undo=False):
            pass
        case events.Moved(step, throw):
            _return_to_game(ui, update.sender == PANEL or throw is not None)
            feedback.tell("")
            for cue in _cues(step.before, now):
                feedback.cue(cue)
        case events.SumAnswered() as answer:
            words = family.sum_verdict(answer)
            kind = CueKind.PRAISE if answer.right else CueKind.CLICK if answer.final else CueKind.ASK
            feedback.cue(Cue(kind, words, icon="" if answer.right else "plus"))
            for moment in now.highlights:
                feedback.cue(_celebration(moment))
        case (
            events.GameResumed()
            | events.MoveUndone(last=True)
            | events.Corrected()
            | events.CorrectionUndone()
        ):
            _return_to_game(ui, update.sender == PANEL or isinstance(event, events.GameResumed))
            feedback.tell(describe(update))
            feedback.cue(Cue(CueKind.WIN if now.state.over else CueKind.UNDO))
        case Called():
            feedback.cue(call_cue(event))
        case events.Asked():
            ui.overlays.close_all()
            feedback.cue(Cue(CueKind.ASK))
        case events.ThrowUnscored(Unscored.NO_GAME):
            feedback.tell("" if now.saved else describe(update))
        case events.ThrowUnscored() if now.paused_for_menu or not now.paused:
            feedback.refuse(describe(update))
        case events.FaceLearned() | events.TrustEarned() | events.LearningForgotten():
            feedback.tell(describe(update))
        case events.MarathonFinished(marathon):
            ui.overlays.close_all()
            ui.overlays.open(
                Champion(ui, standings(marathon, describe(update)), Binding(_("OK"), icon="tick"))
            )
            feedback.cue(Cue(CueKind.CHAMPION, describe(update)))
        case events.SettingChanged("volume" | "sound_output"):
            feedback.cue(Cue(CueKind.ROLL))


def _return_to_game(ui: Ui, wholly: bool) -> None:
    """Another client's move leaves the panel in its menus, but not at a question about the moment before."""
    ui.overlays.modes[:] = [] if wholly else [mode for mode in ui.overlays.modes if mode.pauses]


def _cues(before: State, now: Snapshot) -> Iterator[Cue]:
    state, last = now.state, now.state.last
    assert last is not None
    if state.over:
        yield Cue(CueKind.WIN, play.ending(state))
        return
    # A bank that is smaller than the turn which it replaces is nothing to cheer.
    shrunk = last.kind is EventKind.BANK and last.lost > last.points
    kind = CueKind.PASS if shrunk else _CUES.get(last.kind, CueKind.CLICK)
    kind = _CAUSE_CUES.get(last.cause, kind) if last.cause else kind
    words = play.news(state) or (say(state.explanation) if last.hot_dice else "")
    yield Cue(kind, words, last.player or "", last.points or last.lost, ending=boards.ending(now))
    if state.last_round and not before.last_round:
        yield Cue(CueKind.LAST_ROUND, play.last_round())
    yield from map(_celebration, now.highlights)


def _celebration(moment: Highlight) -> Cue:
    words = family.highlight(moment)
    if isinstance(moment.kind, Badge):
        return Cue(CueKind.RECORD, words, icon=BADGE_ICONS[moment.kind])
    return Cue(_FEAT_CUES.get(moment.kind, CueKind.RECORD), words)
