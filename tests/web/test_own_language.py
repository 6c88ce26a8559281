"""Each phone has its browser's language, and the table keeps its own."""

import pytest

from pigtable.web.views import board
from tests.web.rig import eventually


def phone_asking_for(party, asked, link="url", role="player"):
    phone = party.stranger()
    phone.enter(link)
    return phone.connect(role, header={"Accept-Language": asked})


@pytest.mark.parametrize(
    ("asked", "fox"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "Fuchs"),
        ("ca, ES-es;q=0.9, en;q=0.5", "Zorro"),
        ("en-US,de;q=0.5", "Fox"),
        ("ja,fry;q=0.5", "Fox"),
        ("*", "Fox"),
    ],
)
def test_the_words_are_in_the_first_language_that_is_installed(party, asked, fox):
    assert party.stranger().http("/words.json", **{"Accept-Language": asked}).json["things"]["fox"] == fox


def test_two_phones_are_told_of_one_turn_in_two_languages_while_the_table_keeps_a_third(party, table):
    ada, ben = phone_asking_for(party, "de"), phone_asking_for(party, "fr")
    projector = phone_asking_for(party, "de", "watch_url", "watcher")
    ada.act("join", name="Ada")
    ben.act("join", name="Ben")
    party.host().act("start")
    table.throw(6)
    assert [move["label"] for move in ada.look()["you"]["moves"]] == ["Sichern", "Passen"]
    ada.act("hold")
    headlines = [phone.look()["board"]["headline"] for phone in (ada, ben, projector)]
    assert headlines == ["Ben ist dran", "À toi, Ben", "Ben's turn"]
    for phone, headline in zip((ada, ben, projector), headlines, strict=True):
        assert headline in phone.events[-1]["text"]
    assert table.page.headline == "Ben's turn"
    assert ada.attempt("start")["text"] == "Das darf nur die Spielleitung."


def test_the_coach_advises_in_the_phones_language(party):
    ada, host = phone_asking_for(party, "de"), party.host()
    ada.act("join", name="Ada")
    host.act("add_player", name="Ben")
    host.act("setting", name="coach", value=True)
    host.act("start", options={"target": 10})
    eventually(lambda: ada.look()["board"]["advice"].startswith("Würfle!"))


def test_a_phone_whose_language_is_not_installed_follows_the_table(party):
    ada, ben = phone_asking_for(party, "ja"), phone_asking_for(party, "de")
    party.host().act("setting", name="language", value="es")
    eventually(lambda: ada.look()["language"] == "es")
    assert ben.look()["language"] == "de"


def test_the_board_is_built_once_for_each_language_and_not_for_each_phone(party, table, monkeypatch):
    phones = [phone_asking_for(party, asked) for asked in ("de", "fr") * 4]
    phones[0].act("join", name="Ada")
    built, build = [], board.board
    monkeypatch.setattr(board, "board", lambda scene: built.append(scene) or build(scene))
    host = phone_asking_for(party, "de", "host_url", "host")
    host.act("add_player", name="Ben")
    host.act("start")
    for phone in phones:
        assert phone.look()["board"]
    assert max(sum(other is scene for other in built) for scene in built) <= 2
