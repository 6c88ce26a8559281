"""The lesson so far: what the class is doing, what it has tallied, and the rules that it has written."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from pigtable.coach import Coach
from pigtable.coach.advice import Advice
from pigtable.coach.lab import Contest, Contestant
from pigtable.rules import Rules, State

_VERSION = 1
# The tally that the host types in, for pupils who have no tablet.
TYPED_IN = "typed-in"


class LessonStep(StrEnum):
    """What tablets and the projector show."""

    GAME = auto()
    TALLY = auto()
    RULES = auto()
    LEAGUE = auto()
    POSER = auto()


@dataclass(frozen=True)
class League:
    """With no number of `games` a pair, it is worked out exactly where it can be."""

    rules: Rules
    contestants: tuple[Contestant, ...]
    games: int | None = None
    seed: int = 0
    progress: float = 0
    contest: Contest | None = None


@dataclass(frozen=True)
class Poser:
    """Roll or hold? `votes` are by player, and true for Hold."""

    state: State
    votes: Mapping[str, bool] = field(default_factory=dict)
    revealed: bool = False
    advice: Advice | None = None


@dataclass(frozen=True)
class Lesson:
    step: LessonStep = LessonStep.GAME
    tallies: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """By player: how often each face came up."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """By player."""
    listed: Mapping[str, str] = field(default_factory=dict)
    """Rules that the host has typed or pasted, by name."""
    spotlight: str | None = None
    """Whose tally is shown in place of the class's."""
    league: League | None = None
    poser: Poser | None = None

    @property
    def _lasting_step(self) -> LessonStep:
        return LessonStep.RULES if self.step in (LessonStep.LEAGUE, LessonStep.POSER) else self.step

    def advanced(self, coach: Coach) -> "Lesson":
        """With whatever the coach has worked out since. It gives up on a league that nobody asks for."""
        lesson, league, poser = self, self.league, self.poser
        if league and league.contest is None:
            contest = coach.lab(league.rules, league.contestants, league.games, league.seed)
            progress = round(coach.lab_progress(league.rules), 1)
            if contest or progress != league.progress:
                lesson = replace(lesson, league=replace(league, contest=contest, progress=progress))
        if poser and poser.advice is None and (advice := coach.advice_at(poser.state)) and advice.exact:
            lesson = replace(lesson, poser=replace(poser, advice=advice))
        return lesson

    def among(self, people: Collection[str]) -> "Lesson":
        """Without anyone who has been forgotten. A league holds names, so it goes too."""
        if all(player in people for player in (*self.tallies, *self.rules) if player != TYPED_IN):
            return self
        return Lesson(
            self._lasting_step,
            {player: counts for player, counts in self.tallies.items() if player in (*people, TYPED_IN)},
            {player: text for player, text in self.rules.items() if player in people},
            self.listed,
        )

    def to_data(self) -> dict[str, Any]:
        """What pupils have made. A league is soon played again."""
        return {
            "version": _VERSION,
            "step": self._lasting_step.value,
            "tallies": {player: list(counts) for player, counts in self.tallies.items()},
            "rules": dict(self.rules),
            "listed": dict(self.listed),
        }

    @classmethod
    def from_data(cls, data: Any) -> "Lesson":
        if not data or data.get("version") != _VERSION:
            return cls()
        tallies = {player: tuple(counts) for player, counts in data["tallies"].items()}
        return cls(LessonStep(data["step"]), tallies, data["rules"], data["listed"])
