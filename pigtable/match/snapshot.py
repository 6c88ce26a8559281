"""The match at one revision. It never changes, so any thread may keep and read it."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pigtable.match import sums
from pigtable.match.calls import Call, Calling
from pigtable.match.helps import Helps
from pigtable.match.highlights import Award, Highlight, awards
from pigtable.match.lesson import Lesson, SignedRule
from pigtable.match.questions import CameraQuestion
from pigtable.match.roster import taken_animals
from pigtable.match.settings import TableSettings
from pigtable.match.tally import Tally
from pigtable.rules import Game, Hold, Move, Origin, Roll, Sit, State
from pigtable.rules.game import Step
from pigtable.rules.pieces import ONE_DIE, PieceKind, Pieces
from pigtable.rules.state import EventKind
from pigtable.store.labels import Words
from pigtable.store.records import Marathon, NextGame, SavedClass, SavedGame, SavedPlayer, SavedSeat
from pigtable.store.reports import SaveProblem, StoreNotice
from pigtable.vision.dice import Die
from pigtable.vision.tracking.events import Activity, TrayStatus

_SUM_CHOICES = 3


@dataclass(frozen=True)
class WantsThrow:
    dice: int


@dataclass(frozen=True)
class Snapshot:
    revision: int = 0
    settings: TableSettings = field(default_factory=TableSettings)
    saved: SavedGame | None = None
    """The game on the table, even a finished one."""
    marathon: Marathon | None = None
    next_game: NextGame = field(default_factory=NextGame)
    people: Mapping[str, SavedPlayer] = field(default_factory=dict)
    """By id: those whom the class in use may see, the most recently seated first."""
    classes: Mapping[str, SavedClass] = field(default_factory=dict)
    class_id: str = ""
    """Of the class in use, whose game, people, next game, lesson and marathons these are. "" is none."""
    lesson: Lesson = field(default_factory=Lesson)
    marathons: tuple[str, ...] = ()
    """The names of those under way."""
    words: Words = field(default_factory=Words)
    highlights: tuple[Highlight, ...] = ()
    """Those of the last move, or of the sum that has just been answered."""
    guesses: tuple[int | None, ...] = ()
    """The answers given to the last throw's sum. None is among them once it is over."""
    tally: Tally = field(default_factory=Tally)
    """The finished games of this sitting."""
    tray: TrayStatus | None = None
    """None while no camera is watching."""
    question: CameraQuestion | None = None
    waiting: tuple[Move, ...] = ()
    """Holds and Sits that wait for the dice to be read."""
    untumbled: bool = False
    """The last move is a throw in which no die was seen to tumble."""
    seen: tuple[Die, ...] = ()
    """Where the camera saw the dice of the last move, if that is a throw."""
    paused: bool = False
    paused_for_menu: bool = False
    """Nobody asked for the pause: it ends when the panel's menus close."""
    after_bust: bool = False
    """Nothing is scored until someone carries on."""
    robot_plan: Hold | Sit | WantsThrow | None = None
    """On a robot's turn, what it will do. None while it thinks."""
    opening_moves: int = 0
    """Head starts that came with the game, which undo leaves alone."""
    replaced_a_game: bool = False
    """Undo can go back past this game's start, to the one before."""
    best: int | None = None
    """The mark to beat, for someone who plays against their own."""
    save_problem: SaveProblem | None = None
    store_notice: StoreNotice | None = None
    calling: Calling | None = None
    """While the table only calls the dice. No game is on it then."""
    voice_binds_caller: bool = False
    """The voice was set by a flag, or while calling. Otherwise its "off" was meant for games."""

    @property
    def latest_call(self) -> Call | None:
        return self.calling.latest if self.calling else None

    @property
    def speaks(self) -> bool:
        settings, calls_aloud = self.settings, bool(self.calling) and not self.voice_binds_caller
        return settings.sound and (settings.voice != "off" or settings.read_aloud or calls_aloud)

    @property
    def game(self) -> Game:
        """Only while there is one: see `saved`."""
        assert self.saved is not None
        return self.saved.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def in_play(self) -> bool:
        return self.saved is not None and not self.state.over

    @cached_property
    def seats(self) -> tuple[SavedSeat, ...]:
        """Those who are playing now, in the order of `state.players`."""
        if self.saved is None:
            return ()
        by_name = {seat.name: seat for seat in self.saved.seats}
        return tuple(by_name.get(name) or self.saved.seat(name) for name in self.state.names)

    def seat(self, name: str) -> SavedSeat:
        """Raises the rules' error if nobody of that name is playing."""
        return self.seats[self.state.seat_of(name)]

    def seat_of_player(self, player: str | None) -> SavedSeat | None:
        """Where the person with this id sits, unless a robot has taken over."""
        return next((s for s in self.seats if player and s.player == player and not s.strategy), None)

    def helps(self, name: str | None) -> Helps:
        """Those of whoever has this seat."""
        seat = next((seat for seat in self.seats if seat.name == name and not seat.strategy), None)
        person = seat and self.people.get(seat.key)
        return Helps.among(person.preferences) if person else Helps()

    @property
    def offered(self) -> list[SavedPlayer]:
        """Who to offer for a game: the register, or else those who have played, the latest first."""
        if self.class_id:
            return [self.people[pupil] for pupil in self.classes[self.class_id].pupils]
        return [person for person in self.people.values() if person.used and not person.number]

    def animals_taken_beside(self, key: str) -> set[str]:
        """Those that others have in the line-up or the game, whichever of them this player is in."""
        return set(self._animals_taken.get(key, ()))

    @cached_property
    def _animals_taken(self) -> dict[str, set[str]]:
        """By key. Every page asks after every move, and seats with one animal share their answer."""
        taken: dict[str, set[str]] = {}
        for seats in (self.next_game.line_up, self.seats):
            one_of_each = {seat.animal: seat.key for seat in seats}
            beside = {animal: taken_animals(seats, key) for animal, key in one_of_each.items()}
            for seat in seats:
                taken.setdefault(seat.key, set()).update(beside[seat.animal])
        return taken

    @property
    def signed_rules(self) -> tuple[SignedRule, ...]:
        return self.lesson.signed_rules(self.people, self.words)

    @property
    def coached(self) -> bool:
        """Whether the coach speaks just now: to the whole table, or to the one whose turn it is."""
        return self.settings.coach or (self.in_play and self.helps(self.state.current).coach)

    @property
    def practisers(self) -> list[str]:
        """Those who add up the next throw at a level of their own."""
        alone = self.settings.sum_first and self.state.current
        return [name for name in self.state.actors if alone or self.helps(name).sums]

    @cached_property
    def _sum(self) -> tuple[int, ...]:
        """The terms to be added up now, if any. A sum never stands between a child and a win."""
        if not self.in_play or self.robots_turn or None in self.guesses:
            return ()
        thrown = self.state.last is not None and self.state.last.kind is EventKind.ADD
        if not (thrown and (self.settings.sum_first or self.practisers)) or self.game.hold_wins:
            return ()
        steps = min((self.helps(name).sums_steps for name in self.practisers), default=sums.MOST_STEPS)
        return sums.question(self.state, steps)

    @property
    def terms(self) -> tuple[int, ...]:
        """The sum that is asked, or else the turn as a sum."""
        return self._sum or tuple(throw.points for throw in self.state.turn)

    @property
    def sum_asked(self) -> bool:
        """While it is, no client may give away the turn's total."""
        return bool(self._sum)

    @property
    def sum_choices(self) -> tuple[int, ...]:
        """Answers to offer, in order. The right one is as likely in any place."""
        total, step = sum(self.terms), self.state.rules.step
        below = random.Random(f"{self.game.move_count} {total}").randrange(_SUM_CHOICES)
        first = max(step, total - below * step)
        return tuple(range(first, first + _SUM_CHOICES * step, step)) if self.sum_asked else ()

    @cached_property
    def awards(self) -> tuple[Award, ...]:
        """One for each seat, once the game is over."""
        return awards(self.game) if self.saved and self.state.over else ()

    @cached_property
    def robots_turn(self) -> bool:
        """Whether the next throw matters to robots alone."""
        if not self.in_play:
            return False
        actors = self.state.actors
        return bool(actors) and all(self.seat(name).strategy for name in actors)

    @property
    def robot_throws(self) -> bool:
        """Whether the next throw is made with a robot's own dice."""
        return self.settings.robots_throw and self.robots_turn

    @property
    def pieces(self) -> Pieces:
        """What the camera should look for."""
        if self.calling:
            return self.calling.pieces
        return self.state.pieces if self.saved else ONE_DIE

    @property
    def uses_dice(self) -> bool:
        return self.pieces.kind is PieceKind.DICE

    @property
    def camera_scores(self) -> bool:
        """False while throws have to be entered."""
        return self.tray is not None and self.tray.activity is not Activity.TOO_DARK

    @property
    def tumbling(self) -> bool:
        return self.camera_scores and self.tray is not None and self.tray.in_flight

    @property
    def dice_expected(self) -> int | None:
        """How many dice the camera should wait for. None is any number."""
        counts = self.pieces.counts
        return counts[0] if len(counts) == 1 else None

    @property
    def undoes_correction(self) -> bool:
        """Whether the last thing that a person did was to correct the game."""
        if not (self.saved and self.saved.corrections):
            return False
        return not (found := self.undoable) or found[0] < self.saved.corrections[-1].length

    @property
    def undoable(self) -> tuple[int, Step] | None:
        """A person's last move, and its index. Robots would only play theirs again, so those go with it."""
        for index, step in self._latest_steps():
            if index >= self.opening_moves and not self._by_robot(index, step):
                return index, step
        return None

    def real_rolls(self) -> Iterator[tuple[int, Step, Roll]]:
        """The rolls that could have been misread, newest first, each with its index."""
        for index, step in self._latest_steps():
            if isinstance(step.move, Roll) and step.move.origin is not Origin.COMPUTER:
                yield index, step, step.move

    def _latest_steps(self) -> Iterator[tuple[int, Step]]:
        game = self.saved.game if self.saved else None
        while game and game.move_count:
            (step,) = game.steps(game.move_count - 1)
            game = game.undo()
            yield game.move_count, step

    def _by_robot(self, index: int, step: Step) -> bool:
        assert self.saved is not None
        if isinstance(step.move, Roll):
            return step.move.origin is Origin.COMPUTER
        name = step.move.name if isinstance(step.move, Sit) else step.before.current
        if name is None or not isinstance(step.move, Hold | Sit):
            return False
        seat = self.saved.seat(step.before.names[step.before.seat_of(name)])
        return seat.strategy is not None and index >= seat.robot_from
