"""Whatever is done in a lesson, in any order, it is stored whole and no pupil's work touches another's."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from pigtable.match import lesson as does
from pigtable.match.lesson import Lesson, LessonStep, Poll, PupilRequest
from pigtable.match.refusals import RefusedError

PUPILS = ("ada", "ben")
pupil = st.sampled_from(PUPILS)
counts = st.tuples(*[st.integers(0, 1)] * 6)
requests = st.one_of(
    st.builds(does.TallyThrow, pupil, st.integers(1, 6)),
    st.builds(does.TakeBack, pupil, st.integers(0, 2)),
    st.builds(does.WriteRule, pupil, st.sampled_from(["hold at 9", "hold at 20"])),
    st.builds(does.Vote, pupil, st.booleans()),
    st.builds(does.ShowStep, st.sampled_from(LessonStep)),
    st.builds(does.TypeTally, counts),
    st.builds(does.DropTally, counts),
    st.just(does.AskPoll(Poll(0, 90, 21))),
    st.just(does.Reveal()),
)


def work_of(lesson, player):
    return lesson.tallies.get(player), lesson.rules.get(player), lesson.votes.get(player)


@given(st.lists(requests, min_size=30, max_size=60))
def test_a_lesson_comes_back_as_it_was_and_each_pupil_changes_only_their_own_work(asked):
    lesson = Lesson()
    for request in asked:
        before = lesson
        with suppress(RefusedError):
            lesson = request.apply(lesson)
        assert Lesson.from_data(json.loads(json.dumps(lesson.to_data())), PUPILS) == lesson
        if isinstance(request, PupilRequest):
            (other,) = set(PUPILS) - {request.player}
            assert work_of(lesson, other) == work_of(before, other)
