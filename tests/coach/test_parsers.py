"""Properties of the two parsers that pupils' and teachers' typing goes through."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.coach.rule import Moment
from pigtable.coach.rule_list import read_rules
from pigtable.coach.rule_text import parse_rule
from pigtable.errors import PigtableError

NUMBERS = st.recursive(
    st.sampled_from(Moment._fields) | st.integers(0, 100).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(lambda parts: f"({' '.join(parts)})"),
    max_leaves=3,
)
COMPARISONS = st.tuples(NUMBERS, st.sampled_from([">=", ">", "<=", "<", "==", "!="]), NUMBERS).map(" ".join)
CONDITIONS = st.recursive(
    COMPARISONS,
    lambda inner: st.tuples(inner, st.sampled_from(["and", "or", "and not"]), inner).map(" ".join),
    max_leaves=3,
)


@given(CONDITIONS, st.tuples(*[st.integers(0, 120)] * 5))
def test_a_rule_means_what_the_same_words_mean_in_python(condition, values):
    moment = Moment(*values)
    assert parse_rule(f"hold when {condition}").holds(moment) == eval(condition, moment._asdict())


@given(
    st.dictionaries(st.sampled_from(["Ada", "Zoë Li", "Ng, Ben", "Team 2", "李明"]), COMPARISONS, min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_spreadsheet_of_rules_gives_each_pupil_their_own(conditions, separator, line_end):
    rules, file = [(name, f"hold when {text}") for name, text in conditions.items()], io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=line_end).writerows([("Name", "Rule"), *rules])
    assert list(read_rules(file.getvalue())) == rules


WORDS = st.sampled_from(
    [*'()<>=+-/,;:"#\t\n\0', "Name", "Rule", "Ada", "hold", "at", "when", "not", "turn", "0"]
)


@settings(max_examples=200)
@given(st.lists(WORDS, max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_other_list_is_read_or_refused_in_words(text):
    try:
        assert read_rules(text)
    except PigtableError as error:
        assert len(str(error)) > 10
