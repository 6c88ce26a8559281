"""The lesson, by the protocol."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pigtable.charts.model import Bars
from pigtable.rules import Rules
from pigtable.store import spreadsheets
from tests.web.rig import PATIENCE, eventually

REGISTER = ["Ada Lovelace", "Mohammed Ali", "Mohammed Khan", *(f"Pupil {number}" for number in range(25))]


@pytest.fixture
def teacher(party):
    """With a class of 28 in use."""
    host = party.host()
    host.act("save_class", name="7B", pupils=REGISTER)
    host.act("seat_class", name="7B")
    return host


def rules(host):
    return {rule["name"]: rule["text"] for rule in host.look()["teacher"]["rules"][:-1]}


def bars(phone):
    return [bar["value"] for bar in phone.look()["lesson"]["bars"]]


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
    ada.act("tally", face=3)
    ben.act("tally", face=3)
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


def test_a_pupil_who_was_tapped_by_mistake_stays_on_the_register_with_her_work(party, teacher):
    tablet, other = party.player("Ada Lovelace"), party.player()
    teacher.act("show_step", step="tally")
    tablet.act("tally", face=4)
    tablet.act("step_down")
    assert [each["name"] for each in other.look()["names"]] == REGISTER
    other.act("join", name="Ada Lovelace")
    assert (other.parts["pupil"]["latest"], tablet.look()["pupil"]["latest"]) == ([4], [])


def test_a_used_name_replaces_no_class_until_the_teacher_is_sure(party, teacher):
    asked = teacher.act("save_class", name=" 7b ", pupils=[*REGISTER[1:], "Zoë"])
    assert asked == {"replaces": "7B", "leaving": ["Ada Lovelace"]}
    assert [each["name"] for each in teacher.parts["lobby"]] == REGISTER
    teacher.act("save_class", name="7B", pupils=["Zoë"], sure=True)
    assert [each["name"] for each in teacher.parts["lobby"]] == ["Zoë"]


def test_throws_are_taken_back_latest_first_and_asking_twice_takes_only_one(party, teacher, table):
    ada = party.player("Ada Lovelace")
    teacher.act("show_step", step="tally")
    for face in (2, 6, 1):
        ada.act("tally", face=face)
    table.restart()
    ada.connect().act("take_back", number=3)
    assert ada.refusal("take_back", number=3) == "gone"
    assert ada.parts["pupil"]["latest"] == [2, 6]
    ada.act("take_back", number=2)
    ada.act("take_back", number=1)
    assert ada.refusal("take_back", number=0) == "gone"
    assert teacher.connect("host").parts["teacher"]["tallies"] == []


def test_paper_tallies_add_up_and_a_wrong_one_can_be_removed(teacher, table):
    for counts in ([1, 2, 3, 4, 5, 6], [50, 0, 0, 0, 0, 0], [1, 2, 3, 4, 5, 6]):
        teacher.act("type_tally", counts=counts)
    table.restart()
    assert bars(teacher.connect("host")) == [52, 4, 6, 8, 10, 12]
    teacher.act("drop_tally", counts=[50, 0, 0, 0, 0, 0])
    assert teacher.refusal("drop_tally", counts=[50, 0, 0, 0, 0, 0]) == "gone"
    assert bars(teacher) == [2, 4, 6, 8, 10, 12]


def test_a_tablets_rule_replaces_a_typed_one_and_a_typed_one_asks_first(party, teacher):
    ada = party.player("Ada Lovelace")
    teacher.act("show_step", step="rules")
    teacher.act("list_rules", text="Ada Lovelace: hold at 5")
    ada.act("write_rule", text="hold at 22")
    asked = teacher.act("list_rules", text="Pupil 3: hold at 8\nada: hold at 9")
    assert asked == {"replaced": [{"name": "Ada Lovelace", "text": "hold at 22"}]}
    assert rules(teacher) == {"Ada Lovelace": "hold at 22"}
    teacher.act("list_rules", text="Pupil 3: hold at 8\nada: hold at 9", sure=True)
    assert rules(teacher) == {"Ada Lovelace": "hold at 9", "Pupil 3": "hold at 8"}
    assert ada.look()["pupil"]["rule"] == "hold at 9"


def test_a_given_name_that_could_be_two_pupils_takes_nobodys_rule(teacher):
    teacher.act("list_rules", text="Mohammed: hold at 8\nAda: hold at 9\nAda Lovelace: hold at 10")
    assert rules(teacher) == {"Mohammed": "hold at 8", "Ada": "hold at 9", "Ada Lovelace": "hold at 10"}


def test_every_mistake_in_paper_rules_is_pointed_at_and_no_rule_is_added(teacher):
    text = "\n".join(["Ada: hold at 20", *(f"Pupil {n}: hold when trun > {n}" for n in range(8))])
    mistakes = teacher.attempt("list_rules", text=text)["mistakes"]
    found = [(each["number"], each["name"], each["line"][slice(*each["span"])]) for each in mistakes]
    assert found == [(n + 2, f"Pupil {n}", "trun") for n in range(8)]
    assert rules(teacher) == {}


def test_votes_outlast_a_restart_but_not_the_voter_or_the_question(party, teacher, table):
    teacher.act("pose", me=0, them=90, turn=21)
    for name in REGISTER[:2]:
        party.player(name).act("vote", hold=True)
    table.restart()
    assert teacher.connect("host").parts["lesson"]["lines"] == ["2 have voted."]
    teacher.act("forget", name="Ada Lovelace")
    assert teacher.parts["lesson"]["lines"] == ["1 has voted."]
    teacher.act("pose", me=0, them=0, turn=21)
    assert teacher.parts["lesson"]["lines"] == ["0 have voted."]


def test_one_of_28_plays_the_winners_robot_at_the_leagues_game_and_the_class_stays_lined_up(teacher, table):
    teacher.act("list_rules", text="Ada: hold at 12")
    teacher.act("league", options={"target": 20})
    khan = next(each for each in teacher.parts["teacher"]["pupils"] if each["name"] == "Mohammed Khan")
    teacher.act("challenge", name="Ada Lovelace", player=khan["player"])
    assert (table.state.names, table.state.rules) == (
        ("Mohammed Khan", "Ada Lovelace's robot"),
        Rules(target=20),
    )
    assert ([each["name"] for each in teacher.parts["lobby"]], teacher.parts["lesson"]) == (REGISTER, None)
    teacher.act("challenge", name="Ada Lovelace")
    assert table.state.names == ("Wise Bot", "Ada Lovelace's robot")


def test_history_opens_while_a_large_download_is_being_made(party, monkeypatch):
    begun, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(spreadsheets, "write_games", lambda *_: (begun.set(), finish.wait(2 * PATIENCE)))
    host = party.host()
    with ThreadPoolExecutor() as other_tab:
        download = other_tab.submit(host.http, "/api/host/games.csv")
        try:
            assert begun.wait(PATIENCE)
            assert host.http("/api/host/history").json["games"] == []
            assert not download.done()
        finally:
            finish.set()
    assert download.result().status == 200
