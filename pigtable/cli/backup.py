"""Write one file with all that a new card needs: games, people, classes, settings and the camera's set-up.

It holds names, but no secret: no phone's key, and of a stream's address only the host. It works while the
table is running. 'pigtable restore' puts it back.
"""

import argparse
import sys

from pigtable.app.backups import make_backup
from pigtable.cli.files import write_file
from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.settings_flags import (
    add_settings_flags,
    config_from,
    data_dir_from,
    path_flag,
    settings_file_from,
)
from pigtable.errors import PigtableError
from pigtable.store import folder as data_folder

EXAMPLE = "pigtable backup --out table.sqlite3"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=path_flag, required=True, metavar="FILE", help="the file to write")
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    folder, settings_file, out = data_dir_from(args), settings_file_from(args), args.out.resolve()
    address, found = config_from(args).camera.address, data_folder.read(folder)
    if not (any(found.contents) or (folder / data_folder.FILE_NAME).exists()):
        raise PigtableError(f"No table has been kept in {folder}. Name the data folder with --data-dir.")
    in_use = (folder / data_folder.FILE_NAME, *data_folder.copies(folder), settings_file)
    if out in (path.resolve() for path in in_use) or (out.exists() and not out.is_file()):
        raise PigtableError(f"A backup cannot take the place of {args.out}. Name another file with --out.")
    write_file(out, make_backup(found.contents, folder, settings_file), "--out", private=True)
    if found.warning:
        print(f"pigtable: {found.warning}", file=sys.stderr)
    games = found.contents.head.games
    print_result(args, {"file": str(args.out), "games": games}, f"Wrote {args.out}. Games: {games}.")
    if address and not args.json:
        print(f"Of the camera's address it holds only {address}, since the rest may be a password.")
    return 0
