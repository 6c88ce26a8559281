"""A page of the lesson, which the host has put on the table's screen."""

from pigtable.panel.mode import Ui
from pigtable.panel.modes.insights import InfoPage
from pigtable.panel.view import Page


class LessonPage(InfoPage):
    pauses = False

    def __init__(self, ui: Ui, shown: Page) -> None:
        super().__init__(ui)
        self.shown = shown

    def page(self) -> Page:
        return self.shown
