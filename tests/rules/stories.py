"""Games written as typed moves."""

from pigtable.rules import VARIANTS, Game, Rules
from pigtable.rules.typed import play_typed

PIG_GAMES = [name for name in VARIANTS if Rules(name).scoring == "pig"]


def played(moves, variant="classic", players="Ada Ben", roll_off=False, **options):
    return then(Game(Rules(variant, **options), players.split(), roll_off=roll_off), moves)


def then(game, moves):
    return play_typed(game, [moves])


def standing(game):
    """Everything that a glance at the scoreboard tells."""
    return (*game.state.scores.values(), game.state.turn_total, game.state.current)
