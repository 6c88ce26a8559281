"""Making sure that a clip replays to the verdict that it had."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

from pigtable.app.logs import log
from pigtable.app.recorder import Take
from pigtable.vision.clips.clip import MOST_BYTES, MOST_SECONDS, Clip, Shot
from pigtable.vision.clips.replay import gives_its_verdict
from pigtable.vision.dice import Region
from pigtable.vision.tracking.timing import STRAGGLER

# Each holds its take, and the one before, in memory.
_MOST_WAITING = 3
# In seconds: the rest between a warm-up and its take, and between looks at a tray that is in use.
_PAUSE = 0.25
_SECONDS_AT_CLOSING = 3.0


class ClipChecker:
    """Replays each new clip, and looks for another cut of it if the verdict differs.

    A new tracker has not seen the table under the dice, nor where they lay before, and a close call can
    turn on that. If `threaded`, it waits before each frame until it `may_work`.
    """

    def __init__(self, may_work: Callable[[], bool], *, threaded: bool) -> None:
        self._may_work, self._threaded = may_work, threaded
        self._worker = ThreadPoolExecutor(1, "clip-checker")
        self._waiting: list[Future[None]] = []
        self._closing = threading.Event()

    def check(self, take: Take, before: Take | None, part: Region, better: Callable[[Clip], None]) -> None:
        """`better` is given the clip to store instead, if the take as it stands will not do."""
        self._waiting = [each for each in self._waiting if not each.done()]
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(done := self._worker.submit(self._check, take, before, part, better))
            if not self._threaded:
                wait([done])
                done.result()

    def finish(self, seconds: float) -> None:
        """Wait at most this long for the clips in hand."""
        wait(self._waiting, seconds)

    def close(self) -> None:
        self._may_work = lambda: True
        self.finish(_SECONDS_AT_CLOSING)
        self._closing.set()
        self._worker.shutdown(cancel_futures=True)

    def _check(self, take: Take, before: Take | None, part: Region, better: Callable[[Clip], None]) -> None:
        if not self._go_on():
            return
        for number, cut in enumerate(_cuts(take, before, part)):
            same = gives_its_verdict(cut, self._go_on)
            if same and number and not self._closing.is_set():
                better(cut)
            if same or self._closing.is_set():
                return
        log.info("The clip of %s is a close call, and replays otherwise", take.verdict)

    def _go_on(self) -> bool:
        while self._threaded and not self._may_work() and not self._closing.wait(_PAUSE):
            pass
        return not self._closing.is_set()


def _cuts(take: Take, before: Take | None, part: Region) -> Iterator[Clip]:
    """The take; then with the one before as a warm-up; then from each of its moments of rest."""
    whole = take.clip().cut_to(part)
    yield whole
    if before:
        yield from _warmed_up(whole, before.clip().cut_to(part), before.end)
    for rest in take.rests:
        yield replace(whole, shots=[shot for shot in whole.shots if shot.t >= rest])


def _warmed_up(clip: Clip, earlier: Clip, judged_at: float) -> Iterator[Clip]:
    """Nothing, if that would be too long or too large."""
    start = clip.shots[0].t
    shots = [shot for shot in earlier.shots if shot.t < start]
    if not shots:
        return
    # A long wait is cut by whole seconds, but not so far that the dice could pass for stragglers.
    shift = max(0, min(start - shots[-1].t - _PAUSE, start - judged_at - STRAGGLER) // 1)
    shots = [*(Shot(t + shift, jpeg) for t, jpeg in shots), *clip.shots]
    if shots[-1].t - shots[0].t <= MOST_SECONDS and sum(len(jpeg) for _, jpeg in shots) <= MOST_BYTES:
        # The earlier verdict may come a little later than it did at the table.
        begins = max(start, judged_at + shift + 2 * _PAUSE)
        known = replace(clip.conditions, experience=earlier.conditions.experience)
        yield replace(clip, shots=shots, conditions=known, warm_up=sum(t < begins for t, _ in shots))
