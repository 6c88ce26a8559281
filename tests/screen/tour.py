"""A walk through a real panel that stops at each of its screens."""

import random
from collections import namedtuple

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.match.questions import Contact
from pigtable.match.settings import TableSettings
from pigtable.messages.faults import Trouble
from pigtable.messages.language import _, pgettext
from pigtable.messages.players import words
from pigtable.panel.inputs import Action, Pick, TypedFace, TypedText
from pigtable.panel.phones import Asker, CameraLink, CameraStep, Invitation, Phones
from pigtable.panel.view import CueKind, Scoreboard
from pigtable.rules import VARIANTS, Rules
from pigtable.store.reports import SaveProblem
from pigtable.vision.setup.advice import Cure, PictureFault, ViewProblem, ViewVerdict
from pigtable.vision.setup.progress import SetupProgress, SetupStep
from pigtable.vision.setup.trial import Guess, ThrowMark, TrialProgress
from tests.match.clients import READ, cocked, numbers, possible, throw, unread
from tests.panel.story import NO_CAMERA, Story
from tests.screen.samples import NAMES

PUPILS = (
    *("Ada", "Ben", "Cleo", "Dev", "Elif", "Finn", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Lena", "Milo"),
    *("Nia", "Omar", "Pia", "Quinn", "Rosa", "Sami", "Tess", "Uma", "Vik", "Wen", "Xavi", "Yara", "Zoë"),
    *("Åsa", "Björn", "Chloé", "Дима", "Σοφία", "Isla", "José", "Kai", "Luca", "Maya", "Noor", "Otto"),
    *("Priya", "Rémi"),
)


Stop = namedtuple("Stop", "view cues")


class Guide:
    """Plays slowly enough that the table heeds every press, and keeps the views that it is told to."""

    def __init__(self, stops, rules=None, players=(), phones=None, **settings):
        self.stops, self.story = stops, Story(phones=phones, settings=TableSettings(**settings))
        self.story.match.set_words(words())
        if rules:
            self.story.panel.start(rules, players)

    def do(self, *events):
        for event in events:
            self.story.now += 3
            self.story.send(event)
        return self

    def throw(self, *throws):
        for faces in throws:
            self.do(throw(*faces) if isinstance(faces, tuple) else throw(faces), READ)
        return self

    def choose(self, *labels):
        for label in labels:
            offered = [item.label for item in self.story.view.page.items]
            matches = {_(label), pgettext("animal", label), label} & set(offered)
            assert matches, f"{label!r} is not among {offered}"
            self.do(Pick(min(map(offered.index, matches))))
        return self

    def menu(self, *labels):
        return self.do(Action.LONG_NEXT).choose(*labels)

    def back(self, times=1):
        return self.do(*[Action.LONG_NEXT] * times)

    def play_out(self, seed, turns=1000):
        """Each turn holds at a number of its own, so that the review has mistakes to find."""
        luck = random.Random(seed)
        while turns and isinstance(page := self.story.view.page, Scoreboard):
            if page.hold_to_win or page.total >= luck.randint(8, 40):
                self.do(Action.HOLD)
                turns -= 1
            else:
                self.throw(tuple(luck.randint(1, 6) for _ in range(self.story.dice_expected)))
        return self

    def stop(self, name, with_cue=False):
        """`with_cue` keeps the latest cue, or the latest of that kind."""
        cues = [cue for cue in self.story.cues if with_cue in (True, cue.kind)]
        self.stops[name] = Stop(self.story.view, cues[-1:])
        return self


def tour(target=100):
    """Stops by name. A low `target` spares the coach most of its work."""
    stops = {}
    for walk in (
        _setting_up,
        _camera_set_up,
        _classic,
        _other_games,
        _farkle,
        _skunk,
        _family,
        _phones,
        _warnings,
    ):
        walk(stops)
    _coached(stops, target)
    return stops


def _setting_up(stops):
    guide = Guide(stops).stop("home")
    guide.choose("Settings").stop("settings").do(Action.PREVIOUS).stop("last-settings")
    guide.choose("Voice").stop("voice").back().choose("Language").stop("language").back(2)
    guide.choose("New game").stop("games").choose(Rules().name).stop("first-player")
    guide.choose("New name").do(TypedText("Zoë")).stop("spelling").do(TypedText("a")).choose("Accent").stop(
        "accents"
    )
    guide.back().do(Action.ERASE, TypedText("\n")).stop("animals")
    guide.choose("Fox", "Owl").stop("more-players").choose("That's all").stop("options")
    guide.choose("Target").stop("target").back().choose("Bad number").stop("bad-number").back()
    guide.choose("Marathon").stop("marathon-choice").choose("New marathon", "Start").do(Action.HOLD)
    guide.throw(4).stop("roll-off").throw(4).stop("roll-off-tie").throw(6, 2)
    guide.play_out(1).stop("marathon-winner").do(Action.NEXT).stop("marathon").choose("Totals").stop("totals")
    guide.do(Action.HOLD).back().do(Action.HOLD).throw(6, 2, 5).stop("marathon-play")
    guide.menu("New game").stop("stay-in-marathon").back().choose("Marathon", "Declare it done")
    guide.do(Action.NEXT).stop("champion", with_cue=True)


def _camera_set_up(stops):
    problems = (
        (PictureFault.GLARE, Cure.LAMP_ASIDE),
        (PictureFault.BLURRED, Cure.FOCUS),
        (PictureFault.FAR, Cure.NEARER),
    )
    for step in list(SetupStep)[:-1]:
        guide = Guide(stops)
        guide.story.panel.show_setup(SetupProgress(step, problems=problems))
        guide.stop(f"set-up-{step.name.lower()}")
    longest, marks = (
        ViewProblem(PictureFault.FAR, Cure.LOWER_BY_LENS),
        (ThrowMark.RIGHT,) * 4 + tuple(ThrowMark),
    )
    for name, news in {
        "throw": TrialProgress(),
        "tally": TrialProgress((2,), marks[1:]),
        "check": TrialProgress((2,), guess=Guess((2, 5), None, True)),
        "unread": TrialProgress(guess=Guess((), None, False)),
        "score": TrialProgress(marks=marks, problem=longest, over=True),
        "offer": longest,
    }.items():
        guide = Guide(stops)
        guide.story.panel.show_setup(news)
        guide.stop(f"set-up-{name}")


def _classic(stops):
    guide = Guide(stops, Rules(), ("Ada", "Ben")).stop("first-turn")
    guide.throw(6, 6, 5, 6, 6, 6, 6).do(Action.HOLD).stop("bank", with_cue=True)
    guide.throw(5, 4, 1).stop("bust", with_cue=True).stop("after-bust")
    guide.throw(1, *[6] * 9, 4).do(Action.HOLD).throw(3, 5, 2, 6).stop("play")
    guide.do(Action.NEXT).stop("give-up").back()
    guide.menu().stop("table-menu").choose("Correct a roll").stop("which-roll").do(Pick(2)).stop("correct")
    guide.choose("1").stop("correction-preview").do(Action.HOLD).do(Action.UNDO).stop("undo", with_cue=True)

    guide = Guide(stops, Rules(target=20), ("Ada", "Ben"))
    guide.do(cocked(4)).stop("unsure").back()
    guide.do(possible(6)).stop("nudge").back()
    guide.do(unread(3)).stop("unread-die").back()
    guide.story.match.face_learned(1)
    guide.stop("learned").menu("Settings", "Forget taught dice").stop("forget-dice").back(3)
    guide.do(throw(4, tumbled=False)).stop("untumbled").do(Action.NEXT).stop("untumbled-question").do(Pick(1))
    guide.menu("Players").stop("players").choose("Someone leaves", "Ben").stop("who-takes-over").back(2)
    guide.choose("Forget a name", "Ben").stop("forget").back(3)
    guide.menu("Pause").stop("paused").do(Action.HOLD)
    guide.menu("Shut down").stop("shut-down").back(2)
    guide.throw(6, 6, 5, 6).stop("hold-to-win").do(Action.HOLD).stop("win", with_cue=True)

    Guide(stops, Rules(), ("Ada", "Ben", "Cleo"), sum_first=True).throw(4, 3).stop("sums-first")
    guide = Guide(stops, Rules(), NAMES).play_out(2, turns=14).throw(3, 4).stop("twelve")
    guide.story.panel.show_faults([CameraError(CameraFault.UNPLUGGED, "")])
    guide.do(NO_CAMERA).stop("no-camera")
    guide.do(Action.NEXT).stop("enter-a-roll")


def _other_games(stops):
    for name in VARIANTS:
        Guide(stops, Rules(name), ("Ada", "Ben")).menu("How to play").stop(f"card-{name}")
    guide = Guide(stops, Rules("big-pig", bad=4, fair_finish=True), NAMES[:4])
    guide.throw((2, 6), (5, 5)).stop("big-pig").throw((4, 3)).stop("bad-four")
    Guide(stops, Rules("gentle"), NAMES[:2]).throw((6, 6), (5, 5), (1, 1)).stop("gentle")
    Guide(stops, Rules("hog-once"), NAMES[:2]).throw((4, 5)).stop("hog-once", with_cue=True)
    Guide(stops, Rules("two-dice"), NAMES[:5]).throw((1, 1)).stop("wipe-out", with_cue=True)
    Guide(stops, Rules("hog"), NAMES[:2]).throw((2, 2, 3, 4, 4, 5, 6)).stop("hog")
    house = Rules("big-pig", 30, exact_finish=True, three_sixes=True)
    Guide(stops, house, NAMES[:2]).throw((6, 2), (6, 3)).stop("house-rules").menu("How to play").stop(
        "card-house"
    )
    Guide(stops, Rules(target=10), NAMES[:1]).throw(6, 6).stop("solo").do(Action.HOLD).stop("solo-over")
    Guide(stops, Rules("hog"), NAMES[:2]).do(unread(3, 2, 4, 6)).stop("unread-in-hog")
    guide = Guide(stops, Rules("pigs"), NAMES[:2])
    guide.do(Action.NEXT).stop("enter-pigs").do(TypedFace("trotter"), TypedFace("snouter")).stop("pigs")
    toss = throw(*numbers("side", "razorback"))
    guide.do(toss).stop("pig-guess").do(Action.NEXT).stop("pig-correction").back(2)
    guide.do(cocked(3)).stop("one-pig")
    guide.story.match.see(toss, "picture", Contact.TOUCHING)
    guide.stop("pigs-touching")


def _farkle(stops):
    straight, sixes = (1, 2, 3, 4, 5, 6), (6,) * 6
    guide = Guide(stops).choose("New game").do(Action.PREVIOUS).stop("last-games")
    guide.choose(Rules("farkle").name, "Fox", "Owl", "That's all").stop("farkle-options")
    guide.choose("Target").stop("farkle-target").back().choose("Opening").stop("farkle-opening")

    guide = Guide(stops, Rules("farkle"), ("Ada", "Ben")).stop("farkle-start")
    guide.throw((1, 2, 3, 3, 5, 6)).stop("farkle-unopened").do(throw(2, 3, 4)).stop("farkle-miscount")
    guide.do(Action.HOLD).stop("farkle-put-right").back()
    guide.throw((4, 4, 4, 5, 2)).stop("farkle").menu("Correct a roll").stop("farkle-which-roll")
    guide.do(Pick(0)).stop("farkle-correct").back(3)
    guide.throw(1).stop("hot-dice", with_cue=True).throw((1, 1, 1, 1, 5, 5)).stop("farkle-six-ways")
    guide.do(throw(1, 1, 1, 1, 1, 1, 1)).stop("farkle-miscount-six-ways")
    guide.throw((2, 2, 3, 4, 6, 6)).stop("farkled", with_cue=True).stop("after-farkle")
    guide.throw(*[sixes] * 3, straight).stop("farkle-straight").do(Action.HOLD)
    guide.stop("last-round", with_cue=CueKind.LAST_ROUND).throw((1, 1, 1, 5, 5, 3)).stop("farkle-last-turn")
    guide.do(NO_CAMERA, Action.NEXT).stop("farkle-how-many").do(Pick(4), Pick(0), Pick(4)).stop(
        "farkle-entry"
    )
    guide.back(4).do(READ).throw(1, *[sixes] * 4).stop("farkle-hold-to-win").do(Action.HOLD).stop(
        "farkle-winner"
    )

    guide = Guide(stops, Rules("farkle", 20000), NAMES, coach=True)
    for seat in range(12):
        guide.throw(*[sixes] * (3 + seat % 3), (1, 5, 2, 3, 3, 4), (5, 5, 2, 3)).do(Action.HOLD)
    guide.throw(straight, (1, 1, 2, 5, 5, 3)).stop("farkle-twelve").throw((5, 5), *[sixes] * 3)
    guide.do(Action.HOLD).throw((1, 1, 1, 1, 5, 5)).stop("farkle-twelve-last-turn")
    guide.throw(*[(2, 2, 3, 3, 4, 6)] * 11).stop("farkle-twelve-results")

    guide = Guide(stops, Rules("farkle"), ("Ada", "Ben"), coach=True).throw((1, 2, 3, 3, 5, 6))
    guide.stop("farkle-coach")
    guide = Guide(stops, Rules("farkle"), ("Wise Bot", "Ben"), robots_throw=False).throw((1, 2, 3, 3, 5, 6))
    guide.story.wait(1)
    guide.stop("farkle-robot")


def _skunk(stops):
    guide = Guide(stops, Rules("skunk")).throw((1, 3), (3, 4), (6, 2)).stop("skunk-on-paper")
    guide.throw(*[(1, 2)] * 4).stop("skunk-over")
    guide = Guide(stops, Rules("skunk"), PUPILS)
    for step in (3, 4):
        guide.throw((3, 4), (6, 2)).do(*map(Pick, range(0, 40, step))).throw((4, 5))
        guide.do(*map(Pick, range(1, 40, step)), Action.NEXT, Action.NEXT, Action.NEXT).stop("skunk")
        guide.throw((1, 5))
    guide.throw(*[(1, 2)] * 3).stop("skunk-winner").do(Action.NEXT).stop("class-awards")


def _family(stops):
    guide = Guide(stops, Rules("big-pig", 60), ("Ada", "Ben", "Wise Bot"), roll_off=False)
    guide.menu("Players", "Help for a player", "Ada", "Sums practice").stop("helps")
    guide.choose("Level of sums").stop("sums-level").back()
    guide.choose("Voice's language").stop("own-language").back(4)
    guide.throw((3, 4)).do(Action.NEXT).stop("sum")
    choices = guide.story.page.pad.choices
    guide.do(Pick(3 + (choices.index(7) + 1) % 3)).stop("sum-wrong", with_cue=True)
    guide.do(Pick(3 + choices.index(7))).stop("sum-right", with_cue=True)
    guide.throw((6, 6)).stop("badge", with_cue=True)

    guide = Guide(stops, Rules("big-pig", 60), ("Fox", "Owl"), roll_off=False)
    guide.throw((6, 6)).stop("jackpot", with_cue=True).do(Action.HOLD)
    guide.throw(*[(2, 3)] * 5).stop("long-run", with_cue=True).do(Action.HOLD).stop("comeback", with_cue=True)

    guide = Guide(stops, Rules(target=20), ("Ada", "Ben", "Cleo"), roll_off=False)
    guide.throw(3, 4, 2, 1, 6, 6).do(Action.HOLD).throw(1, 5, 5, 5, 5).do(Action.HOLD, Action.HOLD)
    guide.throw(6, 6, 6, 6).do(Action.HOLD).stop("second-win").menu("Statistics", "Wins today").stop("tally")
    guide.back().choose("Awards").stop("awards").back().choose("Badges").stop("whose-badges")
    guide.choose("Ada").stop("badges")
    Guide(stops, Rules(), ("Shy Bot", "Calm Bot", "Bold Bot", "Wise Bot")).stop("robots")
    guide = Guide(stops, Rules("skunk"), PUPILS[:6], sum_first=True)
    guide.throw((3, 4)).do(Pick(1), Pick(4)).throw((2, 6)).stop("skunk-family")
    Guide(stops, Rules("skunk", bad=2), PUPILS, sum_first=True).throw((3, 4)).stop("skunk-class-sum")
    Guide(stops, Rules(target=20), NAMES).play_out(3).stop("twelve-awards")
    guide = Guide(stops, Rules(target=60), NAMES[:6]).play_out(3).stop("six-awards")
    guide.menu("Statistics", "Look back").stop("six-races")
    Guide(stops, Rules(), NAMES[:2], wait_after_bust=True).throw(1, 1).stop("bust-waits")


def _coached(stops, target):
    guide = Guide(stops, Rules(target=target), ("Ada", "Ben"), coach=True)
    guide.throw(6, 3).do(Action.HOLD).throw(2, 5).stop("coach")
    guide.play_out(5).stop("winner").menu("Statistics").stop("statistics").choose("Look back").stop("race")
    guide.do(Action.NEXT).stop("review").back().choose("Are the dice fair?").stop("faces").back()
    guide.choose("Players' records").stop("records").back().choose("Robot lab").stop("lab")
    guide = Guide(stops, Rules("two-dice", target=target, fair_finish=True), NAMES, coach=True)
    guide.throw((2, 3)).stop("coach-twelve")


def _phones(stops):
    class Serving(Phones):
        on = True
        door = Invitation((b"\1\0" * 16 + b"\1",) * 33, "192.168.100.200:8080", "WMWMWM", NAMES)

        def invitation(self):
            return self.door

    Guide(stops).choose("Phones").stop("turn-phones-on")
    guide = Guide(stops, phones=(phones := Serving()))
    guide.choose("Phones").stop("phones").choose("Change the code").stop("change-the-code")
    guide.do(Action.NEXT).stop("invite")
    phones.door = phones.door._replace(asker=Asker(12, "Ada"))
    guide.do(READ).stop("phone-asks")

    class Filmed(Phones):
        def camera_link(self):
            codes = dict.fromkeys(("192.168.100.200:8443", "10.0.0.2:8443"), Serving.door.qr)
            return CameraLink(codes, None, ViewVerdict())

    guide = Guide(stops, phones=Filmed()).choose("Phones").stop("phones-camera")
    for step in CameraStep:
        guide.story.panel.show_camera_step(step)
        guide.stop(f"camera-{step.name.lower()}")


def _warnings(stops):
    guide = Guide(stops, Rules(), ("Ada", "Ben")).throw(4, 3)
    for fault in (*Trouble, *SaveProblem):
        guide.story.panel.show_faults([fault])
        guide.stop(f"warning-{fault.name.lower()}")
