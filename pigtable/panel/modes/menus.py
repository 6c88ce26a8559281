"""The kinds of mode that most others are made from: menus and prompts."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pigtable.messages.language import _
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.view import Item, Menu, Page, Question


class Choice(NamedTuple):
    """An item of a menu, and what choosing it does.

    With a reason `why_not`, it keeps its place. Next passes over it, and a touch gives the reason.
    """

    item: Item
    choose: Callable[[], object]
    why_not: str = ""

    def unless(self, unavailable: object, why_not: str) -> "Choice":
        return self._replace(why_not=self.why_not or why_not) if unavailable else self


def choice(label: str, choose: Callable[[], object], detail: str = "", *, icon: str = "") -> Choice:
    return Choice(Item(label, detail, icon=icon), choose)


class Chooser(Mode):
    """A menu. The cursor starts on the first item that can be chosen."""

    hold_is_harmless = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._cursor: int | None = None
        self._choices: Sequence[Choice] | None = None

    @abstractmethod
    def heading(self) -> Menu:
        """The page without its items."""

    @abstractmethod
    def offer(self) -> Sequence[Choice]: ...

    @property
    def choices(self) -> Sequence[Choice]:
        if self._choices is None:
            self._choices = self.offer()
        return self._choices

    @property
    def selected(self) -> int:
        if self._cursor is None:
            return next((index for index, each in enumerate(self.choices) if not each.why_not), 0)
        return self._cursor % len(self.choices)

    def select(self, index: int | None) -> None:
        self._cursor = index
        self.refresh()

    def refresh(self) -> None:
        self._choices = None

    def page(self) -> Page:
        items = tuple(
            replace(each.item, enabled=each.item.enabled and not each.why_not) for each in self.choices
        )
        return replace(self.heading(), items=items, selected=self.selected)

    def bindings(self) -> Bindings:
        return Bindings(
            Binding(_("Choose"), lambda: self.pick(self.selected), self.hold_is_harmless),
            Binding(_("Move on"), partial(self._move, 1), harmless=True),
            self.back,
            self.step_back,
        )

    def previous(self) -> None:
        self._move(-1)

    def pick(self, index: int) -> None:
        if not 0 <= index < len(self.choices):
            return
        chosen = self.choices[index]
        if chosen.why_not:
            self.ui.feedback.refuse(chosen.why_not)
        else:
            self._cursor = index
            self.ui.feedback.click()
            chosen.choose()

    def _move(self, step: int) -> None:
        count, start = len(self.choices), self.selected
        onward = ((start + step * far) % count for far in range(1, count + 1))
        self._cursor = next((index for index in onward if not self.choices[index].why_not), start + step)
        self.ui.feedback.click()


class ListMenu(Chooser):
    """A menu whose choices never change."""

    def __init__(self, ui: Ui, heading: Menu, choices: Sequence[Choice]) -> None:
        super().__init__(ui)
        self._heading, self._fixed = heading, choices
        self.select(heading.selected or None)

    def heading(self) -> Menu:
        return self._heading

    def offer(self) -> Sequence[Choice]:
        return self._fixed


def open_menu(ui: Ui, heading: Menu, choices: Sequence[Choice]) -> None:
    ui.overlays.open(ListMenu(ui, heading, choices))


def closing(ui: Ui, then: Callable[..., object], *args: object) -> Callable[[], None]:
    """An action that first closes the mode in which it is chosen."""

    def act() -> None:
        ui.overlays.close()
        then(*args)

    return act


class Prompt(Mode):
    """A fixed page with one answer on Hold and another on Next. It closes before either is given."""

    def __init__(self, ui: Ui, page: Page, hold: Binding, next: Binding | None = None) -> None:
        super().__init__(ui)
        self._page, self._answers = page, (hold, next or hold)

    def page(self) -> Page:
        return self._page

    def bindings(self) -> Bindings:
        hold, next = (
            Binding(answer.label, partial(self._give, answer), icon=answer.icon) for answer in self._answers
        )
        return Bindings(hold, next, self.back)

    def _give(self, answer: Binding) -> None:
        self.ui.overlays.close()
        self.ui.feedback.click()
        answer.act()


def warn(ui: Ui, question: Question, no: Binding, yes: Binding) -> None:
    """Ask before what was chosen with Hold is done. Yes is on Next, so no amount of Hold can do it."""
    ui.overlays.open(Prompt(ui, question, no, yes))


def show(ui: Ui, page: Page) -> None:
    ui.overlays.open(Prompt(ui, page, Binding(_("OK"), icon="tick")))
