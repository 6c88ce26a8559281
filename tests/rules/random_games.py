"""Games of any variant, made of whichever random moves the rules allow."""

import random

from hypothesis import strategies as st

from pigtable.rules import (
    Game,
    HeadStart,
    Hold,
    Join,
    Leave,
    Next,
    Origin,
    Roll,
    Rules,
    Sit,
    SkipRollOff,
    Stand,
)
from pigtable.rules.pieces import Pigs

NAMES = ["Ada", "Ben", "Zoë 2", "李明", "=1+1"]


def random_move(state, rng):
    name = rng.choice(NAMES)
    if rng.random() < 0.45:
        rare = [
            Next(),
            SkipRollOff(),
            Stand(name),
            Join(name),
            Leave(name),
            HeadStart(name, rng.randrange(12)),
        ]
        return rng.choice([Hold(), Hold(), Sit(name), rng.choice(rare)])
    origin = rng.choice(list(Origin))
    if state.rules.definition.pigs and not state.roll_off:
        whole = rng.random() < 0.1
        return Roll(rng.choices(Pigs.whole_throws if whole else Pigs.faces, k=1 if whole else 2), origin)
    return Roll([rng.randint(1, 6) for _ in range(rng.choice(state.dice[:4]))], origin)


@st.composite
def games(draw, variant):
    usual = Rules(variant)
    options = {"bad": st.integers(1, 6), "fair_finish": st.booleans(), "opening": st.sampled_from([0, 500])}
    chosen = {option.name: draw(options[option.name]) for option in usual.options if option.name in options}
    rules = usual.with_options(target=draw(st.integers(10, 60)) * usual.scale, **chosen)
    game = Game(rules, NAMES[: draw(st.integers(2, 4))], roll_off=draw(st.booleans()))
    rng = random.Random(draw(st.integers(0, 2**32)))
    for _ in range(80):
        move = random_move(game.state, rng)
        if game.allows(move):
            game = game.play(move)
    return game
