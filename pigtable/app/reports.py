"""The match's events as the lines that `play` and `demo` print: one for each move."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pigtable.app.throw_records import call_records
from pigtable.match import events
from pigtable.match.calls import Called
from pigtable.match.commands import CorrectRoll, InsertMove
from pigtable.match.events import Update
from pigtable.rules.moves import move_to_json
from pigtable.vision.tracking.events import Throw


class MoveReport(NamedTuple):
    """`record` is its line of JSON."""

    record: Mapping[str, object]
    update: Update


def reports(update: Update) -> Iterator[MoveReport]:
    record: dict[str, object]
    match update.event:
        case Called() as called:
            yield from (MoveReport(record, update) for record in call_records(called))
            return
        case events.GameBegun():
            for step in update.snapshot.game.steps():
                yield from reports(replace(update, event=events.Moved(step)))
            return
        case events.Moved(step, throw):
            record = move_to_json(step.move)
            record.pop("picture", None)
            if isinstance(throw, Throw) and not throw.tumbled:
                record["tumbled"] = False
            yield MoveReport({**record, "state": step.after.to_json()}, update)
            return
        case events.MoveUndone() | events.CorrectionUndone() | events.GameResumed(by_undo=True):
            record = {"event": "undo"}
        case events.Corrected(CorrectRoll(index, values)):
            record = {"event": "correct", "index": index, "values": list(values)}
        case events.Corrected(InsertMove(index, move)):
            record = {"event": "correct", "index": index, move.event: getattr(move, "name", True)}
        case _:
            return
    yield MoveReport({**record, "state": update.snapshot.state.to_json()}, update)
