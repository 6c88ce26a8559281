"""The flags that choose a language and a voice for one run, whatever the settings and the menu say."""

import argparse

from pigtable.config.settings import VOICE_LEVELS, Config
from pigtable.resources import language_codes


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", type=str.lower, choices=language_codes(), help="default: the settings', or the system's"
    )


def add_voice_flags(parser: argparse.ArgumentParser) -> None:
    add_language_flag(parser)
    parser.add_argument("--voice", type=str.lower, choices=VOICE_LEVELS, help="how much the table says")
    parser.add_argument("--read-aloud", action="store_true", default=None, help="read the menus aloud too")


def overrides_from(args: argparse.Namespace) -> dict[str, object]:
    """By the names of the table's settings."""
    given = {name: getattr(args, name) for name in ("language", "voice", "read_aloud")}
    return {name: value for name, value in given.items() if value is not None}


def language_from(args: argparse.Namespace, config: Config) -> str:
    from pigtable.messages.language import system_language

    return str(args.language or config.language or system_language())
