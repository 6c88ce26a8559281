"""The simulated camera, and the queue of things that happen in front of it."""

import random
from collections import deque
from collections.abc import Sequence
from itertools import chain

from pigtable.errors import PigtableError
from pigtable.hardware.camera import Controls, Frame
from pigtable.sim import moves
from pigtable.sim.keeping import Keeping, keep
from pigtable.sim.look import Look
from pigtable.sim.mishaps import AWKWARD_THROWS, DISTURBANCES, SPOILT_THROWS, Mishap
from pigtable.sim.moves import Script
from pigtable.sim.pieces import Cubes, Kind, MouldedPigs
from pigtable.sim.stage import Stage

MOST_DICE = 10
# Seconds for which a player leaves the tray alone: at the start, after a throw, after a spoilt one.
_FIRST_PAUSE, _PAUSE, _LONG_PAUSE = 0.3, 0.7, 4.6


class SimulatorError(PigtableError):
    """The simulator was asked for a throw that cannot be made."""


class Simulator:
    """A camera over a drawn tray. Actions queue, and happen in order as frames are read.

    The same seed and the same actions give the same frames. Actions queued while `pigs` is set throw toy
    pigs, whose faces 1 to 6 are side, dot, razorback, trotter, snouter and jowler. `keeping` is what the hand
    does with dice that a throw leaves aside; with None, that varies from turn to turn.
    """

    name = "sim"

    def __init__(
        self,
        seed: int = 0,
        size: tuple[int, int] = (640, 480),
        fps: float = 15,
        look: Look | None = None,
        *,
        pigs: bool = False,
    ) -> None:
        self._stage = Stage(look or Look(), size, fps, seed)
        self.pigs, self._toy_pigs = pigs, MouldedPigs(seed)
        self.keeping: Keeping | None = None
        # Apart from the stage's, so that the faces do not depend on how far the queue has got.
        self._luck = random.Random(f"faces {seed}")
        self._queue: deque[Script] = deque()
        self._ticks = 0

    @property
    def tray(self) -> tuple[int, int, int, int]:
        """The floor's x, y, width and height."""
        return self._stage.floor

    @property
    def idle(self) -> bool:
        """Nothing is queued or moving, and the dice have lain long enough to be read."""
        return not self._queue

    def throw(
        self, faces: Sequence[int] | None = None, count: int = 1, kept: Sequence[int] = ()
    ) -> list[int]:
        """Queue a throw of these faces, or of `count` random ones. Returns them, ascending.

        `kept` are the faces of all the dice that stay aside, from the last throw and from earlier ones.
        """
        thrown = self._choose(faces, count)
        self._enqueue(self._keeping(kept, moves.throw(self._stage, thrown)), _PAUSE)
        return thrown

    def throw_touching(self, faces: Sequence[int] | None = None) -> list[int]:
        """Queue a toss of two pigs that come to rest touching, as no other does."""
        if not self.pigs or (faces is not None and len(faces) != 2):
            raise SimulatorError("it takes two toy pigs to land touching")
        thrown = self._choose(faces, 2)
        self._enqueue(self._keeping((), moves.throw_touching(self._stage, self._toy_pigs, thrown)), _PAUSE)
        return thrown

    def act(
        self, mishap: Mishap, faces: Sequence[int] | None = None, count: int = 1, kept: Sequence[int] = ()
    ) -> list[int]:
        """Queue a mishap. One that is a throw takes and returns faces as `throw` does."""
        if mishap in DISTURBANCES:
            self._enqueue(DISTURBANCES[mishap](self._stage), _PAUSE)
            return []
        thrown = self._choose(faces, count)
        if mishap is Mishap.STACKED and len(thrown) < 2:
            raise SimulatorError("a stack needs two dice")
        if mishap in (Mishap.CUP, Mishap.SHAKE) and len(thrown) > 4:
            raise SimulatorError(f"the cupped hand hides four dice, not {len(thrown)}")
        script = (AWKWARD_THROWS | SPOILT_THROWS)[mishap](self._stage, thrown)
        self._enqueue(self._keeping(kept, script), _LONG_PAUSE if mishap in SPOILT_THROWS else _PAUSE)
        return thrown

    def read(self) -> Frame:
        """The next frame, at once: time is virtual."""
        self._advance()
        while self._stage.frames_to_drop:
            self._stage.frames_to_drop -= 1
            self._advance()
        return Frame(self._stage.picture(), (self._ticks - 1) * self._stage.tick)

    def lock(self) -> Controls:
        """A drawn picture has no focus, exposure or white balance to freeze."""
        return {}

    def apply(self, controls: Controls) -> None:
        """Skips every control, as any camera does with those that it lacks."""

    def close(self) -> None:
        self._queue.clear()

    @property
    def _kind(self) -> Kind:
        return self._toy_pigs if self.pigs else Cubes(self._stage.look)

    def _choose(self, faces: Sequence[int] | None, count: int) -> list[int]:
        count = count if faces is None else len(faces)
        if not 1 <= count <= MOST_DICE:
            raise SimulatorError(f"the simulated hand throws 1 to {MOST_DICE} dice, not {count}")
        if faces is None:
            return sorted(self._kind.chance(self._luck) for _ in range(count))
        for face in faces:
            if face not in range(1, 7):
                raise SimulatorError(f"a die has faces 1 to 6, not {face}")
        return sorted(faces)

    def _keeping(self, kept: Sequence[int], throw: Script) -> Script:
        return chain(keep(self._stage, tuple(kept), self.keeping), throw)

    def _enqueue(self, action: Script, pause: float) -> None:
        def script(kind: Kind) -> Script:
            while self._ticks * self._stage.tick < _FIRST_PAUSE:
                yield
            self._stage.kind = kind
            yield from action
            yield from moves.wait(self._stage, pause)

        self._queue.append(script(self._kind))

    def _advance(self) -> None:
        self._ticks += 1
        while self._queue and next(self._queue[0], True) is not None:
            self._queue.popleft()
