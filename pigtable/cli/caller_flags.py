"""The flags with which `play` only calls the dice."""

import argparse
from typing import TYPE_CHECKING

from pigtable.errors import PigtableError
from pigtable.match.calls import MOST_DICE, CallDice
from pigtable.match.commands import Access, Command, Sender
from pigtable.rules.options import OPTIONS

if TYPE_CHECKING:
    from pigtable.match.match import Match


def add_caller_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--caller", action="store_true", help="no game: show and say each throw")
    parser.add_argument(
        "--dice",
        type=int,
        choices=range(1, MOST_DICE + 1),
        metavar="N",
        help=f"with --caller: dice in a throw, 1 to {MOST_DICE} (default: any)",
    )


def calling_from(args: argparse.Namespace, players: object) -> CallDice | None:
    """What the flags ask for, unless it is a game. `players` are those that they name, or None."""
    if not args.caller:
        if args.dice is not None:
            raise PigtableError("--dice is for --caller. A game knows how many dice it takes.")
        return None
    rule_flags = (getattr(args, name, None) for name in ("variant", *(option.name for option in OPTIONS)))
    if players is not None or any(flag is not None for flag in rule_flags):
        raise PigtableError("--caller has no players and no rules. Leave those out, or leave out --caller.")
    return CallDice(args.dice)


def begin_calling(match: "Match", request: CallDice) -> None:
    match.send(Command(Sender("command line", Access.HOST), match.snapshot.revision, request))
