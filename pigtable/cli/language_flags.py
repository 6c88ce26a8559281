"""The flags that choose a language and a voice for one run, whatever the settings and the menu say."""

import argparse

from pigtable.config.settings import Config
from pigtable.config.table_settings import SETTINGS
from pigtable.resources import language_codes


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", type=str.lower, choices=language_codes(), help="default: the settings', or the system's"
    )


def add_voice_flags(parser: argparse.ArgumentParser) -> None:
    add_language_flag(parser)
    parser.add_argument(
        "--voice", type=str.lower, choices=SETTINGS["voice"].choices, help="how much the table says"
    )
    parser.add_argument("--read-aloud", action="store_true", default=None, help="read the menus aloud too")


def overrides_from(args: argparse.Namespace) -> dict[str, object]:
    """The table's settings that flags have named."""
    given = {name: getattr(args, name) for name in ("language", "voice", "read_aloud")}
    given["phones"] = True if getattr(args, "web", None) else None
    return {name: value for name, value in given.items() if value is not None}


def language_from(args: argparse.Namespace, config: Config) -> str:
    from pigtable.messages.language import system_language

    language = args.language or config.table.get("language", "auto")
    return system_language() if language == "auto" else str(language)
