"""Gathers all that one step of the loop has brought into one announcement."""

from collections.abc import Iterator, Sequence

from pigtable.match import events
from pigtable.match.match import Match
from pigtable.match.snapshot import WantsThrow
from pigtable.messages import keeping, speech
from pigtable.messages.language import _
from pigtable.panel.boards import robots_keep
from pigtable.panel.view import Cue, Message, View
from pigtable.voice import reading
from pigtable.voice.calls import spoken_calls
from pigtable.voice.commentary import Commentary, in_language_of
from pigtable.voice.lines import Announcement, Outlet, Sentence
from pigtable.voice.names import pronounceable

_REWRITES = (
    events.GameBegun,
    events.GameResumed,
    events.MoveUndone,
    events.Corrected,
    events.CorrectionUndone,
    events.ClassChanged,
)
# When forty pupils sit at once, the last few will do.
_MOST_MOVES_A_STEP = 3
_BLANK = View(Message(""))
# After a change to one of these, the voice starts over so that it can be heard.
_NEW_EARS = ("voice", "read_aloud", "language", "sound")


class Announcer:
    """Chooses what to say, and when.

    Call `step` once a turn of the loop, with the panel's view and its new cues.
    """

    def __init__(self, match: Match, outlets: Sequence[Outlet]) -> None:
        self._match, self._outlets = match, outlets
        self._updates: list[events.Update] = []
        match.subscribe(self._updates.append)
        self._was, self._view = match.snapshot, _BLANK

    def step(self, view: View, cues: Sequence[Cue], time: float) -> None:
        now, updates = self._match.snapshot, self._updates[:]
        self._updates.clear()
        announcement = None
        if not now.speaks:
            announcement = Announcement((), starts_afresh=True) if self._was.speaks else None
        elif updates or cues or view != self._view:
            announcement = self._compose(updates, view, cues)
        expected = Commentary(now).foresee() if announcement and now.speaks else []
        for outlet in self._outlets:
            if announcement:
                outlet.say(announcement, time)
                outlet.expect([pronounceable(line, now) for line in expected])
            outlet.advance(time)
        self._was, self._view = now, view

    def _compose(self, updates: list[events.Update], view: View, cues: Sequence[Cue]) -> Announcement | None:
        now, secret = self._match.snapshot, bool(reading.sum_asked(view.page))
        told = [said for each in updates if (said := Commentary(each.snapshot, secret).on(each.event))]
        lines = [line for said in told[-_MOST_MOVES_A_STEP:] for line in said]
        before = self._view
        if any(each.event == events.SettingChanged(name) for each in updates for name in _NEW_EARS):
            before = _BLANK
            lines.append(Sentence("" if now.settings.read_aloud else speech.greeting()))
        if now.saved and reading.shows_the_game(view.page):
            lines += [] if told else self._without_a_move(Commentary(now, secret), before, view)
            lines += map(Sentence, self._prompts(before, view, moved=bool(told)))
            with in_language_of(now, now.state.current):
                lines += map(Sentence, reading.sums(before.page, view.page, cues))
        lines += map(Sentence, spoken_calls(now, updates, before, view, cues))
        # The panel's notice often repeats the commentary.
        heard = {"", *(line.text for line in lines)}
        read = reading.changes(before, view, cues, now.settings.read_aloud)
        lines += (Sentence(text) for text in read if text not in heard)
        ordered = tuple(pronounceable(line, now) for line in lines if line.text)
        afresh = any(isinstance(each.event, _REWRITES) for each in updates)
        return Announcement(ordered, bool(told or cues or view.typing), afresh) if ordered else None

    def _without_a_move(self, commentary: Commentary, before: View, view: View) -> list[Sentence]:
        now = commentary.now
        if now.settings.read_aloud and not reading.shows_the_game(before.page):
            return commentary.standing()
        if self._was.after_bust and not now.after_bust:
            return commentary.turn(now.state)
        return []

    def _prompts(self, before: View, view: View, moved: bool) -> Iterator[str]:
        """What the board asks of people: to throw for a robot, or to heed the coach."""
        now = self._match.snapshot
        headline, advice = (getattr(view.page, field, "") for field in ("headline", "advice"))
        throw_for_robot = now.robots_turn and not now.robot_throws and isinstance(now.robot_plan, WantsThrow)
        if (keep := robots_keep(now)) and (moved or now.robot_plan != self._was.robot_plan):
            yield keeping.robot_keeps(now.state.current or "", keep)
        if throw_for_robot and (moved or headline != getattr(before.page, "headline", "")):
            yield headline
        listening = now.settings.voice == "chatty" or now.settings.read_aloud
        if listening and advice not in (getattr(before.page, "advice", ""), _("Thinking...")):
            yield advice
