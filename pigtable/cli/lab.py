"""Play strategies against one another, two at a time: exactly where that can be done, else by simulation."""

import argparse
import re
from typing import TYPE_CHECKING

from pigtable.cli.charts import Bar, Chart, add_chart_flag, chart_text
from pigtable.cli.csv_output import csv_writer
from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.player_flags import names_from
from pigtable.cli.progress import progress_bar
from pigtable.cli.rule_flags import add_rule_flags, rules_from
from pigtable.cli.settings_flags import add_settings_flags, cache_dir_from
from pigtable.errors import PigtableError
from pigtable.rules import Rules
from pigtable.rules.how_to_play import rules_title

if TYPE_CHECKING:
    from pigtable.coach.lab import Contest, Pairing

EXAMPLE = "pigtable lab hold-at-15 hold-at-20 optimal --chart lab.png"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="*",
        metavar="STRATEGY",
        help="cautious, optimal or hold-at-N, for any N (default: the table's four computer players)",
    )
    parser.add_argument("--games", type=_games, metavar="N", help="simulate N games for each pair")
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="for the simulated dice (default: 0)"
    )
    add_chart_flag(parser)
    parser.add_argument("--csv", action="store_true", help="print a row for each strategy against each other")
    add_json_flag(parser)
    add_rule_flags(parser)
    add_settings_flags(parser)


def run(args: argparse.Namespace) -> int:
    from pigtable.coach import STRATEGIES
    from pigtable.coach.adviser import Adviser
    from pigtable.coach.lab import compare

    if names_from(args) is not None:
        raise PigtableError(f"The lab takes strategies, not --players, as in: {EXAMPLE}")
    if args.json and args.csv:
        raise PigtableError("Choose --json or --csv, not both.")
    rules = rules_from(args)
    strategies = re.findall(r"[^,\s]+", " ".join(args.strategies).lower()) or STRATEGIES
    with progress_bar() as progress:
        contest = compare(rules, Adviser(cache_dir_from(args)), strategies, args.games, args.seed, progress)
    records = [_record(rules, match) for match in contest.sides]
    chart = _chart(rules, contest)
    if args.json:
        for record in records:
            print_json(record)
    elif args.csv:
        write_row = csv_writer()
        write_row(records[0])
        for record in records:
            write_row(record.values())
    else:
        print(chart_text(chart), "", *map(_match_line, contest.pairings), sep="\n")
    if args.chart:
        from pigtable.cli.chart_picture import save_charts

        save_charts([chart], args.chart)
    return 0


def _games(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()) or int(text) < 2:
        raise argparse.ArgumentTypeError(f"must be 2 to 999999999, so that each gets to start; not {text!r}")
    return int(text)


def _record(rules: Rules, match: "Pairing") -> dict[str, object]:
    chances = {name: round(getattr(match, name), 6) for name in ("win", "win_first", "win_second", "margin")}
    return {
        "strategy": match.strategy,
        "opponent": match.opponent,
        **chances,
        "exact": not match.games,
        "games": match.games,
        "variant": rules.variant,
        **rules.option_values,
    }


def _chart(rules: Rules, contest: "Contest") -> Chart:
    bars = tuple(Bar(s.strategy, s.win, f"{s.win:.1%}", 0.5, s.margin) for s in contest.standings)
    return Chart(rules_title(rules), bars, "half of the games", contest.lines)


def _match_line(match: "Pairing") -> str:
    match = match if match.win >= 0.5 else match.swapped()
    digits = 1 if match.games else 2
    line = (
        f"{match.strategy} wins {match.win:.{digits}%} against {match.opponent}"
        f" ({match.win_first:.{digits}%} going first, {match.win_second:.{digits}%} going second)"
    )
    return f"{line}: too close to call" if match.games and match.win - 0.5 < match.margin else line
