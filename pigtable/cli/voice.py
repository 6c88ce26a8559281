"""Fetch a natural Piper voice, or with no argument say which voice each language has.

The first fetch also installs Piper, a separate program under the GPL, into the data folder.
A language with no such voice is spoken by espeak-ng.
"""

import argparse
import shutil
import sys

from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.progress import progress_bar
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.errors import PigtableError
from pigtable.messages import speech
from pigtable.messages.language import language_name, languages, set_language
from pigtable.voice import fetching
from pigtable.voice.engines import ESPEAK
from pigtable.voice.library import VoiceLibrary

EXAMPLE = "pigtable voice en"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "voice", nargs="?", metavar="VOICE", help="a language's code, a Piper voice's name, or its .onnx file"
    )
    parser.add_argument("--remove", action="store_true", help="delete that language's voice")
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    library = VoiceLibrary.in_data_dir(data_dir_from(args))
    try:
        if args.remove:
            _remove(library, args.voice)
        elif args.voice is not None:
            _fetch(library, args.voice)
    except OSError as error:
        raise PigtableError(f"{error.filename or library.folder}: {error.strerror}.") from None
    _list(library, args)
    return 0


def _fetch(library: VoiceLibrary, source: str) -> None:
    source = fetching.USUAL_VOICES.get(source.lower(), source)
    set_language(fetching.language_of(source))
    if library.python is None:
        print(f"Installing Piper into {library.environment}", file=sys.stderr)
        fetching.install_piper(library)
    print(f"Fetching {source} and preparing its phrases", file=sys.stderr)
    with progress_bar() as progress:
        fetching.add_voice(library, source, speech.fixed_phrases(), progress)


def _remove(library: VoiceLibrary, which: str | None) -> None:
    fetched = {code: voice.name for code in languages() if (voice := library.voice(code))}
    language = next((code for code, name in fetched.items() if which in (code, name)), None)
    if language is None:
        raise PigtableError(f"--remove needs a voice that was fetched: {', '.join(fetched) or 'none was'}.")
    fetching.remove_voice(library, language)


def _list(library: VoiceLibrary, args: argparse.Namespace) -> None:
    plain = ESPEAK if shutil.which(ESPEAK) else None
    for code in languages():
        voice = library.voice(code)
        name = voice.name if voice and library.python else plain
        line = f"{code}  {language_name(code):<10} {name or f'no voice: install {ESPEAK}'}"
        print_result(args, {"language": code, "voice": name}, line)
