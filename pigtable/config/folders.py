"""Where settings, games and caches lie unless a flag says otherwise. Nothing here creates a folder."""

from pathlib import Path

import platformdirs

_NAME = "pigtable"


def default_config_file() -> Path:
    return platformdirs.user_config_path(_NAME, appauthor=False) / "config.toml"


def default_data_dir() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def default_cache_dir() -> Path:
    return platformdirs.user_cache_path(_NAME, appauthor=False)
