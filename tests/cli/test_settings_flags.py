import argparse
from pathlib import Path

import pytest

from pigtable.cli import settings_flags as flags
from pigtable.config.folders import default_config_file
from pigtable.errors import PigtableError


def parsed(*words):
    parser = argparse.ArgumentParser()
    flags.add_settings_flags(parser)
    return parser.parse_args(map(str, words))


def test_the_defaults_follow_the_platform_and_create_nothing():
    args = parsed()
    for folder in (
        default_config_file().parent,
        flags.data_dir_from(args),
        flags.cache_dir_from(args),
    ):
        assert folder.name == "pigtable" and folder.is_relative_to(Path.home()) and not folder.exists()


def test_a_data_folder_holds_the_cache_too():
    args = parsed("--data-dir=~/games")
    assert flags.cache_dir_from(args).parent == flags.data_dir_from(args) == Path.home() / "games"


def test_a_file_is_not_a_data_folder():
    with pytest.raises(PigtableError, match="takes a folder"):
        flags.data_dir_from(parsed("--data-dir", __file__))


def test_an_empty_path_is_not_the_current_folder(capsys):
    with pytest.raises(SystemExit):
        parsed("--data-dir", "")
    assert "the path is empty" in capsys.readouterr().err
