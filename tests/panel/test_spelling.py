from pigtable.panel.modes.spelling import accented
from tests.panel.story import Story


def test_a_name_is_spelt_with_accents_on_the_two_buttons():
    story = Story()
    story.choose("New game", "Pig", "New name")
    story.touch("Accent")
    assert story.view.notice == "First choose the letter that takes the accent."
    story.choose("E", "Accent", "É", "L", "O", "-", "Z", "O", "E", "Accent", "ë", "Done")
    assert story.page.title == "Which animal is Élo-Zoë?"


def test_the_letters_of_european_names_can_be_reached_in_both_cases():
    small = {each for letter in "abcdefghijklmnopqrstuvwxyz" for each in accented(letter)}
    assert set("áéíóúüñäößàâæçèêëîïôœùûÿåøłśžčğıș") <= small
    assert (accented("N")[0], accented("q"), accented(""), accented(" ")) == ("Ñ", [], [], [])
    assert "SS" not in accented("S")
