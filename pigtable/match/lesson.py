"""A class's lesson, and the commands that change it. Each command's `apply` returns the lesson after it."""

import secrets
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from pigtable.coach import Coach
from pigtable.coach.advice import Advice
from pigtable.coach.lab import MAX_ENTRANTS, Contest, Contestant, check_league, checked_entrants
from pigtable.coach.position import position
from pigtable.coach.rule_list import entrant_of
from pigtable.coach.strategies import OPTIMAL
from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules import Rules, State
from pigtable.rules.pieces import FACES
from pigtable.store.labels import Words, distinct
from pigtable.store.records import WORK_BY_PLAYER, SavedPlayer

MOST_OF_A_FACE = 10_000
# A pupil throws some thirty times, and every tap stores the whole lesson.
_MOST_THROWS, _MOST_PAPER_TALLIES = 1000, 200
_MOST_GAMES, _MOST_GAMES_IN_ALL = 1000, 20_000


class LessonStep(StrEnum):
    """What tablets and the projector show."""

    GAME = auto()
    TALLY = auto()
    RULES = auto()
    LEAGUE = auto()
    POLL = "poser"


class SignedRule(NamedTuple):
    """A rule, and what the league calls it. One that was typed in with no name has no `author`."""

    name: str
    text: str
    author: str | None = None


@dataclass(frozen=True)
class League:
    """Rules against one another. With no number of `games` a pair, it is exact where it can be."""

    rules: Rules
    contestants: tuple[Contestant, ...]
    games: int | None = None
    seed: int = 0
    progress: float = 0
    contest: Contest | None = None


@dataclass(frozen=True)
class Poll:
    """Roll or hold, with these scores and this turn total in classic Pig?"""

    me: int
    them: int
    turn: int
    revealed: bool = False
    advice: Advice | None = None

    @cached_property
    def state(self) -> State:
        return position(Rules(), ("me", "them"), [self.me, self.them], self.turn)


@dataclass(frozen=True)
class Lesson:
    step: LessonStep = LessonStep.GAME
    tallies: Mapping[str, str] = field(default_factory=dict)
    """By player: their throws in order, a digit each."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """By player, whether they wrote it or the teacher typed it in."""
    votes: Mapping[str, bool] = field(default_factory=dict)
    """By player: true for Hold."""
    paper_tallies: tuple[tuple[int, ...], ...] = ()
    unsigned_rules: tuple[str, ...] = ()
    spotlight: str | None = None
    """The player whose tally is shown in place of the class's."""
    league: League | None = None
    poll: Poll | None = None

    def counts(self, player: str) -> tuple[int, ...]:
        """How often they have thrown each face."""
        return tuple(self.tallies.get(player, "").count(str(face)) for face in FACES)

    def signed_rules(self, people: Mapping[str, SavedPlayer], words: Words) -> tuple[SignedRule, ...]:
        """Each under a different name: the pupils', the unsigned, and last of all best play."""
        found = [SignedRule(people[player].label, text, player) for player, text in self.rules.items()]
        found += [SignedRule(*entrant_of("", text, n)) for n, text in enumerate(self.unsigned_rules, 1)]
        taken: set[str] = set()
        everyone = (*found, SignedRule(words.best_play, OPTIMAL))
        return tuple(rule._replace(name=distinct(rule.name, 2, taken)) for rule in everyone)

    def advanced(self, coach: Coach) -> "Lesson":
        """With whatever the coach has worked out since. It gives up on a league that nobody asks for."""
        lesson, league, poll = self, self.league, self.poll
        if league and league.contest is None:
            contest = coach.lab(league.rules, league.contestants, league.games, league.seed)
            progress = round(coach.lab_progress(league.rules), 1)
            if contest or progress != league.progress:
                lesson = replace(lesson, league=replace(league, contest=contest, progress=progress))
        if poll and poll.advice is None and (advice := coach.advice_at(poll.state)) and advice.exact:
            lesson = replace(lesson, poll=replace(poll, advice=advice))
        return lesson

    def to_data(self) -> dict[str, Any]:
        """All but a league, which holds names and is soon played again."""
        poll = self.poll
        return {
            "step": LessonStep.RULES if self.step is LessonStep.LEAGUE else self.step,
            **{part: getattr(self, part) for part in (*WORK_BY_PLAYER, "paper_tallies", "unsigned_rules")},
            "poll": poll and (poll.me, poll.them, poll.turn, poll.revealed),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any] | None, people: Container[str]) -> "Lesson":
        """Without the work of anyone who is not among `people`, as after a repair."""
        if data is None:
            return cls()
        work: dict[str, Any] = {
            part: {player: made for player, made in data[part].items() if player in people}
            for part in WORK_BY_PLAYER
        }
        return cls(
            LessonStep(data["step"]),
            **work,
            paper_tallies=tuple(map(tuple, data["paper_tallies"])),
            unsigned_rules=tuple(data["unsigned_rules"]),
            poll=data["poll"] and Poll(*data["poll"]),
        )


@dataclass(frozen=True)
class TallyThrow:
    player: str
    face: int

    def apply(self, lesson: Lesson) -> Lesson:
        throws = lesson.tallies.get(self.player, "")
        _require(lesson.step is LessonStep.TALLY)
        _require(len(throws) < _MOST_THROWS, Objection.TOO_LARGE)
        return replace(lesson, tallies={**lesson.tallies, self.player: f"{throws}{self.face}"})


@dataclass(frozen=True)
class TakeBack:
    """A pupil takes back their latest throw. They give its `number`, so that asking twice takes no other."""

    player: str
    number: int

    def apply(self, lesson: Lesson) -> Lesson:
        throws = lesson.tallies.get(self.player, "")
        _require(lesson.step is LessonStep.TALLY)
        _require(throws and len(throws) == self.number, Objection.GONE)
        tallies = {**lesson.tallies, self.player: throws[:-1]}
        return replace(lesson, tallies={player: left for player, left in tallies.items() if left})


@dataclass(frozen=True)
class WriteRule:
    player: str
    text: str

    def apply(self, lesson: Lesson) -> Lesson:
        _require(lesson.step in (LessonStep.RULES, LessonStep.LEAGUE))
        return with_rules(lesson, {self.player: self.text})


@dataclass(frozen=True)
class Vote:
    player: str
    hold: bool

    def apply(self, lesson: Lesson) -> Lesson:
        _require(lesson.step is LessonStep.POLL and lesson.poll and not lesson.poll.revealed)
        return replace(lesson, votes={**lesson.votes, self.player: self.hold})


@dataclass(frozen=True)
class ShowStep:
    """Turn every tablet and screen to a `step`. The tally may be that of one player, in the `spotlight`."""

    step: LessonStep
    spotlight: str | None = None

    def apply(self, lesson: Lesson) -> Lesson:
        _require({LessonStep.LEAGUE: lesson.league, LessonStep.POLL: lesson.poll}.get(self.step, True))
        return replace(lesson, step=self.step, spotlight=self.spotlight)


@dataclass(frozen=True)
class TypeTally:
    """Add the counts of a tally that was made on paper."""

    counts: tuple[int, ...]

    def apply(self, lesson: Lesson) -> Lesson:
        _require(len(lesson.paper_tallies) < _MOST_PAPER_TALLIES, Objection.TOO_LARGE)
        tallies = (*lesson.paper_tallies, self.counts)
        return replace(lesson, paper_tallies=tallies, step=LessonStep.TALLY, spotlight=None)


@dataclass(frozen=True)
class DropTally:
    """Remove one paper tally with these counts."""

    counts: tuple[int, ...]

    def apply(self, lesson: Lesson) -> Lesson:
        _require(self.counts in lesson.paper_tallies, Objection.GONE)
        tallies = list(lesson.paper_tallies)
        tallies.remove(self.counts)
        return replace(lesson, paper_tallies=tuple(tallies))


@dataclass(frozen=True)
class TypeRules:
    """Rules made on paper. Each name is a person's, new if need be."""

    rules: tuple[Contestant, ...]


@dataclass(frozen=True)
class DropRule:
    rule: SignedRule

    def apply(self, lesson: Lesson) -> Lesson:
        _, text, author = self.rule
        return replace(
            lesson,
            rules={player: rule for player, rule in lesson.rules.items() if player != author},
            unsigned_rules=tuple(rule for rule in lesson.unsigned_rules if author or rule != text),
        )


@dataclass(frozen=True)
class PlayLeague:
    """Each of these against every other: exactly, or for a number of `games` a pair."""

    rules: Rules
    among: tuple[SignedRule, ...]
    games: int | None = None

    def apply(self, lesson: Lesson) -> Lesson:
        check_league(self.rules)
        pairs = len(self.among) * (len(self.among) - 1) // 2
        _require(pairs, Objection.TOO_FEW_RULES)
        most = min(_MOST_GAMES, _MOST_GAMES_IN_ALL / pairs)
        _require(self.games is None or 1 <= self.games <= most, Objection.TOO_LARGE)
        contestants = checked_entrants([Contestant(rule.name, rule.text) for rule in self.among])
        league = League(self.rules, contestants, self.games, secrets.randbelow(1 << 30) if self.games else 0)
        return replace(lesson, league=league, step=LessonStep.LEAGUE)


@dataclass(frozen=True)
class AskPoll:
    """Raises PositionError if the game cannot stand so."""

    poll: Poll

    def apply(self, lesson: Lesson) -> Lesson:
        _require(self.poll.state)
        return replace(lesson, poll=self.poll, votes={}, step=LessonStep.POLL)


@dataclass(frozen=True)
class Reveal:
    """Show the poll's answer."""

    def apply(self, lesson: Lesson) -> Lesson:
        if lesson.poll is None:
            raise RefusedError(Objection.NOT_NOW)
        return replace(lesson, poll=replace(lesson.poll, revealed=True), step=LessonStep.POLL)


@dataclass(frozen=True)
class ClearLesson:
    def apply(self, lesson: Lesson) -> Lesson:
        return Lesson()


PupilRequest: TypeAlias = TallyThrow | TakeBack | WriteRule | Vote
_PaperRequest: TypeAlias = TypeTally | DropTally | TypeRules | DropRule
LessonRequest: TypeAlias = (
    PupilRequest | _PaperRequest | ShowStep | PlayLeague | AskPoll | Reveal | ClearLesson
)


def with_rules(lesson: Lesson, signed: Mapping[str, str], unsigned: tuple[str, ...] = ()) -> Lesson:
    """A player has one rule: their latest."""
    rules, unsigned = {**lesson.rules, **signed}, tuple(dict.fromkeys((*lesson.unsigned_rules, *unsigned)))
    # Best play takes one place in the league.
    _require(len(rules) + len(unsigned) < MAX_ENTRANTS, Objection.FULL)
    return replace(lesson, rules=rules, unsigned_rules=unsigned)


def _require(condition: object, objection: Objection = Objection.NOT_NOW) -> None:
    if not condition:
        raise RefusedError(objection)
