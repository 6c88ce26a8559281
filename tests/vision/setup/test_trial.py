from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.vision.dice import Die
from pigtable.vision.setup.advice import Cure, PictureFault, ViewProblem, ViewVerdict
from pigtable.vision.setup.trial import THROWS, Labelled, Reply, ThrowMark, Trial, TrialAnswer
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw

GOOD = ViewVerdict(die_seen=True)


def seen(kind, *values):
    return kind(t=0, dice=tuple(Die(value, 0, 0, 40, 1) for value in values), image=None)


def say(trial, reply, *faces):
    return trial.answer(TrialAnswer(trial.progress(GOOD).step, reply, faces))


def test_each_throw_is_marked_as_a_game_would_have_taken_it_and_labelled_with_the_truth():
    trial = Trial([2])
    for number, kind in enumerate([Throw, Throw, PossibleThrow, SpoiltThrow, Throw, PossibleThrow]):
        trial.see(seen(kind, 2, 5), f"picture {number}")
    said = [say(trial, Reply.FACES, *faces) for faces in ((5, 2), (2, 6), (2, 5), (2, 5))]
    said += [say(trial, Reply.NO_THROW), say(trial, Reply.NO_THROW), say(trial, Reply.FACES, 1, 1)]
    assert trial.marks == [
        ThrowMark.RIGHT,
        ThrowMark.WRONG,
        ThrowMark.DOUBTED,
        ThrowMark.UNREAD,
        ThrowMark.FALSE,
        ThrowMark.MISSED,
    ]
    assert said[1] == Labelled("picture 1", (2, 6))
    assert said[4:] == [Labelled("picture 4", ()), None, Labelled(None, (1, 1))]


def test_a_second_press_does_not_answer_for_the_next_throw():
    trial = Trial([1])
    trial.see(seen(Throw, 3), None)
    yes = TrialAnswer(trial.progress(GOOD).step, Reply.FACES, (3,))
    trial.see(seen(Throw, 3), None)
    trial.answer(yes)
    trial.answer(yes)
    assert trial.marks == [ThrowMark.RIGHT]


def test_the_one_change_is_the_views_worst_fault_or_else_the_cure_for_the_commonest_slip():
    trial, dark = Trial([1]), ViewProblem(PictureFault.DARK, Cure.LAMP_ON)
    trial.see(seen(Throw, 3), None)
    say(trial, Reply.FACES, 3)
    assert trial.progress(GOOD).change is None
    trial.see(seen(Throw, 3), None)
    for _ in range(3):
        say(trial, Reply.FACES, 4)
    assert (trial.progress(GOOD).change, trial.progress(ViewVerdict((dark,))).change) == (Cure.LET_ROLL, dark)


def test_stopping_early_gives_the_score_so_far_and_can_be_taken_back():
    trial = Trial([1])
    say(trial, Reply.FACES, 4)
    say(trial, Reply.STOP)
    assert (trial.progress(GOOD).over, trial.closed) == (True, False)
    say(trial, Reply.THROW_ON)
    assert not trial.progress(GOOD).over


@settings(derandomize=True, max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([Throw, PossibleThrow, SpoiltThrow, *Reply, *[Reply.FACES] * 5]),
            st.lists(st.integers(0, 7), max_size=2),
        ),
        min_size=40,
        max_size=80,
    )
)
def test_whatever_is_thrown_or_pressed_there_are_at_most_ten_and_each_label_is_a_throw(happenings):
    trial, labels = Trial([1]), []
    for what, faces in happenings:
        if isinstance(what, Reply):
            labels += filter(None, [say(trial, what, *faces)])
        else:
            trial.see(seen(what, *faces), None)
    assert len(labels) == len(trial.marks) <= THROWS
    assert {label.faces for label in labels} <= {(), *((face,) for face in range(1, 7))}
