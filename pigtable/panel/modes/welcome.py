"""A first start: the language, then the camera, then who plays."""

from functools import partial

from pigtable.match.commands import ChangeSetting
from pigtable.messages.language import _, in_language, language_name, languages
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.cameras import CameraMenu
from pigtable.panel.modes.menus import Choice, Chooser, choice
from pigtable.panel.modes.new_game import LineUpMenu
from pigtable.panel.view import Menu, Page


class Welcome(Chooser):
    """The languages, each under its own name. The page speaks the one that the cursor is on."""

    holds_cameras = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        # The system's language comes first, so that most people need one press.
        self._codes = sorted(languages(), key=self.now.settings.language.__ne__)

    def heading(self) -> Menu:
        return Menu(_("Welcome! Which language?"), ())

    def offer(self) -> list[Choice]:
        return [choice(language_name(code), partial(self._choose, code)) for code in self._codes]

    def page(self) -> Page:
        with in_language(self._codes[self.selected]):
            return super().page()

    def bindings(self) -> Bindings:
        with in_language(self._codes[self.selected]):
            return (
                super()
                .bindings()
                ._replace(long_next=Binding(_("Skip"), self.ui.overlays.close, icon="onward"))
            )

    def _choose(self, code: str) -> None:
        self.ui.match.send(ChangeSetting("language", code))
        self.ui.overlays.open(CameraMenu(self.ui, self._ask_who_plays))

    def _ask_who_plays(self) -> None:
        self.ui.overlays.close_all()
        self.ui.overlays.open(LineUpMenu(self.ui))
