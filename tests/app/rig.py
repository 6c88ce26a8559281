"""The whole product on virtual time, with a hand for the simulated tray and a finger for the mock pins."""

from pigtable.app.devices import SimulatedFeed
from pigtable.hardware.camera import CameraError
from pigtable.hardware.panel import Button
from pigtable.panel.inputs import TypedFace
from tests.match.clients import numbers
from tests.panel import buttons


class FaultyFeed(SimulatedFeed):
    """The simulated tray, behind a cable that a test can pull by setting `fault`."""

    def __init__(self, clock, fault=None, name="sim"):
        super().__init__(clock)
        self.fault, self._name, self.controls = fault, name, {}

    def open_camera(self):
        self._fail_if_faulty()
        feed = self

        class Camera:
            name = feed._name

            def read(self):
                feed._fail_if_faulty()
                return feed.simulator.read()

            def lock(self):
                return {"ExposureTime": 9000.0}

            def apply(self, controls):
                feed.controls = controls

            def close(self):
                pass

        return Camera()

    def _fail_if_faulty(self):
        if self.fault:
            raise CameraError(self.fault, f"The camera is {self.fault.value}.")


class Rig:
    def __init__(self, app, moves, parts):
        self.app, self.moves, self.stop = app, moves, parts.close

    @property
    def view(self):
        return self.app.panel.view

    @property
    def state(self):
        return self.app.match.snapshot.game.state

    @property
    def feed(self):
        return self.app.devices.feed

    @property
    def simulator(self):
        return self.feed.simulator

    @property
    def warnings(self):
        return " ".join(self.view.warnings)

    def wait(self, seconds):
        clock = self.app.devices.clock
        until = clock.now() + seconds
        while clock.now() < until:
            self.app.step()

    def wait_for(self, done, seconds=60):
        clock = self.app.devices.clock
        until = clock.now() + seconds
        while not done():
            assert clock.now() < until, f"still waiting at {self.view}"
            self.app.step()

    def throw(self, *faces):
        self.simulator.throw(faces)
        self.settle()

    def toss(self, *positions):
        self.simulator.pigs = True
        self.throw(*numbers(*positions))

    def say(self, *positions):
        """Accept the table's guess at the toy pigs, or else put it right."""
        self.wait(0.6)
        if sorted(self.view.page.faces) == sorted(positions):
            self.hold()
        else:
            for position in positions:
                self.app.panel.handle(TypedFace(position), self.app.devices.clock.now())
            self.wait(0.1)

    def act(self, mishap, *faces):
        self.simulator.act(mishap, faces or None)
        self.settle()

    def settle(self):
        self.app.step()
        self.wait_for(lambda: not self.app.keys.busy and (self.feed is None or self.simulator.idle))
        self.wait(0.1)

    def press(self, button, seconds=0.06, pause=0.06):
        self.app.devices.panel.drive(button, True)
        self.wait(seconds)
        self.app.devices.panel.drive(button, False)
        self.wait(pause)

    def hold(self):
        self.press(Button.HOLD, pause=0.7)

    def next(self):
        self.press(Button.NEXT, pause=0.1)

    def long_next(self):
        self.press(Button.NEXT, seconds=1)

    def choose(self, *labels):
        for label in labels:
            buttons.choose(label, view=lambda: self.view, press_hold=self.hold, press_next=self.next)

    def enter(self, *faces):
        """With no camera, Next opens the picker."""
        self.press(Button.NEXT, pause=0.5)
        self.choose(*(str(face).capitalize() for face in faces))
