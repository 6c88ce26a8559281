"""The lesson, by the protocol."""

import pytest

from pigtable.charts.model import Bars
from tests.web.rig import eventually


def result(phone):
    return eventually(lambda: phone.look()["lesson"].get("standings"))


def test_the_league_agrees_with_the_known_values(party, table):
    host, projector = party.host(), party.watcher()
    host.act("list_rules", text="Ada: hold at 20\nBen: hold at 25")
    host.act("league")
    against_best = {row["name"]: row["against_best"] for row in result(projector)}
    # Best play wins 8.0% and 4.2% more games than it loses.
    assert against_best == {"Best play": "", "Ben": "47.9%", "Ada": "46.0%"}
    assert "Worked out exactly." in projector.parts["lesson"]["lines"]
    eventually(lambda: isinstance(table.page, Bars))
    assert [bar.label for bar in table.page.bars] == ["Best play", "Ben", "Ada"]


def test_tallies_and_rules_outlast_a_restart_but_not_their_author(party, table):
    ada, ben, host = party.player("Ada"), party.player("Ben"), party.host()
    assert ada.refusal("tally", face=3) == "not_now"
    host.act("type_tally", counts=[1, 1, 1, 1, 1, 1])
    for pupil, face, back in (
        (ada, 3, False),
        (ben, 3, False),
        (ben, 6, False),
        (ben, 6, True),
        (ben, 6, True),
    ):
        pupil.act("tally", face=face, back=back)
    host.act("show_step", step="rules")
    ada.act("write_rule", cases=[[["turn", ">=", 15], ["me", ">", "them"]]])
    table.restart()
    assert ada.connect().parts["pupil"]["rule"] == "hold when turn >= 15 and me > them"
    host.connect("host").act("show_step", step="tally")
    assert [bar["value"] for bar in host.parts["lesson"]["bars"]] == [1, 1, 3, 1, 1, 1]
    host.act("forget", name="Ada")
    assert [bar["value"] for bar in host.parts["lesson"]["bars"]] == [1, 1, 2, 1, 1, 1]
    assert [rule["name"] for rule in host.parts["teacher"]["rules"]] == ["Best play"]


def test_a_mistake_is_pointed_at_and_the_rule_before_it_stands(party):
    ada, host = party.player("Ada"), party.host()
    host.act("show_step", step="rules")
    ada.act("write_rule", text="hold at 12")
    reply = ada.attempt("write_rule", text="hold when trun >= 20")
    assert reply["line"][slice(*reply["span"])] == "trun"
    assert ada.refusal("write_rule", cases=[[["__import__('os')", ">=", 1]]]) == "refused"
    assert ada.parts["pupil"]["rule"] == "hold at 12"


def test_the_answer_and_the_votes_stay_hidden_until_the_host_shows_them(party):
    ada, host = party.player("Ada"), party.host()
    assert host.refusal("pose", me=0, them=100, turn=5) == "bad_position"
    host.act("pose", me=0, them=90, turn=21)
    ada.act("vote", hold=True)
    assert (ada.parts["lesson"]["answer"], ada.parts["lesson"]["lines"]) == ("", ["1 has voted."])
    host.act("reveal")
    assert eventually(lambda: ada.look()["lesson"]["answer"]).startswith("Roll again!")
    assert ada.parts["lesson"]["lines"] == ["Chance to win: 3.3%", "Votes to roll: 0. To hold: 1."]
    assert ada.refusal("vote", hold=False) == "not_now"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_uploaded_register_becomes_a_class_whose_pupils_tap_their_names(party, encoding):
    host = party.host()
    register = "Surname;First name\r\nLovelace;Ada\r\nMüller;Zoë\r\n".encode(encoding)
    assert party.player().http("/api/host/register", register).status == 403
    pupils = host.http("/api/host/register", register).json["pupils"]
    host.act("save_class", name="7B", pupils=pupils)
    host.act("seat_class", name="7B")
    assert [each["name"] for each in party.player().parts["names"]] == ["Ada Lovelace", "Zoë Müller"]
    host.act("delete_class", name="7B")
    assert host.parts["teacher"]["classes"] == []
