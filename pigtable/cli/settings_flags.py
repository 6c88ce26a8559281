"""The `--config` and `--data-dir` flags, shared by every command that needs them."""

import argparse
import os
from pathlib import Path

from pigtable.config.folders import default_cache_dir, default_config_file, default_data_dir, settings_drafts
from pigtable.config.loader import load_config
from pigtable.config.settings import Config
from pigtable.errors import PigtableError


def add_settings_flags(parser: argparse.ArgumentParser) -> None:
    """Each is None in the parsed arguments unless it was given."""
    parser.add_argument("--config", type=path_flag, metavar="FILE", help="the settings file (TOML)")
    parser.add_argument("--data-dir", type=path_flag, metavar="DIR", help="the folder of saved games")


def config_from(args: argparse.Namespace) -> Config:
    """The settings, or ConfigError. It finishes a restore that was killed before it had replaced them."""
    draft = None
    if settings_drafts(file := settings_file_from(args)):
        from pigtable.app.backups import finish_restore

        draft = finish_restore(data_dir_from(args), file)
    return load_config(draft or args.config)


def settings_file_from(args: argparse.Namespace) -> Path:
    """The settings file, which may not exist."""
    return Path(args.config or default_config_file())


def data_dir_from(args: argparse.Namespace) -> Path:
    """The data folder, which may not exist yet."""
    folder = Path(args.data_dir or default_data_dir())
    if os.path.isfile(folder):  # noqa: PTH113 - Path.is_file raises when a parent is private
        raise PigtableError(f"{folder} is a file. --data-dir takes a folder.")
    return folder


def cache_dir_from(args: argparse.Namespace) -> Path:
    """The cache folder, which may not exist yet. With --data-dir, nothing is written outside that folder."""
    return data_dir_from(args) / "cache" if args.data_dir else default_cache_dir()


def count_flag(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def path_flag(text: str) -> Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises on an unknown ~user
