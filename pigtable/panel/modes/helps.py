"""The help that one player gets in every game: a head start, sums, counting, the coach and their language."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pigtable.match import sums
from pigtable.match.commands import EditPlayer, Play
from pigtable.match.helps import Helps
from pigtable.messages.language import _, language_name, languages
from pigtable.panel.mode import Ui
from pigtable.panel.modes.menus import Choice, Chooser, choice, closing, open_menu
from pigtable.panel.modes.spelling import ask_number
from pigtable.panel.view import Item, Menu
from pigtable.rules import HeadStart
from pigtable.store.records import SavedSeat

_HEAD_STARTS = (0, 5, 10, 15, 20, 25, 30, 40, 50)


def _helps(ui: Ui, key: str) -> Helps:
    person = ui.match.now.people.get(key)
    return Helps.among(person.preferences if person else {})


def ask_head_start(ui: Ui, who: SavedSeat) -> None:
    """It is remembered, and counts at once in any game that they are playing."""
    now = ui.match.now
    playing = now.in_play and who in now.seats

    # It is remembered in Pig's points, so that it suits every game.
    scale = (now.state.rules if playing else now.next_game.rules).scale

    def give(points: int) -> None:
        if not playing or ui.match.send(Play(HeadStart(who.name, points))):
            ui.match.send(EditPlayer(who.key, preferences={"head_start": points // scale}))

    usual = [n * scale for n in _HEAD_STARTS if not playing or n * scale in now.state.rules.head_starts]
    current = now.next_game.head_starts.get(who.key, _helps(ui, who.key).head_start)
    ask_number(ui, _("Head start for {name}").format(name=who.name), usual, current * scale, give)


class HelpsMenu(Chooser):
    def __init__(self, ui: Ui, who: SavedSeat) -> None:
        super().__init__(ui)
        self._who = who

    def heading(self) -> Menu:
        return Menu(_("Help for {name}").format(name=self._who.name), (), text=_("Remembered for every game"))

    def offer(self) -> list[Choice]:
        ui, who = self.ui, self._who
        helps = _helps(ui, who.key)

        def switch(key: str, label: str, detail: str, icon: str) -> Choice:
            on = getattr(helps, key)
            change = partial(ui.match.send, EditPlayer(who.key, preferences={key: not on}))
            return Choice(Item(label, detail, checked=on, icon=icon), change)

        def one_of(key: str, label: str, options: Mapping[Any, str], current: object, icon: str) -> Choice:
            choices = [
                Choice(
                    Item(words, checked=value == current),
                    closing(ui, ui.match.send, EditPlayer(who.key, preferences={key: value})),
                )
                for value, words in options.items()
            ]
            heading = Menu(label, (), list(options).index(current))
            return choice(label, partial(open_menu, ui, heading, choices), options[current], icon=icon)

        levels = {
            sums.middle_of(level): _("Up to {most}").format(most=most) if most else _("Any size")
            for level, most in enumerate(sums.LEVELS)
        }
        voices = {"": _("Same as the table"), **{code: language_name(code) for code in languages()}}
        return [
            switch("sums", _("Sums practice"), _("Asks what each throw makes"), "plus"),
            one_of(
                "sums_steps",
                _("Level of sums"),
                levels,
                sums.middle_of(sums.level(helps.sums_steps)),
                "chart",
            ),
            switch("count_pips", _("Count the pips"), _("The voice counts them aloud"), "sound"),
            switch("coach", _("Coach"), _("Shows chances and advice"), "bulb"),
            one_of("language", _("Voice's language"), voices, helps.language, "book"),
        ]
