"""Every variant, in the order of the menus."""

from collections.abc import Mapping
from types import MappingProxyType

from pigtable.rules.farkle import Farkle
from pigtable.rules.outcomes import Effect, Outcome
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.variants import OneThrow, Skunk, ToyPigs, Variant

_ONE, _TWO, _UP_TO_TEN = range(1, 2), range(2, 3), range(1, 11)
_WIPE_OUT, _ADD_25, _BANK_25 = Outcome(Effect.WIPE_OUT), Outcome(Effect.ADD, 25), Outcome(Effect.BANK, 25)
_FAMILY = (
    Variant("classic", N_("Pig"), N_("One die. Throw again, or hold?"), _ONE),
    Variant("two-dice", N_("Two-Dice Pig"), N_("Two dice, and your bank is at risk"), _TWO, _WIPE_OUT),
    Variant("big-pig", N_("Big Pig"), N_("Two dice. Doubles count twice"), _TWO, _ADD_25, 2),
    Variant("gentle", N_("Gentle Pig"), N_("Two dice, and a surprise 25"), _TWO, _BANK_25, 2),
    Variant("hog", N_("Hog"), N_("As many dice as you dare"), _UP_TO_TEN),
    OneThrow("hog-once", N_("One-Throw Hog"), N_("Up to ten dice, one throw a turn"), _UP_TO_TEN),
    Skunk("skunk", N_("Skunk"), N_("Everyone plays at once"), _TWO, _WIPE_OUT),
    ToyPigs("pigs", N_("Toy Pigs"), N_("Toss two toy pigs"), _TWO),
    Farkle("farkle", N_("Farkle"), N_("Six dice. Keep those that score"), range(1, 7)),
)
VARIANTS: Mapping[str, Variant] = MappingProxyType({variant.name: variant for variant in _FAMILY})
# Each scoring is known by the title of its first game.
SCORINGS: Mapping[str, Phrase] = {variant.scoring: variant.title for variant in reversed(_FAMILY)}
PIG_SCORING = Variant.scoring
