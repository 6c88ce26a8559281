"""Learning from the table: what people say of a throw labels its picture."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from pigtable.app.throw_pictures import SPANS, ThrowPictures
from pigtable.match import events
from pigtable.match.commands import CorrectRoll
from pigtable.rules import Origin, Roll
from pigtable.rules.game import Step
from pigtable.rules.pieces import Face, PieceKind, Pieces
from pigtable.store.learned import memory_file
from pigtable.vision.learning.examples import paired
from pigtable.vision.learning.memory import Memory


class Learner:
    """A picture's key names all that it taught. A `simulated` table has memories of its own.

    `threaded`, it learns beside the loop and the tracker, and holds up neither.
    """

    def __init__(
        self, pictures: ThrowPictures, data_dir: Path | None, *, simulated: bool, threaded: bool
    ) -> None:
        self.memories = {
            kind: Memory(
                data_dir and memory_file(data_dir, kind, simulated),
                guessing=kind is PieceKind.PIGS,
                span=span,
            )
            for kind, span in SPANS.items()
        }
        self._pictures, self._problem = pictures, ""
        self._announced: set[Face] = set()
        self._worker, self._threaded = ThreadPoolExecutor(1, "learner"), threaded
        self._lessons: deque[Future[list[Face]]] = deque()

    def take_problem(self) -> str:
        """Why a memory could not be opened, once."""
        was, self._problem = self._problem, " ".join(each.problem for each in self.memories.values()).strip()
        return "" if self._problem == was else self._problem

    def hear(self, update: events.Update) -> None:
        match update.event:
            case events.Answered(question, values=values) if values and question.picture:
                self._start(partial(self._teach, question.picture, question.pieces, values))
            case events.Corrected(CorrectRoll(index, values), Roll(picture=str(picture))):
                pieces = update.snapshot.game.steps(index)[0].before.pieces
                self._start(partial(self._teach, picture, pieces, values))
            case events.CorrectionUndone(Step(before, Roll(values, origin, str(picture))), Roll()):
                # A roll that was entered had taught its own faces.
                self._start(partial(self._teach, picture, before.pieces, values * (origin is Origin.ENTERED)))
            case events.MoveUndone(Step(before, Roll(picture=str(picture)))):
                self._start(partial(self._teach, picture, before.pieces, ()))
            case events.LearningForgotten():
                self._start(self._forget)

    def new_faces(self) -> Iterator[Face]:
        """Those that have become readable since the last call. Raises LearningError if the disk failed."""
        while self._lessons and self._lessons[0].done():
            yield from self._lessons.popleft().result()

    def close(self) -> None:
        self._worker.shutdown()

    def _start(self, lesson: Callable[[], list[Face]]) -> None:
        self._lessons.append(self._worker.submit(lesson))
        if not self._threaded:
            wait(self._lessons)

    def _forget(self) -> list[Face]:
        self._announced.clear()
        for memory in self.memories.values():
            memory.forget()
        return []

    def _teach(self, picture: str, pieces: Pieces, faces: Sequence[Face]) -> list[Face]:
        """Replaces what the picture taught before: with nothing, if it has gone or no piece has a face."""
        memory, guessing = self.memories[pieces.kind], pieces.kind is PieceKind.PIGS
        numbers = pieces.numbers(faces) if set(faces) <= set(pieces.faces) else []
        examples = paired(self._pictures.cuttings(picture), numbers, guessing=guessing)
        unknown = [] if guessing else [each for each in examples if not memory.knows(each)]
        memory.learn(picture, examples)
        new = set(pieces.numbered(each.value for each in unknown if memory.knows(each))) - self._announced
        self._announced |= new
        return sorted(new)
