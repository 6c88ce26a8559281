"""The rule flags, shared by every command that plays or describes a game."""

import argparse

from pigtable.cli.player_flags import add_player_flags, names_from
from pigtable.cli.settings_flags import config_from
from pigtable.rules import VARIANTS, InvalidRulesError, Rules
from pigtable.rules.names import checked_players
from pigtable.rules.options import OPTIONS, Kind


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """Each is None in the parsed arguments unless it was given. Needs `add_settings_flags` beside it."""
    group = parser.add_argument_group("rules (defaults come from the settings file)")
    group.add_argument("--variant", type=_variant, metavar="NAME", help=", ".join(VARIANTS))
    add_player_flags(group)
    for option in OPTIONS:
        about = option.help[0].lower() + option.help[1:]
        if option.kind is Kind.SWITCH:
            group.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=about)
        else:
            group.add_argument(option.flag, type=int, metavar="N", help=f"{about}, {_span(option.name)}")


def rules_from(args: argparse.Namespace, defaults: Rules | None = None, *, seated: bool = True) -> Rules:
    """The rules that the flags ask for. The rest come from `defaults`, or else from the settings file.

    Unless `seated`, those named do not all play in one game.
    """
    fallback = defaults or config_from(args).rules()
    given = {o.name: value for o in OPTIONS if (value := getattr(args, o.name, None)) is not None}
    rules = fallback.with_options(variant=args.variant or fallback.variant, **given)
    rules.check_asked_for(given)
    if not seated or not (names := names_from(args)):
        return rules
    count = len(names)
    fitted = rules.for_players(count)
    for option in OPTIONS:
        if option.name in given and given[option.name] != fitted.option_values[option.name]:
            raise InvalidRulesError(f"{option.flag} does not fit {count} in --players. Leave one out.")
    return fitted


def players_from(args: argparse.Namespace, rules: Rules) -> tuple[str, ...] | None:
    """The names that the flags give, checked against the rules. None if they give none."""
    names = names_from(args)
    try:
        return None if names is None else checked_players(rules, names)
    except InvalidRulesError as error:
        if names and len(names) > 1:
            raise
        raise InvalidRulesError(f"{error} Write them as in --players Ada,Ben.") from None


def _span(name: str) -> str:
    """An option's range, and the games that differ: '10 to 1000; 1000 to 20000 in farkle'."""
    games: dict[str, list[str]] = {}
    for variant in VARIANTS:
        for option in Rules(variant).options:
            if option.name == name:
                games.setdefault(f"{option.choices[0]} to {option.choices[-1]}", []).append(variant)
    return "; ".join(f"{span} in {them[0]}" if len(them) == 1 else span for span, them in games.items())


def _variant(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())
