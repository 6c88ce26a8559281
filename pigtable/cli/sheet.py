"""Make score sheets as a PDF: blank or with names, for a class or a marathon, or of a stored game."""

import argparse
import sys
from pathlib import Path

from pigtable.cli.files import write_file
from pigtable.cli.language_flags import add_language_flag, language_from
from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.player_flags import names_from
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.saved_data import reading
from pigtable.cli.settings_flags import add_settings_flags, config_from
from pigtable.errors import PigtableError
from pigtable.messages import players
from pigtable.messages import sheets as words
from pigtable.messages.language import set_language
from pigtable.rules import Rules
from pigtable.rules.names import clean_name, name_key
from pigtable.sheets import blanks
from pigtable.sheets.page import Pages
from pigtable.sheets.record import game_record
from pigtable.sheets.worksheet import worksheet

EXAMPLE = "pigtable sheet --variant skunk --players-file class.csv --class-set --out skunk.pdf"

_MOST_SHEETS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.pdf", help="the file to write")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    parser.add_argument("--copies", type=int, default=1, metavar="N", help="repeat the sheets N times")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--class-set", action="store_true", help="a named sheet for each pupil")
    kinds.add_argument("--worksheet", action="store_true", help="the lesson's worksheet, for each pupil")
    kinds.add_argument(
        "--marathon",
        nargs="?",
        const="",
        metavar="NAME",
        help="running totals; a stored marathon's are filled in",
    )
    kinds.add_argument("--game", metavar="ID", help="the record of a stored game: its id, or 'last'")
    add_language_flag(parser)
    add_rule_flags(parser)
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.out.suffix.lower() != ".pdf":
        raise PigtableError(f"--out names a PDF file, so it ends in .pdf; {str(args.out)!r} does not.")
    if not 1 <= args.copies <= _MOST_SHEETS:
        raise PigtableError(f"--copies is 1 to {_MOST_SHEETS}, not {args.copies}.")
    rules = rules_from(args, seated=not (args.class_set or args.worksheet))
    set_language(language_from(args, config_from(args)))
    pages = Pages(args.paper, words.labels().record if args.game else words.document_title(rules))
    for _ in range(args.copies):
        _draw(pages, args, rules)
    write_file(args.out, pages.finish(), "--out")
    for letters, text in pages.unprintable.items():
        print(
            f"pigtable: No font here can draw {letters!r} in {text!r}, so a line is left to write on. "
            "Install one for that script (Debian: fonts-noto-core, fonts-noto-cjk).",
            file=sys.stderr,
        )
    record = {"file": str(args.out), "pages": pages.count, "unprintable": list(pages.unprintable)}
    print_result(args, record, f"Wrote {args.out} ({pages.count} page{'' if pages.count == 1 else 's'}).")
    return 0


def _draw(pages: Pages, args: argparse.Namespace, rules: Rules) -> None:
    if args.game is not None:
        _draw_record(pages, args)
    elif args.marathon is not None:
        _draw_marathon(pages, args, rules)
    elif args.worksheet:
        for name in _pupils(args) or [""]:
            worksheet(pages, rules, name)
    elif not args.class_set:
        blanks.table_sheet(pages, rules, players_from(args, rules) or ())
    elif pupils := _pupils(args):
        for name in pupils:
            blanks.pupil_sheet(pages, rules, name)
    else:
        raise PigtableError("--class-set needs --players. For sheets without names, use --copies N.")


def _pupils(args: argparse.Namespace) -> list[str]:
    names = names_from(args) or []
    if len(names) * args.copies > _MOST_SHEETS:
        raise PigtableError(f"A class set has at most {_MOST_SHEETS} sheets, not {len(names) * args.copies}.")
    return names


def _draw_marathon(pages: Pages, args: argparse.Namespace, rules: Rules) -> None:
    title = clean_name(args.marathon) if args.marathon.strip() else ""
    if title:
        with reading(args, players.words()) as archive:
            stored = [m for m in archive.marathons() if name_key(m.name) == name_key(title) and m.games]
            if stored:
                marathon = stored[-1]
                played = archive.last_finished(marathon).game.rules
                rules = rules_from(args, played)
                names = players_from(args, rules) or tuple(marathon.totals)
                blanks.marathon_sheet(
                    pages, rules, names, marathon.name, marathon.finals, ", ".join(marathon.winners)
                )
                return
    blanks.marathon_sheet(pages, rules, players_from(args, rules) or (), title)


def _draw_record(pages: Pages, args: argparse.Namespace) -> None:
    wanted = args.game.strip().lower()
    if wanted != "last" and not (wanted.isdecimal() and len(wanted) < 19):
        raise PigtableError(f"--game takes an id from 'pigtable history', or 'last', not {args.game!r}.")
    with reading(args, players.words()) as archive:
        saved = archive.last_finished() if wanted == "last" else archive.game(int(wanted))
    game_record(pages, saved.game, saved.started[:10])
