"""Changing the past: a misread roll, or a Skunk seat that was recorded wrongly."""

from functools import partial
from itertools import islice

from pigtable.match.commands import CorrectRoll, InsertMove
from pigtable.match.referee import revised
from pigtable.match.snapshot import Snapshot
from pigtable.messages import corrections, play
from pigtable.messages.language import _, ngettext
from pigtable.messages.refusals import refusal
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.entry import ask_throw
from pigtable.panel.modes.menus import Choice, ListMenu, open_menu, warn
from pigtable.panel.view import Item, Menu, Question
from pigtable.rules import Roll, RulesError, Sit, Stand
from pigtable.rules.game import Step

MOST_ROLLS_OFFERED = 12


class RollChooser(ListMenu):
    """Shows the picture of whichever roll the cursor is on."""

    def __init__(self, ui: Ui) -> None:
        self._rolls = list(islice(ui.match.now.real_rolls(), MOST_ROLLS_OFFERED))
        choices = [
            Choice(
                Item(step.before.current or play.round_name(step.before), _how_long_ago(age), roll.values),
                partial(self._ask_faces, index, step, roll),
            )
            for age, (index, step, roll) in enumerate(self._rolls, start=1)
        ]
        super().__init__(ui, Menu(_("Which roll was wrong?"), ()), choices)

    def heading(self) -> Menu:
        return Menu(super().heading().title, (), picture=self._rolls[self.selected][2].picture)

    def _ask_faces(self, index: int, step: Step, roll: Roll) -> None:
        text = _("Not {faces}").format(faces=play.thrown(roll.values))
        heading = Menu(_("What was it really?"), (), text=text, picture=roll.picture)
        correct = partial(self._correct, index, roll)
        ask_throw(self.ui, step.before, heading, correct, roll.values)

    def _correct(self, index: int, misread: Roll, right: Roll) -> None:
        if sorted(map(str, right.values)) == sorted(map(str, misread.values)):
            self.ui.overlays.close_all()
            self.ui.feedback.tell(_("Nothing has changed."))
        else:
            _propose(self.ui, CorrectRoll(index, right.values), self.opened_at)


def last_shared_throw(now: Snapshot) -> tuple[int, Step] | None:
    """The latest throw, if anyone could have sat before it."""
    for index, step, _roll in islice(now.real_rolls(), 1):
        if step.before.standing and step.before.turn:
            return index, step
    return None


def open_seat_fixer(ui: Ui) -> None:
    found = last_shared_throw(ui.match.now)
    assert found is not None
    index, step = found
    choices = [
        Choice(
            Item(player.name, _("was really sitting") if player.standing else _("was really standing")),
            partial(
                _propose,
                ui,
                InsertMove(index, Sit(player.name) if player.standing else Stand(player.name)),
                ui.match.now.revision,
            ),
        )
        for player in step.before.players
    ]
    open_menu(ui, Menu(_("Whose seat was wrong?"), (), text=_("At the last throw")), choices)


def _propose(ui: Ui, change: CorrectRoll | InsertMove, seen: int) -> None:
    try:
        correction = revised(ui.match.now.game, change)
    except RulesError as error:
        ui.feedback.refuse(refusal(error))
        return
    adopt = Binding(_("Yes, change it"), partial(ui.match.send, change, seen), icon="pencil")
    if correction.needs_preview:
        page = Question(_("This changes the game"), corrections.outcome(ui.match.now.state, correction))
        warn(ui, page, Binding(_("No, leave it"), ui.overlays.close_all, icon="cross"), adopt)
    else:
        adopt.act()


def _how_long_ago(age: int) -> str:
    return _("The last roll") if age == 1 else ngettext("{n} roll ago", "{n} rolls ago", age).format(n=age)
