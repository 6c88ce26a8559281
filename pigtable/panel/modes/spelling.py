"""Spelling a name or a number, by button or by keyboard."""

import string
from collections.abc import Callable, Sequence
from functools import partial

from pigtable.errors import PigtableError
from pigtable.messages.language import _
from pigtable.messages.refusals import refusal
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.menus import Choice, Chooser, choice, closing, open_menu
from pigtable.panel.view import Menu
from pigtable.rules.names import MAX_NAME_LENGTH, clean_name


class Speller(Chooser):
    """Stays open, saying why, if `accept` raises a PigtableError."""

    def __init__(self, ui: Ui, title: str, accept: Callable[[str], object], *, digits: bool = False) -> None:
        super().__init__(ui)
        self._title, self._accept, self._digits = title, accept, digits
        self._text = ""

    def heading(self) -> Menu:
        return Menu(self._title, (), grid=True, entry=self._text)

    def offer(self) -> list[Choice]:
        # Translators: the keys of the on-screen keyboard. Add the letters that names need.
        alphabet = _("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        keys = [
            choice(key, partial(self._add_key, key)) for key in (string.digits if self._digits else alphabet)
        ]
        space = [] if self._digits else [choice(_("Space"), partial(self.type_text, " "))]
        return [*keys, *space, choice(_("Erase"), self.erase), choice(_("Done"), self._finish)]

    def bindings(self) -> Bindings:
        # Done can be thirty presses away, and going back would throw the spelling away.
        done = Binding(_("Done"), self._finish) if self._text.strip() else self.back
        return super().bindings()._replace(long_next=done)

    def type_text(self, text: str) -> None:
        text, entered, _rest = text.partition("\n")
        fits = string.digits.__contains__ if self._digits else str.isprintable
        self._text = (self._text + "".join(filter(fits, text)))[:MAX_NAME_LENGTH]
        if entered:
            self._finish()

    def erase(self) -> None:
        self._text = self._text[:-1]

    def _add_key(self, key: str) -> None:
        self.type_text(key.lower() if self._text[-1:].strip() else key)

    def _finish(self) -> None:
        self.ui.overlays.close()
        if not self._text.strip():
            return
        try:
            self._accept(clean_name(self._text))
        except PigtableError as error:
            self._text = ""
            self.ui.overlays.open(self)
            self.ui.feedback.refuse(refusal(error))


def ask_text(ui: Ui, title: str, accept: Callable[[str], object]) -> None:
    ui.overlays.open(Speller(ui, title, accept))


def ask_number(
    ui: Ui, title: str, usual: Sequence[int], current: int, accept: Callable[[int], object]
) -> None:
    """Offer the `usual` numbers, and a way to spell any other."""
    speller = Speller(ui, title, lambda text: accept(int(text)), digits=True)
    choices = [choice(str(number), closing(ui, accept, number)) for number in usual]
    heading = Menu(title, (), usual.index(current) if current in usual else 0, grid=True)
    open_menu(ui, heading, [*choices, choice(_("Other"), closing(ui, ui.overlays.open, speller))])
