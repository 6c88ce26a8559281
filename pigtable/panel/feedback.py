"""How the panel answers a person at once: a passing notice, and cues for sound, light and animation."""

import math

from pigtable.panel.view import Cue, CueKind

NOTICE_SECONDS = 3.0


class Feedback:
    def __init__(self) -> None:
        self.notice = ""
        self._expires: float | None = None
        self._cues: list[Cue] = []

    def tell(self, text: str) -> None:
        self.notice, self._expires = text, None

    def refuse(self, reason: str) -> None:
        self.tell(reason)
        self.cue(Cue(CueKind.REFUSED))

    def click(self) -> None:
        self.cue(Cue(CueKind.CLICK))

    def cue(self, cue: Cue) -> None:
        self._cues.append(cue)

    def take_cues(self) -> list[Cue]:
        cues, self._cues = self._cues, []
        return cues

    def age(self, now: float) -> None:
        if self._expires is None:
            self._expires = now + NOTICE_SECONDS
        elif now >= self._expires:
            self.notice, self._expires = "", math.inf
