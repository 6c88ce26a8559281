"""Show the faces thrown against what fair dice would give, and each player's record."""

import argparse
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from itertools import groupby

from pigtable.charts import builders
from pigtable.cli.charts import add_chart_flag, chart_text
from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.saved_data import reading
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.coach.faces import FaceReport, face_reports
from pigtable.csv_output import csv_writer
from pigtable.errors import PigtableError
from pigtable.messages.coach import fairness
from pigtable.rules import Origin
from pigtable.rules.names import clean_name, name_key
from pigtable.rules.pieces import FACES, Face
from pigtable.store.records import PlayerRecord

EXAMPLE = "pigtable stats --chart faces.png"

# Keyed by whether the games were simulated.
_Records = Mapping[bool, Sequence[PlayerRecord]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources = parser.add_mutually_exclusive_group()
    sources.add_argument("--player", metavar="NAME", help="only this player's throws and record")
    sources.add_argument(
        "--counts", type=_counts, metavar="N,N,N,N,N,N", help="judge your own tally of 1s to 6s instead"
    )
    add_chart_flag(parser)
    formats = parser.add_mutually_exclusive_group()
    add_json_flag(formats)
    formats.add_argument(
        "--csv",
        nargs="?",
        const="faces",
        choices=("faces", "players"),
        help="print one table (default: faces)",
    )
    add_settings_flags(parser)


def run(args: argparse.Namespace) -> int:
    counts, records = ({Origin.ENTERED: args.counts}, {}) if args.counts else _stored(args)
    reports = face_reports(counts)
    if args.chart and not reports:
        raise PigtableError("There are no throws to chart yet. Play a game, or give --counts.")
    if args.json:
        _print_json(reports, records)
    elif args.csv:
        _print_csv(args.csv, reports, records)
    else:
        parts = [chart_text(builders.faces(report)) for report in reports]
        for simulated, found in records.items():
            parts += [
                _record_table(list(alike), simulated) for _, alike in groupby(found, lambda r: r.scoring)
            ]
        print("\n\n".join(parts) or f"No throws are stored in {data_dir_from(args)}.")
    if args.chart:
        from pigtable.cli.chart_picture import save_charts

        save_charts([builders.faces(report) for report in reports], args.chart)
    return 0


def _counts(text: str) -> dict[Face, int]:
    words = re.split(r"\s*,\s*|\s+", text.strip())
    if len(words) != len(FACES) or not all(re.fullmatch(r"\d{1,12}", word) for word in words):
        raise argparse.ArgumentTypeError(f"takes six whole numbers, such as 9,12,8,11,10,10; not {text!r}")
    if not any(map(int, words)):
        raise argparse.ArgumentTypeError("every count is 0, so there is nothing to judge")
    return dict(zip(FACES, map(int, words), strict=True))


def _stored(args: argparse.Namespace) -> tuple[Mapping[Origin, Mapping[Face, int]], _Records]:
    player = None if args.player is None else clean_name(args.player)
    with reading(args) as archive:
        counts = archive.face_counts(player)
        records = {simulated: archive.player_records(simulated=simulated) for simulated in (False, True)}
    if player is not None:
        records = {
            simulated: [record for record in found if name_key(record.name) == name_key(player)]
            for simulated, found in records.items()
        }
        if not counts and not any(records.values()):
            raise PigtableError(f"Nobody called {player!r} has played. 'pigtable stats' lists the players.")
    return counts, records


def _record_table(records: Sequence[PlayerRecord], simulated: bool) -> str:
    """Names come last, where their width cannot upset the columns."""
    rows = [
        f"{r.games:>7} {r.wins:>6} {r.wins / r.games:>5.0%} {r.points / max(r.turns, 1):>12.1f} "
        f"{r.busts / max(r.turns, 1):>11.0%} {r.best_turn:>10}  {r.name}"
        for r in records
    ]
    title = f"Finished games of {records[0].game}" if records[0].game else "Finished games"
    title += " on the simulated table" if simulated else ""
    return "\n".join([title, "  games   wins   won  points/turn  turns lost  best turn  player", *rows])


def _print_json(reports: Sequence[FaceReport], records: _Records) -> None:
    for report in reports:
        print_json(
            {
                "kind": "faces",
                "origin": report.origin,
                "counts": {row.face: row.count for row in report.rows},
                "expected": {row.face: round(row.expected, 3) for row in report.rows},
                "p_value": report.p_value,
                "verdict": " ".join(fairness(report)[1:]),
            }
        )
    for simulated, found in records.items():
        for record in found:
            print_json({"kind": "player", **asdict(record), "simulated": simulated})


def _print_csv(table: str, reports: Sequence[FaceReport], records: _Records) -> None:
    write_row = csv_writer()
    if table == "faces":
        write_row(("origin", "face", "count", "expected"))
        for report in reports:
            for row in report.rows:
                write_row((report.origin, row.face, row.count, round(row.expected, 3)))
    else:
        # Spreadsheets rely on the first columns' places.
        columns = [field.name for field in fields(PlayerRecord) if field.name != "scoring"]
        write_row((*columns, "simulated", "scoring"))
        for simulated, found in records.items():
            for record in found:
                write_row((*(getattr(record, name) for name in columns), simulated, record.scoring))
