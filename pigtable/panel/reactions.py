"""What the panel makes of each event of the match: a cue, a notice, and which of its menus stay open."""

from pigtable.match import events
from pigtable.match.events import Unscored, Update
from pigtable.messages import play
from pigtable.messages.language import _
from pigtable.messages.updates import describe
from pigtable.panel.link import PANEL
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.marathons import standings
from pigtable.panel.modes.menus import Prompt
from pigtable.panel.modes.table_menu import APPLAUSE_SECONDS, Paused
from pigtable.panel.view import Cue, CueKind
from pigtable.rules import State
from pigtable.rules.state import EventKind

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


class Champion(Prompt):
    settle_seconds = APPLAUSE_SECONDS


def react(ui: Ui, update: Update) -> None:
    feedback, event = ui.feedback, update.event
    match event:
        case events.GameBegun():
            ui.defaults.asked_for = False
            ui.overlays.close_all()
            feedback.click()
        case events.GameResumed(by_undo=False):
            pass
        case events.Moved(step, throw):
            _return_to_game(ui, update.sender == PANEL or throw is not None)
            feedback.tell("")
            feedback.cue(_cue(step.after))
        case events.GameResumed() | events.MoveUndone(last=True) | events.Corrected():
            _return_to_game(ui, update.sender == PANEL or isinstance(event, events.GameResumed))
            feedback.tell(describe(update))
            feedback.cue(Cue(CueKind.WIN if update.snapshot.state.over else CueKind.UNDO))
        case events.Asked():
            ui.overlays.close_all()
            feedback.cue(Cue(CueKind.ASK))
        case events.ThrowUnscored(Unscored.NO_GAME):
            feedback.tell("" if update.snapshot.saved else describe(update))
        case events.ThrowUnscored() if not any(isinstance(mode, Paused) for mode in ui.overlays.modes):
            feedback.refuse(describe(update))
        case events.MarathonFinished(marathon):
            ui.overlays.close_all()
            ui.overlays.open(Champion(ui, standings(ui, marathon, describe(update)), Binding(_("OK"))))
            feedback.cue(Cue(CueKind.WIN, describe(update)))
        case events.SettingChanged("volume" | "sound_output"):
            feedback.cue(Cue(CueKind.ROLL))


def _return_to_game(ui: Ui, wholly: bool) -> None:
    """Another client's move leaves the panel in its menus, but not at a question about the moment before."""
    ui.overlays.modes[:] = [] if wholly else [mode for mode in ui.overlays.modes if mode.pauses]


def _cue(state: State) -> Cue:
    last = state.last
    assert last is not None
    kind = CueKind.WIN if state.over else _CUES.get(last.kind, CueKind.CLICK)
    text = play.ending(state) if state.over else play.news(state)
    return Cue(kind, text, last.player or "", last.lost or last.points)
