"""The panel while the table only calls the dice: the calls, a doubt about one, and their menu."""

from collections.abc import Sequence
from functools import partial

from pigtable.match.calls import (
    MOST_DICE,
    AnswerCall,
    Call,
    CallDice,
    Called,
    Calling,
    CallStatus,
    EnterCall,
    StopCalling,
)
from pigtable.match.commands import ChangeSetting
from pigtable.match.snapshot import Snapshot
from pigtable.messages import calls
from pigtable.messages.language import _
from pigtable.panel.call_board import CallBoard, ShownCall
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.clips import clip_choices
from pigtable.panel.modes.entry import FacePicker
from pigtable.panel.modes.menus import Choice, Chooser, choice, open_menu
from pigtable.panel.modes.table_menu import machine_choices
from pigtable.panel.view import Cue, CueKind, Menu, Page
from pigtable.rules import Roll


def calling_mode(now: Snapshot) -> type[Mode]:
    return CallDoubt if now.latest_call and now.latest_call.asks else CallPlay


def call_cue(event: Called) -> Cue:
    call = event.call
    return Cue(CueKind.ROLL if call.stands else CueKind.ASK if call.asks else CueKind.UNDO)


def call_board(now: Snapshot) -> CallBoard:
    shown = tuple(map(_shown, reversed(_calling(now).calls)))
    return CallBoard(
        calls.title(), calls.headline(now), next(iter(shown), None), shown[1:], calls.remark(now)
    )


class CallPlay(Mode):
    """Hold repeats the call, so leaning on it does no harm. Next takes it back, and puts it back again."""

    def page(self) -> Page:
        return call_board(self.now)

    def bindings(self) -> Bindings:
        ui, now = self.ui, self.now
        # The voice answers a click on this page with the latest call.
        hold = Binding(_("Say it again"), ui.feedback.click, harmless=True, icon="sound")
        if not now.settings.sound:
            hold = Binding(_("Sound on"), partial(ui.match.send, ChangeSetting("sound", True)), True, "sound")
        elif not now.speaks:
            hold = Binding(
                _("Voice on"), partial(ui.match.send, ChangeSetting("voice", "short")), True, "sound"
            )
        enter = Binding(_("Enter a roll"), partial(_enter_roll, ui), harmless=True, icon="die")
        return Bindings(hold, _take_back(ui) if now.camera_scores else enter, _menu(ui))

    def type_face(self, typed: TypedFace) -> None:
        _enter_roll(self.ui).type_face(typed)


class CallDoubt(CallPlay):
    """One press for either answer. Throwing again is an answer too."""

    def bindings(self) -> Bindings:
        ui, call = self.ui, _calling(self.now).calls[-1]
        yes, no = (partial(ui.match.send, AnswerCall(call.number, each)) for each in (True, False))
        if call.status is CallStatus.SPOILT:
            return super().bindings()._replace(next=Binding(_("OK"), no, icon="tick"))
        agree, disagree = {
            CallStatus.MAYBE_NUDGED: (_("Yes, a throw"), _("No, a nudge")),
            CallStatus.MAYBE_LATE: (_("Yes, add it"), _("No, on its own")),
        }.get(call.status, (_("Yes"), _("No")))
        return Bindings(Binding(agree, yes), Binding(disagree, no, icon="cross"), _menu(ui))


class CallMenu(Chooser):
    """Throws are still called while it is open. It is read out, for a player who cannot see it."""

    def heading(self) -> Menu:
        return Menu(_("Menu"), (), spoken=True)

    def offer(self) -> Sequence[Choice]:
        ui, calling = self.ui, self.now.calling or Calling()
        stop = partial(_send_and_return, ui, StopCalling())
        back = _take_back(ui)

        def take_back() -> None:
            ui.overlays.close_all()
            back.act()

        return [
            choice(
                _("Stop calling"), stop, _("Back to the game") if calling.game_waits else "", icon="cross"
            ),
            choice(back.label or _("Take it back"), take_back, icon="undo").unless(
                not back.label, _("Nothing has been thrown yet.")
            ),
            choice(_("Enter a roll"), partial(_enter_roll, ui), icon="pencil"),
            choice(_("How many dice?"), self._ask_for_count, _count(calling.dice), icon="die"),
            *clip_choices(ui),
            *machine_choices(ui),
            choice(_("Carry on"), ui.overlays.close, icon="play"),
        ]

    def _ask_for_count(self) -> None:
        counts = [None, *range(1, MOST_DICE + 1)]
        why = _("With a number, the table notices a missing die.")
        heading = Menu(_("How many dice?"), (), _calling(self.now).dice or 0, why, grid=True, spoken=True)
        choices = [choice(_count(n), partial(_send_and_return, self.ui, CallDice(n))) for n in counts]
        open_menu(self.ui, heading, choices)


def _calling(now: Snapshot) -> Calling:
    assert now.calling is not None
    return now.calling


def _shown(call: Call) -> ShownCall:
    return ShownCall(call.number, call.values, call.in_doubt, call.taken_back)


def _count(dice: int | None) -> str:
    return str(dice) if dice else _("Any number")


def _menu(ui: Ui) -> Binding:
    return Binding(_("Menu"), lambda: ui.overlays.open(CallMenu(ui)), icon="menu")


def _take_back(ui: Ui) -> Binding:
    call = ui.match.now.latest_call
    if not call:
        return Binding()
    label = _("Put it back") if call.taken_back else _("Take it back")
    return Binding(label, partial(ui.match.send, AnswerCall(call.number, call.taken_back)), icon="undo")


def _send_and_return(ui: Ui, request: CallDice | StopCalling) -> None:
    ui.overlays.close_all()
    ui.match.send(request)


def _enter_roll(ui: Ui) -> FacePicker:
    def enter(roll: Roll) -> None:
        ui.overlays.close_all()
        ui.match.send(EnterCall(tuple(ui.match.now.pieces.numbers(roll.values))))

    picker = FacePicker(ui, ui.match.now.pieces, Menu(_("What was thrown?"), (), spoken=True), enter)
    ui.overlays.open(picker)
    return picker
