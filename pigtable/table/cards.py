"""How-to-play cards, with example dice for those who cannot read yet."""

import re

from pigtable.rules import Rules
from pigtable.rules.how_to_play import how_to_play
from pigtable.rules.variants import FACES, Variant
from pigtable.table.view import Card, Face, Item


def card(rules: Rules) -> Card:
    rows = tuple(Item(line, faces=_example(line, rules), icon=_icon(line)) for line in how_to_play(rules))
    return Card(f"How to play {rules.game.title}", rows)


def emblem(game: Variant) -> tuple[Face, ...]:
    """A throw that is typical of the game."""
    if game.pigs:
        return ("trotter",)
    return (5, 5) if game.doubles_times > 1 else (5, 2, 4)[: game.dice[-1]]


def _icon(line: str) -> str:
    return "crown" if line.endswith("wins.") else "coin" if "bank" in line else ""


def _example(line: str, rules: Rules) -> tuple[Face, ...]:
    bad, good = rules.bad, [face for face in reversed(FACES) if face != rules.bad]
    dice = min(rules.game.dice[-1], 2)
    if double := re.search(r"(\d) and \1 make", line):
        return (int(double[1]),) * 2
    examples: dict[str, tuple[Face, ...]] = {
        "add up the pips|throw them once": tuple(good[1 : 1 + dice]),
        f"^Two {bad}s": (bad, bad),
        f"^(A|Any|One) {bad} |shows a {bad},": (bad, good[1])[:dice],
        "^Each pig": ("trotter", "snouter"),
        "^Two alike": ("razorback", "razorback"),
        "^One side": ("side", "dot"),
        "^Touching": ("touching",),
    }
    return next((faces for words, faces in examples.items() if re.search(words, line, re.IGNORECASE)), ())
