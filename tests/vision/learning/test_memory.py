import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.learning.drawn import PictureDie, painted
from pigtable.vision.dice import Die, Doubt, Reading
from pigtable.vision.learning import memory as memory_module
from pigtable.vision.learning import storage
from pigtable.vision.learning.examples import Example, cut_out, paired
from pigtable.vision.learning.memory import LearningError, Memory
from pigtable.vision.learning.reader import LearningReader
from pigtable.vision.reader import Reader
from pigtable.vision.verdict import verdict
from tests.vision.pictures import thrown


def label(image, dice, values, guessing=False):
    return paired(cut_out(image, dice), values, guessing=guessing)


class Table:
    """A picture die, and players who say what it shows."""

    def __init__(self, memory=None, die=None):
        self.memory = Memory() if memory is None else memory
        self.die, self.rng, self.rolls = die or PictureDie.random(2), np.random.default_rng(0), 0

    def teach(self, face, says=None, times=3):
        for _ in range(times):
            image, die = self.die.thrown(face, self.rng)
            self.rolls += 1
            self.memory.learn(str(self.rolls), label(image, [self.memory.recall(image, die)], [says or face]))
        return self

    def reads(self, face):
        """The values that ten throws are scored as."""
        dice = [self.memory.recall(*self.die.thrown(face, self.rng)) for _ in range(10)]
        return {die.value for die in dice if not die.doubt}


def test_a_face_is_read_after_three_examples_and_not_before():
    table = Table().teach(4, times=2)
    assert table.reads(4) == set()
    assert table.teach(4, times=1).reads(4) == {4}


def test_the_other_pictures_stay_unsure_until_each_is_taught():
    table = Table().teach(1)
    assert [table.reads(face) for face in range(2, 7)] == [set()] * 5
    for face in range(2, 7):
        table.teach(face)
    assert [table.reads(face) for face in range(1, 7)] == [{face} for face in range(1, 7)]


def test_a_face_is_not_lost_to_a_near_twin_that_is_taught_later():
    arts = np.zeros((2, 96, 96), np.uint8)
    arts[:, 20:76, 30:42] = arts[:, 64:76, 30:72] = arts[1, 26:34, 56:64] = 255
    faces = tuple(painted(art, (235, 235, 235), (30, 30, 30)) for art in arts)
    table = Table(die=replace(PictureDie.random(2), faces=faces, swirl=0)).teach(1).teach(2)
    assert 2 not in table.reads(1)
    assert table.reads(2) == {2}


def test_three_different_pictures_of_one_value_do_not_bear_each_other_out():
    table = Table()
    for face in (1, 2, 3):
        table.teach(face, says=1, times=1)
    assert table.reads(1) == set()


@pytest.mark.parametrize("blank", [False, True])
def test_faces_that_differ_only_in_colour_are_told_apart(blank):
    y, x = np.mgrid[-48:48, -48:48]
    spot = np.uint8(255) * (blank | (np.hypot(x, y) < 26))
    inks = ((30, 30, 200), (190, 80, 20), (40, 150, 30), (30, 200, 240))
    faces = tuple(painted(spot, (235, 235, 235), ink) for ink in inks)
    table = Table(die=replace(PictureDie.random(2), faces=faces, swirl=0)).teach(1).teach(2)
    assert [table.reads(face) for face in (1, 2, 3, 4)] == [{1}, {2}, set(), set()]


def test_one_wrong_answer_is_never_believed():
    table = Table().teach(4, times=5).teach(4, says=6, times=1)
    assert 6 not in table.reads(4)
    assert table.teach(4, times=2).reads(4) == {4}


def test_right_answers_mend_any_amount_of_wrong_teaching():
    table = Table().teach(4, says=6, times=30)
    assert table.reads(4) == {6}
    assert table.teach(4, times=3).reads(4) == {4}


@pytest.mark.parametrize(
    "doubt", [Doubt.COCKED, Doubt.STACKED, Doubt.HIDDEN, Doubt.BLURRED, Doubt.OTHER_SHAPE]
)
def test_knowing_the_face_does_not_excuse_how_the_die_lies(doubt):
    table = Table().teach(4)
    image, die = table.die.thrown(4, table.rng)
    die = replace(die, doubt=doubt)
    assert table.memory.recall(image, die) == die
    assert label(image, [die], [4]) == []


def test_a_child_who_keeps_correcting_a_plain_one_to_six_teaches_nothing():
    memory = Memory()
    reader, image = LearningReader(Reader(), memory), thrown([1])
    for roll in range(10):
        memory.learn(str(roll), label(image, reader.read(image).dice, [6]))
    assert len(memory) == 0


def test_a_clear_pip_face_stands_even_if_it_was_mistaught_while_in_doubt():
    memory = Memory()
    reader, image = LearningReader(Reader(), memory), thrown([1])
    (clear,) = reader.read(image).dice
    doubted = replace(clear, doubt=Doubt.UNCLEAR)
    for roll in range(3):
        memory.learn(str(roll), label(image, [doubted], [6]))
    assert reader.read(image) == Reading("ok", (clear,))
    assert memory.recall(image, doubted).value == 6

    memory.learn("confirmed", label(image, [clear], [1]))
    assert memory.recall(image, doubted) == doubted


def test_a_thing_wider_than_its_size_is_compared_whole():
    table = Table(Memory(span=2))
    throws = [table.die.thrown(4, table.rng) for _ in range(4)]
    *lessons, exam = [(image, replace(die, size=die.size / 2)) for image, die in throws]
    for roll, (image, die) in enumerate(lessons):
        table.memory.learn(str(roll), paired(cut_out(image, [die], span=2), [4]))
    assert table.memory.recall(*exam).value == 4


def test_a_reader_that_only_guesses_is_overruled(path):
    table = Table(Memory(path, guessing=True))
    image, die = table.die.thrown(4, table.rng)
    guess = replace(die, value=2, doubt=None)
    for roll in range(3):
        table.memory.learn(str(roll), label(image, [guess], [4], guessing=True))
    assert Memory(path, guessing=True).recall(image, guess).value == 4


@pytest.mark.parametrize(
    ("seen", "values", "guessing", "labels"),
    [
        ("2?", [1], False, [1]),
        ("3 2?", [1, 3], False, [3, 1]),
        ("3 2?", [3, 3], False, [3, 3]),
        ("2? 5?", [6, 6], False, [6, 6]),
        ("2 5", [2, 6], False, [2, 6]),
        ("2? 5?", [2, 5], False, []),
        ("2? 5?", [5, 2], True, [2, 5]),
        ("2? 5?", [6, 2], True, [2, 6]),
        ("3 2?", [1, 5], False, []),
        ("3 3", [3, 5], False, []),
        ("3 3 2?", [3, 5, 5], False, []),
        ("2?", [1, 1], False, []),
        ("2? 2?", [1], False, []),
        ("", [], False, []),
    ],
)
def test_a_roll_labels_its_dice_only_where_the_pairing_is_plain(seen, values, guessing, labels):
    dice = [Die(int(word[0]), 5, 5, 30, 0.5, Doubt.UNCLEAR if "?" in word else None) for word in seen.split()]
    examples = label(np.zeros((60, 60), np.uint8), dice, values, guessing=guessing)
    assert [example.value for example in examples] == labels


def test_a_value_that_no_face_has_is_refused():
    with pytest.raises(LearningError, match="1 to 6, not 7"):
        Example(np.zeros((40, 40, 3), np.uint8), 7)


class Finds:
    def __init__(self, die, reason=None):
        self.die, self.reason = die, reason

    def read(self, image, count, region, die_size):
        return Reading("unsure", (self.die,), self.reason) if self.reason else verdict([self.die], count)

    def find(self, image, region, die_size, wanted):
        return [self.die]

    def recheck(self, image, dice):
        return [self.die, None]


def test_the_wrapper_applies_the_memory_to_every_way_of_reading():
    table = Table()
    image, die = table.die.thrown(4, table.rng)
    reader = LearningReader(Finds(die), table.memory)
    assert reader.read(image).status == "unsure"
    for roll in range(3):
        table.memory.learn(str(roll), label(image, [die], [4]))

    (known,) = reader.find(image)
    assert (known.value, known.doubt, known.x) == (4, None, die.x)
    assert reader.read(image) == Reading("ok", (known,))
    assert reader.recheck(image, [die, die]) == [known, None]
    assert reader.read(image, 2).reason == "1 of 2 dice"
    crowded = LearningReader(Finds(die, "too many"), table.memory)
    assert crowded.read(image) == Reading("unsure", (known,), "too many")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "learned" / "dice.json"


def test_what_was_taught_outlives_the_program(path):
    Table(Memory(path)).teach(4)
    assert Table(Memory(path)).reads(4) == {4}


def test_an_undone_roll_is_withdrawn_and_a_second_correction_replaces_the_first(path):
    table = Table(Memory(path)).teach(4)
    assert table.memory.withdraw("3", "no such roll") == 1
    assert table.reads(4) == set()
    image, die = table.die.thrown(4, table.rng)
    table.memory.learn("2", label(image, [die], [5]))
    assert Memory(path).counts == {4: 1, 5: 1}


def test_the_oldest_examples_make_room(monkeypatch):
    monkeypatch.setattr(memory_module, "MOST_EXAMPLES", 4)
    assert Table().teach(1).teach(2).memory.keys == {"3", "4", "5", "6"}


def test_forgetting_leaves_no_file(path):
    table = Table(Memory(path)).teach(4)
    assert table.memory.forget() == 3
    assert (table.reads(4), list(path.parent.iterdir())) == (set(), [])


def test_a_running_table_does_not_write_back_what_another_program_erased(path):
    table = Table(Memory(path)).teach(4)
    Memory(path).forget()
    table.teach(5, times=1)
    assert Memory(path).counts == {5: 1}


def example_with(**changes):
    return json.dumps(
        {
            "version": 1,
            "examples": [{"key": "", "value": 1, "read_as": None, "picture": "A" * 6400, **changes}],
        }
    )


def test_a_file_of_version_one_opens(tmp_path):
    (path := tmp_path / "dice.json").write_text(example_with(key="game/7", value=6))
    assert (Memory(path).keys, Memory(path).counts) == ({"game/7"}, {6: 1})


@pytest.mark.parametrize(
    "content",
    [
        *("", "[]", "null", "[" * 100_000, '{"version": "1"}', example_with()[:-9]),
        *(example_with(value=value) for value in (0, 7, "1", 1.0, True)),
        *(example_with(picture=picture) for picture in ("AAAA", "é", None)),
        example_with(key=[]),
        example_with(read_as=[]),
    ],
    ids=range(16),
)
def test_a_damaged_file_is_set_aside_and_learning_starts_again(path, content):
    path.parent.mkdir()
    path.write_text(content)
    memory = Memory(path)
    assert "damaged" in memory.problem
    assert path.with_name("dice.json.damaged").read_text() == content
    Table(memory).teach(4)
    assert len(Memory(path)) == 3
    memory.forget()
    assert list(path.parent.iterdir()) == []


def test_a_newer_file_is_left_whole_and_the_table_still_learns(path):
    path.parent.mkdir()
    path.write_text('{"version": 2}')
    table = Table(Memory(path)).teach(4)
    assert "newer pigtable" in table.memory.problem
    assert (table.reads(4), path.read_text()) == ({4}, '{"version": 2}')


def test_a_full_disk_is_reported_and_what_it_missed_is_saved_later(path, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    table = Table(Memory(path)).teach(4)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_atomically", full)
        with pytest.raises(LearningError, match="No space left"):
            table.memory.withdraw("1")
    assert (len(table.memory), len(Memory(path))) == (2, 3)
    table.memory.withdraw("1")
    assert len(Memory(path)) == 2


def test_a_flood_of_one_face_pushes_no_other_out(monkeypatch):
    monkeypatch.setattr(memory_module, "MOST_EXAMPLES", 15)
    assert Table().teach(1).teach(2, times=30).reads(1) == {1}


def test_a_face_that_was_cut_out_earlier_is_known_once_it_is_taught():
    table = Table().teach(4, times=2)
    image, die = table.die.thrown(4, table.rng)
    cuttings = cut_out(image, [die])
    image[:] = 0
    (example,) = paired(cuttings, [4])
    assert not table.memory.knows(example)
    table.memory.learn("late", [example])
    assert table.memory.knows(example)
