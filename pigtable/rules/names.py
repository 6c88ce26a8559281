"""Players' names: tidied once, and compared as people would compare them."""

import unicodedata
from collections.abc import Iterable

from pigtable.rules.errors import InvalidRulesError
from pigtable.rules.variants import MIN_PLAYERS, Rules

MAX_NAME_LENGTH = 80


def clean_name(name: str) -> str:
    """The name with its accents composed and spare spaces removed."""
    if not isinstance(name, str):
        raise InvalidRulesError(f"A name is text, not {name!r}.")
    tidy = " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())
    kinds = {unicodedata.category(letter) for letter in tidy}
    if kinds <= {"Cf", "Zs"}:
        raise InvalidRulesError("A name cannot be empty.")
    if kinds & {"Cc", "Cs"}:
        raise InvalidRulesError(f"The name {tidy!r} holds a character that cannot be shown.")
    if len(tidy) > MAX_NAME_LENGTH:
        raise InvalidRulesError(
            f"A name has at most {MAX_NAME_LENGTH} letters: {tidy[:20]!r}... is too long."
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
    most = rules.game.max_players
    if not MIN_PLAYERS <= len(players) <= most and (players or not rules.game.rounds):
        raise InvalidRulesError(
            f"A game of {rules.variant} needs {MIN_PLAYERS} to {most} players, not {len(players)}."
        )
    keys = [name_key(name) for name in players]
    for name, key in zip(players, keys, strict=True):
        if keys.count(key) > 1:
            raise InvalidRulesError(f"Two players are called {name}. Give each a different name.")
    return players
