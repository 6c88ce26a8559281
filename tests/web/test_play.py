"""Players and hosts, by the protocol."""

import io
import sqlite3
from contextlib import closing

import pytest
from pypdf import PdfReader

from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Action
from pigtable.panel.view import Scoreboard
from pigtable.rules import VARIANTS, Rules
from pigtable.store.archive import Archive
from tests.match.clients import ROLLING, throw
from tests.web.rig import eventually


@pytest.fixture
def game(party):
    ada, ben, host = party.player("Ada", "fox"), party.player("Ben", "owl"), party.host()
    host.act("start", options={"target": 10})
    return ada, ben, host


def names(cards):
    return [card["name"] for card in cards]


def test_forty_sits_at_once_all_count_and_are_told_once(party, table):
    pupils, host = [party.player(f"Pupil {number}") for number in range(40)], party.host()
    host.act("start", variant="skunk")
    table.throw(3, 4)
    seen = host.look()["revision"]
    for pupil in pupils:
        pupil.send("sit", revision=seen)
    assert [pupil.reply().get("error") for pupil in pupils] == [None] * 40
    assert set(table.state.scores.values()) == {7}
    pupils[0].look()
    sat = [event["move"]["name"] for event in pupils[0].events[2:]]
    assert sorted(sat) == sorted(table.state.names)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_can_be_started_and_played_from_the_hosts_page(game, table, variant):
    ada, _, host = game
    host.act("start", variant=variant, options={"target": 100 * Rules(variant).scale})
    pieces = host.parts["referee"]["enter"]
    host.act("roll", faces=[pieces["faces"][2]] * pieces["least"])
    for move in ada.look()["you"]["moves"][:1]:
        ada.act(move["do"])
    assert table.state.scores["Ada"] > 0


def test_a_newcomer_picks_a_known_name_and_joins_the_game(game, party, table):
    host = game[2]
    host.act("add_player", name="Cy")
    cy = party.player()
    assert names(cy.parts["names"]) == ["Cy"]
    cy.act("join", name="Cy")
    assert cy.parts["you"]["may_sit_in"]
    cy.act("sit_in")
    assert table.state.names == ("Ada", "Ben", "Cy")


def test_a_name_comes_free_when_its_phone_gives_it_up_or_is_gone(game, party):
    game[0].act("step_down")
    assert party.player("Ada").parts["you"]["seated"]
    game[1].close()
    ben = party.player("Ben")
    eventually(lambda: ben.look()["you"]["seated"])


def test_a_restart_keeps_the_links_the_lock_the_line_up_and_every_seat(game, table):
    ada, _, host = game
    host.act("add_player", strategy="optimal")
    host.act("lock", on=True)
    links = table.links
    table.restart()
    assert table.links == links
    assert ada.connect().parts["you"]["seated"]
    guests = host.connect("host").parts["guests"]
    assert (guests["locked"], names(guests["line_up"])) == (True, ["Ada", "Ben", "Wise Bot"])


def test_the_host_renames_and_orders_a_game_in_play(game, table):
    ada, _, host = game
    host.act("edit_player", name="Ada", new_name="Zoë", animal="hen")
    host.act("move_player", name="Ben", place=1)
    assert table.state.names == ("Ben", "Zoë")
    assert (ada.look()["you"]["name"], ada.parts["you"]["animal"]) == ("Zoë", "hen")
    assert host.refusal("edit_player", name="Ben", new_name="zoë") == "name_taken"


def test_someone_forgotten_is_gone_from_the_pages_and_the_disk(game, table):
    ada, ben, host = game
    host.act("forget", name="Ada")
    assert (ada.look()["you"]["name"], names(ben.look()["lobby"])) == (None, ["Ben"])
    assert not any(b"Ada" in path.read_bytes() for path in table.folder.glob("games*") if path.is_file())


def test_a_correction_that_changes_the_game_is_described_first(game, table):
    host = game[2]
    for face in (4, 1, 3):
        table.throw(face)
    change = {"index": host.look()["referee"]["rolls"][1]["index"], "faces": [2]}
    assert "1 later throw would go to someone else." in host.act("correct", **change)["preview"]
    assert table.state.current == "Ben"
    after = host.act("correct", **change)["after"]
    table.throw(4)
    assert (
        "2 later throws would go to someone else."
        in host.act("correct", **change, sure=True, after=after)["preview"]
    )
    host.act("correct", **change, sure=True)
    assert (table.state.current, table.state.turn_total) == ("Ada", 13)


def test_a_correction_is_stale_once_its_index_may_mean_another_roll(game, table):
    host = game[2]
    table.throw(4)
    seen = host.look()["revision"]
    host.act("undo")
    table.throw(3)
    assert host.refusal("correct", index=0, faces=[2], revision=seen) == "stale"


def test_in_skunk_only_someone_who_sat_since_the_last_throw_may_stand(game, party, table):
    ada, ben, host = game
    host.act("add_player", name="Cy")
    host.act("start", variant="skunk")
    table.throw(2, 2)
    for move in ("sit", "stand", "sit"):
        ada.act(move)
    late = party.player("Di")
    late.act("sit_in")
    assert (late.parts["you"]["moves"], late.refusal("stand")) == ([], "sat_out")
    table.throw(6, 6)
    assert (ada.look()["you"]["moves"], ada.refusal("stand")) == ([], "sat_out")
    assert host.refusal("stand", name="Ada") == "sat_out"

    ben.act("sit")
    table.do(lambda: table.app.match.tray_changed(ROLLING))
    ben.act("stand")
    table.do(lambda: table.app.match.see(throw(5, 6)))
    assert (table.state.standing, table.state.scores["Ada"], table.state.scores["Ben"]) == (("Cy",), 4, 16)


def test_a_player_renames_only_herself_and_a_pupil_not_even_that(game, table):
    ada, _, host = game
    assert ada.refusal("rename", name="ben") == "name_taken"
    ada.act("rename", name="Adaeze")
    assert table.state.names == ("Adaeze", "Ben")
    host.act("save_class", name="4B", pupils=["Cy"])
    host.act("seat_class", name="4B")
    ada.act("join", name="Cy")
    assert (ada.parts["you"]["may_rename"], ada.refusal("rename", name="Poo")) == (False, "host_only")


def test_a_pause_outlasts_the_hosts_phone_and_can_be_ended_at_the_table(game, table):
    game[2].act("pause", on=True)
    assert "Paused" in game[0].look()["board"]["note"]
    game[2].close()
    assert "Paused" in game[0].look()["board"]["note"] and table.page.title == "Paused"
    table.press()
    assert not table.app.match.snapshot.paused


def test_the_host_can_change_every_setting_but_phones_and_the_camera(game):
    host = game[2]
    assert set(names(host.parts["settings"])) == set(vars(TableSettings())) - {"phones", "camera"}
    for name, value in (("language", "xx"), ("volume", 101), ("sound", "yes"), ("phones", False)):
        assert host.refusal("setting", name=name, value=value) == "bad_setting"


def test_phones_give_away_neither_the_sum_nor_the_odds_before_the_table_does(game, table):
    ada, _, host = game
    table.throw(2)
    assert ada.look()["board"]["advice"] == ""
    host.act("setting", name="coach", value=True)
    eventually(lambda: "Roll" in ada.look()["board"]["advice"])
    host.act("setting", name="sum_first", value=True)
    table.throw(3)
    assert ada.look()["board"]["ask_sum"] and "5" not in ada.events[-1]["text"]
    ada.act("answer_sum", value=5)
    assert not ada.look()["board"]["ask_sum"] and ada.events[-1]["text"] == "Yes! It makes 5."


def test_skill_or_luck_keeps_the_lessons_answer_until_the_coach_is_on(game, table):
    ada, _, host = game
    table.throw(6)
    table.throw(5)
    ada.act("hold")
    assert host.http("/api/host/games/1/scores").json["curves"][0]["values"][-1] == 11
    assert host.http("/api/host/games/1/chances").status == 403
    host.act("setting", name="coach", value=True)
    assert host.http("/api/host/games/1/chances").json["curves"][0]["values"][-1] == 1


def test_the_host_downloads_sheets_a_spreadsheet_and_a_backup_without_secrets(game, table, tmp_path):
    ada, _, host = game
    host.act("edit_player", name="Ben", new_name="=Bén")
    table.throw(6)
    table.throw(5)
    ada.act("hold")
    assert host.http("/api/host/history").json["games"][0]["result"] == "Ada wins!"
    assert host.http("/api/host/games/9/scores").status == 400
    assert ",'=Bén," in host.http("/api/host/games.csv").body.decode("utf-8-sig")
    sheets = host.http('/api/host/sheets.pdf?order={"kind":"pupil","named":true}').body
    assert ["Ada" in page.extract_text() for page in PdfReader(io.BytesIO(sheets)).pages] == [True, False]
    backup = tmp_path / "games.sqlite3"
    backup.write_bytes(host.http("/api/host/backup").body)
    with closing(sqlite3.connect(backup)) as db:
        assert table.code not in "".join(db.iterdump())
    with Archive(tmp_path) as archive:
        assert archive.game(1).game.state.winners == ("Ada",)


def test_a_new_code_keeps_the_lock_and_everything_that_was_planned(party):
    party.player("Ada", "fox")
    host = party.host()
    host.act("plan", variant="hog", head_starts={"Ada": 10})
    host.act("lock", on=True)
    host.act("change_secret")
    guests = host.parts["guests"]
    assert (guests["locked"], host.parts["games"]["usual"]) == (True, "hog")
    assert [(each["name"], each["head_start"]) for each in guests["line_up"]] == [("Ada", 10)]


def test_the_host_finds_pig_as_it_was_after_a_look_at_farkle(party, table):
    host = party.host()
    host.act("plan", options={"target": 50})
    host.act("plan", variant="farkle")
    host.act("plan", variant="hog")
    assert table.app.match.snapshot.next_game.rules.title == "Hog to 50"


def test_an_animal_in_the_line_up_is_shown_as_taken_and_refused(party):
    ada, ben = party.player("Ada", "fox"), party.player()
    assert (ben.parts["you"]["taken"], ada.parts["you"]["taken"]) == (["fox"], [])
    assert ben.refusal("join", name="Ben", animal="fox") == "animal_taken"
    ben.act("join", animal="cat")
    assert names(ben.parts["lobby"]) == ["Ada", "Cat"]


def test_the_host_ends_the_wait_for_a_menu_that_was_left_open_at_the_table(game, table):
    table.press(Action.LONG_NEXT)
    assert game[2].look()["referee"]["paused"]
    game[2].act("pause", on=False)
    assert isinstance(table.page, Scoreboard) and not table.app.match.snapshot.paused


def test_the_host_restores_a_backup_and_stays_the_host_while_a_bad_file_changes_nothing(game, table):
    ada, _, host = game
    table.throw(4)
    backup, before = host.http("/api/host/backup").body, table.app
    host.act("forget", name="Ben")
    assert ada.http("/api/host/restore", backup).status == 403
    assert host.http("/api/host/restore", backup[: len(backup) // 2]).status == 400
    assert table.state.names == ("Ada", "Player 2")
    assert host.http("/api/host/restore", backup).json["lines"] == ["Restored. The table is starting again."]
    eventually(lambda: table.app is not before)
    assert host.connect("host").parts["board"]["state"]["scores"] == {"Ada": 0, "Ben": 0}
    assert ada.connect().parts["you"]["seated"] and table.state.turn_total == 4
