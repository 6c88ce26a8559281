"""A table on virtual time, worked by two buttons and a pretend camera."""

from pigtable.rules import Rules
from pigtable.store.journal import Store
from pigtable.table.inputs import Button, ButtonDown, ButtonUp, CameraChanged, Throw
from pigtable.table.outputs import Moved
from pigtable.table.table import Table
from pigtable.table.view import CameraState
from tests.table import buttons


class Story:
    def __init__(self, store=None, **options):
        self.store = store or Store()
        self.table = Table(self.store, seed=0, **options)
        self.now = 1000.0
        self.outputs = []
        self.pictures = 0

    @classmethod
    def playing(cls, variant="classic", players=("Ada", "Ben"), *, rules=None, **options):
        story = cls(**options)
        story.table.start(Rules(variant, **(rules or {})), players)
        return story

    def send(self, *events):
        for event in events:
            self.table.handle(event, self.now)
        self.outputs += self.table.take_outputs()

    def wait(self, seconds, step=0.5):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + step)
            self.table.tick(self.now)
        self.send()

    def press(self, button, seconds=0.1, pause=0.6):
        self.send(ButtonDown(button))
        self.wait(seconds)
        self.send(ButtonUp(button))
        self.wait(0.05)
        self.wait(pause - 0.05)

    def press_hold(self):
        self.press(Button.HOLD)

    def press_next(self):
        self.press(Button.NEXT)

    def press_long(self):
        self.press(Button.NEXT, seconds=1)

    def mash(self, *order, times=8):
        for button in order * times:
            self.press(button, seconds=0.08, pause=0.1)
        self.wait(2)

    def choose(self, *labels):
        for label in labels:
            buttons.choose(
                label, view=lambda: self.view, press_hold=self.press_hold, press_next=self.press_next
            )

    def menu(self, *labels):
        self.press_long()
        self.choose(*labels)

    def start_throw(self):
        self.send(CameraChanged(CameraState.ROLLING, in_flight=True))

    def land(self, *values):
        self.pictures += 1
        self.send(Throw(values, f"picture {self.pictures}"), CameraChanged(CameraState.READ))

    def throw(self, *values):
        self.start_throw()
        self.wait(0.5)
        self.land(*values)

    def turn(self, *throws):
        """Throw each of these, then hold."""
        for values in throws:
            self.throw(*(values if isinstance(values, tuple) else (values,)))
        self.press_hold()

    def sent(self, kind):
        return [output for output in self.outputs if isinstance(output, kind)]

    @property
    def events(self):
        return [moved.record["event"] for moved in self.sent(Moved)]

    @property
    def view(self):
        return self.table.view

    @property
    def page(self):
        return self.view.page

    @property
    def labels(self):
        return [item.label for item in self.page.items]

    @property
    def state(self):
        return self.table.game.state

    @property
    def scores(self):
        return self.state.scores

    @property
    def current(self):
        return self.state.current
