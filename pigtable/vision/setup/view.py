"""The one judge of the camera's view, for set-up, `doctor` and play: frames in, a verdict out."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from statistics import median_low

import cv2

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.setup.advice import CURES, Cure, PictureFault, ViewProblem, ViewVerdict
from pigtable.vision.setup.look import FRAME_RATE, Basis, ViewLook, keepsake, look
from pigtable.vision.setup.measures import cut, difference
from pigtable.vision.setup.starting import starting_profile

# In seconds, between glances, which tell whether anything moves. Fewer will do once the view is known good.
_GLANCE, _IDLE_GLANCE = 0.15, 0.45
# And between looks at what has not changed.
_WHILE_POOR, _WHILE_GOOD = 2.0, 10.0
# In seconds of rest. A throw that has no verdict by then is in trouble anyway.
_RIGHT_OF_WAY = 0.4
# A verdict is the middle of so many looks, which are the best of so many.
_VOTES, _MEMORY = 3, 8
# Looks at dice that are enough for a recording. They take in several throws.
_ENOUGH = 12
_THUMBNAIL = (128, 96)
# How far a pixel must change to count, in levels of 255; in poor light, a share of the brightest.
_STEP, _LEAST_STEP, _SHARE_OF_LIGHT = 20, 6, 0.15
_LIGHT_RATIO = 2
# Shares of the picture that may change: at rest, in a throw, and before all that was seen is out of date.
_RESTING, _A_THROW, _ANOTHER_VIEW = 0.002, 0.03, 0.15
_GAPS_TIMED, _FEWEST_GAPS = 40, 6
# A picture with fewer pixels along its longer side is itself the reason why dice look small.
_SMALL_PICTURE = 480


class _Glance:
    """A frame of the tray, small enough to compare several times a second."""

    def __init__(self, image: Image, region: Region) -> None:
        # Averaging is only quick when it halves, so sample down to twice the size first.
        twice = cv2.resize(cut(image, region), (2 * _THUMBNAIL[0], 2 * _THUMBNAIL[1]))
        small = cv2.resize(twice, _THUMBNAIL, interpolation=cv2.INTER_AREA)
        self._light = 1 + int(small.max())
        # Less each row's mean, since a flickering lamp draws bands across the picture.
        self._detail = cv2.addWeighted(small, 1, cv2.blur(small, (15, 1)), -1, 128)

    def change_since(self, other: "_Glance") -> float:
        """The share of the picture that differs by more than noise. Another light changes all of it."""
        if not 1 / _LIGHT_RATIO < self._light / other._light < _LIGHT_RATIO:
            return 1.0
        step = min(_STEP, max(_LEAST_STEP, _SHARE_OF_LIGHT * self._light))
        return float((difference(other._detail, self._detail) > step).mean())


class ViewJudge:
    """Judges the view from the frames in which nothing moves. Offer it every frame: most cost nothing.

    One thread calls its methods. Any may read its attributes.
    """

    def __init__(self, reader: DiceReader, camera: str = "") -> None:
        self._reader = reader
        self.verdict = ViewVerdict()
        self.spoilt = 0
        """How many times dice have come to rest where a fault of the view kept them from being read."""
        self._camera: str | None = None
        self.use(camera)

    def use(self, camera: str) -> None:
        """Name the camera, whose cures may be its own. Nothing that was seen of another counts."""
        if camera == self._camera:
            return
        self._camera, self._cures = camera, {**CURES, **starting_profile(camera).advice}
        self.verdict = ViewVerdict()
        self._looks: deque[ViewLook] = deque(maxlen=_MEMORY)
        self._gaps: deque[float] = deque(maxlen=_GAPS_TIMED)
        self._time = self._glanced_at = self._looked_at = self._moved_at = -math.inf
        self._view: tuple[tuple[int, ...], Region] | None = None
        # The last glance, and that at the scene that was last looked at.
        self._glanced: _Glance | None = None
        self._scene: _Glance | None = None
        # Keepsakes of that scene, and of the one before.
        self._kept: Image | None = None
        self._earlier: Image | None = None
        self._owed = self._unread = 0
        # Whether the dice of this scene, and of the last that had any, were seen from well above.
        self._level = self._was_level = False

    def doubt(self) -> None:
        """Something has gone wrong, so look again even if all seemed well."""
        self._owed = _VOTES

    def see(
        self,
        image: Image,
        t: float,
        region: Region | None = None,
        dice: Sequence[Die] = (),
        *,
        busy: bool = False,
    ) -> ViewLook | None:
        """Take the next frame, and any `dice` known to lie in it. Returns the look, if one was taken.

        A caller that is `busy` with a throw has the processor to itself while the dice come to rest.
        """
        gap, self._time = t - self._time, t
        if 0 < gap < math.inf:
            self._gaps.append(gap)
        content = self._content and not self._owed
        if (busy and content) or 0 <= t - self._glanced_at < (_IDLE_GLANCE if content else _GLANCE):
            return None
        region = region or Region(0, 0, image.shape[1], image.shape[0])
        if self._view != (image.shape, region):
            self._view, self._glanced, self._scene = (image.shape, region), None, None
        before, self._glanced, self._glanced_at = self._glanced, _Glance(image, region), t
        if before is None or self._glanced.change_since(before) > _RESTING:
            self._moved_at = t
            return None
        if busy and 0 <= t - self._moved_at < _RIGHT_OF_WAY:
            return None
        change = 1.0 if self._scene is None else self._glanced.change_since(self._scene)
        if change > _ANOTHER_VIEW:
            self._looks.clear()
            self._kept = None
        if change > 0 and not self._content:
            self.doubt()
        wait = _WHILE_POOR if self.verdict.problems else _WHILE_GOOD
        if not self._owed and change <= _A_THROW and 0 <= t - self._looked_at < wait:
            return None
        self._looked_at, self._owed = t, max(0, self._owed - 1)
        if change > 0:
            self._scene, self._unread = self._glanced, 0
            self._was_level = self._level = self._level and change <= _A_THROW
            self._earlier, self._kept = self._kept, keepsake(image, region)
        seen = self._uncocked(look(self._reader, image, region, dice, self._earlier))
        if content and max(seen.harms.values()) > 0:
            self.doubt()
        self._take(seen)
        return seen

    def survey(self, frames: Iterable[tuple[Image, float, Region | None]]) -> ViewVerdict:
        """One verdict on a whole recording. It takes no more frames than it needs."""
        looks: list[ViewLook] = []
        for frame in frames:
            if seen := self.see(*frame):
                looks.append(seen)
                if self._content:
                    return self.verdict
                if sum(each.basis is Basis.DICE for each in looks) >= _ENOUGH:
                    break
        return self._judge(looks)

    def _judge(self, looks: Sequence[ViewLook]) -> ViewVerdict:
        """The verdict on all of these looks together, and on the latest frames' rate."""
        best = self._best(looks)
        harms = {
            fault: median_low(each.harms.get(fault, -1) for each in best) if best else -1
            for fault in PictureFault
        }
        if rate := self.frame_rate:
            harms[PictureFault.SLOW] = FRAME_RATE.harm(rate)
        faults = sorted((fault for fault in harms if harms[fault] > 0), key=lambda fault: -harms[fault])
        problems = tuple(ViewProblem(fault, self._cure(fault)) for fault in faults)
        return ViewVerdict(problems, die_seen=any(each.basis is Basis.DICE for each in best))

    @property
    def frame_rate(self) -> float | None:
        """Frames a second, lately. A stall, or a frame that a busy table skipped, does not count."""
        if len(self._gaps) < _FEWEST_GAPS:
            return None
        gaps = list(self._gaps)
        # Frames may come in bunches, so they are timed three at a time.
        spans = sorted(sum(gaps[first : first + 3]) for first in range(len(gaps) - 2))
        return 3 / spans[len(spans) // 4]

    @property
    def _content(self) -> bool:
        """Whether dice have been seen so well that another throw would say nothing new of the view."""
        return len(self._best(self._looks)) >= _VOTES and self.verdict == ViewVerdict(die_seen=True)

    def _uncocked(self, seen: ViewLook) -> ViewLook:
        """If the last dice were seen from above and the camera has not moved, a die that leans is cocked."""
        if (tilt := seen.harms.get(PictureFault.LOW)) is not None:
            self._level = tilt <= 0
        return seen._replace(harms={**seen.harms, PictureFault.LOW: -1}) if self._was_level else seen

    def _take(self, seen: ViewLook) -> None:
        # Looks that found nothing must not crowd out the last that found something.
        blanks = [each for each in self._looks if each.basis is Basis.NOTHING]
        if seen.basis is Basis.NOTHING and len(blanks) >= _VOTES:
            self._looks.remove(blanks[0])
        self._looks.append(seen)
        latest = self._best(self._looks)[-_VOTES:]
        # One look alone may have caught a die on its last turn.
        self.verdict = self._judge(latest) if len(latest) > 1 else ViewVerdict((), seen.basis is Basis.DICE)
        faults = [problem.fault for problem in self.verdict.problems]
        # From too low, a die is read with confidence from the wrong face.
        if faults and seen.basis and (not seen.legible or PictureFault.LOW in faults):
            self._unread += 1
            self.spoilt += self._unread == 1

    def _cure(self, fault: PictureFault) -> Cure:
        small = self._view is not None and max(self._view[0]) < _SMALL_PICTURE
        return Cure.LARGER_PICTURE if fault is PictureFault.FAR and small else self._cures[fault]

    @staticmethod
    def _best(looks: Sequence[ViewLook]) -> list[ViewLook]:
        basis = max((each.basis for each in looks), default=None)
        return [each for each in looks if each.basis is basis]
