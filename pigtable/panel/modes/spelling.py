"""Spelling a name or a number, by button or by keyboard."""

import string
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from pigtable.errors import PigtableError
from pigtable.messages.language import _
from pigtable.messages.refusals import refusal
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.menus import Choice, Chooser, choice, closing, open_menu
from pigtable.panel.view import Item, Menu
from pigtable.rules.names import MAX_NAME_LENGTH, clean_name

# Those that Unicode does not make from a letter and a mark.
_RELATIVES = {"a": "æ", "d": "đð", "i": "ı", "l": "ł", "o": "øœ", "s": "ß", "t": "þ"}
_WITH_MARKS = "".join(map(chr, [*range(0xE0, 0x180), 0x219, 0x21B, *range(0x3AC, 0x3CF)]))


def accented(letter: str) -> list[str]:
    """The forms of a letter, in its case: é, è and so on for e."""
    base = letter.lower()
    forms = [each for each in _WITH_MARKS if each.islower() and unicodedata.normalize("NFD", each)[0] == base]
    forms = [each for each in (*forms, *_RELATIVES.get(base, "")) if each != base]
    capitals = [each.upper() for each in forms if len(each.upper()) == 1 and each.upper() != letter]
    return capitals if letter.isupper() else forms


class Speller(Chooser):
    """The on-screen keyboard. Stays open, saying why, if `accept` raises a PigtableError."""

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
        if not self._digits:
            accent = choice(_("Accent"), self._ask_accent)
            keys += [
                accent.unless(
                    not accented(self._text[-1:]), _("First choose the letter that takes the accent.")
                ),
                choice("-", partial(self.type_text, "-")),
                choice(_("Space"), partial(self.type_text, " ")),
            ]
        return [*keys, choice(_("Erase"), self.erase), choice(_("Done"), self._finish)]

    def bindings(self) -> Bindings:
        # Done can be thirty presses away, and going back would throw the spelling away.
        done = Binding(_("Done"), self._finish, icon="tick") if self._text.strip() else self.back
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
        self.type_text(key.lower() if self._text[-1:].strip(" -") else key)

    def _ask_accent(self) -> None:
        def put(letter: str) -> None:
            self._text = self._text[:-1] + letter

        choices = [choice(letter, closing(self.ui, put, letter)) for letter in accented(self._text[-1])]
        open_menu(self.ui, Menu(_("Which accent?"), (), grid=True), choices)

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
    # The cursor starts at the lowest, since the numbers just before the present one would be furthest away.
    choices = [Choice(Item(str(n), checked=n == current or None), closing(ui, accept, n)) for n in usual]
    heading = Menu(title, (), grid=True)
    open_menu(ui, heading, [*choices, choice(_("Other"), closing(ui, ui.overlays.open, speller))])
