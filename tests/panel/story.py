"""A match and its panel on virtual time, worked by two buttons and a pretend camera."""

from typing import NamedTuple

from pigtable.app.reports import reports
from pigtable.hardware.panel import Button, ButtonEvent
from pigtable.match.match import Match
from pigtable.match.questions import Contact
from pigtable.panel.inputs import Pick
from pigtable.panel.mode import Appliance
from pigtable.panel.panel import TablePanel
from pigtable.panel.phones import Phones
from pigtable.rules import Rules
from pigtable.store.journal import Store
from pigtable.vision.tracking.events import Activity, TrayEvent, TrayStatus
from tests.match.clients import READ, ROLLING, numbers, throw
from tests.panel import buttons

READY, DARK, NO_CAMERA = TrayStatus(), TrayStatus(Activity.TOO_DARK), None


class Down(NamedTuple):
    button: Button


class Up(NamedTuple):
    button: Button


class Story:
    def __init__(self, store=None, camera=READY, defaults=None, outputs=(), phones=None, **options):
        self.store = store or Store()
        self.match = Match(self.store, seed=0, rules=defaults, **options)
        self.updates, self.cues, self.asked = [], [], []
        self.match.subscribe(self.updates.append)
        appliance = Appliance(
            lambda: self.asked.append("shut down"),
            lambda: self.asked.append("set up"),
            self.asked.append,
            lambda: outputs,
            phones or Phones(),
        )
        self.panel = TablePanel(self.match, appliance)
        self.now = 1000.0
        self.pictures = 0
        self.match.resume()
        self.send(camera)
        self.wait(1)

    @classmethod
    def playing(cls, variant="classic", players=("Ada", "Ben"), *, rules=None, roll_off=False, **options):
        story = cls(**options)
        story.panel.start(Rules(variant, **(rules or {})), players, roll_off=roll_off)
        return story

    def send(self, *events):
        """Presses go to the panel, and what the camera sees goes to the match."""
        for event in events:
            self.match.advance(self.now)
            if isinstance(event, TrayEvent):
                self.pictures += 1
                self.match.see(event, f"picture {self.pictures}")
            elif isinstance(event, TrayStatus | None):
                self.match.tray_changed(event)
            elif isinstance(event, Down | Up):
                self.panel.handle(ButtonEvent(event.button, isinstance(event, Down), self.now), self.now)
            else:
                self.panel.handle(event, self.now)
            self.panel.tick(self.now)
        self.cues += self.panel.take_cues()

    def wait(self, seconds, step=0.5):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + step)
            self.match.tick(self.now)
            self.panel.tick(self.now)
        self.send()

    def press(self, button, seconds=0.1, pause=0.6):
        self.send(Down(button))
        self.wait(seconds)
        self.send(Up(button))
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

    def touch(self, label):
        self.send(Pick(self.labels.index(label)))

    def menu(self, *labels):
        self.press_long()
        self.choose(*labels)

    def start_throw(self):
        self.send(ROLLING)

    def land(self, *values, **details):
        self.send(throw(*values, **details), READ)

    def throw(self, *values, **details):
        self.start_throw()
        self.wait(0.5)
        self.land(*values, **details)

    def toss(self, *positions, contact=Contact.APART, seen_as=None):
        """The camera takes the toy pigs to have landed so, and the players look at the screen."""
        self.start_throw()
        self.wait(0.5)
        self.pictures += 1
        self.match.see((seen_as or throw)(*numbers(*positions)), f"picture {self.pictures}", contact)
        self.send(READ)
        self.wait(1)

    def turn(self, *throws):
        """Throw each of these, then hold."""
        for values in throws:
            self.throw(*(values if isinstance(values, tuple) else (values,)))
        self.press_hold()

    @property
    def records(self):
        """The lines that `play --json` would have printed."""
        return [report.record for update in self.updates for report in reports(update)]

    @property
    def events(self):
        return [record["event"] for record in self.records]

    @property
    def view(self):
        return self.panel.view

    @property
    def page(self):
        return self.view.page

    @property
    def labels(self):
        return [item.label for item in self.page.items]

    @property
    def enabled(self):
        return [item.label for item in self.page.items if item.enabled]

    @property
    def game(self):
        return self.match.snapshot.game

    @property
    def dice_expected(self):
        return self.match.snapshot.dice_expected

    @property
    def state(self):
        return self.game.state

    @property
    def scores(self):
        return self.state.scores

    @property
    def current(self):
        return self.state.current
