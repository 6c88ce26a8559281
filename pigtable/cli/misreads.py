"""Export the rolls that were corrected or declined, and the clips that were kept, for a bug report.

The folder holds a picture of the tray for each roll, and labels.csv with the right values and any clip.
Its table.json has the version, the checks that need no device and the settings, and names nobody.
"""

import argparse
from dataclasses import asdict
from functools import partial
from pathlib import Path

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.settings_flags import add_settings_flags, config_from, data_dir_from
from pigtable.config.settings import Config, ConfigError
from pigtable.config.shareable import describe_table
from pigtable.store.pictures import Pictures, clip_of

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
    exported = pictures.export(args.out, partial(_table, args))
    clips = {picture: clip for picture in exported if (clip := clip_of(picture))}
    if args.json:
        for picture, misread in exported.items():
            print_json({"file": str(picture), **vars(misread), "clip": str(clips.get(picture, ""))})
    elif exported:
        print(f"Exported {len(exported)} to {args.out}, with labels.csv.")
        if clips:
            print(f"Clips: {len(clips)}. Watch the .mkv files in a video player before you send them.")
    else:
        print(f"Nothing to export: {pictures.folder} holds no corrected or declined roll, and no clip.")
    return 0


def _table(args: argparse.Namespace) -> dict[str, object]:
    """The table may be running, so no camera, pin or screen is opened."""
    from pigtable.doctor import devices, system

    try:
        config = config_from(args)
    except ConfigError:
        config = Config()
    folder = data_dir_from(args)
    findings = {
        "computer": system.check_computer(),
        "settings": system.check_settings(args.config),
        "libraries": system.check_libraries(),
        "storage": system.check_storage(folder, in_use=True),
    }
    checks = [{"check": name, **asdict(finding)} for name, finding in findings.items()]
    return describe_table(devices.settings_in_force(config, folder), checks)
