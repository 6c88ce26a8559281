"""The lines of JSON that `watch` and `play --caller` print."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pigtable.vision.tracking.events import Throw, TrayEvent

if TYPE_CHECKING:
    from pigtable.match.calls import Called


def throw_record(event: TrayEvent) -> dict[str, object]:
    t = round(event.t, 3)
    if isinstance(event, Throw):
        return {"event": "roll", "t": t, "values": event.values} | (
            {} if event.tumbled else {"tumbled": False}
        )
    return {"event": "unsure", "t": t, "reason": event.reason, "guess": event.values}


def call_records(event: "Called") -> Iterator[dict[str, object]]:
    """What `watch` would print, and then an `undo` or a `roll` for what people make of it."""
    call, throw = event.call, event.call.throw
    if throw and not event.answer:
        yield throw_record(throw)
        return
    if event.replaces:
        yield {"event": "undo"}
    if call.stands:
        yield {"event": "roll", "t": round(throw.t, 3) if throw else None, "values": list(call.values)}
