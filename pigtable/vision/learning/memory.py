"""What a table has been taught: which examples it keeps, and when they settle a face."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pigtable.vision.dice import Die, Image
from pigtable.vision.learning.examples import Example, LearningError, crop, in_plain_view
from pigtable.vision.learning.storage import DamagedError, MemoryFile
from pigtable.vision.learning.vote import AGREEING, Lesson, alike, settled

__all__ = ["LearningError", "Memory"]

MOST_EXAMPLES = 150
# Of one face, so that a flood of them can neither push other faces out nor outweigh later answers.
_MOST_ALIKE = 5
_CONFIDENCE = 0.95


class Memory:
    """Labelled faces, kept at `path` if there is one. One thread may change it while others recall.

    With `guessing`, the reader's clear answers are mere guesses too, and are learned from and overruled.
    Examples must be cut out with the same `span`.
    `problem` says why the file could not be opened. One that is newer or unreadable is never written over.
    """

    def __init__(self, path: Path | None = None, *, guessing: bool = False, span: float = 1) -> None:
        self._file = MemoryFile(path) if path else None
        self._guessing, self._span = guessing, span
        self._lessons: tuple[Lesson, ...] = ()
        self._saved: tuple[Lesson, ...] = ()
        self._may_save = True
        self.problem = ""
        self._catch_up()

    def __len__(self) -> int:
        return len(self._lessons)

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(lesson.key for lesson in self._lessons)

    @property
    def counts(self) -> Counter[int]:
        return Counter(lesson.example.value for lesson in self._lessons)

    def recall(self, image: Image, die: Die) -> Die:
        """The die with its taught value and no doubt, or else as it came. `image` is BGR."""
        lessons = self._lessons
        if len(lessons) < AGREEING or not in_plain_view(die) or not (die.doubt or self._guessing):
            return die
        value = settled(crop(image, die, self._span), lessons)
        return replace(die, value=value, confidence=_CONFIDENCE, doubt=None) if value else die

    def knows(self, example: Example) -> bool:
        """Whether this face would now be read as its value."""
        return settled(example.picture, self._lessons) == example.value

    def learn(self, key: str, examples: Iterable[Example]) -> int:
        """Replace what `key` taught, and return how many examples were worth keeping."""
        self._catch_up()
        lessons = [lesson for lesson in self._lessons if lesson.key != key]
        new = [each for each in examples if self._tells(each, lessons)]
        for example in new:
            surplus = alike(example.picture, lessons)[: 1 - _MOST_ALIKE]
            lessons = [*(lesson for lesson in lessons if lesson not in surplus), Lesson.of(key, example)]
        self._keep(lessons)
        return len(new)

    def withdraw(self, *keys: str) -> int:
        """Drop what these keys taught, and return how many examples that was."""
        self._catch_up()
        before = len(self)
        self._keep([lesson for lesson in self._lessons if lesson.key not in keys])
        return before - len(self)

    def forget(self) -> int:
        """Drop everything, delete the file, and return how many examples there were."""
        before, self._lessons = len(self), ()
        if self._file:
            self._file.delete()
        self._saved, self._may_save, self.problem = (), True, ""
        return before

    def _tells(self, example: Example, lessons: Sequence[Lesson]) -> bool:
        """A clear face teaches nothing, unless it shows that this memory is wrong."""
        if self._guessing or example.read_as is None:
            return True
        if example.value != example.read_as:
            return settled(example.picture, lessons) == example.read_as
        return any(lesson.example.value != example.value for lesson in alike(example.picture, lessons))

    def _keep(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = tuple(lessons[-MOST_EXAMPLES:])
        if self._file and self._may_save and self._lessons != self._saved:
            self._file.save([(key, example) for key, example, _ in self._lessons])
            self._saved = self._lessons

    def _catch_up(self) -> None:
        if not self._file or not self._file.changed:
            return
        try:
            taught = self._file.load()[-MOST_EXAMPLES:]
        except LearningError as error:
            self._may_save, self.problem = isinstance(error, DamagedError), str(error)
        else:
            self._lessons = tuple(Lesson.of(key, each) for key, each in taught)
            self._saved, self._may_save, self.problem = self._lessons, True, ""
