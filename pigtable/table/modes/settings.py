"""The Settings menu, and camera set-up, whose steps the app supplies."""

from functools import partial

from pigtable.store.errors import CannotForgetError
from pigtable.table.inputs import Action, ShowSetup, Sighting
from pigtable.table.modes.base import Chooser, ListMenu, Mode, Option, option
from pigtable.table.outputs import SetupPress, StartSetup
from pigtable.table.stage import Stage
from pigtable.table.view import Buttons, CameraState, Item, Menu, Page

_SWITCHES = (
    ("sound", "Sound", "", "sound"),
    ("coach", "Coach", "Shows chances and advice", "bulb"),
    ("sum_first", "Sums first", "Waits before giving the answer", "pencil"),
    ("wait_after_bust", "Wait after a bust", "Next passes the die", "pause"),
    ("robots_throw", "Robots throw", "With their own on-screen dice", "die"),
)


class Settings(Chooser):
    def heading(self) -> Menu:
        return Menu("Settings", ())

    def options(self) -> list[Option]:
        preferences = self.session.preferences
        options = [
            Option(
                Item(label, detail, checked=getattr(preferences, name), icon=icon),
                partial(self.session.toggle, name),
            )
            for name, label, detail, icon in _SWITCHES
        ]
        return [
            *options,
            option("Camera set-up", self._set_up, icon="camera"),
            option("Forget a name", self._forget, icon="cross"),
        ]

    def _set_up(self) -> None:
        if self.stage.camera.state is CameraState.NONE:
            self.stage.refuse("There is no camera to set up.")
        else:
            self.stage.send(StartSetup())

    def _forget(self) -> None:
        def forget(name: str) -> None:
            try:
                self.session.forget(name)
            except CannotForgetError as error:
                self.stage.refuse(str(error))
                return
            self.stage.close()
            self.stage.tell(f"{name} is forgotten.")

        if options := [option(name, partial(forget, name)) for name in self.session.names()]:
            self.stage.open(ListMenu(self.stage, Menu("Forget which name?", (), grid=True), options))
        else:
            self.stage.refuse("No names are remembered.")


class SetupStep(Mode):
    def __init__(self, stage: Stage, step: ShowSetup) -> None:
        super().__init__(stage)
        self._step = step

    def page(self) -> Page:
        return self._step.page

    def buttons(self) -> Buttons:
        return self._step.buttons

    @property
    def takes_throws(self) -> bool:
        # Set-up asks to see each face, so the simulator's keys must work here.
        return True

    def hold(self) -> None:
        self.stage.send(SetupPress(Action.HOLD))

    def next(self) -> None:
        self.stage.send(SetupPress(Action.NEXT))

    def long_next(self) -> None:
        self.stage.send(SetupPress(Action.LONG_NEXT))

    def see(self, sighting: Sighting) -> None:
        return
