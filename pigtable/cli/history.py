"""List the stored games and marathons, oldest first. It works while the table is running."""

import argparse
from collections.abc import Mapping

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.saved_data import reading
from pigtable.cli.settings_flags import add_settings_flags, count_flag, data_dir_from
from pigtable.cli.standing import verdict
from pigtable.csv_output import csv_writer
from pigtable.rules.moves import move_to_json
from pigtable.store.archive import Archive
from pigtable.store.records import Marathon, SavedGame
from pigtable.store.spreadsheets import when, write_games, write_marathons

EXAMPLE = "pigtable history --csv > games.csv"

_LISTED = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--marathons", action="store_true", help="list the marathons and not the games")
    parser.add_argument(
        "--last",
        type=count_flag,
        metavar="N",
        help=f"only the last N (default: {_LISTED}; all for JSON and CSV)",
    )
    formats = parser.add_mutually_exclusive_group()
    add_json_flag(formats)
    formats.add_argument("--csv", action="store_true", help="print a row for each player in each")
    add_settings_flags(parser)


def run(args: argparse.Namespace) -> int:
    folder = data_dir_from(args)
    with reading(args) as archive:
        marathons = archive.marathons()[-(args.last or 0) if args.marathons else 0 :]
        if args.json:
            for record in (
                map(_marathon_json, marathons)
                if args.marathons
                else map(_game_json, archive.games(args.last))
            ):
                print_json(record)
        elif args.csv and args.marathons:
            write_marathons(marathons, csv_writer())
        elif args.csv:
            write_games(archive.games(args.last), csv_writer())
        elif args.marathons:
            print("\n".join(map(_marathon_line, marathons)) or f"No marathons are stored in {folder}.")
        elif count := len(archive.game_ids()):
            _listing(archive, count, args.last or _LISTED, marathons)
        else:
            print(f"No games are stored in {folder}.")
    return 0


def _listing(archive: Archive, count: int, last: int, marathons: list[Marathon]) -> None:
    print("Games" if count <= last else f"The last {last} of {count} games (--last {count} lists them all)")
    for saved in archive.games(last):
        state = saved.game.state
        notes = [f"marathon {saved.marathon}"] * bool(saved.marathon) + ["simulated"] * saved.simulated
        title = str(state.rules.title) + (f" ({', '.join(notes)})" if notes else "")
        result = (state.verdict or verdict(state.winners)) if state.over else "Unfinished"
        print(f"{saved.id:>5}  {when(saved.started)}  {title}: {_scores(state.scores)}. {result}.")
    if marathons:
        print("\nMarathons", *map(_marathon_line, marathons), sep="\n")


def _marathon_line(marathon: Marathon) -> str:
    games = f"{marathon.games} game{'' if marathon.games == 1 else 's'}"
    result = verdict(marathon.winners) if marathon.finished else "Under way"
    totals = f": {_scores(marathon.totals)}" if marathon.totals else ""
    return f"{marathon.id:>5}  {when(marathon.started)}  {marathon.name}, {games}{totals}. {result}."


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
        **saved.game.rules.options_as_played,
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
