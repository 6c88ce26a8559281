"""The options that combine with a variant, described so that a flag, menu or form can offer any of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from pigtable.rules.errors import InvalidRulesError, Refusal
from pigtable.rules.family import VARIANTS
from pigtable.rules.house_rules import ExactFinish, HouseRule, ThreeSixes
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import FACES
from pigtable.rules.variants import Variant


class Kind(StrEnum):
    SWITCH = "switch"
    NUMBER = "number"
    FACE = "face"  # a number that is shown as a die


@dataclass(frozen=True)
class Option:
    """One field of `Rules`. Those of `OPTIONS` span every variant, and those of `options_of` fit one."""

    name: str
    title: Phrase
    help: Phrase
    applies_to: Callable[[Variant], bool]
    label: Callable[[int], Phrase] | None = None  # for a game's title, when it is not at its default
    icon: str = "flag"
    kind: Kind = Kind.SWITCH
    default: int = False
    choices: Sequence[int] = (False, True)
    shortlist: Sequence[int] = ()
    prompt: Phrase | None = None
    must_be: str = "is true or false"
    house_rule: type[HouseRule] | None = None
    settable: bool = True  # False if it follows from who is playing
    kept_for_later: bool = False  # other games carry it for the one that uses it, but refuse it as a flag

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def question(self) -> Phrase:
        """The heading of a menu that asks for its value."""
        return self.prompt or self.title

    @property
    def usual(self) -> Sequence[int]:
        """Few enough choices for a menu."""
        return self.shortlist or self.choices

    def check(self, value: object) -> None:
        # True equals 1, and 1.0 too, but neither is stored or printed as 1.
        if type(value) is not type(self.default) or value not in self.choices:
            message = f"The {self.title.lower()} {self.must_be}, not {value!r}."
            least, most = self.choices[0], self.choices[-1]
            raise InvalidRulesError(
                message, cause=Refusal.BAD_OPTION, option=self.name, least=least, most=most
            )

    def refused_by(self, variant: Variant) -> InvalidRulesError:
        message = f"A game of {variant.name} has no {self.title.lower()} option. Leave it out."
        return InvalidRulesError(message, cause=Refusal.NO_SUCH_OPTION, option=self.name)


def _with_pig_endings(variant: Variant) -> bool:
    return variant.has_target and not variant.last_turns


_EVERY_RANGE = [variant.targets.allowed for variant in VARIANTS.values()]
TARGETS = range(min(each.start for each in _EVERY_RANGE), max(each.stop for each in _EVERY_RANGE))
_TARGET = Option(
    "target",
    N_("Target"),
    N_("The score that wins"),
    lambda variant: variant.has_target,
    kind=Kind.NUMBER,
    choices=TARGETS,
    prompt=N_("Play to"),
)
OPTIONS = (
    _TARGET,
    Option(
        "bad",
        N_("Bad number"),
        N_("The face that loses the turn"),
        lambda variant: variant.has_bad_number,
        lambda bad: N_("bad number {bad}", bad=bad),
        icon="die",
        kind=Kind.FACE,
        default=1,
        choices=FACES,
        prompt=N_("Which number is bad?"),
        must_be="must be a face of the die, 1 to 6",
    ),
    Option(
        "fair_finish",
        N_("Fair finish"),
        N_("Everyone gets as many turns"),
        _with_pig_endings,
        lambda _: N_("fair finish"),
    ),
    Option(
        "exact_finish",
        N_("Exact finish"),
        N_("Land right on the target"),
        _with_pig_endings,
        lambda _: N_("exact finish"),
        house_rule=ExactFinish,
    ),
    Option(
        "three_sixes",
        N_("Three sixes"),
        N_("A third 6 running loses the turn"),
        lambda variant: variant.has_target and variant.has_bad_number and not variant.one_throw,
        lambda _: N_("three sixes"),
        icon="die",
        must_be="rule is true or false",
        house_rule=ThreeSixes,
    ),
    Option(
        "solo",
        N_("Solo"),
        N_("One player, in as few turns as they can"),
        lambda variant: variant.has_target,
        lambda _: N_("solo"),
        must_be="game is true or false",
        settable=False,
    ),
    Option(
        "opening",
        N_("Opening"),
        N_("The least that a first bank may be"),
        lambda variant: variant.keeps_dice,
        lambda points: N_("opening {points}", points=points) if points else N_("no opening"),
        icon="coin",
        kind=Kind.NUMBER,
        default=500,
        choices=range(1001),
        shortlist=(0, 300, 350, 400, 500, 750, 1000),
        must_be="must be a whole number from 0 to 1000",
        kept_for_later=True,
    ),
)
SETTABLE = tuple(option for option in OPTIONS if option.settable)


@lru_cache(maxsize=32)
def options_of(variant: str) -> tuple[Option, ...]:
    """All the options, with this variant's own targets."""
    allowed, default, shortlist = VARIANTS[variant].targets
    must_be = f"must be a whole number from {allowed[0]} to {allowed[-1]}"
    target = replace(_TARGET, choices=allowed, default=default, shortlist=shortlist, must_be=must_be)
    return tuple(target if option is _TARGET else option for option in OPTIONS)
