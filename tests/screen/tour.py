"""A walk through a real Table that stops at each of its screens."""

import random
from dataclasses import replace

import numpy as np

from pigtable.rules import VARIANTS, Rules
from pigtable.store.journal import Store
from pigtable.table.inputs import (
    Action,
    CameraChanged,
    MaybeThrow,
    Pick,
    ShowSetup,
    Throw,
    Trouble,
    TypedFace,
    TypedText,
    UnsureThrow,
)
from pigtable.table.preferences import Preferences
from pigtable.table.table import Table
from pigtable.table.view import Buttons, CameraSetup, CameraState, Item, Scoreboard
from pigtable.vision.setup.checks import CURES
from pigtable.vision.setup.wizard import Wizard
from tests.screen.samples import NAMES

PUPILS = (
    *("Ada", "Ben", "Cleo", "Dev", "Elif", "Finn", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Lena", "Milo"),
    *("Nia", "Omar", "Pia", "Quinn", "Rosa", "Sami", "Tess", "Uma", "Vik", "Wen", "Xavi", "Yara", "Zoë"),
    *("Åsa", "Björn", "Chloé", "Дима", "Σοφία", "Isla", "José", "Kai", "Luca", "Maya", "Noor", "Otto"),
    *("Priya", "Rémi"),
)


class Guide:
    """Plays slowly enough that the table heeds every press, and keeps the views that it is told to."""

    def __init__(self, stops, rules=None, players=(), **preferences):
        self.stops, self.now = stops, 0.0
        self.table = Table(Store(), preferences=Preferences(**preferences), seed=1)
        if rules:
            self.table.start(rules, players)

    def do(self, *events):
        for event in events:
            self.now += 3
            self.table.handle(event, self.now)
        return self

    def throw(self, *throws):
        for faces in throws:
            self.do(
                Throw(faces if isinstance(faces, tuple) else (faces,), "tray"),
                CameraChanged(CameraState.READ),
            )
        return self

    def choose(self, *labels):
        for label in labels:
            self.do(Pick([item.label for item in self.table.view.page.items].index(label)))
        return self

    def menu(self, *labels):
        return self.do(Action.LONG_NEXT).choose(*labels)

    def back(self, times=1):
        return self.do(*[Action.LONG_NEXT] * times)

    def play_out(self, seed, turns=1000):
        """Each turn holds at a number of its own, so that the review has mistakes to find."""
        luck = random.Random(seed)
        while turns and isinstance(page := self.table.view.page, Scoreboard):
            if page.hold_to_win or page.total >= luck.randint(8, 40):
                self.do(Action.HOLD)
                turns -= 1
            else:
                self.throw(tuple(luck.randint(1, 6) for _ in range(self.table.dice_expected)))
        return self

    def stop(self, name, with_cue=False):
        self.stops[name] = self.table.view if with_cue else replace(self.table.view, cue=None)
        return self


def tour(target=100):
    """Views by name. A low `target` spares the coach most of its work."""
    stops = {}
    for walk in (_setting_up, _camera_set_up, _classic, _other_games, _skunk):
        walk(stops)
    _coached(stops, target)
    return stops


def _setting_up(stops):
    guide = Guide(stops).stop("home")
    guide.choose("Settings").stop("settings").back()
    guide.choose("New game").stop("games").choose(VARIANTS["classic"].title).stop("first-player")
    guide.choose("New name").do(TypedText("Zoë")).stop("spelling").do(TypedText("\n")).stop("animals")
    guide.choose("Fox", "Owl").stop("more-players").choose("That's all").stop("options")
    guide.choose("Target").stop("target").back().choose("Bad number").stop("bad-number").back()
    guide.choose("Marathon").stop("marathon-choice").choose("New marathon", "Start").do(Action.HOLD)
    guide.throw(4).stop("roll-off").throw(4).stop("roll-off-tie").throw(6, 2)
    guide.play_out(1).stop("marathon-winner").do(Action.NEXT).stop("marathon").choose("Totals").stop("totals")
    guide.do(Action.HOLD).back().do(Action.HOLD).throw(6, 2, 5).stop("marathon-play")


def _camera_set_up(stops):
    wizard = Wizard(lambda image, region: (), "")

    def stop(name, page):
        checks = tuple(Item(line, checked=passed) for line, passed in page.checks)
        shown = CameraSetup(page.title, page.text, checks, page.faces_seen)
        Guide(stops).do(ShowSetup(shown, Buttons(page.hold, page.next, page.back))).stop(name)

    wizard.see(np.zeros((120, 160, 3), np.uint8), 0)
    stop("set-up-tray", wizard.page)
    wizard.hold()
    cures = tuple((f"{problem} {cure}", False) for problem, cure in CURES.items())
    stop("set-up-picture", replace(wizard.page, checks=cures[-3:]))
    wizard.hold()
    wizard.locked({})
    stop("set-up-faces", wizard.page)
    wizard.next()
    stop("set-up-save", wizard.page)


def _classic(stops):
    guide = Guide(stops, Rules(), ("Ada", "Ben")).stop("first-turn")
    guide.throw(6, 6, 5, 6, 6, 6, 6).do(Action.HOLD).stop("bank", with_cue=True)
    guide.throw(5, 4, 1).stop("bust", with_cue=True).stop("after-bust")
    guide.throw(1, *[6] * 9, 4).do(Action.HOLD).throw(3, 5, 2, 6).stop("play")
    guide.do(Action.NEXT).stop("give-up").back()
    guide.menu().stop("table-menu").choose("Correct a roll").stop("which-roll").do(Pick(2)).stop("correct")
    guide.choose("1").stop("correction-preview").do(Action.HOLD).do(Action.UNDO).stop("undo", with_cue=True)

    guide = Guide(stops, Rules(target=20), ("Ada", "Ben"))
    guide.do(UnsureThrow("a die is not lying flat", "tray")).stop("unsure").back()
    guide.do(MaybeThrow((6,), "tray")).stop("nudge").back()
    guide.menu("Pause").stop("paused").do(Action.HOLD)
    guide.menu("Shut down").stop("shut-down").back(2)
    guide.throw(6, 6, 5, 6).stop("hold-to-win").do(Action.HOLD).stop("win", with_cue=True)

    Guide(stops, Rules(), ("Ada", "Ben", "Cleo"), sum_first=True).throw(4, 3).stop("sums-first")
    guide = Guide(stops, Rules(), NAMES).play_out(2, turns=14).throw(3, 4).stop("twelve")
    guide.do(Trouble("camera", "The camera is unplugged."), CameraChanged(CameraState.NONE)).stop("no-camera")
    guide.do(Action.NEXT).stop("enter-a-roll")


def _other_games(stops):
    for name in VARIANTS:
        Guide(stops, Rules(name), ("Ada", "Ben")).menu("How to play").stop(f"card-{name}")
    guide = Guide(stops, Rules("big-pig", bad=4, fair_finish=True), NAMES[:4])
    guide.throw((2, 6), (5, 5)).stop("big-pig")
    Guide(stops, Rules("two-dice"), NAMES[:5]).throw((1, 1)).stop("wipe-out", with_cue=True)
    Guide(stops, Rules("hog"), NAMES[:2]).throw((2, 2, 3, 4, 4, 5, 6)).stop("hog")
    guide = Guide(stops, Rules("pigs"), NAMES[:2])
    guide.do(Action.NEXT).stop("enter-pigs").do(TypedFace("trotter"), TypedFace("snouter")).stop("pigs")


def _skunk(stops):
    guide = Guide(stops, Rules("skunk")).throw((1, 3), (3, 4), (6, 2)).stop("skunk-on-paper")
    guide.throw(*[(1, 2)] * 4).stop("skunk-over")
    guide = Guide(stops, Rules("skunk"), PUPILS)
    for step in (3, 4):
        guide.throw((3, 4), (6, 2)).do(*map(Pick, range(0, 40, step))).throw((4, 5))
        guide.do(*map(Pick, range(1, 40, step)), Action.NEXT, Action.NEXT, Action.NEXT).stop("skunk")
        guide.throw((1, 5))
    guide.throw(*[(1, 2)] * 3).stop("skunk-winner")


def _coached(stops, target):
    guide = Guide(stops, Rules(target=target), ("Ada", "Ben"), coach=True)
    guide.throw(6, 3).do(Action.HOLD).throw(2, 5).stop("coach")
    guide.play_out(5).stop("winner").do(Action.NEXT).stop("review").back()
    guide.menu("Statistics").stop("statistics").choose("Are the dice fair?").stop("faces").back()
    guide.choose("Players' records").stop("records").back().choose("Robot lab").stop("lab")
    guide = Guide(stops, Rules("two-dice", target=target, fair_finish=True), NAMES, coach=True)
    guide.throw((2, 3)).stop("coach-twelve")
