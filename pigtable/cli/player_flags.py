"""Who plays: names typed after `--players`, a class list in a file, or a class that was saved."""

import argparse
import re
import sys

from pigtable.cli.settings_flags import path_flag
from pigtable.cli.text_input import read_bytes
from pigtable.errors import PigtableError
from pigtable.rules.names import clean_name

# "Lovelace, Ada", in its quotation marks, as a cell of a spreadsheet's export.
_QUOTED_COMMA = re.compile(r'(?:^|[,;\t\r\n])"[^",\r\n]+,[^"\r\n]+"')


def add_player_flags(group: "argparse._ActionsContainer", saved_class: bool = True) -> None:
    """Needs `add_settings_flags` beside it."""
    group.add_argument("--players", metavar="A,B", help="names, separated by commas")
    group.add_argument(
        "--players-file",
        type=path_flag,
        metavar="FILE",
        help="a class list, as text, CSV, .xlsx or .ods, or - for a pipe",
    )
    if saved_class:
        group.add_argument("--class", dest="saved_class", metavar="NAME", help="one of 'pigtable classes'")
    group.add_argument(
        "--name-order",
        choices=("given-first", "surname-first"),
        help="for a class list with two columns and no headings",
    )


def names_from(args: argparse.Namespace) -> list[str] | None:
    """However many there are. None if no flag names anyone."""
    # The file may be a pipe, which can be read only once.
    if "named" not in args:
        args.named = _read_names(args)
    return None if args.named is None else list(args.named)


def saved_class(args: argparse.Namespace, name: str) -> tuple[str, tuple[str, ...]]:
    """Its name as it was saved, and its pupils."""
    from pigtable.cli.saved_data import reading

    with reading(args) as archive:
        if found := archive.class_named(name):
            return found.name, tuple(archive.people()[pupil].label for pupil in found.pupils)
        classes = [each.name for each in archive.classes().values()]
    cure = f"Choose from {', '.join(classes)}." if classes else "Save one with 'pigtable classes'."
    raise PigtableError(f"There is no class called {name!r}. {cure}")


def _read_names(args: argparse.Namespace) -> list[str] | None:
    typed, file, saved = (getattr(args, flag, None) for flag in ("players", "players_file", "saved_class"))
    if sum(given is not None for given in (typed, file, saved)) > 1:
        raise PigtableError("Give one of --players, --players-file and --class.")
    if saved is not None:
        return list(saved_class(args, saved)[1])
    if file is not None:
        return _class_list(args, str(file))
    return None if typed is None else _typed(args, typed.strip())


def _typed(args: argparse.Namespace, text: str) -> list[str]:
    """Commas and line ends separate names."""
    if args.name_order or _QUOTED_COMMA.search(text):
        raise PigtableError("--players takes plain names. Give a class list to --players-file.")
    names = re.split(r"[,，、]\s*|[\r\n]\s*", text) if text else []
    if not all(names):
        raise PigtableError("A name cannot be empty. Write them as in --players Ada,Ben.")
    if len(names) == 1 and ";" in text:
        raise PigtableError("Names are separated by commas. Write them as in --players Ada,Ben.")
    return [clean_name(name) for name in names]


def _class_list(args: argparse.Namespace, where: str) -> list[str]:
    from pigtable.class_lists import MOST_BYTES, ClassListError, NameOrder, Problem, read_class_list

    order = NameOrder(args.name_order) if args.name_order else None
    try:
        found = read_class_list(read_bytes(where, "pupils", MOST_BYTES), order)
    except ClassListError as error:
        cure = " Or give --name-order given-first or surname-first." * (error.problem is Problem.NAME_ORDER)
        raise PigtableError(f"{where}: {error}{cure}") from None
    for remark in (*(f"{line!r} is not taken for a pupil." for line in found.left_out), *found.doubts):
        print(f"pigtable: {where}: {remark}", file=sys.stderr)
    return list(found.pupils)
