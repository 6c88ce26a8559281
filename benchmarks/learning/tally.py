"""Teach three examples of a face, and count how the others are then read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pigtable.vision.dice import Die, Image
from pigtable.vision.learning.examples import Example, cut_out, paired
from pigtable.vision.learning.memory import Memory


class Sample(NamedTuple):
    image: Image
    die: Die
    value: int

    def examples(self) -> list[Example]:
        return paired(cut_out(self.image, [self.die]), [self.value])


def taught(samples: Iterable[Sample]) -> Memory:
    memory = Memory()
    for key, sample in enumerate(samples):
        memory.learn(str(key), sample.examples())
    return memory


def marked(memory: Memory, samples: Sequence[Sample]) -> Counter[str]:
    dice = [(memory.recall(image, die), value) for image, die, value in samples]
    return Counter(
        "unsure" if die.doubt else "right" if die.value == value else "wrong" for die, value in dice
    )


def in_words(tally: Counter[str]) -> str:
    share = tally["right"] / max(tally.total(), 1)
    return f"{tally['right']}/{tally.total()} right ({share:.0%}), {tally['wrong']} wrong"
