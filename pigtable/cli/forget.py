"""Erase a name, a game, what the camera has learned, or everything, for good: backups and log too.

A forgotten player's seats stay, without a name, so that the other players' games still add up.
"""

import argparse
import os
import sys

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.errors import PigtableError
from pigtable.rules.names import clean_name, name_key
from pigtable.store.errors import AlreadyRunningError
from pigtable.store.journal import Store

EXAMPLE = 'pigtable forget "Ada Lovelace"'

_LEARNED = "what the camera has learned of dice and toy pigs"
_ALL = "every game, player, class, picture and learned face"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the player to forget")
    parser.add_argument("--game", type=int, metavar="ID", help="forget one game, by its number in 'history'")
    parser.add_argument("--learned", action="store_true", help=f"forget {_LEARNED}")
    parser.add_argument("--all", action="store_true", help=f"forget {_ALL}; keep the settings")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if (args.name is not None) + (args.game is not None) + args.learned + args.all != 1:
        raise PigtableError("Say what to forget: a NAME, --game ID, --learned or --all, and only one.")
    name = None if args.name is None else clean_name(args.name)
    what = name or (_ALL if args.all else _LEARNED if args.learned else f"game {args.game}")
    folder = data_dir_from(args)
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises when a parent is private
        raise PigtableError(f"There is no data folder to be read at {folder}. Name it with --data-dir.")
    if not args.yes:
        _confirm(f"Erase {what} from {folder} and its backups? This cannot be undone.")
    try:
        store = Store(folder)
    except AlreadyRunningError:
        raise PigtableError(
            f"A table is running with the games in {folder}. Stop it first, or forget it from its menu."
        ) from None
    with store:
        if store.notice:
            print(f"pigtable: {store.notice}", file=sys.stderr)
        if args.all:
            store.forget_all()
        elif args.learned:
            store.forget_learning()
        elif name and not store.forget(name):
            alike = sorted(each for each in store.known_names() if name_key(name) in name_key(each))
            cure = f"Did you mean {alike[0]!r}?" if alike else "'pigtable history' shows the names."
            raise PigtableError(f"Nobody called {name!r} is stored. {cure}")
        elif not name and not store.forget_game(args.game):
            raise PigtableError(f"There is no saved game {args.game}. 'pigtable history' lists them.")
    if args.json:
        print_json(
            {"event": "forgotten", "name": name, "game": args.game, "all": args.all, "learned": args.learned}
        )
    else:
        print(f"Erased {what}.")
    return 0


def _confirm(question: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise PigtableError(f"{question} Add --yes to go ahead.")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise PigtableError("Nothing was erased.")
