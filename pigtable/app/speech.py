"""The voice, put together for the loop."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pigtable.match.match import Match
from pigtable.messages.language import language
from pigtable.panel.view import Cue, View
from pigtable.voice.announcer import Announcer
from pigtable.voice.engines import SpeechError
from pigtable.voice.library import VoiceLibrary
from pigtable.voice.lines import Outlet
from pigtable.voice.recorder import Recorder
from pigtable.voice.speaker import Loudspeaker, Speaker
from pigtable.voice.synthesiser import Synthesiser


class Speech:
    """The table's voice.

    It speaks through the `loudspeaker`, and saves what it says in the folder `recording`, if given.
    """

    def __init__(
        self,
        match: Match,
        library: VoiceLibrary | None,
        loudspeaker: Loudspeaker | None,
        recording: Path | None,
        wake: Callable[[], None],
    ) -> None:
        self._library = library
        self._current: Synthesiser | None = None
        self._reported: set[str] = set()
        outlets: list[Outlet] = [Recorder(self._synthesiser, recording)] if recording else []
        self._speaker = Speaker(self._synthesiser, loudspeaker, wake) if loudspeaker else None
        self._announcer = Announcer(match, [self._speaker, *outlets] if self._speaker else outlets)

    @property
    def talking(self) -> bool:
        return self._speaker is not None and self._speaker.talking

    @property
    def silent(self) -> bool:
        return self._current is not None and self._current.silent

    def step(self, view: View, cues: Sequence[Cue], now: float) -> None:
        self._announcer.step(view, cues, now)

    def take_problem(self) -> SpeechError | None:
        """Each is given once."""
        problem = self._current.problem if self._current else None
        if problem is None or str(problem) in self._reported:
            return None
        self._reported.add(str(problem))
        return problem

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        if self._current:
            self._current.close()

    def _synthesiser(self) -> Synthesiser:
        if self._current is None or self._current.language != language():
            if self._current:
                self._current.close()
            self._current = Synthesiser(language(), self._library)
        return self._current
