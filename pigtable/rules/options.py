"""The options that combine with a variant, described so that a flag, menu or form can offer any of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from pigtable.rules.errors import InvalidRulesError, Refusal
from pigtable.rules.house_rules import ExactFinish, HouseRule, ThreeSixes
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import FACES
from pigtable.rules.variants import TARGETS, Variant


class Kind(StrEnum):
    SWITCH = "switch"
    NUMBER = "number"
    FACE = "face"  # a number that is shown as a die


@dataclass(frozen=True)
class Option:
    """One field of `Rules`. A game to which it does not apply ignores it."""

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
            raise InvalidRulesError(message, cause=Refusal.BAD_OPTION, option=self.name)


OPTIONS = (
    Option(
        "target",
        N_("Target"),
        N_("The score that wins"),
        lambda variant: variant.has_target,
        kind=Kind.NUMBER,
        default=100,
        choices=TARGETS,
        shortlist=(20, 30, 50, 100, 150, 200, 300, 500, 1000),
        prompt=N_("Play to"),
        must_be=f"must be a whole number from {TARGETS[0]} to {TARGETS[-1]}",
    ),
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
        lambda variant: variant.has_target,
        lambda _: N_("fair finish"),
    ),
    Option(
        "exact_finish",
        N_("Exact finish"),
        N_("Land right on the target"),
        lambda variant: variant.has_target,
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
)
SETTABLE = tuple(option for option in OPTIONS if option.settable)
