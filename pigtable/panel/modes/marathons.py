"""Marathons: naming one, its running totals, and declaring it done."""

from collections.abc import Callable
from functools import partial
from itertools import count

from pigtable.match.commands import FinishMarathon
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import avatar
from pigtable.messages.language import _, ngettext
from pigtable.messages.refusals import refusal
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.menus import Choice, choice, closing, open_menu, show, warn
from pigtable.panel.modes.spelling import ask_text
from pigtable.panel.view import Menu, PlayerCard, Question, Winner
from pigtable.rules import Rules
from pigtable.store.records import Marathon


def suits(rules: Rules, marathon: Marathon) -> bool:
    """Whether this game's points can be added to the marathon's."""
    return marathon.scoring in (None, rules.scoring)


def another_game(marathon: Marathon) -> str:
    return refusal(RefusedError(Objection.OTHER_MARATHON, marathon.name))


def ask_marathon(ui: Ui, join: Callable[[str], object]) -> None:
    store, rules = ui.match.store, ui.match.now.next_game.rules
    names = (_("Marathon {number}").format(number=number) for number in count(1))
    fresh = next(name for name in names if store.marathon(name) is None)
    choices = [
        *(
            _summary(each, closing(ui, join, each.name)).unless(not suits(rules, each), another_game(each))
            for each in store.marathons()
        ),
        choice(_("New marathon"), closing(ui, join, fresh), fresh),
        choice(_("Name a new one"), closing(ui, ask_text, ui, _("Name the marathon"), join)),
        choice(_("No marathon"), closing(ui, join, "")),
    ]
    open_menu(ui, Menu(_("Marathon"), (), text=_("Add up scores over many games")), choices)


def open_marathons(ui: Ui, play: Callable[[Marathon], None]) -> None:
    """Go straight to the marathon in play, or to the only one."""
    marathons = [current] if (current := ui.match.now.marathon) else ui.match.store.marathons()
    choices = [_summary(marathon, partial(_open_marathon, ui, marathon, play)) for marathon in marathons]
    if len(choices) == 1:
        choices[0].choose()
    else:
        open_menu(ui, Menu(_("Marathons"), ()), choices)


def standings(marathon: Marathon, headline: str) -> Winner:
    players = (
        PlayerCard(seat.name, avatar(seat), marathon.totals[seat.name], current=seat.name in marathon.winners)
        for seat in sorted(marathon.seats, key=lambda seat: -marathon.totals[seat.name])
    )
    note = ngettext("{name}: totals after {n} game", "{name}: totals after {n} games", marathon.games)
    return Winner(headline, tuple(players), note.format(name=marathon.name, n=marathon.games))


def _played(marathon: Marathon) -> str:
    return ngettext("{n} game played", "{n} games played", marathon.games).format(n=marathon.games)


def _summary(marathon: Marathon, choose: Callable[[], None]) -> Choice:
    return choice(marathon.name, choose, _played(marathon))


def _open_marathon(ui: Ui, marathon: Marathon, play: Callable[[Marathon], None]) -> None:
    def confirm() -> None:
        title = _("Finish {name}?").format(name=marathon.name)
        question = Question(title, (_("The highest total wins."), _("This cannot be undone.")))
        finish = Binding(
            _("Yes, finish it"), partial(ui.match.send, FinishMarathon(marathon.name)), icon="crown"
        )
        warn(ui, question, Binding(_("No, play on"), icon="cross"), finish)

    choices = [
        choice(_("Totals"), lambda: show(ui, standings(marathon, marathon.name)), icon="trophy"),
        choice(_("Play a game"), partial(play, marathon), icon="play"),
        choice(_("Declare it done"), confirm, icon="crown"),
    ]
    open_menu(ui, Menu(marathon.name, (), text=_played(marathon)), choices)
