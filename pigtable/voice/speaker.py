"""Sounds announcements one line after another. The loop never waits: a thread makes the clips."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from pigtable.voice import clips
from pigtable.voice.lines import Announcement, Sentence
from pigtable.voice.synthesiser import Synthesiser

STALE_SECONDS = 8.0
"""How long a line may wait to be made, or a topic to be come back to."""


class Loudspeaker(Protocol):
    def speak(self, clip: bytes) -> None:
        """Starts this in place of any other, and returns at once. An empty one only stops the other."""


class _Waiting(NamedTuple):
    line: Sentence
    since: float


class Speaker:
    """Says announcements through the loudspeaker.

    `synthesiser` gives the one for a language. `wake` asks for an early `advance`.
    """

    def __init__(
        self,
        synthesiser: Callable[[str], Synthesiser],
        loudspeaker: Loudspeaker,
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        self._synthesiser, self._loudspeaker, self._wake = synthesiser, loudspeaker, wake
        self._queue: deque[_Waiting] = deque()
        self._sounding: _Waiting | None = None
        self._free_at = 0.0
        self._needed: list[tuple[Synthesiser, str]] = []
        self._expected: list[tuple[Synthesiser, str]] = []
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._work, name="voice", daemon=True).start()

    @property
    def talking(self) -> bool:
        return self._sounding is not None

    def say(self, announcement: Announcement, now: float) -> None:
        new = [_Waiting(line, now) for line in announcement.lines]
        if announcement.interrupts:
            unheard = [self._sounding] if self._sounding and now < self._free_at else []
            outdated = {"", *(line.topic for line in announcement.lines)}
            new += [
                each
                for each in ([] if announcement.starts_afresh else [*unheard, *self._queue])
                if each.line.topic not in outdated and now - each.since < STALE_SECONDS
            ]
            self._queue.clear()
            self._loudspeaker.speak(b"")
            self._sounding, self._free_at = None, now
        elif not (self._queue or self._sounding):
            self._free_at = now
        self._queue += new
        with self._changed:
            self._needed = [self._job(each.line) for each in self._queue]
            self._changed.notify()

    def expect(self, lines: Sequence[Sentence]) -> None:
        with self._changed:
            self._expected = list(map(self._job, lines))
            self._changed.notify()

    def advance(self, now: float) -> None:
        while now >= self._free_at:
            self._sounding = None
            if not self._queue:
                return
            maker, text = self._job(self._queue[0].line)
            clip = maker.ready(text)
            if clip is None:
                if now - self._free_at > STALE_SECONDS:
                    self._queue.clear()
                return
            self._sounding, self._free_at = self._queue.popleft(), now + clips.seconds(clip)
            self._loudspeaker.speak(clip)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _job(self, line: Sentence) -> tuple[Synthesiser, str]:
        return self._synthesiser(line.language), line.text

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._needed or self._expected)
                if self._closed:
                    return
                needed = bool(self._needed)
                maker, text = (self._needed or self._expected).pop(0)
            if needed or maker.worth_preparing(text):
                maker.make(text)
            if needed:
                self._wake()
