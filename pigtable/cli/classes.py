"""Keep class lists by name, for --class and for the table. With no NAME, list them."""

import argparse

from pigtable.cli.confirm import confirm
from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.player_flags import add_player_flags, names_from, saved_class
from pigtable.cli.saved_data import reading
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.errors import PigtableError
from pigtable.rules.names import clean_name, name_key
from pigtable.store.journal import Store

EXAMPLE = "pigtable classes 5B --players-file register.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the class to show, save or delete")
    add_player_flags(parser, saved_class=False)
    parser.add_argument(
        "--delete", action="store_true", help="delete it and its lesson; its pupils' games stay"
    )
    parser.add_argument(
        "--yes", action="store_true", help="do not ask before taking pupils off a class's list"
    )
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    pupils = names_from(args)
    if pupils is not None and args.delete:
        raise PigtableError("Give pupils to save, or --delete, not both.")
    if args.name is None:
        if pupils is not None or args.delete:
            raise PigtableError(f"Name the class, as in: {EXAMPLE}")
        _list(args)
    elif args.delete:
        name, _ = saved_class(args, args.name)
        _save(args, name, None)
        print_json({"name": name, "deleted": True}) if args.json else print(f"Deleted {name}.")
    else:
        if pupils is not None:
            if not pupils or len(set(map(name_key, pupils))) < len(pupils):
                raise PigtableError("A class needs pupils, each with a different name.")
            _save(args, clean_name(args.name), pupils)
        _show(args, *saved_class(args, args.name), in_full=True)
    return 0


def _save(args: argparse.Namespace, name: str, pupils: list[str] | None) -> None:
    with Store(data_dir_from(args)) as store:
        found = store.class_named(name)
        if pupils is not None:
            if found and not args.yes and (leaving := store.pupils_not_among(found, pupils)):
                question = f"{found.name} is already saved. Replace it, and leave out {', '.join(leaving)}?"
                confirm(question, f"{found.name} was not changed.")
            store.save_class(name, pupils)
        elif found:
            store.delete_class(found.id)
        if store.problem:
            raise PigtableError(f"{name} was not changed. {store.problem}")


def _list(args: argparse.Namespace) -> None:
    with reading(args) as archive:
        classes, people = archive.classes(), archive.people()
    for each in classes.values():
        _show(args, each.name, tuple(people[pupil].label for pupil in each.pupils), in_full=False)
    if not classes and not args.json:
        print(f"No class is saved. Save one, as in: {EXAMPLE}")


def _show(args: argparse.Namespace, name: str, pupils: tuple[str, ...], in_full: bool) -> None:
    if args.json:
        print_json({"name": name, "pupils": pupils})
    else:
        count = f"{name}: {len(pupils)} pupil{'s' * (len(pupils) != 1)}"
        print(count, *(pupils if in_full else ()), sep="\n  ")
