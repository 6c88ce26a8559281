"""The tray's recent past, compressed and in memory only, from which a clip can be cut."""

import math
import secrets
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NamedTuple

from pigtable.app.throw_pictures import all_among
from pigtable.hardware.backlog import SHORTEST_STEP, STILL_STEP
from pigtable.hardware.camera import Frame
from pigtable.hardware.stillness import Stillness
from pigtable.match.questions import CameraReport
from pigtable.vision.clips.clip import MOST_BYTES, Clip, Conditions, Judgement, Shot, encoded
from pigtable.vision.dice import Die, Region
from pigtable.vision.tracking.events import Activity, TrayStatus

# In seconds. The tracker needs to see the tray at rest before anything moves, and the dice at rest after.
_LEAD_IN, _LEAD_OUT = 0.35, 1.0
# Less movement than this is no throw that was missed.
_LEAST_MISSED = 0.4
_LONGEST_TAKE = 12.0
# For each pixel of the camera's picture: some 9 s of movement in one take, and three usual takes.
_BYTES_OF_ONE, _BYTES_OF_ALL = 20, 24
_MOST_TAKES = 12
# Of the tray's shorter side. The reader sees the whole of a die that leans out over the edge.
_RIM = 0.12
# Frames that wait to be compressed, at a megabyte or more each.
_MOST_WAITING = 8


class _Jpeg:
    """A frame that is being compressed. Its `size` in bytes is 0 until then, and takes no lock to read."""

    def __init__(self, work: Future[bytes]) -> None:
        self.result, self.size = work.result, 0
        work.add_done_callback(self._measure)

    def _measure(self, work: Future[bytes]) -> None:
        self.size = len(work.result())


class _Recorded(NamedTuple):
    """A frame and the dice marked in it. It may be the first `after_rest`, or be that of a verdict."""

    t: float
    jpeg: _Jpeg
    dice: Sequence[Die]
    moved: bool
    after_rest: bool
    judged: bool = False


@dataclass(frozen=True)
class Take:
    """The frames from one verdict to the next, or to none. `key` is that of the verdict's picture.

    `known` is what the tracker knew just before its `end`. `follows` is the key of the verdict before.
    """

    key: str
    frames: tuple[_Recorded, ...]
    end: float
    known: Conditions
    follows: str | None
    verdict: Judgement | None = None

    @property
    def dice(self) -> list[Die]:
        """Every die that was marked in it."""
        return [die for frame in self.frames for die in frame.dice]

    @property
    def part(self) -> Region:
        """What its frames show of the camera's picture."""
        return _with_rim(self.known)

    @property
    def rests(self) -> list[float]:
        """When the tray was at rest, after the first frame and before the last movement."""
        return [self.frames[index].t for index in _rests(self.frames) if index]

    def clip(self) -> Clip:
        """All that the tracker watched, and the rim round it."""
        shots = [Shot(frame.t, frame.jpeg.result()) for frame in self.frames]
        return Clip(shots, self.part, self.known, self.verdict)


class TrayRecorder:
    """The tracker's thread adds frames, and any thread may look at the `takes`. Still frames are passed over.

    If `threaded`, frames are compressed beside the tracker, which a Pi Zero 2 W has no time for.
    """

    def __init__(self, *, threaded: bool) -> None:
        self._worker = ThreadPoolExecutor(1, "recorder") if threaded else None
        self._lock = threading.Lock()
        self._takes: deque[Take] = deque(maxlen=_MOST_TAKES)
        self._known: Conditions | None = None
        # The frames since the latest verdict, and the key that they go by until the next.
        self._open: deque[_Recorded] = deque()
        self._key = _new_key()
        self._follows: str | None = None
        # Still frames, which are kept only if something is about to happen.
        self._lead_in: deque[tuple[Frame, Sequence[Die]]] = deque()
        self._stillness = Stillness()
        self._seen = self._happened = -math.inf
        self._resting = True

    def add(self, frame: Frame, known: Conditions, status: TrayStatus, verdict: CameraReport | None) -> None:
        """A frame that the tracker has had, what was `known` before, and any verdict that it gave."""
        t, last = frame.time, self._known
        if last and (t < self._seen or (known.size, known.region) != (last.size, last.region)):
            self.restart()
        if t - self._seen < SHORTEST_STEP and not verdict:
            return
        x, y, width, height = known.watched
        still = self._stillness.is_still(Frame(frame.image[y : y + height, x : x + width], t))
        moved = not still and self._seen > -math.inf
        self._seen, self._known = t, known
        if moved or verdict:
            self._happened = t
        busy = status.in_flight or status.activity in (Activity.HAND, Activity.ROLLING)
        if t - self._happened <= _LEAD_OUT:
            if moved and self._resting and self._lead_in and self._only_hand_has_left():
                with self._lock:
                    self._open.clear()
            while self._lead_in:
                self._keep(*self._lead_in.popleft(), known)
            self._keep(frame, status.dice, known, moved)
        elif busy and self._open and t - self._open[-1].t >= STILL_STEP:
            self._lead_in.clear()
            self._keep(frame, status.dice, known)
        else:
            self._lead_in.append((frame, status.dice))
            while len(self._lead_in) > 2 and t - self._lead_in[1][0].time >= _LEAD_IN:
                self._lead_in.popleft()
                self._resting = not busy
        if verdict:
            key, frames = verdict.picture or _new_key(), _from_rest(self._open)
            self._end(Take(key, frames, t, known, self._follows, Judgement.of(verdict.throw)))
            self._open.append(frames[-1]._replace(moved=False, after_rest=False, judged=True))

    def restart(self) -> None:
        """The tracker starts afresh, so no later clip may reach back past now."""
        self._end(self._unjudged())
        self._lead_in.clear()
        self._seen = self._happened = -math.inf
        self._resting = True

    @property
    def at_rest(self) -> bool:
        """Whether nothing has moved for a while."""
        return self._seen - self._happened > _LEAD_OUT or self._seen == -math.inf

    def takes(self) -> list[Take]:
        """Those that are still in memory, the latest first."""
        missed = self._unjudged()
        with self._lock:
            return [take for take in (missed, *reversed(self._takes)) if take]

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown()

    def _only_hand_has_left(self) -> bool:
        """Whether this is the first rest since the verdict, and its dice still lie as they did."""
        if not self._open or any(frame.after_rest for frame in self._open):
            return False
        before, now = self._open[0].dice, self._lead_in[0][1]
        return len(before) == len(now) > 0 and all_among(now, before)

    def _keep(self, frame: Frame, dice: Sequence[Die], known: Conditions, moved: bool = False) -> None:
        if self._worker:
            if len(self._open) >= _MOST_WAITING:
                self._open[-_MOST_WAITING].jpeg.result()
            jpeg = self._worker.submit(encoded, frame.image, _with_rim(known))
        else:
            jpeg = Future()
            jpeg.set_result(encoded(frame.image, _with_rim(known)))
        kept, self._resting = _Recorded(frame.time, _Jpeg(jpeg), dice, moved, self._resting), False
        pixels = math.prod(known.size)
        with self._lock:
            if self._leads_out(frame.time):
                self._takes[-1] = replace(self._takes[-1], frames=(*self._takes[-1].frames, kept))
            self._open.append(kept)
            while frame.time - self._open[0].t > _LONGEST_TAKE:
                self._open.popleft()
            # The lead-out, and the frames that wait, are yet to be added.
            while len(self._open) > 1 and _bytes(self._open) > min(_BYTES_OF_ONE * pixels, MOST_BYTES / 2):
                self._open.popleft()
            spare = min(_BYTES_OF_ALL * pixels, MOST_BYTES) - _bytes(self._open)
            # The latest take may need the one before, as a warm-up.
            while len(self._takes) > 2 and sum(_bytes(take.frames) for take in self._takes) > spare:
                self._takes.popleft()

    def _leads_out(self, t: float) -> bool:
        """Whether the latest verdict's take goes on with this frame, as a replay may be a little slower."""
        take = self._takes[-1] if self._takes else None
        if not (take and take.verdict and self._open and take.frames[-1].t == self._open[-1].t):
            return False
        return t - take.end <= _LEAD_OUT and _bytes(take.frames) < 0.9 * MOST_BYTES

    def _unjudged(self) -> Take | None:
        """What has moved since the latest verdict, unless that was only the hand leaving."""
        with self._lock:
            frames, key, known = tuple(self._open), self._key, self._known
        since = frames[0].t + _LEAD_OUT if frames and frames[0].judged else -math.inf
        moves = [frame.t for frame in frames if frame.moved and frame.t > since]
        if not (known and moves and moves[-1] - moves[0] >= _LEAST_MISSED):
            return None
        return Take(key, _from_rest(frames), frames[-1].t, known, self._follows)

    def _end(self, take: Take | None) -> None:
        with self._lock:
            if take:
                self._takes.append(take)
            self._open.clear()
            self._key, self._follows = _new_key(), take.key if take and take.verdict else None


def _with_rim(known: Conditions) -> Region:
    (x, y, across, down), (width, height) = known.watched, known.size
    rim = round(_RIM * min(across, down))
    left, top = max(0, x - rim), max(0, y - rim)
    return Region(left, top, min(width, x + across + rim) - left, min(height, y + down + rim) - top)


def _new_key() -> str:
    return secrets.token_hex(4)


def _bytes(frames: Iterable[_Recorded]) -> int:
    return sum(frame.jpeg.size for frame in frames)


def _from_rest(frames: Sequence[_Recorded]) -> tuple[_Recorded, ...]:
    """If their beginning is lost, so that they begin in the midst of things, those from the first rest."""
    whole = tuple(frames)
    if whole[0].after_rest or whole[0].judged:
        return whole
    return whole[min(_rests(whole), default=0) :]


def _rests(frames: Sequence[_Recorded]) -> list[int]:
    last_move = max((frame.t for frame in frames if frame.moved), default=-math.inf)
    return [index for index, frame in enumerate(frames) if frame.after_rest and frame.t < last_move]
