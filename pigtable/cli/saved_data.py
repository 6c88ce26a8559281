"""Reading the data folder from a command."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pigtable.cli.settings_flags import config_from, data_dir_from
from pigtable.errors import PigtableError
from pigtable.match import settings
from pigtable.messages import players
from pigtable.messages.language import in_language, languages, system_language
from pigtable.store.archive import Archive
from pigtable.store.labels import Words


@contextmanager
def reading(args: argparse.Namespace, words: Words | None = None) -> Iterator[Archive]:
    """Animals and robots go by `words`, or else as the table calls them. It ends by naming any damage."""
    with Archive(data_dir_from(args)) as archive:
        archive.words = words or words_in(_tables_language(args, archive))
        yield archive
        for warning in archive.warnings:
            print(f"pigtable: {warning}", file=sys.stderr)


def words_in(code: str) -> Words:
    with in_language(code):
        return players.words()


def _tables_language(args: argparse.Namespace, archive: Archive) -> str:
    in_file = None
    # A mistake in the settings file is no reason to withhold the games.
    with suppress(PigtableError):
        in_file = config_from(args).table
    chosen = (settings.chosen(archive, in_file).get("language"), in_file and in_file.get("language"))
    return next((str(code) for code in chosen if code in languages()), system_language())
