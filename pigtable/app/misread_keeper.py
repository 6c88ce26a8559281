"""Storing a picture of each roll that people put right, or that the table declined."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cachetools

from pigtable.app.throw_pictures import ThrowPictures
from pigtable.match import events
from pigtable.match.commands import CorrectRoll
from pigtable.rules import Origin, Roll
from pigtable.rules.game import Step
from pigtable.rules.pieces import Face
from pigtable.store.pictures import ClipTies, Misread, Pictures
from pigtable.vision.tracking.events import SpoiltThrow

_MOST_REMEMBERED = 40


class ClipFiles(NamedTuple):
    """What is stored of a clip: a picture of its end, and the video."""

    jpeg: bytes
    video: bytes
    ties: ClipTies


class MisreadKeeper:
    """Labels throws by what people say of them. If `threaded`, the disk is written beside the loop.

    `camera` gives the camera's name. With no `data_dir`, nothing is stored.
    """

    def __init__(
        self, pictures: ThrowPictures, data_dir: Path | None, camera: Callable[[], str], *, threaded: bool
    ) -> None:
        self._pictures, self._camera = pictures, camera
        self._stored = Pictures(data_dir) if data_dir else None
        self.stores = data_dir is not None
        self._labels = cachetools.FIFOCache[str, Misread](_MOST_REMEMBERED)
        # What was stored for each key. The store knows a picture by its bytes, when its label changes.
        self._written = cachetools.FIFOCache[str, bytes](_MOST_REMEMBERED)
        self._undone: list[Step] = []
        self._worker, self._threaded = ThreadPoolExecutor(1, "misreads"), threaded
        self._writes: deque[Future[None]] = deque()

    @property
    def writing(self) -> bool:
        return not all(write.done() for write in list(self._writes))

    def hear(self, event: events.MatchEvent) -> None:
        match event:
            case events.Answered(question, was_throw, values):
                throw = question.throw
                if not question.yes_or_no:
                    reason = throw.reason if isinstance(throw, SpoiltThrow) else str(question.error)
                    self.note(question.picture, values, question.faces, reason)
                elif was_throw is False:
                    self.note(question.picture, (), question.faces, "a nudge, not a throw")
                elif values and sorted(values) != sorted(question.faces):
                    self.note(question.picture, values, question.faces, "corrected")
            case events.Corrected(CorrectRoll(values=values), Roll(read, picture=picture)):
                self.note(picture, values, read, "corrected")
            case events.CorrectionUndone(Step(move=Roll(values, picture=picture)), Roll()):
                self.note(picture, values, values, "corrected by mistake")
            case events.MoveUndone(Step(move=Roll(origin=origin, picture=str())) as step):
                self._undone += [step] if origin is not Origin.ENTERED else []
            case events.Moved(Step(move=Roll(origin=Origin.ENTERED)) as step, None):
                self._entered(step)
            case events.Moved(Step(move=Roll())) | events.Asked() | events.GameBegun():
                self._undone.clear()

    def said_of(self, picture: str) -> Misread | None:
        return self._labels.get(picture)

    def remember(self, picture: str, label: Misread) -> None:
        """As `note`, but nothing is stored."""
        self._labels[picture] = label

    def note(self, picture: str | None, right: Sequence[Face], read: Sequence[Face], reason: str) -> None:
        """Label a throw. One of toy pigs is stored only with a clip, as `pigtable read` knows only dice."""
        if picture:
            self._labels[picture] = label = self.label(right, read, reason)
            of_dice = all(isinstance(face, int) for face in (*right, *read))
            self._start(
                partial(self._write, picture, label, self.picture_for(picture, label) if of_dice else None)
            )

    def picture_for(self, key: str, label: Misread) -> bytes | None:
        """If people counted more dice than the table, then a die that it took for a spare is the evidence."""
        return (
            self._pictures.get(key)
            if len(label.values) > len(label.read)
            else self._pictures.without_spares(key)
        )

    def label(self, right: Sequence[Face], read: Sequence[Face], reason: str) -> Misread:
        return Misread(tuple(sorted(right)), tuple(sorted(read)), reason, self._camera())

    def keep_clip(self, picture: str, label: Misread, make: Callable[[], ClipFiles]) -> None:
        """Any thread may call this. `make` is slow."""
        self._start(partial(self._write_clip, picture, label, make))

    def replace_clip(self, picture: str, video: bytes) -> None:
        """Unless the clip has been erased since it was kept."""
        self._start(partial(self._rewrite_clip, picture, video))

    def wait_until_written(self) -> None:
        """Raises PicturesError if the disk refused the latest."""
        for latest in list(self._writes)[-1:]:
            latest.result()

    def raise_failure(self) -> None:
        """Raises PicturesError if the disk has failed since the last call."""
        while self._writes and self._writes[0].done():
            self._writes.popleft().result()

    def close(self) -> None:
        self._worker.shutdown()

    def _entered(self, step: Step) -> None:
        """A roll that is entered in the place of one that was undone is a correction too."""
        undone = next((each.move for each in reversed(self._undone) if each.before == step.before), None)
        if isinstance(undone, Roll) and isinstance(step.move, Roll) and undone.picture:
            if sorted(step.move.values) != sorted(undone.values):
                self.note(undone.picture, step.move.values, undone.values, "corrected")
            elif self.said_of(undone.picture):
                self.note(undone.picture, undone.values, undone.values, "corrected by mistake")

    def _start(self, write: Callable[[], None]) -> None:
        self._writes.append(done := self._worker.submit(write))
        if not self._threaded:
            wait([done])

    def _write(self, picture: str, label: Misread, jpeg: bytes | None) -> None:
        if self._stored and (jpeg := self._written.get(picture, jpeg)):
            self._stored.keep(self._written.setdefault(picture, jpeg), label)

    def _write_clip(self, picture: str, label: Misread, make: Callable[[], ClipFiles]) -> None:
        if self._stored:
            files = make()
            jpeg = self._written.setdefault(picture, files.jpeg)
            self._stored.keep(jpeg, label, (files.video, files.ties))

    def _rewrite_clip(self, picture: str, video: bytes) -> None:
        if self._stored and (jpeg := self._written.get(picture)):
            self._stored.replace_clip(jpeg, video)
