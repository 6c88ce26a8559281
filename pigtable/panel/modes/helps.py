"""The help that one player gets in every game: a head start, sums, counting and the coach."""

from functools import partial

from pigtable.match.commands import EditPlayer, Play
from pigtable.match.helps import Helps, preferences_of
from pigtable.messages.language import _
from pigtable.panel.mode import Ui
from pigtable.panel.modes.menus import Choice, Chooser, choice
from pigtable.panel.modes.spelling import ask_number
from pigtable.panel.view import Item, Menu
from pigtable.rules import HeadStart

_HEAD_STARTS = (0, 5, 10, 15, 20, 25, 30, 40, 50)


def _helps(ui: Ui, name: str) -> Helps:
    guest = any(seat.name == name and not seat.player for seat in ui.match.now.seats)
    return Helps.among(preferences_of(ui.match.store, name, guest=guest))


def ask_head_start(ui: Ui, name: str) -> None:
    """It is remembered, and counts at once in any game that they are playing."""
    now = ui.match.now
    playing = now.in_play and name in now.state.names

    def give(points: int) -> None:
        if not playing or ui.match.send(Play(HeadStart(name, points))):
            ui.match.send(EditPlayer(name, preferences={"head_start": points}))

    usual = [points for points in _HEAD_STARTS if not playing or points in now.state.rules.head_starts]
    ask_number(ui, _("Head start for {name}").format(name=name), usual, _helps(ui, name).head_start, give)


class HelpsMenu(Chooser):
    def __init__(self, ui: Ui, name: str) -> None:
        super().__init__(ui)
        self._name = name

    def heading(self) -> Menu:
        return Menu(_("Help for {name}").format(name=self._name), (), text=_("Remembered for every game"))

    def offer(self) -> list[Choice]:
        ui, name = self.ui, self._name
        helps = _helps(ui, name)

        def switch(key: str, label: str, detail: str, icon: str) -> Choice:
            on = getattr(helps, key)
            change = partial(ui.match.send, EditPlayer(name, preferences={key: not on}))
            return Choice(Item(label, detail, checked=on, icon=icon), change)

        return [
            choice(_("Head start"), partial(ask_head_start, ui, name), str(helps.head_start), icon="flag"),
            switch("sums", _("Sums practice"), _("Asks what each throw makes"), "plus"),
            switch("count_pips", _("Count the pips"), _("The voice counts them aloud"), "sound"),
            switch("coach", _("Coach"), _("Shows chances and advice"), "bulb"),
        ]
