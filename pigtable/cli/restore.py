"""Put a backup in place of this table's games, people, classes, settings and camera set-up.

What it replaces is kept in the data folder, as a backup. A bad file changes nothing.
"""

import argparse
import sys
from contextlib import closing, suppress
from pathlib import Path

from pigtable.app.backups import Restored, check_backup, restore
from pigtable.cli.confirm import confirm
from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from, path_flag, settings_file_from
from pigtable.errors import PigtableError
from pigtable.store.backup import MOST_BYTES
from pigtable.store.disk import Disk
from pigtable.store.errors import AlreadyRunningError

EXAMPLE = "pigtable restore table.sqlite3"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=path_flag, metavar="FILE", help="from 'pigtable backup', or from the host's page"
    )
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    folder, settings_file = data_dir_from(args), settings_file_from(args)
    found = check_backup(_read(args.file), str(args.file))
    if not args.yes:
        what = f"the table in {folder}" + (f" and the settings in {settings_file}" if found.settings else "")
        confirm(
            f"Replace {what} with {args.file} (games: {found.contents.head.games})?", "Nothing was changed."
        )
    try:
        with closing(Disk(folder)) as disk:
            done = restore(disk, found, settings_file)
    except AlreadyRunningError:
        raise PigtableError(
            f"A table is running with the games in {folder}. Stop it first, or restore from the host's page."
        ) from None
    # Opening the folder unpacks the camera's files. A table that has got there first does so itself.
    with suppress(AlreadyRunningError), closing(Disk(folder)) as disk:
        if disk.problem:
            raise PigtableError(f"The games are restored, but not the camera's files: {disk.problem.value}.")
    _report(args, done, settings_file)
    return 0


def _read(file: Path) -> bytes:
    log = Path(f"{file}-wal")
    if file.is_dir() or (log.exists() and log.stat().st_size):
        raise PigtableError(
            f"{file} is a data folder, or part of one. Make a backup of it first: "
            f"pigtable backup --data-dir {file if file.is_dir() else file.parent} --out FILE"
        )
    with file.open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


def _report(args: argparse.Namespace, done: Restored, settings_file: Path) -> None:
    record = {"event": "restored", "games": done.games, "kept": str(done.kept)}
    print_result(args, record, f"Restored. Games: {done.games}. What was there is kept in {done.kept}.")
    if done.needs_address:
        print(
            f"pigtable: Put the camera's whole address, with any password, in {settings_file}.",
            file=sys.stderr,
        )
    if done.settings_fault:
        raise PigtableError(
            f"Cannot write {settings_file}: {done.settings_fault}. The rest is restored. "
            "Run this again with the right to write it, or with another --config."
        )
