"""Score typed moves, from a file or standard input. The first named player throws first.

Put one move on a line, or separate them with commas or semicolons. A move is the faces of one throw
(5, or 2 6, or trotter snouter), hold, next, undo, or in Skunk sit NAME. A # starts a comment.
"""

import argparse
import sys
from pathlib import Path

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.settings_flags import add_settings_flags
from pigtable.errors import PigtableError
from pigtable.rules import Game, State
from pigtable.rules.typed import play_typed
from pigtable.rules.wording import status
from pigtable.text import decode, split_lines

EXAMPLE = "echo '5, 2, 1, 4, 5, 3, 5, 6, hold' | pigtable score --players Ada,Ben"

_MAX_BYTES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    add_rule_flags(parser)
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    rules = rules_from(args)
    players = players_from(args, rules)
    if players is None:
        players = ("Player 1", "Player 2")[: 1 if rules.alone else 2] if rules.needs_players else ()
    state = play_typed(Game(rules, players), _lines(args.file)).state
    if args.json:
        print_json(state.to_json())
    else:
        print(_scoreboard(state))
    return 0


def _lines(file: str) -> list[str]:
    source = "Standard input" if file == "-" else file
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                data = stream.read(_MAX_BYTES + 1)
        elif sys.stdin is None:
            data = b""
        else:
            if sys.stdin.isatty():
                print("Type the moves, then Ctrl+D.", file=sys.stderr)
            data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    except OSError as error:
        raise PigtableError(f"Cannot read {source}: {error.strerror}. Give a text file of moves.") from None
    if len(data) > _MAX_BYTES:
        raise PigtableError(f"{source} is over 1 MB, too long for one game. Give a text file of moves.")
    text = decode(data)
    if "\0" in text or text.startswith("{\\rtf"):
        raise PigtableError(f"{source} is not plain text. Save the moves as a .txt or .csv file.")
    if file != "-" and not text.strip():
        raise PigtableError(f"{source} is empty. Type one move on each line, such as 5 or hold.")
    return split_lines(text)


def _scoreboard(state: State) -> str:
    rows = [f"{p.score:>6}  {p.name}{' (out)' if p.out else ''}" for p in state.players]
    lines = [state.rules.title, *rows, f"{status(state)}."]
    lines += [f"{note}." for note in state.notes]
    if state.turn:
        lines.append(f"This {'round' if state.letter else 'turn'}: {state.turn_sum}")
    if state.standing:
        lines.append(f"Standing: {', '.join(state.standing)}")
    return "\n".join(lines)
