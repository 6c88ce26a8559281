"""The kinds of mode that the others are made from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pigtable.table.inputs import Action, Sighting, Throw
from pigtable.table.stage import Stage
from pigtable.table.view import Buttons, CueKind, Face, Item, Menu, Page


class Mode(ABC):
    """One page and its buttons. Unless it says otherwise, a long Next goes back and all else is ignored."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.session = stage.session

    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    def buttons(self) -> Buttons: ...

    @property
    def takes_throws(self) -> bool:
        return False

    def hold(self) -> None:
        return

    def next(self) -> None:
        return

    def long_next(self) -> None:
        self.stage.close()

    def previous(self) -> None:
        return

    def pick(self, index: int) -> None:
        return

    def type_face(self, face: Face) -> None:
        return

    def type_text(self, text: str) -> None:
        return

    def erase(self) -> None:
        self.long_next()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, Throw) and self.session.uses_dice:
            self.stage.refuse("That throw did not count. Go back to the game first.")

    def tick(self) -> None:
        return


class Option(NamedTuple):
    item: Item
    choose: Callable[[], object]


class Chooser(Mode):
    """A menu. Its options are asked for afresh each time, so that they can change."""

    selected = 0

    @abstractmethod
    def heading(self) -> Menu:
        """The page without its items."""

    @abstractmethod
    def options(self) -> Sequence[Option]: ...

    def page(self) -> Page:
        items = tuple(option.item for option in self.options())
        return replace(self.heading(), items=items, selected=self.selected % len(items))

    def buttons(self) -> Buttons:
        return Buttons("Choose", "Move on", "Back")

    def hold(self) -> None:
        self.pick(self.selected % len(self.options()))

    def next(self) -> None:
        self._move(1)

    def previous(self) -> None:
        self._move(-1)

    def pick(self, index: int) -> None:
        options = self.options()
        if 0 <= index < len(options):
            self.selected = index
            self.stage.signal(CueKind.CLICK)
            options[index].choose()

    def _move(self, step: int) -> None:
        self.selected = (self.selected + step) % len(self.options())
        self.stage.signal(CueKind.CLICK)


class ListMenu(Chooser):
    """A menu whose options never change."""

    def __init__(self, stage: Stage, heading: Menu, options: Sequence[Option]) -> None:
        super().__init__(stage)
        self._heading, self._options = heading, options
        self.selected = heading.selected

    def heading(self) -> Menu:
        return self._heading

    def options(self) -> Sequence[Option]:
        return self._options


@dataclass(frozen=True)
class Answer:
    label: str
    give: Callable[[], object]


class Prompt(Mode):
    """A fixed page with one answer on Hold and another on Next. It closes before either is given."""

    def __init__(self, stage: Stage, page: Page, hold: Answer, next: Answer | None = None) -> None:
        super().__init__(stage)
        self._page, self._hold, self._next = page, hold, next or hold
        stage.ignore(Action.HOLD, Action.NEXT)

    def page(self) -> Page:
        return self._page

    def buttons(self) -> Buttons:
        return Buttons(self._hold.label, self._next.label, "Back")

    def hold(self) -> None:
        self._give(self._hold)

    def next(self) -> None:
        self._give(self._next)

    def _give(self, answer: Answer) -> None:
        self.stage.close()
        self.stage.signal(CueKind.CLICK)
        answer.give()


def nothing() -> None:
    """The answer that leaves things as they are."""


def option(label: str, choose: Callable[[], object], detail: str = "", *, icon: str = "") -> Option:
    return Option(Item(label, detail, icon=icon), choose)
