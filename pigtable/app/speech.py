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
        self._match, self._library = match, library
        self._synthesisers: dict[str, Synthesiser] = {}
        self._reported: set[str] = set()
        outlets: list[Outlet] = [Recorder(self._synthesiser, recording)] if recording else []
        self._speaker = Speaker(self._synthesiser, loudspeaker, wake) if loudspeaker else None
        self._announcer = Announcer(match, [self._speaker, *outlets] if self._speaker else outlets)

    @property
    def talking(self) -> bool:
        return self._speaker is not None and self._speaker.talking

    @property
    def silent(self) -> bool:
        return any(each.silent for each in self._synthesisers.values())

    def step(self, view: View, cues: Sequence[Cue], now: float) -> None:
        self._announcer.step(view, cues, now)

    def take_problem(self) -> SpeechError | None:
        """Each is given once."""
        for each in self._synthesisers.values():
            if each.problem and str(each.problem) not in self._reported:
                self._reported.add(str(each.problem))
                return each.problem
        return None

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        for each in self._synthesisers.values():
            each.close()

    def _synthesiser(self, code: str) -> Synthesiser:
        if code not in self._synthesisers:
            # Each Piper is a large process, so only the languages of those at the table are kept.
            now = self._match.snapshot
            wanted = {language(), *(now.helps(seat.name).language for seat in now.seats)}
            for unused in self._synthesisers.keys() - wanted:
                self._synthesisers.pop(unused).close()
            self._synthesisers[code] = Synthesiser(code, self._library)
        return self._synthesisers[code]
