"""The history as rows for a spreadsheet: one for each player in each game or marathon."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from pigtable.rules.options import OPTIONS
from pigtable.store.records import Marathon, SavedGame

WriteRow: TypeAlias = Callable[[Iterable[object]], None]


def when(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


def write_games(games: Iterable[SavedGame], write_row: WriteRow) -> None:
    about = ("id", "started", "variant", "target", "bad", "fair_finish", "marathon", "simulated", "over")
    # Spreadsheets rely on the first columns' places, so any other option comes last.
    options = [option.name for option in OPTIONS if option.name not in about]
    write_row((*about, "player", "computer", "score", "turns", "won", *options))
    for saved in games:
        rules, state = saved.game.rules, saved.game.state
        game = (
            *(saved.id, when(saved.started), rules.variant, rules.target, rules.bad, rules.fair_finish),
            *(saved.marathon, saved.simulated, state.over),
        )
        chosen = [rules.options_as_played[name] for name in options]
        for player in state.players:
            computer = saved.computers.get(player.name)
            won = player.name in state.winners
            write_row((*game, player.name, computer, player.score, player.turns, won, *chosen))
        if not state.players:
            write_row((*game, *[None] * 5, *chosen))


def write_marathons(marathons: Iterable[Marathon], write_row: WriteRow) -> None:
    write_row(("id", "name", "started", "finished", "games", "player", "total", "won"))
    for marathon in marathons:
        about = (marathon.id, marathon.name, when(marathon.started), when(marathon.finished or ""))
        for player, total in marathon.totals.items():
            write_row((*about, marathon.games, player, total, player in marathon.winners))
        if not marathon.totals:
            write_row((*about, marathon.games, *[None] * 3))
