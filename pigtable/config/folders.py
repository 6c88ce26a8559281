"""Where settings, games and caches lie unless a flag says otherwise. Nothing here creates a folder."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

_NAME = "pigtable"
DRAFT_SUFFIX = ".restored"


def default_config_file() -> Path:
    return platformdirs.user_config_path(_NAME, appauthor=False) / "config.toml"


def settings_drafts(file: Path) -> list[Path]:
    """The settings that a restore has written beside a settings file, to take its place."""
    file = Path(os.path.realpath(file))
    with suppress(OSError):
        beside = file.parent.iterdir()
        return [
            path for path in beside if path.suffix == DRAFT_SUFFIX and path.name.startswith(f".{file.name}-")
        ]
    return []


def default_data_dir() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def default_cache_dir() -> Path:
    return platformdirs.user_cache_path(_NAME, appauthor=False)
