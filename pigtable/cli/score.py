"""Score typed moves, from a file or standard input. The first named player throws first.

Put one move on a line, or separate them with commas or semicolons. A move is the faces of one throw
(5, or 2 6, or trotter snouter), hold, next, undo, or in Skunk sit NAME. A # starts a comment.
In Farkle, type only the dice that were thrown: their number says what was kept.
"""

import argparse

from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.settings_flags import add_settings_flags
from pigtable.cli.standing import status
from pigtable.cli.text_input import read_text
from pigtable.rules import Game, State
from pigtable.rules.typed import play_typed
from pigtable.text import split_lines

EXAMPLE = "echo '5, 2, 1, 4, 5, 3, 5, 6, hold' | pigtable score --players Ada,Ben"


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
    state = play_typed(Game(rules, players), split_lines(read_text(args.file, "moves"))).state
    print_result(args, state.to_json(), _scoreboard(state))
    return 0


def _scoreboard(state: State) -> str:
    rows = [f"{p.score:>6}  {p.name}{' (out)' if p.out else ''}" for p in state.players]
    lines = [state.rules.title, *rows, f"{status(state)}."]
    lines += [f"{note}." for note in state.notes]
    if state.turn:
        lines.append(f"This {'round' if state.letter else 'turn'}: {state.turn_sum}")
    for keep in state.keeps:
        kept = " ".join(map(str, keep.faces))
        lines.append(f"Keep {kept} for {keep.points}, and throw {keep.left}{' (hot dice)' * keep.hot}")
    if state.standing:
        lines.append(f"Standing: {', '.join(state.standing)}")
    return "\n".join(lines)
