"""Export the rolls that were corrected or declined, as a labelled folder for a bug report.

The folder holds a picture of the tray for each roll, and labels.csv with the right values.
"""

import argparse
from pathlib import Path

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.store.pictures import Pictures

EXAMPLE = "pigtable misreads --out bug-report"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("pigtable-misreads"),
        metavar="DIR",
        help="a new or empty folder (default: %(default)s)",
    )
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    pictures = Pictures(data_dir_from(args))
    exported = pictures.export(args.out)
    if args.json:
        for picture, misread in exported.items():
            print_json({"file": str(picture), **vars(misread)})
    elif exported:
        print(f"Exported {len(exported)} to {args.out}, with labels.csv.")
    else:
        print(f"Nothing to export: {pictures.folder} holds no corrected or declined roll.")
    return 0
