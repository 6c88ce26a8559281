import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.text import decode

WESTERN = ["Zoë", "José", "Müller;Jürgen", "D’Arcy, Éloïse", "Søren", "João", "5,5;hold", "=1+1", '"#"']
WORLD = [*WESTERN, "李明", "Дмитрий", "Łukasz Żak", "محمد علي", "Nguyễn Thị Ánh"]


def lists(names):
    return st.lists(st.sampled_from(names), min_size=1, max_size=8).map(lambda rows: "\r\n".join(rows) + "\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@given(text=lists(WORLD))
def test_unicode_comes_back_as_it_was_saved(encoding, text):
    assert decode(text.encode(encoding)) == text


@given(text=lists(WESTERN))
def test_so_does_windows_ansi(text):
    assert decode(text.encode("cp1252")) == text
