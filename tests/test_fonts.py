import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable import fonts
from pigtable.fonts import HEAVY, PLAIN, WIDE, Run, runs


@pytest.mark.parametrize("name", ["Zoë", "Nguyễn Thị Ánh", "Дмитрий", "Łukasz"])
def test_accents_and_cyrillic_stay_in_the_rounded_face(name):
    assert runs(name, HEAVY) == (Run(name, HEAVY),)


def test_a_word_in_another_alphabet_keeps_to_one_font():
    assert runs("Σοφία's turn", HEAVY) == (Run("Σοφία", WIDE), Run("'s turn", HEAVY))


def test_a_right_to_left_name_stays_together_in_the_order_it_is_read():
    assert runs("Ada, שָׂרָה לוי wins", HEAVY) == (
        Run("Ada, ", HEAVY),
        Run("שָׂרָה לוי", WIDE, True),
        Run(" wins", HEAVY),
    )


def test_the_parts_of_a_right_to_left_name_are_laid_out_from_the_right():
    assert [run.text for run in runs("שרה בן-דוד", HEAVY)] == ["דוד", "-", "שרה בן"]


def test_without_text_shaping_pillow_is_given_the_letters_as_they_stand_on_the_page(monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    assert [run.for_pillow() for run in runs("שרה לוי wins", HEAVY)] == ["יול הרש", " wins"]


def test_vowel_marks_stay_after_their_letters_whichever_way_the_letters_run(monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    shin, resh, he = "\u05e9\u05b8\u05c2", "\u05e8\u05b8", "\u05d4"
    (run,) = runs(shin + resh + he, HEAVY)
    assert (run.text, run.for_pillow()) == (shin + resh + he, he + resh + shin)


@given(st.text("aé1 -(שרمحָ\u200c\u2067\u202e\u0378Σक्\ufe0f", max_size=12))
def test_any_mixture_keeps_all_its_letters(text):
    shown = "".join(run.text for run in runs(text, HEAVY))
    assert sorted(filter(str.isalnum, shown)) == sorted(filter(str.isalnum, text))


def test_a_letter_that_we_lack_comes_from_the_system(monkeypatch, tmp_path):
    damaged = tmp_path / "damaged.ttf"
    damaged.write_bytes(b"not a font")
    monkeypatch.setattr(fonts, "WIDE", PLAIN)
    monkeypatch.setattr(fonts, "_system_fonts", lambda: [str(damaged), WIDE])
    assert runs("Ա", HEAVY) == (Run("Ա", WIDE),)


def test_a_letter_that_no_font_has_is_set_apart():
    assert runs("Ada\u0378", HEAVY) == (Run("Ada", HEAVY), Run("\u0378", None))


@pytest.mark.parametrize("face", [HEAVY, PLAIN], ids=["heavy", "plain"])
def test_the_everyday_letters_really_are_in_our_faces(face):
    everyday = "".join(filter(fonts.EVERYDAY.fullmatch, map(chr, range(0x3000))))
    assert fonts.font_for(everyday, face) == face


def test_everyday_letters_load_no_library():
    code = "import sys, pigtable.fonts as f; f.runs('Zoë… 3 × 4', f.HEAVY); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"fontTools", "bidi"} & set(loaded.split())
