"""Marathons: naming one, its running totals, and declaring it done."""

from collections.abc import Callable
from functools import partial
from itertools import count

from pigtable.coach.words import counted
from pigtable.store.records import Marathon
from pigtable.table import wording
from pigtable.table.inputs import Action
from pigtable.table.modes.base import Answer, ListMenu, Option, Prompt, nothing, option
from pigtable.table.modes.spelling import Speller
from pigtable.table.stage import HANDOVER_SECONDS, Stage
from pigtable.table.view import CueKind, Menu, Player, Question, Winner


def ask_marathon(stage: Stage, join: Callable[[str | None], None]) -> None:
    store = stage.session.store

    def choose(name: str | None) -> None:
        stage.close()
        join(name)

    def spell() -> None:
        stage.close()
        stage.open(Speller(stage, "Name the marathon", join))

    fresh = next(name for number in count(1) if store.marathon(name := f"Marathon {number}") is None)
    options = [
        *(_summary(marathon, partial(choose, marathon.name)) for marathon in store.marathons()),
        option("New marathon", partial(choose, fresh), fresh),
        option("Name a new one", spell),
        option("No marathon", partial(choose, None)),
    ]
    stage.open(ListMenu(stage, Menu("Marathon", (), text="Add up scores over many games"), options))


def open_marathons(stage: Stage, play: Callable[[Marathon], None]) -> None:
    """Go straight to the marathon in play, or to the only one."""
    marathons = [current] if (current := stage.session.marathon) else stage.session.store.marathons()
    options = [_summary(marathon, partial(_open_marathon, stage, marathon, play)) for marathon in marathons]
    if len(options) == 1:
        options[0].choose()
    else:
        stage.open(ListMenu(stage, Menu("Marathons", ()), options))


def _summary(marathon: Marathon, choose: Callable[[], None]) -> Option:
    return option(marathon.name, choose, f"{counted(marathon.games, 'game')} played")


def _open_marathon(stage: Stage, marathon: Marathon, play: Callable[[Marathon], None]) -> None:
    def show_totals() -> None:
        page = _standings(stage, marathon, marathon.name)
        stage.open(Prompt(stage, page, Answer("OK", nothing)))

    def finish() -> None:
        done = stage.session.store.finish_marathon(marathon.name)
        headline = wording.victory(done.winners) if done.winners else "The marathon is over"
        if stage.session.playing and stage.session.state.over:
            stage.session.put_away()
        stage.close_all()
        stage.open(Prompt(stage, _standings(stage, done, headline), Answer("OK", nothing)))
        stage.signal(CueKind.WIN, headline)
        stage.ignore(Action.HOLD, Action.NEXT, seconds=HANDOVER_SECONDS)

    def confirm() -> None:
        question = Question(f"Finish {marathon.name}?", ("The highest total wins.", "This cannot be undone."))
        stage.open(Prompt(stage, question, Answer("Yes, finish it", finish), Answer("No, play on", nothing)))

    options = [
        option("Totals", show_totals, icon="trophy"),
        option("Play a game", partial(play, marathon), icon="play"),
        option("Declare it done", confirm, icon="crown"),
    ]
    played = f"{counted(marathon.games, 'game')} played"
    stage.open(ListMenu(stage, Menu(marathon.name, (), text=played), options))


def _standings(stage: Stage, marathon: Marathon, headline: str) -> Winner:
    animals = stage.session.animals_of(tuple(marathon.totals))
    ranked = sorted(marathon.totals.items(), key=lambda total: -total[1])
    players = tuple(
        Player(name, animals[name], total, current=name in marathon.winners) for name, total in ranked
    )
    return Winner(headline, players, f"{marathon.name}: totals after {counted(marathon.games, 'game')}")
