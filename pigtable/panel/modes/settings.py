"""The Settings menu, and camera set-up, whose steps the app supplies."""

from collections.abc import Mapping
from functools import partial

from pigtable import __version__
from pigtable.config.settings import VOICE_LEVELS
from pigtable.hardware.speakers import AUTO, Socket, SoundOutput
from pigtable.match.commands import ChangeSetting, ForgetLearning
from pigtable.messages import camera_setup, speech
from pigtable.messages.language import _, language_name, languages, share
from pigtable.panel.inputs import Action
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.menus import Choice, Chooser, Prompt, choice, closing, open_menu
from pigtable.panel.view import CameraSetup, Item, Menu, Page, Question
from pigtable.vision.setup.progress import SetupProgress, SetupStep

_VOLUMES = (20, 40, 60, 80, 100)


def switch(ui: Ui, name: str, label: str, detail: str, icon: str) -> Choice:
    on = getattr(ui.match.now.settings, name)
    return Choice(
        Item(label, detail, checked=on, icon=icon), partial(ui.match.send, ChangeSetting(name, not on))
    )


class SettingsMenu(Chooser):
    def heading(self) -> Menu:
        return Menu(_("Settings"), (), text=f"pigtable {__version__}")

    def offer(self) -> list[Choice]:
        ui = self.ui
        outputs = {output.id: _output_name(output) for output in ui.appliance.sound_outputs()}
        set_up = choice(_("Camera set-up"), ui.appliance.start_setup, icon="camera")
        return [
            switch(ui, "sound", _("Sound"), "", "sound"),
            switch(ui, "coach", _("Coach"), _("Shows chances and advice"), "bulb"),
            switch(ui, "sum_first", _("Sums first"), _("Asks what each throw makes"), "plus"),
            switch(ui, "wait_after_bust", _("Wait after a bust"), _("Next passes the die"), "pause"),
            switch(ui, "robots_throw", _("Robots throw"), _("With their own on-screen dice"), "die"),
            set_up.unless(self.now.tray is None, _("There is no camera to set up.")),
            self._one_of("volume", _("Volume"), "sound", {each: share(each / 100) for each in _VOLUMES}),
            self._one_of("sound_output", _("Speaker"), "sound", {AUTO: _("Automatic"), **outputs}),
            self._one_of(
                "language", _("Language"), "book", {code: language_name(code) for code in languages()}
            ),
            self._one_of("voice", _("Voice"), "sound", {each: speech.level(each) for each in VOICE_LEVELS}),
            switch(ui, "read_aloud", _("Read aloud"), _("Reads every menu and page"), "book"),
            switch(ui, "large_print", _("Large print"), "", "lens"),
            choice(_("Forget faces"), self._forget_faces, _("What the camera has learned"), icon="camera"),
        ]

    def _forget_faces(self) -> None:
        ui = self.ui
        lines = (_("The camera forgets the dice and toy pigs that you taught it."),)
        keep = Binding(_("No, keep it"), icon="undo")
        # Yes is on Next, so that no amount of pressing Hold through the menus can erase anything.
        forget = Binding(_("Yes, forget"), partial(ui.match.send, ForgetLearning()), icon="warning")
        ui.overlays.open(Prompt(ui, Question(_("Forget what was learned?"), lines), keep, forget))

    def _one_of(
        self, name: str, label: str, icon: str, values: Mapping[int, str] | Mapping[str, str]
    ) -> Choice:
        ui, value = self.ui, getattr(self.now.settings, name)
        choices = [
            Choice(Item(words, checked=each == value), closing(ui, ui.match.send, ChangeSetting(name, each)))
            for each, words in values.items()
        ]
        selected = next((index for index, each in enumerate(choices) if each.item.checked), None)
        detail = "" if selected is None else choices[selected].item.label
        return choice(
            label, partial(open_menu, ui, Menu(label, (), selected or 0), choices), detail, icon=icon
        )


def _output_name(output: SoundOutput) -> str:
    return _("Headphone socket") if output.socket is Socket.HEADPHONES else output.name


class SetupMode(Mode):
    def __init__(self, ui: Ui, progress: SetupProgress) -> None:
        super().__init__(ui)
        self.progress = progress

    def page(self) -> Page:
        words, progress = camera_setup.step(self.progress), self.progress
        checks = tuple(Item(line, checked=passed) for line, passed in words.checks)
        faces = progress.faces_seen if progress.step is SetupStep.FACES else None
        return CameraSetup(words.title, words.text, checks, faces)

    def bindings(self) -> Bindings:
        words, press = camera_setup.step(self.progress), self.ui.appliance.press_setup
        back = _("Leave") if self.progress.step is SetupStep.TRAY else _("Back")
        return Bindings(
            Binding(words.hold, partial(press, Action.HOLD), harmless=True),
            Binding(words.next, partial(press, Action.NEXT), harmless=True),
            Binding(back, partial(press, Action.LONG_NEXT)),
        )
