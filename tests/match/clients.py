"""Clients that keep what they hear, and a pretend camera."""

from dataclasses import replace

import numpy as np

from pigtable.match.commands import Access, Command, NewGame, Sender
from pigtable.match.match import Match
from pigtable.match.roster import Entrant
from pigtable.rules import Rules
from pigtable.rules.pieces import Pigs
from pigtable.store.journal import Store
from pigtable.vision.dice import Die, Doubt
from pigtable.vision.tracking.events import Activity, PossibleThrow, SpoiltThrow, Throw, TrayStatus

ROLLING, READ = TrayStatus(Activity.ROLLING, in_flight=True), TrayStatus(Activity.READ)


def _seen(kind, values, **details):
    dice = tuple(Die(value, 50 * place, 50, 40, 1) for place, value in enumerate(values))
    return kind(t=0, dice=dice, image=np.zeros((1, 1, 3), np.uint8), **details)


def throw(*values, **details):
    return _seen(Throw, values, **details)


def possible(*values):
    return _seen(PossibleThrow, values)


def cocked(*values):
    return _seen(SpoiltThrow, values, doubt=Doubt.COCKED)


def unread(guess, *clear):
    """One die has a face that the reader does not know."""
    first, *others = (seen := _seen(SpoiltThrow, (guess, *clear), doubt=Doubt.UNCLEAR)).dice
    return replace(seen, dice=(replace(first, doubt=Doubt.UNCLEAR), *others))


def numbers(*positions):
    """What the reader calls these positions of toy pigs."""
    return [Pigs.faces.index(position) + 1 for position in positions]


class Client:
    """It acts on the last update that it has `read`, as a phone at the end of a slow line does."""

    def __init__(self, match, name=None):
        self.match, self.heard, self.seen = match, [], match.snapshot
        player = name and match.store.player_named(name).id
        self.sender = Sender(name or "host", Access.PLAYER if name else Access.HOST, player)
        match.subscribe(self.heard.append)

    def read(self):
        self.seen = self.heard[-1].snapshot if self.heard else self.seen
        return self

    def command(self, request):
        return Command(self.sender, self.seen.revision, request)

    def send(self, request):
        self.match.send(self.command(request))

    def do(self, *requests):
        for request in requests:
            self.read().send(request)

    def events(self, kind):
        return [update.event for update in self.heard if isinstance(update.event, kind)]


def key(match, name):
    """The id, or the robot's key, of whoever has this name in the game or among the people."""
    seats = {seat.name: seat.key for seat in match.snapshot.seats}
    return seats.get(name) or match.store.player_named(name).id


def playing(variant="classic", names=("Ada", "Ben"), store=None, **options):
    """A match with a working camera, and its host."""
    match = Match(store or Store(), seed=0)
    match.tick(0)
    match.tray_changed(READ)
    host = Client(match)
    host.do(NewGame(Rules(variant, **options), tuple(map(Entrant.typed, names))))
    return match, host
