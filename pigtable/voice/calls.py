"""What to say while the table only calls the dice."""

from collections.abc import Iterator, Sequence

from pigtable.match.calls import Called
from pigtable.match.events import Update
from pigtable.match.snapshot import Snapshot
from pigtable.messages import calls
from pigtable.messages.language import _
from pigtable.panel.call_board import CallBoard
from pigtable.panel.view import Buttons, CameraState, Cue, CueKind, View
from pigtable.voice import reading

_BLIND = (CameraState.NONE, CameraState.DARK)


def spoken_calls(
    now: Snapshot, updates: Sequence[Update], before: View, view: View, cues: Sequence[Cue]
) -> Iterator[str]:
    """Each new call, whatever page is open. On the calls' own page, a click asks for the latest again."""
    page, old = view.page, before.page
    news = [update.event for update in updates if isinstance(update.event, Called)]
    for event in news:
        yield from calls.news(event)
    if not (now.calling and isinstance(page, CallBoard)):
        return
    if before.buttons == Buttons() and now.tray is None:
        # The table has only just started, and a camera may be about to.
        yield from (page.title, _("Waiting for the camera…"))
        return
    latest = now.calling.latest
    asked_for = not isinstance(old, CallBoard) or any(cue.kind is CueKind.CLICK for cue in cues)
    sees_again = before.camera in _BLIND and view.camera not in _BLIND
    if asked_for and not news:
        yield from calls.recap(now)
    elif sees_again and not news:
        yield _("Throw the dice!")
    if latest and latest.asks:
        if news or asked_for:
            yield from reading.buttons(Buttons(view.buttons.hold, view.buttons.next))
    elif (asked_for or sees_again) and not latest:
        yield from reading.buttons(view.buttons)
    elif page.note != getattr(old, "note", page.note):
        yield page.note
    if news and news[-1].call.taken_back and news[-1].replaces and now.camera_scores:
        yield _("Press Next for: {label}").format(label=view.buttons.next)
