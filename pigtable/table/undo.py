"""Taking back the last thing that a person did."""

from pigtable.rules import Game
from pigtable.rules.game import Step
from pigtable.table import wording
from pigtable.table.robots import made_by_robot
from pigtable.table.stage import Stage


def last_human_step(game: Game) -> tuple[int, Step] | None:
    """A computer would only play its move again, so undo reaches past all of those."""
    while game.move_count:
        (step,) = game.steps(game.move_count - 1)
        if not made_by_robot(step):
            return game.move_count - 1, step
        game = game.undo()
    return None


def undo(stage: Stage) -> None:
    session = stage.session
    found = last_human_step(session.game) if session.playing else None
    if found is None:
        stage.refuse("There is nothing to undo.")
        return
    index, step = found
    while session.game.move_count > index:
        session.undo()
    stage.rewound(f"Took back {wording.deed(step)}")
