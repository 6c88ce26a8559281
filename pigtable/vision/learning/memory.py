"""What a table has been taught: which examples it keeps, and when they settle a face."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pigtable.vision.dice import Die, Image
from pigtable.vision.learning.examples import Example, LearningError, crop, in_plain_view
from pigtable.vision.learning.storage import DamagedError, MemoryFile
from pigtable.vision.learning.vote import AGREEING, Specimen, alike, settled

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
        self._specimens: tuple[Specimen, ...] = ()
        self._saved: tuple[Specimen, ...] = ()
        self._may_save = True
        self.problem = ""
        self._catch_up()

    def __len__(self) -> int:
        return len(self._specimens)

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(specimen.key for specimen in self._specimens)

    @property
    def counts(self) -> Counter[int]:
        return Counter(specimen.example.value for specimen in self._specimens)

    @property
    def examples(self) -> Sequence[Example]:
        """Oldest first. Setting them is for a memory with no file."""
        return [specimen.example for specimen in self._specimens]

    @examples.setter
    def examples(self, examples: Sequence[Example]) -> None:
        self._specimens = tuple(Specimen.of("", each) for each in examples[-MOST_EXAMPLES:])

    def recall(self, image: Image, die: Die) -> Die:
        """The die with its taught value and no doubt, or else as it came. `image` is BGR."""
        specimens = self._specimens
        if len(specimens) < AGREEING or not in_plain_view(die) or not (die.doubt or self._suspects(die)):
            return die
        value = settled(crop(image, die, self._span), specimens)
        return replace(die, value=value, confidence=_CONFIDENCE, doubt=None) if value else die

    def knows(self, example: Example) -> bool:
        """Whether this face would now be read as its value."""
        return settled(example.picture, self._specimens) == example.value

    def learn(self, key: str, examples: Iterable[Example]) -> int:
        """Replace what `key` taught, and return how many examples were worth keeping."""
        self._catch_up()
        specimens = [specimen for specimen in self._specimens if specimen.key != key]
        new = [each for each in examples if self._tells(each, specimens)]
        for example in new:
            surplus = alike(example.picture, specimens)[: 1 - _MOST_ALIKE]
            specimens = [
                *(specimen for specimen in specimens if specimen not in surplus),
                Specimen.of(key, example),
            ]
        self._keep(specimens)
        return len(new)

    def withdraw(self, *keys: str) -> int:
        """Drop what these keys taught, and return how many examples that was."""
        self._catch_up()
        before = len(self)
        self._keep([specimen for specimen in self._specimens if specimen.key not in keys])
        return before - len(self)

    def forget(self) -> int:
        """Drop everything, delete the file, and return how many examples there were."""
        before, self._specimens = len(self), ()
        if self._file:
            self._file.delete()
        self._saved, self._may_save, self.problem = (), True, ""
        return before

    def _suspects(self, die: Die) -> bool:
        """A clear guess is worth looking up only once such a guess has been corrected."""
        examples = (specimen.example for specimen in self._specimens)
        return self._guessing and any(each.read_as == die.value != each.value for each in examples)

    def _tells(self, example: Example, specimens: Sequence[Specimen]) -> bool:
        """A clear face teaches nothing, unless it shows that this memory is wrong."""
        if self._guessing or example.read_as is None:
            return True
        if example.value != example.read_as:
            return settled(example.picture, specimens) == example.read_as
        return any(specimen.example.value != example.value for specimen in alike(example.picture, specimens))

    def _keep(self, specimens: Sequence[Specimen]) -> None:
        self._specimens = tuple(specimens[-MOST_EXAMPLES:])
        if self._file and self._may_save and self._specimens != self._saved:
            self._file.save([(key, example) for key, example, _ in self._specimens])
            self._saved = self._specimens

    def _catch_up(self) -> None:
        if not self._file or not self._file.changed:
            return
        try:
            taught = self._file.load()[-MOST_EXAMPLES:]
        except LearningError as error:
            self._may_save, self.problem = isinstance(error, DamagedError), str(error)
        else:
            self._specimens = tuple(Specimen.of(key, each) for key, each in taught)
            self._saved, self._may_save, self.problem = self._specimens, True, ""
