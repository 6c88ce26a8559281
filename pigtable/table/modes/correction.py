"""Changing the past: a misread roll, or a Skunk seat that was recorded wrongly."""

from collections.abc import Callable, Mapping
from functools import partial

from pigtable.coach.words import counted
from pigtable.rules import Correction, Game, Origin, Roll, RulesError, Sit, Stand
from pigtable.rules.game import Step
from pigtable.table import wording
from pigtable.table.inputs import Action
from pigtable.table.modes.base import Answer, ListMenu, Option, Prompt, nothing
from pigtable.table.modes.entry import FacePicker
from pigtable.table.outputs import KeepPicture
from pigtable.table.stage import HANDOVER_SECONDS, Stage
from pigtable.table.view import Face, Item, Menu, Page, Question

MOST_ROLLS_OFFERED = 12
_MOST_SCORES_LISTED = 4


def real_rolls(game: Game) -> list[tuple[int, Step, Roll]]:
    """The latest rolls of real dice with their places in the game, newest first."""
    rolls: list[tuple[int, Step, Roll]] = []
    while game.move_count and len(rolls) < MOST_ROLLS_OFFERED:
        (step,) = game.steps(game.move_count - 1)
        game = game.undo()
        if isinstance(step.move, Roll) and step.move.origin is not Origin.COMPUTER:
            rolls.append((game.move_count, step, step.move))
    return rolls


class RollChooser(ListMenu):
    """Shows the picture of whichever roll the cursor is on."""

    def __init__(self, stage: Stage) -> None:
        self._rolls = real_rolls(stage.session.game)
        options = [
            Option(
                Item(step.before.current or f"Round {step.before.letter}", _how_long_ago(age), roll.values),
                partial(self._ask_faces, index, step, roll),
            )
            for age, (index, step, roll) in enumerate(self._rolls)
        ]
        super().__init__(stage, Menu("Which roll was wrong?", ()), options)

    def heading(self) -> Menu:
        return Menu(super().heading().title, (), picture=self._rolls[self.selected][2].picture)

    def _ask_faces(self, index: int, step: Step, roll: Roll) -> None:
        heading = Menu(
            "What was it really?", (), text=f"Not {wording.thrown(roll.values)}", picture=roll.picture
        )
        self.stage.open(
            FacePicker(self.stage, step.before, heading, partial(self._correct, index, roll), roll.values)
        )

    def _correct(self, index: int, roll: Roll, faces: tuple[Face, ...]) -> None:
        if sorted(map(str, faces)) == sorted(map(str, roll.values)):
            self.stage.close_all()
            self.stage.tell("Nothing has changed.")
            return

        def keep_picture() -> None:
            if roll.picture:
                self.stage.send(KeepPicture(roll.picture, _pips(faces), _pips(roll.values), "corrected"))

        record = {"event": "correct", "index": index, "values": list(faces)}
        news = f"Changed {wording.thrown(roll.values)} to {wording.thrown(faces)}"
        _propose(self.stage, partial(self.session.game.correct, index, faces), record, news, keep_picture)


def last_skunk_throw(game: Game) -> tuple[int, Step] | None:
    """The latest throw, if anyone could have sat before it."""
    if not (game.rules.game.rounds and game.state.players):
        return None
    rolls = real_rolls(game)
    return rolls[0][:2] if rolls and rolls[0][1].before.turn else None


def open_seat_fixer(stage: Stage, index: int, step: Step) -> None:
    def fix(move: Sit | Stand) -> None:
        record = {"event": "correct", "index": index, move.event: move.name}
        news = f"{move.name} {'sat' if isinstance(move, Sit) else 'stood'} for that throw"
        _propose(stage, partial(stage.session.game.insert, index, move), record, news, nothing)

    options = [
        Option(
            Item(player.name, "was really sitting" if player.standing else "was really standing"),
            partial(fix, Sit(player.name) if player.standing else Stand(player.name)),
        )
        for player in step.before.players
    ]
    stage.open(ListMenu(stage, Menu("Whose seat was wrong?", (), text="At the last throw"), options))


def _propose(
    stage: Stage,
    work_out: Callable[[], Correction],
    record: Mapping[str, object],
    news: str,
    afterwards: Callable[[], None],
) -> None:
    try:
        correction = work_out()
    except RulesError as error:
        stage.refuse(str(error))
        return

    def adopt() -> None:
        stage.session.adopt(correction.game, record)
        afterwards()
        stage.rewound(news)
        stage.ignore(Action.NEXT, seconds=HANDOVER_SECONDS)

    if correction.needs_preview:
        page = _outcome(stage.session.game, correction)
        stage.open(
            Prompt(stage, page, Answer("Yes, change it", adopt), Answer("No, leave it", stage.close_all))
        )
    else:
        adopt()


def _outcome(game: Game, correction: Correction) -> Page:
    before, after = game.state, correction.game.state
    changes = [
        f"{name}: {score}, not {before.scores.get(name, 0)}"
        for name, score in after.scores.items()
        if score != before.scores.get(name, 0)
    ]
    lines = changes if len(changes) <= _MOST_SCORES_LISTED else [f"{len(changes)} scores change"]
    if correction.changed_hands:
        where = "another round" if after.rules.game.rounds else "someone else"
        lines.append(f"{counted(len(correction.changed_hands), 'later throw')} would go to {where}")
    if correction.dropped:
        lines.append(f"{counted(len(correction.dropped), 'later move')} would not count")
    if after.over:
        lines.append(wording.victory(after.winners))
    else:
        whose = f"{after.current}'s turn" if after.current else f"Round {after.letter}"
        lines.append(f"{whose}, with {after.turn_total} so far" if after.turn else whose)
    return Question("This changes the game", tuple(lines))


def _how_long_ago(age: int) -> str:
    return f"{age + 1} rolls ago" if age else "The last roll"


def _pips(faces: tuple[Face, ...]) -> tuple[int, ...]:
    return tuple(sorted(face for face in faces if isinstance(face, int)))
