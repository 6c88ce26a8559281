"""A variant with its options: everything that the rest of the program may ask about a game's rules."""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from pigtable.rules import first_release
from pigtable.rules.errors import InvalidRulesError, Refusal, suggestion
from pigtable.rules.family import VARIANTS
from pigtable.rules.house_rules import HouseRule
from pigtable.rules.keeps import Keep
from pigtable.rules.options import OPTIONS, Option, options_of
from pigtable.rules.outcomes import Cause, Effect, Outcome
from pigtable.rules.phrase import N_, Phrase, ngettext
from pigtable.rules.pieces import Face, Pieces
from pigtable.rules.turn import Turn
from pigtable.rules.variants import Flow, Line, Variant

_MOST_HEAD_START_WITHOUT_TARGET = 100
_VARIANTS_OWN: Any = object()


class Sheet(NamedTuple):
    """What a blank score sheet shows."""

    subtitle: Phrase
    columns: tuple[Phrase, ...]  # under each player's name
    players_per_page: int
    turns_per_page: int
    blank_players: int  # on a sheet with no names
    result: Phrase  # the label of the line at its foot


@dataclass(frozen=True, eq=False)
class Rules:
    """A variant and its options. The target is the variant's own, 100 or 10,000, unless it is given.

    The Pig games ignore options that do not apply to them, as Skunk does `target`. Farkle refuses them.

    >>> Rules("big-pig", target=50, three_sixes=True).title
    'Big Pig to 50, three sixes'
    """

    variant: str = "classic"
    target: int = _VARIANTS_OWN
    bad: int = 1
    fair_finish: bool = False
    exact_finish: bool = False
    three_sixes: bool = False
    solo: bool = False  # a Game sets it by the number of its players
    opening: int = 500

    def __post_init__(self) -> None:
        if not isinstance(self.variant, str) or self.variant not in VARIANTS:
            cure = suggestion(str(self.variant), list(VARIANTS))
            raise InvalidRulesError(
                f"There is no variant called {self.variant!r}. {cure}",
                cause=Refusal.BAD_OPTION,
                option="variant",
            )
        if self.target is _VARIANTS_OWN:
            object.__setattr__(self, "target", VARIANTS[self.variant].targets.default)
        for option in options_of(self.variant):
            option.check(value := getattr(self, option.name))
            if value != option.default and _refuses(VARIANTS[self.variant], option):
                raise option.refused_by(VARIANTS[self.variant])

    def __eq__(self, other: object) -> bool:
        return self._identity == other._identity if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def definition(self) -> Variant:
        """The variant itself: today's, or the one that was stored with these rules."""
        return VARIANTS[self.variant]

    # As data

    @property
    def option_values(self) -> dict[str, int]:
        return {option.name: getattr(self, option.name) for option in OPTIONS}

    @property
    def options_as_played(self) -> dict[str, int]:
        """As `option_values`, but one that this game only carries for another is 0."""
        return self.option_values | {option.name: 0 for option in self._carried()}

    @property
    def shared_options(self) -> dict[str, int]:
        """Those that stay as they are whichever game is chosen."""
        return {option.name: getattr(self, option.name) for option in OPTIONS if option.kept_for_later}

    def to_data(self) -> dict[str, Any]:
        """Plain data from which `from_data` makes rules that score the same in every later release."""
        return {"variant": self.variant, **self.option_values, "parameters": self.definition.parameters()}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Rules":
        try:
            options = dict(data)
            parameters = options.pop("parameters", None)
            rules = Rules(**options)
            stored = first_release.PARAMETERS[rules.variant] if parameters is None else parameters
            return rules._defined_by(rules.definition.with_parameters(stored))
        except (KeyError, TypeError, ValueError) as error:
            raise InvalidRulesError(f"These rules are damaged, or from a later release ({error}).") from None

    def with_options(self, **changes: Any) -> "Rules":
        """The rules for a new game, by today's parameters.

        A change of variant leaves behind what does not suit the new one, such as Pig's target in Farkle.
        """
        variant = Rules(changes.get("variant", self.variant)).definition
        unsuited: dict[str, Any] = {o.name: o.default for o in OPTIONS if _refuses(variant, o)}
        if variant.targets != self.definition.targets:
            unsuited["target"] = variant.targets.default
        return replace(self, **unsuited | changes)

    def check_asked_for(self, names: Container[str]) -> None:
        """Refuse an option that was asked for by name, if this game would only carry it for another."""
        for option in self._carried():
            if option.name in names:
                raise option.refused_by(self.definition)

    def without_options(self) -> "Rules":
        """The same scoring with every option at its default: a key for what depends on throws alone."""
        return Rules(self.variant)._defined_by(self.definition)

    def for_players(self, count: int) -> "Rules":
        solo = count == 1 and 1 in self.seats
        return self if solo == self.solo else replace(self, solo=solo)._defined_by(self.definition)

    # How it is played

    @property
    def options(self) -> tuple[Option, ...]:
        """Those that a menu should offer for this game."""
        pointless = "fair_finish" if self.alone else ""
        settable = (option for option in options_of(self.variant) if option.settable)
        return tuple(o for o in settable if o.applies_to(self.definition) and o.name != pointless)

    @property
    def flow(self) -> Flow:
        return self.definition.flow

    @cached_property
    def pieces(self) -> Pieces:
        """What any throw of the game is made with. `State.pieces` is for the next one."""
        return self.definition.pieces

    @property
    def seats(self) -> range:
        """The numbers of players that it takes."""
        return range(1 if self.flow is Flow.TURNS else 2, self.definition.max_players + 1)

    @property
    def needs_players(self) -> bool:
        """False if it also runs with no names, for a class that keeps score on paper."""
        return self.flow is Flow.TURNS

    @property
    def alone(self) -> bool:
        """Whether the aim is to take few turns, with nobody to beat."""
        return self.solo and 1 in self.seats

    @property
    def goal(self) -> int | None:
        """The target, in games that have one."""
        return self.target if self.definition.has_target else None

    @property
    def bad_face(self) -> int | None:
        return self.bad if self.definition.has_bad_number else None

    @property
    def round_names(self) -> tuple[str, ...]:
        return tuple(self.definition.rounds)

    @property
    def can_hold(self) -> bool:
        """False where every throw ends the turn."""
        return not self.definition.one_throw

    @property
    def finishes_round(self) -> bool:
        """Whether those who have had fewer turns play on once someone has banked the target."""
        return self.fair_finish and self.goal is not None and not self.alone

    @property
    def last_turns(self) -> bool:
        """Whether each of the others has one more turn once someone has banked the target."""
        return self.definition.last_turns and not self.alone

    @property
    def keeps_dice(self) -> bool:
        """Whether dice that score are set aside, so that a throw's size says what was kept from the last."""
        return self.definition.keeps_dice

    @property
    def first_bank(self) -> int:
        """The opening: the least that a player who has not yet banked may hold. 0 in games with none."""
        return self.opening if self.keeps_dice else 0

    @property
    def scoring(self) -> str:
        """A key of `SCORINGS`. Records and marathons add up only games that share it."""
        return self.definition.scoring

    @property
    def scale(self) -> int:
        """How many of this game's points are like one in Pig. It sizes head starts and praise."""
        return self.definition.scale

    @property
    def step(self) -> int:
        """Every throw's points are a multiple of this."""
        return self.definition.step

    @property
    def offers_roll_off(self) -> bool:
        return self.flow is Flow.TURNS and not self.alone

    @property
    def head_starts(self) -> range:
        return range(self.goal or _MOST_HEAD_START_WITHOUT_TARGET + 1)

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """Those in force. With none, what a throw does depends on the throw alone."""
        kinds = (option.house_rule for option in self._in_force() if option.house_rule)
        return tuple(kind(self.definition, self.target, self.bad) for kind in kinds)

    def score(self, values: Sequence[Face]) -> Outcome:
        """What a throw does, house rules aside."""
        self.pieces.check(values, self.variant)
        return self.definition.score(values, self.bad)

    def keeps(self, values: Sequence[Face]) -> tuple[Keep, ...]:
        """The best keep for each number of dice that can be kept from a throw, most points first.

        >>> [(keep.faces, keep.points, keep.left) for keep in Rules("farkle").keeps((2, 1, 2, 2, 6))]
        [((2, 2, 2, 1), 300, 1), ((2, 2, 2), 200, 2), ((1,), 100, 4)]
        """
        self.pieces.check(values, self.variant)
        return self.definition.keeps(values)

    def judge(self, bank: int | None, turn: Turn, values: Sequence[Face]) -> Outcome:
        """What a throw does after these throws. With no `bank`, as if every score were allowed."""
        scored = self.score(values)
        if scored.effect not in (Effect.ADD, Effect.BANK):
            return scored
        points = scored.points + (turn.total if scored.effect is Effect.ADD else 0)
        for rule in self.house_rules:
            cause = None if bank is None else rule.objects_to_score(bank + points)
            if cause := cause or rule.objects_to_throw(turn, values):
                return Outcome(Effect.BUST, cause=cause)
        return scored

    def allows_score(self, score: int) -> bool:
        """Whether a bank, or a bank with its turn total, may come to this."""
        return not any(rule.objects_to_score(score) for rule in self.house_rules)

    def memory(self, turn: Turn) -> tuple[int, ...]:
        """Two turns with the same total and the same memory go on alike."""
        return tuple(rule.memory(turn) for rule in self.house_rules)

    @property
    def contest(self) -> str:
        """The same text for all games whose results can be compared for a personal best."""
        options = {option.name: getattr(self, option.name) for option in self._in_force()}
        parameters = {**self.definition.parameters(), "max_players": None}
        return json.dumps([self.variant, options, parameters], sort_keys=True, separators=(",", ":"))

    # In words

    @property
    def name(self) -> Phrase:
        return self.definition.title

    @property
    def summary(self) -> Phrase:
        return self.definition.summary

    @property
    def emblem(self) -> tuple[Face, ...]:
        return self.definition.emblem

    @property
    def title(self) -> Phrase:
        """The game and its options in a line: 'Big Pig to 50, bad number 6, fair finish'."""
        game = N_("{game} to {target}", game=self.name, target=self.goal) if self.goal else self.name
        labels = (option.label(getattr(self, option.name)) for option in self._in_force() if option.label)
        return reduce(_with_label, labels, game)

    @property
    def how_to_play(self) -> tuple[Line, ...]:
        """Up to eight short lines that teach this game with these options."""
        lines = self.definition.how_to_play(self.bad)
        lines += [line for rule in self.house_rules for line in rule.lines()]
        if self.first_bank:
            hold = N_("Hold to bank. Your first bank must be {opening} or more.", opening=self.first_bank)
            lines.append(Line(hold, icon="coin"))
        elif self.keeps_dice:
            lines.append(Line(N_("Hold to bank your points and end your turn."), icon="coin"))
        if self.goal is None:
            return tuple(lines)
        if self.alone:
            ending = N_("Bank {target} in as few turns as you can, and beat your best.", target=self.goal)
        elif self.finishes_round:
            ending = N_(
                "When someone banks {target}, finish the round. The highest bank wins.", target=self.goal
            )
        elif self.last_turns:
            ending = N_("At {target}, the others get one more turn. The highest bank wins.", target=self.goal)
        else:
            ending = N_("The first to bank {target} wins.", target=self.goal)
        return (*lines, Line(ending, icon="crown"))

    @property
    def sheet(self) -> Sheet:
        if self.goal is None:
            aim = ngettext("{count} round", "{count} rounds", len(self.round_names))
        elif self.alone:
            aim = N_("To {target} in the fewest turns", target=self.goal)
        elif self.finishes_round:
            aim = N_("To {target}, with a fair finish", target=self.goal)
        elif self.last_turns:
            aim = N_("To {target}, then one more turn for the others", target=self.goal)
        else:
            aim = N_("First to {target}", target=self.goal)
        labels = (option.label(True) for option in self._in_force() if option.house_rule and option.label)
        subtitle = reduce(_with_label, labels, aim)
        if self.first_bank:
            subtitle = _with_label(subtitle, N_("opening {points}", points=self.first_bank))
        if self.bad_face:
            subtitle = N_("{aim}  ·  Watch out for {bad}s!", aim=subtitle, bad=self.bad)
        blank_players, result = (1, N_("Turns taken")) if self.alone else (4, N_("Winner"))
        game = self.definition
        return Sheet(
            subtitle, game.columns, game.players_per_page, game.turns_per_page, blank_players, result
        )

    def explain(self, cause: Cause, points: int = 0) -> Phrase | None:
        """Why a throw did what it did, as a sentence."""
        by_house_rule = next(filter(None, (rule.explain(cause) for rule in self.house_rules)), None)
        return by_house_rule or self.definition.explain(cause, points, self.bad)

    def best_line(self, value: int) -> Phrase:
        """A personal best in this contest, for the scoreboard."""
        return ngettext("Best so far: {count} turn", "Best so far: {count} turns", value)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return (*self.options_as_played.values(), self.definition)

    def _carried(self) -> list[Option]:
        return [o for o in OPTIONS if o.kept_for_later and not o.applies_to(self.definition)]

    def _in_force(self) -> list[Option]:
        """The options that apply and are not at their defaults."""
        fixed = (option for option in OPTIONS if not option.settable and option.applies_to(self.definition))
        return [option for option in (*self.options, *fixed) if getattr(self, option.name) != option.default]

    def _defined_by(self, definition: Variant) -> "Rules":
        # Not a field: `replace(rules, variant=...)` must drop it, and `asdict(rules)` stays plain data.
        rules = replace(self)
        vars(rules)["definition"] = definition
        return rules


def _refuses(variant: Variant, option: Option) -> bool:
    return not (variant.ignores_other_options or option.applies_to(variant))


def _with_label(title: Phrase, label: Phrase) -> Phrase:
    return N_("{title}, {option}", title=title, option=label)
