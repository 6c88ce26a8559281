import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.short_names import shorten


def within(room, names):
    return [shorten(name, names, lambda form: len(form) <= room) for name in names]


@pytest.mark.parametrize(
    ("room", "names", "shown"),
    [
        (13, "Mohammed Ali,Mohammed Khan", "Mohammed Ali,Mohammed Khan"),
        (11, "Mohammed Ali,Mohammed Khan", "Mohammed A.,Mohammed K."),
        (9, "Mohammed Ali,Mohammed Khan", "Moham… A.,Moham… K."),
        (12, "Mohammed Khan,Mohammed Kaya", "Mohammed Kh.,Mohammed Ka."),
        (5, "Mo Abdul Khan,Mo Abdul Kaya,Mo Omar", "MAKh,MAKa,Mo O."),
        (8, "Ada Lovelace,Ben Smith", "Ada L.,Ben S."),
        (5, "Ada Lovelace,Maximiliana", "Ada,Maxi…"),
        (6, "Christopher,Christophe,Christina", "C…opher,C…ophe,Chr…i."),
    ],
)
def test_names_lose_what_matters_least(room, names, shown):
    assert within(room, names.split(",")) == shown.split(",")


WORDS = st.sampled_from(
    ["Mo", "Mohammed", "Mohammad", "Ali", "Al", "Khan", "Kaya", "Ann", "Anna", "李明", "K"]
)
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@settings(max_examples=500)
@given(st.dictionaries(NAMES, st.integers(1, 16), min_size=2, max_size=8))
def test_different_names_stay_different_whatever_room_each_has(rooms):
    shown = [shorten(name, rooms, lambda form, room=room: len(form) <= room) for name, room in rooms.items()]
    assert len(set(shown)) == len(rooms)
