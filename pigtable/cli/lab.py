"""Play strategies against one another, two at a time: exactly where that can be done, else by simulation.

A strategy is cautious, optimal, hold-at-N, or a rule of your own in quotes, over turn (the turn total),
throws (so far in this turn), me, them and target: "Ada: hold at 20 or after 5 throws". Optimal play joins
any league that has such rules.
"""

import argparse
import re
from collections.abc import Sequence

from pigtable.charts.builders import league
from pigtable.charts.model import Bars
from pigtable.cli.charts import add_chart_flag, chart_text
from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.player_flags import names_from
from pigtable.cli.progress import progress_bar
from pigtable.cli.rule_flags import add_rule_flags, rules_from
from pigtable.cli.settings_flags import add_settings_flags, cache_dir_from
from pigtable.cli.text_input import read_text
from pigtable.coach.adviser import Adviser
from pigtable.coach.lab import Contest, Contestant, Pairing, compare
from pigtable.coach.rule_list import entrant_of, read_rules
from pigtable.coach.strategies import OPTIMAL, STRATEGIES, is_name
from pigtable.csv_output import csv_writer
from pigtable.errors import PigtableError
from pigtable.messages.coach import basis
from pigtable.rules import Rules

EXAMPLE = 'pigtable lab hold-at-20 "Ada: hold when turn >= 25 or me + turn > them + 10" --chart lab.png'

_MOST_PAIRS_LISTED = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="*",
        metavar="STRATEGY",
        help="a name or a quoted rule; --players names them in order (default: the four computer players)",
    )
    parser.add_argument("--rules-file", metavar="FILE", help="a class's rules, one a line, as text or CSV")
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
    if args.json and args.csv:
        raise PigtableError("Choose --json or --csv, not both.")
    rules, entrants = rules_from(args, seated=False).for_players(2), _entrants(args)
    with progress_bar() as progress:
        contest = compare(rules, Adviser(cache_dir_from(args)), entrants, args.games, args.seed, progress)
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
    elif len(contest.pairings) > _MOST_PAIRS_LISTED or _is_class(contest.entrants):
        print(chart.title, *_table(contest), *chart.lines, sep="\n")
    else:
        print(chart_text(chart), "", *map(_match_line, contest.pairings), sep="\n")
    if args.chart:
        from pigtable.cli.chart_picture import save_charts

        save_charts([chart], args.chart)
    return 0


def _entrants(args: argparse.Namespace) -> list[Contestant]:
    if "hold" in args.strategies:
        raise PigtableError('Put a rule in quotes, as in: pigtable lab "hold at 20"')
    texts = []
    for argument in args.strategies:
        words = re.findall(r"[^,\s]+", argument.lower())
        is_list = all(map(is_name, words)) and any(w in STRATEGIES or w.startswith("hold-") for w in words)
        texts += words if is_list or not words else [argument]
    parts = (text.rpartition(":") for text in texts)
    entrants = [entrant_of(name, text, number) for number, (name, _, text) in enumerate(parts, start=1)]
    if args.rules_file:
        entrants += read_rules(read_text(args.rules_file, "rules"))
    entrants = entrants or [Contestant(strategy, strategy) for strategy in STRATEGIES]
    if names := names_from(args):
        if len(names) != len(entrants):
            raise PigtableError(
                f"--players names the strategies, so it needs {len(entrants)} names, not {len(names)}."
            )
        entrants = [entrant._replace(name=name) for entrant, name in zip(entrants, names, strict=True)]
    if _is_class(entrants) and all(entrant.strategy != OPTIMAL for entrant in entrants):
        entrants.append(Contestant(OPTIMAL, OPTIMAL))
    return entrants


def _is_class(entrants: Sequence[Contestant]) -> bool:
    return not all(entrant.is_built_in for entrant in entrants)


def _games(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()) or int(text) < 2:
        raise argparse.ArgumentTypeError(f"must be 2 to 999999999, so that each gets to start; not {text!r}")
    return int(text)


def _record(rules: Rules, match: Pairing) -> dict[str, object]:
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


def _chart(rules: Rules, contest: Contest) -> Bars:
    lines = ["Games won against the others, taking turns to start.", basis(contest)]
    if contest.unfinished:
        lines.append(f"Games that went on too long, and count as shared: {contest.unfinished:,}.")
    return league(rules.title, contest.standings, lines)


def _table(contest: Contest) -> list[str]:
    """The numbers come first, so that names in any script leave the columns straight."""
    has_best = any(standing.against_best for standing in contest.standings)
    rows = [("Place", "Won", "Against optimal" * has_best, "Strategy")]
    for standing in contest.standings:
        best, name = standing.against_best, standing.strategy
        who = name if name == standing.text else f"{name}: {standing.text}"
        against_best = _share(best.win, best.margin) if best else ""
        rows.append((str(standing.place), _share(standing.win, standing.margin), against_best, who))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*filter(None, map(str.rjust, row[:-1], widths)), row[-1]]) for row in rows]


def _share(win: float, margin: float) -> str:
    return f"{win:.1%} +/- {100 * margin:.1f}" if margin else f"{win:.1%}"


def _match_line(match: Pairing) -> str:
    match = match if match.win >= 0.5 else match.swapped()
    digits = 1 if match.games else 2
    line = (
        f"{match.strategy} wins {match.win:.{digits}%} against {match.opponent}"
        f" ({match.win_first:.{digits}%} going first, {match.win_second:.{digits}%} going second)"
    )
    return f"{line}: too close to call" if match.games and match.win - 0.5 < match.margin else line
