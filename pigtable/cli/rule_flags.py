"""The rule flags, shared by every command that plays or describes a game."""

import argparse
import re

from pigtable.cli.settings_flags import config_from
from pigtable.rules import VARIANTS, InvalidRulesError, Rules
from pigtable.rules.names import checked_players, clean_name
from pigtable.rules.options import OPTIONS, Kind


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """Each is None in the parsed arguments unless it was given. Needs `add_settings_flags` beside it."""
    group = parser.add_argument_group("rules (defaults come from the settings file)")
    group.add_argument("--variant", type=_variant, metavar="NAME", help=", ".join(VARIANTS))
    group.add_argument("--players", metavar="A,B", help="names, separated by commas")
    for option in OPTIONS:
        about = option.help[0].lower() + option.help[1:]
        if option.kind is Kind.SWITCH:
            group.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=about)
        else:
            span = f"{option.choices[0]} to {option.choices[-1]}"
            group.add_argument(option.flag, type=int, metavar="N", help=f"{about}, {span}")


def rules_from(args: argparse.Namespace, defaults: Rules | None = None) -> Rules:
    """The rules that the flags ask for. The rest come from `defaults`, or else from the settings file."""
    fallback = defaults or config_from(args).rules
    values = {option.name: getattr(fallback, option.name, option.default) for option in OPTIONS}
    given = {name: value for name in values if (value := getattr(args, name, None)) is not None}
    rules = Rules(args.variant or fallback.variant).with_options(**values | given)
    if not getattr(args, "players", None):
        return rules
    count = len(_split(args.players))
    seated = rules.for_players(count)
    for option in OPTIONS:
        if option.name in given and given[option.name] != seated.option_values[option.name]:
            raise InvalidRulesError(f"{option.flag} does not fit {count} in --players. Leave one out.")
    return seated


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
