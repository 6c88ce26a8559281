"""List the stored games and marathons, oldest first. It works while the table is running."""

import argparse
import sys
from collections.abc import Iterable, Mapping

from pigtable.cli.csv_output import csv_writer
from pigtable.cli.output import print_json
from pigtable.cli.settings_flags import add_settings_flags, data_dir_from
from pigtable.cli.standing import verdict
from pigtable.rules.moves import move_to_json
from pigtable.rules.options import OPTIONS
from pigtable.store.archive import Archive
from pigtable.store.records import Marathon, SavedGame

EXAMPLE = "pigtable history --csv > games.csv"

_LISTED = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--marathons", action="store_true", help="list the marathons and not the games")
    parser.add_argument(
        "--last", type=_count, metavar="N", help=f"only the last N (default: {_LISTED}; all for JSON and CSV)"
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print one JSON object a line")
    formats.add_argument("--csv", action="store_true", help="print a row for each player in each")
    add_settings_flags(parser)


def run(args: argparse.Namespace) -> int:
    folder = data_dir_from(args)
    with Archive(folder) as archive:
        marathons = archive.marathons()[-(args.last or 0) if args.marathons else 0 :]
        if args.json:
            for record in (
                map(_marathon_json, marathons)
                if args.marathons
                else map(_game_json, archive.games(args.last))
            ):
                print_json(record)
        elif args.csv and args.marathons:
            _marathons_csv(marathons)
        elif args.csv:
            _games_csv(archive.games(args.last))
        elif args.marathons:
            print("\n".join(map(_marathon_line, marathons)) or f"No marathons are stored in {folder}.")
        elif count := len(archive.game_ids()):
            _listing(archive, count, args.last or _LISTED, marathons)
        else:
            print(f"No games are stored in {folder}.")
        for warning in archive.warnings:
            print(f"pigtable: {warning}", file=sys.stderr)
    return 0


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def _listing(archive: Archive, count: int, last: int, marathons: list[Marathon]) -> None:
    print("Games" if count <= last else f"The last {last} of {count} games (--last {count} lists them all)")
    for saved in archive.games(last):
        state = saved.game.state
        notes = [f"marathon {saved.marathon}"] * bool(saved.marathon) + ["simulated"] * saved.simulated
        title = str(state.rules.title) + (f" ({', '.join(notes)})" if notes else "")
        result = (state.verdict or verdict(state.winners)) if state.over else "Unfinished"
        print(f"{saved.id:>5}  {_when(saved.started)}  {title}: {_scores(state.scores)}. {result}.")
    if marathons:
        print("\nMarathons", *map(_marathon_line, marathons), sep="\n")


def _marathon_line(marathon: Marathon) -> str:
    games = f"{marathon.games} game{'' if marathon.games == 1 else 's'}"
    result = verdict(marathon.winners) if marathon.finished else "Under way"
    totals = f": {_scores(marathon.totals)}" if marathon.totals else ""
    return f"{marathon.id:>5}  {_when(marathon.started)}  {marathon.name}, {games}{totals}. {result}."


def _when(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


def _scores(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores.items()) or "no roster"


def _game_json(saved: SavedGame) -> dict[str, object]:
    moves = [{**move_to_json(step.move), "player": step.before.current} for step in saved.game.steps()]
    for move in moves:
        move.pop("picture", None)
    return {
        "id": saved.id,
        "started": saved.started,
        "variant": saved.game.rules.variant,
        **saved.game.rules.option_values,
        "players": saved.game.players,
        "roll_off": saved.game.roll_off,
        "computers": saved.computers,
        "marathon": saved.marathon,
        "simulated": saved.simulated,
        "moves": moves,
        "state": saved.game.state.to_json(),
    }


def _marathon_json(marathon: Marathon) -> dict[str, object]:
    fields = ("id", "name", "started", "finished", "games", "totals", "winners")
    return {field: getattr(marathon, field) for field in fields}


def _games_csv(games: Iterable[SavedGame]) -> None:
    write_row = csv_writer()
    about = ("id", "started", "variant", "target", "bad", "fair_finish", "marathon", "simulated", "over")
    # Spreadsheets rely on the first columns' places, so any other option comes last.
    options = [option.name for option in OPTIONS if option.name not in about]
    write_row((*about, "player", "computer", "score", "turns", "won", *options))
    for saved in games:
        rules, state = saved.game.rules, saved.game.state
        game = (
            *(saved.id, _when(saved.started), rules.variant, rules.target, rules.bad, rules.fair_finish),
            *(saved.marathon, saved.simulated, state.over),
        )
        chosen = [rules.option_values[name] for name in options]
        for player in state.players:
            computer = saved.computers.get(player.name)
            won = player.name in state.winners
            write_row((*game, player.name, computer, player.score, player.turns, won, *chosen))
        if not state.players:
            write_row((*game, *[None] * 5, *chosen))


def _marathons_csv(marathons: Iterable[Marathon]) -> None:
    write_row = csv_writer()
    write_row(("id", "name", "started", "finished", "games", "player", "total", "won"))
    for marathon in marathons:
        about = (marathon.id, marathon.name, _when(marathon.started), _when(marathon.finished or ""))
        for player, total in marathon.totals.items():
            write_row((*about, marathon.games, player, total, player in marathon.winners))
        if not marathon.totals:
            write_row((*about, marathon.games, *[None] * 3))
