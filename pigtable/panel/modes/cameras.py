"""Choosing the camera, from live pictures of those that are there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pigtable.config.table_settings import NO_CAMERA, PHONE, SIMULATED
from pigtable.hardware.camera import CameraFault
from pigtable.match.commands import ChangeSetting
from pigtable.messages.faults import warning
from pigtable.messages.language import _
from pigtable.messages.settings import camera_help, camera_name
from pigtable.panel.cameras import CameraOption, CameraTiles
from pigtable.panel.mode import Binding, Bindings, Ui, nothing
from pigtable.panel.modes.menus import Choice, Chooser, Prompt, warn
from pigtable.panel.modes.phones import CameraCodePage
from pigtable.panel.view import Item, Menu, Message, Page, Question

_ICONS = {PHONE: "phone", SIMULATED: "die", NO_CAMERA: "pencil"}


class CameraMenu(Chooser):
    """A tile for each camera. In the welcome, `then` opens the next page, beneath any about the camera."""

    hold_is_harmless = False
    holds_cameras = True

    def __init__(self, ui: Ui, then: Callable[[], None] = nothing) -> None:
        super().__init__(ui)
        self._then, self._welcoming = then, then is not nothing
        self._options: Sequence[CameraOption] = ()

    def heading(self) -> Menu:
        found = any(each.key not in _ICONS for each in self._options)
        note = "" if found else _("No camera was found. Check that it is connected.")
        return Menu(_("Which camera watches the dice?"), (), text=note)

    def offer(self) -> list[Choice]:
        return [self._tile(option) for option in self._options]

    def page(self) -> Page:
        self._follow_cameras()
        if not self._options:
            return Message(_("Camera"), (_("Looking for cameras…"),))
        menu = super().page()
        assert isinstance(menu, Menu)
        previews = tuple(None if _is_gone(each) else each.preview for each in self._options)
        return CameraTiles(menu.title, menu.items, menu.selected, menu.text, previews=previews)

    def bindings(self) -> Bindings:
        return super().bindings() if self._options else Bindings(Binding(), Binding(), self.back)

    def previous(self) -> None:
        if self._options:
            super().previous()

    def _follow_cameras(self) -> None:
        """The cursor stays on its camera when another is plugged in."""
        aimed_at = self._options[self.selected].key if self._options else None
        self._options = self.ui.appliance.cameras() or ()
        self.refresh()
        usable = {each.key: at for at, each in enumerate(self._options) if not self.choices[at].why_not}
        if aimed_at is None:
            current = [each.key for each in self._options if each.current and each.key in usable]
            real = [key for key in usable if key not in _ICONS]
            # A first start has only a default, which a camera that is there comes before.
            aimed_at = next(iter(real + current if self._welcoming else current + real), None)
        keys = [each.key for each in self._options]
        self.select(keys.index(aimed_at) if aimed_at in keys else None)

    def _tile(self, option: CameraOption) -> Choice:
        key, problem = option.key, option.problem
        detail = warning(problem) if problem else camera_help(key)
        ticked = True if option.current and not self._welcoming else None
        item = Item(camera_name(key), detail, icon=_ICONS.get(key, "camera"), checked=ticked)
        if gone := _is_gone(option):
            item = replace(item, detail=_("Not connected"))
        return Choice(item, partial(self._choose, option)).unless(gone, detail)

    def _choose(self, option: CameraOption) -> None:
        ui, now = self.ui, self.now
        unfinished = now.in_play or (now.calling and now.calling.game_waits)
        if not (unfinished and ui.match.simulated != (option.key == SIMULATED)):
            self._use(option)
            return
        question = Question(_("End this game?"), (_("A game cannot mix simulated and real dice."),))
        end = Binding(_("Yes, end it"), partial(self._use, option), icon="warning")
        warn(ui, question, Binding(_("No, keep it"), icon="undo"), end)

    def _use(self, option: CameraOption) -> None:
        ui, had_a_game = self.ui, self.now.saved is not None
        ui.overlays.close()
        ui.match.send(ChangeSetting("camera", option.key))
        if had_a_game and self.now.saved is None:
            ui.overlays.close_all()
        self._then()
        if option.current and not self._welcoming:
            if option.key == PHONE:
                ui.overlays.open(CameraCodePage(ui))
        elif option.key not in (SIMULATED, NO_CAMERA):
            _offer_set_up(ui)


def _is_gone(option: CameraOption) -> bool:
    """One with any other fault can be chosen: it may work once it has the USB bus to itself."""
    return option.problem is not None and option.problem.fault in (CameraFault.ABSENT, CameraFault.UNPLUGGED)


def _offer_set_up(ui: Ui) -> None:
    question = Question(
        _("Set up the camera first?"), (_("It helps you to aim it. You can do it later, in Settings."),)
    )
    later = Binding(_("Not now"), icon="play")
    ui.overlays.open(
        Prompt(ui, question, later, Binding(_("Set it up"), ui.appliance.start_setup, icon="camera"))
    )
