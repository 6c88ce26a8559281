"""The rule flags, shared by every command that plays or describes a game."""

import argparse
import re
from dataclasses import asdict, fields

from pigtable.cli.settings_flags import config_from
from pigtable.rules import VARIANTS, InvalidRulesError, Rules
from pigtable.rules.names import checked_players, clean_name

_OPTIONS = [field.name for field in fields(Rules)]


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """Each is None in the parsed arguments unless it was given. Needs `add_settings_flags` beside it."""
    group = parser.add_argument_group("rules (defaults come from the settings file)")
    group.add_argument("--variant", type=_variant, metavar="NAME", help=", ".join(VARIANTS))
    group.add_argument("--players", metavar="A,B", help="names, separated by commas")
    group.add_argument("--target", type=int, metavar="N", help="the score that wins, 10 to 1000")
    group.add_argument("--bad", type=int, metavar="N", help="the face that loses the turn, 1 to 6")
    group.add_argument(
        "--fair-finish", action=argparse.BooleanOptionalAction, help="everyone gets the same number of turns"
    )


def rules_from(args: argparse.Namespace, defaults: Rules | None = None) -> Rules:
    """The rules that the flags ask for. The rest come from `defaults`, or else from the settings file."""
    fallback = asdict(defaults or config_from(args).rules)
    given = {name: value for name in _OPTIONS if (value := getattr(args, name)) is not None}
    return Rules(**{name: given.get(name, fallback[name]) for name in _OPTIONS})


def players_from(args: argparse.Namespace, rules: Rules) -> tuple[str, ...] | None:
    """The names in `--players`, checked against the rules. None if the flag was not given."""
    if args.players is None:
        return None
    try:
        return checked_players(rules, names_from(args))
    except InvalidRulesError as error:
        names = _split(args.players)
        if len(names) > 1 and all(names):
            raise
        raise InvalidRulesError(f"{error} Write them as in --players Ada,Ben.") from None


def names_from(args: argparse.Namespace) -> list[str]:
    """The names in `--players`, however many. Line ends separate them too, as in a pasted class list."""
    return [clean_name(name) for name in _split(args.players or "")]


def _split(listed: str) -> list[str]:
    return re.split(r"[,，、]\s*|[\r\n]\s*", listed.strip()) if listed.strip() else []


def _variant(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())
