"""Spelling a name or a number, by button or by keyboard."""

import string
from collections.abc import Callable, Sequence
from functools import partial

from pigtable.rules import RulesError
from pigtable.rules.names import MAX_NAME_LENGTH, clean_name
from pigtable.table.modes.base import Chooser, ListMenu, Option, option
from pigtable.table.stage import Stage
from pigtable.table.view import Buttons, Menu


class Speller(Chooser):
    """Stays open, saying why, if `accept` raises a RulesError."""

    def __init__(
        self, stage: Stage, title: str, accept: Callable[[str], object], *, digits: bool = False
    ) -> None:
        super().__init__(stage)
        self._title, self._accept, self._digits = title, accept, digits
        self._text = ""

    def heading(self) -> Menu:
        return Menu(self._title, (), grid=True, entry=self._text)

    def options(self) -> list[Option]:
        keys = [
            option(key, partial(self._add_key, key))
            for key in (string.digits if self._digits else string.ascii_uppercase)
        ]
        space = [] if self._digits else [option("Space", partial(self.type_text, " "))]
        return [*keys, *space, option("Erase", self.erase), option("Done", self._finish)]

    def buttons(self) -> Buttons:
        return Buttons("Choose", "Move on", "Done" if self._text.strip() else "Back")

    def long_next(self) -> None:
        # Done can be thirty presses away, and going back would throw the spelling away.
        self._finish()

    def type_text(self, text: str) -> None:
        text, entered, _ = text.partition("\n")
        fits = string.digits.__contains__ if self._digits else str.isprintable
        self._text = (self._text + "".join(filter(fits, text)))[:MAX_NAME_LENGTH]
        if entered:
            self._finish()

    def erase(self) -> None:
        self._text = self._text[:-1]

    def _add_key(self, key: str) -> None:
        self.type_text(key.lower() if self._text[-1:].strip() else key)

    def _finish(self) -> None:
        self.stage.close()
        if not self._text.strip():
            return
        try:
            self._accept(clean_name(self._text))
        except RulesError as error:
            self._text = ""
            self.stage.open(self)
            self.stage.refuse(str(error))


def ask_number(
    stage: Stage, title: str, usual: Sequence[int], current: int, accept: Callable[[int], object]
) -> None:
    """Offer the `usual` numbers, and a way to spell any other."""

    def choose(number: int) -> None:
        stage.close()
        accept(number)

    def spell() -> None:
        stage.close()
        stage.open(Speller(stage, title, lambda text: accept(int(text)), digits=True))

    options = [option(str(number), partial(choose, number)) for number in usual]
    selected = usual.index(current) if current in usual else 0
    stage.open(ListMenu(stage, Menu(title, (), selected, grid=True), [*options, option("Other", spell)]))
