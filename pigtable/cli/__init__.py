"""The command line. Each command is a module here with `add_arguments(parser)` and `run(args)`."""

import argparse
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pigtable import __version__
from pigtable.errors import PigtableError

# Only the chosen command's module is imported, so that `odds` never pays for OpenCV or pygame.
COMMANDS = {
    "play": "run the table (the default)",
    "demo": "watch the table play by itself",
    "read": "read the dice in photos",
    "watch": "report throws from a video file or a camera",
    "score": "score typed moves",
    "odds": "give advice and the chance to win",
    "lab": "compare strategies",
    "stats": "show the faces thrown and each player's record",
    "sheet": "print score sheets",
    "classes": "keep class lists by name",
    "history": "list stored games",
    "forget": "erase a name, a game or everything, for good",
    "backup": "write the whole table to one file",
    "restore": "put a backup in place",
    "misreads": "export corrected and declined rolls for a bug report",
    "voice": "fetch a natural voice",
    "calibrate": "set up the camera",
    "doctor": "check the camera, buttons, screen, sound and storage",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from pigtable.hardware.address import hide_address

        message = " ".join(map(hide_address, message.split(" ")))
        self.exit(2, f"{self.prog}: {message}\nSee '{self.prog} --help'.\n")


def _overview() -> _Parser:
    listing = "\n".join(f"  {name:<10} {summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="pigtable",
        description="A companion for a real dice table.",
        epilog=f"commands:\n{listing}\n\nexample:\n  pigtable play --sim --players Ada,Ben",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pigtable {__version__}")
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="each has its own --help")
    return parser


def _run(words: list[str]) -> int:
    implied = not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version"))
    if implied:
        words = ["play", *words]
    name = _overview().parse_args(words[:1]).command
    command = importlib.import_module(f"pigtable.cli.{name}")
    parser = _Parser(
        prog=f"pigtable {name}",
        description=command.__doc__,
        epilog=f"example:\n  {command.EXAMPLE}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    args, unknown = parser.parse_known_intermixed_args(words[1:])
    if implied and unknown and unknown[0] in COMMANDS:
        _overview().error(f"the command comes before its flags: pigtable {unknown[0]} {words[1]} ...")
    if unknown:
        stray_name = getattr(args, "players", None) and not unknown[0].startswith("-")
        cure = ". Put commas between names, and quotes round any spaces." if stray_name else ""
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{cure}")
    status = int(command.run(args))
    # Here a full disk can still be reported in words.
    print(end="", flush=True)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Our matrices are tiny, and OpenBLAS's idle threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not end the command.
        sys.stdout.reconfigure(errors="replace")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except PigtableError as error:
        print(f"pigtable: {error}", file=sys.stderr)
        return 1
    except ImportError as error:
        from pigtable.doctor.libraries import does_not_load

        print(f"pigtable: {does_not_load(error.name or 'A library', error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _discard_output()
        return 141
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            # Any file or folder that a command meets may be closed to it.
            if error.filename is None:
                raise
            cure = "Check the name, and who owns it."
            print(f"pigtable: Cannot use {error.filename}: {error.strerror}. {cure}", file=sys.stderr)
            return 1
        print(f"pigtable: Cannot write the output: {error.strerror}. Free some space.", file=sys.stderr)
        _discard_output()
        return 1


def _discard_output() -> None:
    """Python flushes standard output once more on exit; give that somewhere to go."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
