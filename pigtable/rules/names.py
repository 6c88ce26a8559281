"""Players' names: tidied once, and compared as people would compare them."""

import unicodedata
from collections.abc import Iterable

from pigtable.rules.errors import InvalidRulesError, Refusal
from pigtable.rules.ruleset import Rules

MAX_NAME_LENGTH = 80


def clean_name(name: str) -> str:
    """The name with its accents composed and spare spaces removed."""
    if not isinstance(name, str):
        raise InvalidRulesError(f"A name is text, not {name!r}.")
    tidy = " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())
    kinds = {unicodedata.category(letter) for letter in tidy}
    if kinds <= {"Cf", "Zs"}:
        raise InvalidRulesError("A name cannot be empty.", cause=Refusal.NAME_EMPTY)
    if kinds & {"Cc", "Cs"}:
        raise InvalidRulesError(
            f"The name {tidy!r} holds a character that cannot be shown.",
            cause=Refusal.NAME_UNPRINTABLE,
            name=tidy,
        )
    if len(tidy) > MAX_NAME_LENGTH:
        raise InvalidRulesError(
            f"A name has at most {MAX_NAME_LENGTH} letters: {tidy[:20]!r}... is too long.",
            cause=Refusal.NAME_TOO_LONG,
            most=MAX_NAME_LENGTH,
        )
    return tidy


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or how their accents are encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def checked_players(rules: Rules, names: Iterable[str]) -> tuple[str, ...]:
    """The tidied names, if they can play this game together. Skunk also runs with none."""
    if isinstance(names, str):
        raise InvalidRulesError(f"Players are a list of names, not the one text {names!r}.")
    players = tuple(clean_name(name) for name in names)
    least, most, count = rules.seats[0], rules.seats[-1], len(players)
    if count not in rules.seats and (players or rules.needs_players):
        message = f"A game of {rules.variant} needs {max(least, 2)} to {most} players, not {count}."
        raise InvalidRulesError(message, cause=Refusal.PLAYER_COUNT, least=least, most=most, count=count)
    keys = [name_key(name) for name in players]
    for name, key in zip(players, keys, strict=True):
        if keys.count(key) > 1:
            raise InvalidRulesError(
                f"Two players are called {name}. Give each a different name.",
                cause=Refusal.NAME_TAKEN,
                name=name,
            )
    return players
