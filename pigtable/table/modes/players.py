"""Choosing who plays, and changing that during a game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pigtable.rules import HeadStart, InvalidRulesError, Join, Leave
from pigtable.rules.names import name_key
from pigtable.table.cast import ROBOTS, is_personal, least_used_animal
from pigtable.table.modes.base import ListMenu, Option, option
from pigtable.table.modes.spelling import Speller, ask_number
from pigtable.table.stage import Stage
from pigtable.table.view import ANIMALS, ROBOT, Item, Menu

_RECENT_NAMES = 6
_HEAD_STARTS = (0, 5, 10, 15, 20, 25, 30, 40, 50)


def newcomers(stage: Stage, seated: Mapping[str, str], take: Callable[[str], object]) -> list[Option]:
    """Everyone who could sit down beside `seated`, which gives each player's animal."""
    session = stage.session
    taken = {name_key(name) for name in seated}
    people = [Item(name, animal=session.animal_of(name)) for name in session.names()]
    animals = [
        Item(animal.capitalize(), animal=animal) for animal in ANIMALS if animal not in seated.values()
    ]
    robots = [Item(robot.name, robot.habit, animal=ROBOT) for robot in ROBOTS]

    def offer(items: Sequence[Item]) -> list[Option]:
        return [
            Option(item, partial(take, item.label)) for item in items if name_key(item.label) not in taken
        ]

    def spelled(name: str) -> None:
        if name_key(name) in taken:
            raise InvalidRulesError(f"{name} is already playing.")
        if is_personal(name):
            _ask_animal(stage, name, list(seated.values()), take)
        else:
            take(name)

    spell = option("New name", lambda: stage.open(Speller(stage, "Spell the name", spelled)), icon="pencil")
    # Old names come last, so that the animals stay a few presses away.
    recent, older = people[:_RECENT_NAMES], people[_RECENT_NAMES:]
    return [*offer(recent), *offer(animals), spell, *offer(robots), *offer(older)]


def _ask_animal(stage: Stage, name: str, in_use: Sequence[str], take: Callable[[str], object]) -> None:
    def choose(animal: str) -> None:
        stage.close()
        stage.session.remember({name: animal})
        take(name)

    options = [
        Option(Item(animal.capitalize(), animal=animal), partial(choose, animal)) for animal in ANIMALS
    ]
    heading = Menu(f"Which animal is {name}?", (), ANIMALS.index(least_used_animal(in_use)), grid=True)
    stage.open(ListMenu(stage, heading, options))


def open_players_menu(stage: Stage) -> None:
    state = stage.session.state

    def join() -> None:
        options = newcomers(stage, stage.session.animals, lambda name: stage.play(Join(name)))
        stage.open(ListMenu(stage, Menu("Who joins?", (), grid=True), options))

    def whom(title: str, take: Callable[[str], object]) -> None:
        options = [
            Option(Item(name, animal=stage.session.animals[name]), partial(take, name))
            for name in state.names
        ]
        stage.open(ListMenu(stage, Menu(title, (), grid=True), options))

    def head_start(name: str) -> None:
        usual = [points for points in _HEAD_STARTS if points < state.rules.target]
        now = state.players[state.seat_of(name)].head_start
        ask_number(
            stage, f"Head start for {name}", usual, now, lambda points: stage.play(HeadStart(name, points))
        )

    options = [
        option("Someone joins", join, icon="players"),
        option(
            "Someone leaves", partial(whom, "Who leaves?", lambda name: stage.play(Leave(name))), icon="cross"
        ),
        option("Head start", partial(whom, "Who gets a head start?", head_start), icon="flag"),
    ]
    stage.open(ListMenu(stage, Menu("Players", ()), options))
