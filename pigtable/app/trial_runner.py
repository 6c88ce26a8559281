"""Set-up's ten throws, joined to the table: each is kept as a clip with its right answer."""

from collections.abc import Callable, Sequence

from pigtable.match.questions import CameraReport
from pigtable.vision.setup.advice import ViewVerdict
from pigtable.vision.setup.trial import Trial, TrialAnswer, TrialProgress

_REASON = "set-up"


class TrialRunner:
    """The loop's thread calls its methods. Any may read `progress`, which is None between trials."""

    def __init__(self, keep_clip: Callable[[str | None, Sequence[int], str], object]) -> None:
        self._keep_clip = keep_clip
        self._trial: Trial | None = None
        self.progress: TrialProgress | None = None
        self.score = (0, 0)
        """Of the latest trial: how many throws were right, and of how many."""

    @property
    def counts(self) -> Sequence[int]:
        """How many dice a throw may have. Empty unless the camera's throws are the trial's."""
        return self._trial.counts if self._trial else ()

    def start(self, counts: Sequence[int]) -> None:
        self._trial = Trial(counts)

    def stop(self) -> None:
        self._trial = None

    def see(self, report: CameraReport) -> None:
        if self._trial:
            self._trial.see(report.throw, report.picture)

    def answer(self, answer: TrialAnswer) -> None:
        if self._trial and (throw := self._trial.answer(answer)):
            self._keep_clip(throw.picture, throw.faces, _REASON)

    def update(self, view: ViewVerdict) -> bool:
        """Bring `progress` up to date, and say whether it changed."""
        if self._trial and self._trial.closed:
            self._trial = None
        was, self.progress = self.progress, self._trial.progress(view) if self._trial else None
        if self.progress:
            self.score = (self.progress.right, len(self.progress.marks))
        return was != self.progress
