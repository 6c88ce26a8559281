"""The Settings menu."""

from functools import partial

from pigtable import __version__
from pigtable.config.table_settings import LISTED, SETTINGS
from pigtable.match.commands import ChangeSetting, ForgetLearning
from pigtable.messages import settings
from pigtable.messages.language import _, say
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.cameras import CameraMenu
from pigtable.panel.modes.menus import Choice, Chooser, choice, closing, open_menu, warn
from pigtable.panel.view import Item, Menu, Question


def setting_choice(ui: Ui, name: str) -> Choice:
    """A setting's line in a menu: a switch, or a line that opens a list of its values."""
    setting, value = SETTINGS[name], getattr(ui.match.now.settings, name)
    title, labels = say(setting.title), settings.choices(setting, value, ui.appliance.sound_outputs())
    if not labels:
        item = Item(title, say(setting.help), checked=value, icon=setting.icon)
        return Choice(item, partial(ui.match.send, ChangeSetting(name, not value)))
    choices = [
        Choice(Item(label, checked=each == value), closing(ui, ui.match.send, ChangeSetting(name, each)))
        for each, label in labels.items()
    ]
    heading = Menu(title, (), list(labels).index(value) if value in labels else 0)
    return choice(title, partial(open_menu, ui, heading, choices), labels.get(value, ""), icon=setting.icon)


class SettingsMenu(Chooser):
    def heading(self) -> Menu:
        return Menu(_("Settings"), (), text=f"pigtable {__version__}")

    def offer(self) -> list[Choice]:
        ui = self.ui
        camera, in_use = SETTINGS["camera"], settings.camera_name(self.now.settings.camera)
        set_up = choice(_("Camera set-up"), ui.appliance.start_setup, icon="camera")
        return [
            *(setting_choice(ui, name) for name in LISTED),
            choice(say(camera.title), lambda: ui.overlays.open(CameraMenu(ui)), in_use, icon=camera.icon),
            set_up.unless(self.now.tray is None, _("There is no camera to set up.")),
            choice(
                _("Forget taught dice"), self._forget_dice, _("What the camera has learned"), icon="camera"
            ),
        ]

    def _forget_dice(self) -> None:
        ui = self.ui
        lines = (_("The camera forgets the dice and toy pigs that you taught it."),)
        keep = Binding(_("No, keep it"), icon="undo")
        forget = Binding(_("Yes, forget"), partial(ui.match.send, ForgetLearning()), icon="warning")
        warn(ui, Question(_("Forget what was learned?"), lines), keep, forget)
