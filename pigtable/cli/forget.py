"""Erase a name, a game, the clips, what the camera has learned, or everything: backups and log too.

A forgotten player's seats stay, without a name, so that the other players' games still add up.
The clips that may show their hands go too, as do those of a forgotten game or with forgotten faces.
"""

import argparse
import os
import sys

from pigtable.cli.confirm import confirm
from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.saved_data import words_in
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.errors import PigtableError
from pigtable.messages.language import languages
from pigtable.rules.names import clean_name, name_key
from pigtable.store.errors import AlreadyRunningError
from pigtable.store.journal import Store
from pigtable.store.pictures import Pictures

EXAMPLE = 'pigtable forget "Ada Lovelace"'

_LEARNED = "what the camera has learned of dice and toy pigs"
_ALL = "every game, player, class, picture, clip and learned face"
_CLIPS = "every clip of a throw"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the player to forget")
    parser.add_argument(
        "--class", dest="in_class", metavar="CLASS", help="only the NAME who is in this class"
    )
    parser.add_argument("--game", type=int, metavar="ID", help="forget one game, by its number in 'history'")
    parser.add_argument("--learned", action="store_true", help=f"forget {_LEARNED}")
    parser.add_argument("--clips", action="store_true", help=f"forget {_CLIPS}")
    parser.add_argument("--all", action="store_true", help=f"forget {_ALL}; keep the settings")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if (args.name is not None) + (args.game is not None) + args.learned + args.clips + args.all != 1:
        raise PigtableError(
            "Say what to forget: a NAME, --game ID, --clips, --learned or --all, and only one."
        )
    if args.in_class is not None and args.name is None:
        raise PigtableError("--class goes with a NAME. 'pigtable classes --delete' deletes a class.")
    name = None if args.name is None else clean_name(args.name)
    kinds = {_ALL: args.all, _LEARNED: args.learned, _CLIPS: args.clips}
    what = name or next(filter(kinds.get, kinds), f"game {args.game}")
    folder = data_dir_from(args)
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises when a parent is private
        raise PigtableError(f"There is no data folder to be read at {folder}. Name it with --data-dir.")
    if not args.yes:
        confirm(f"Erase {what} from {folder} and its backups? This cannot be undone.", "Nothing was erased.")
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
        elif args.clips:
            Pictures(folder).erase_clips()
        elif name and not _forget(store, name, args.in_class):
            alike = sorted(p.label for p in store.people().values() if name_key(name) in name_key(p.label))
            cure = f"Did you mean {alike[0]!r}?" if alike else "'pigtable history' shows the names."
            raise PigtableError(f"Nobody called {name!r} is stored. {cure}")
        elif not name and not store.forget_game(args.game):
            raise PigtableError(f"There is no saved game {args.game}. 'pigtable history' lists them.")
    record = {"event": "forgotten", "name": name, "game": args.game, "all": args.all, "learned": args.learned}
    print_result(args, record | {"clips": args.clips}, f"Erased {what}.")
    return 0


def _forget(store: Store, name: str, in_class: str | None) -> bool:
    """Someone who is only an animal answers to its word in any language."""
    found = store.class_named(in_class) if in_class is not None else None
    if in_class is not None and found is None:
        raise PigtableError(f"There is no class called {in_class!r}. 'pigtable classes' lists them.")
    if store.forget(name, found.id if found else None):
        return True
    for code in languages():
        store.words = words_in(code)
        if store.words.animal_meant(name):
            return store.forget(name, found.id if found else None)
    return False
