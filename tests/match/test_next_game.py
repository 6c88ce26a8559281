"""There is one line-up and one next game, and a child who is only an animal is a person."""

import pytest

from pigtable.match.commands import (
    Admit,
    CorrectRoll,
    EditPlayer,
    FinishMarathon,
    InsertMove,
    LineUp,
    Merge,
    NewGame,
    PlanGame,
    Play,
    PlayAgain,
    SetLineUp,
    Start,
    StepOut,
    Undo,
)
from pigtable.match.match import Match
from pigtable.match.refusals import RefusedError
from pigtable.match.roster import Entrant
from pigtable.messages import players
from pigtable.messages.language import set_language
from pigtable.rules import Hold, Leave, Reseat, Roll, Rules, Sit
from pigtable.store.journal import Store
from tests.match.clients import Client, key, playing
from tests.panel.story import Story


def win(host):
    host.do(Play(Roll((6,))), Play(Roll((6,))), Play(Hold()))


def speak(match, language):
    set_language(language)
    match.set_words(players.words())


def lined_up(match):
    return [seat.name for seat in match.snapshot.next_game.line_up]


def test_the_cat_is_one_child_in_every_language_with_her_sums_marathon_and_badges():
    match = Match(Store())
    host = Client(match)
    host.do(NewGame(Rules(target=10), (Entrant(animal="cat"), Entrant("Ben")), marathon="Summer"))
    win(host)
    host.do(EditPlayer(cat := key(match, "Cat"), preferences={"sums": True}))
    speak(match, "es")
    host.do(NewGame(Rules(target=10), (Entrant(animal="cat"), Entrant("Ben")), marathon="Summer"))
    assert (match.snapshot.seats[0].key, match.snapshot.seats[0].animal) == (cat, "cat")
    assert match.snapshot.helps("Gato").sums
    win(host)
    assert match.snapshot.marathon.totals == {"Gato": 24, "Ben": 0}
    host.do(FinishMarathon("Summer"), EditPlayer(cat, "Mia"))
    assert match.snapshot.people[cat].badges.keys() == {"first-win", "champion"}
    assert [(record.name, record.wins) for record in match.store.player_records()] == [("Mia", 2), ("Ben", 0)]


def test_a_child_called_gato_is_not_the_cat():
    match, host = playing(names=("Cat", "Ben"))
    host.do(Admit(Entrant("Gato", "owl")))
    speak(match, "es")
    assert list(match.snapshot.state.names) == lined_up(match) == ["Gato 2", "Ben", "Gato"]


def test_merging_makes_one_record_and_one_marathon_total_but_never_of_two_who_have_met():
    match = Match(Store())
    host = Client(match)
    for child in (Entrant(animal="cat"), Entrant("Mia")):
        host.do(NewGame(Rules(target=10), (child, Entrant("Ben")), marathon="Summer"))
        win(host)
    with pytest.raises(RefusedError, match="TWO_PEOPLE"):
        host.do(Merge(key(match, "Mia"), key(match, "Ben")))
    host.do(LineUp(Entrant(animal="cat")), Merge(key(match, "Cat"), key(match, "Mia")))
    assert (match.snapshot.marathon.totals, lined_up(match)) == ({"Mia": 24, "Ben": 0}, ["Mia", "Ben"])
    assert [(record.name, record.wins) for record in match.store.player_records()] == [("Mia", 2), ("Ben", 0)]


def test_play_again_repeats_the_game_whatever_has_been_planned_since():
    match, host = playing()
    host.do(Start(PlanGame(Rules(target=10), head_starts={key(match, "Ben"): 4})))
    host.do(Play(Roll((6,))), Play(Roll((2,))), Play(Roll((6,))), Play(Hold()))
    match.resume()
    host.do(PlanGame(Rules("skunk"), "Summer"), SetLineUp((Entrant("Cy"),)), PlayAgain())
    now = match.snapshot
    assert (now.state.rules, now.marathon) == (Rules(target=10), None)
    assert {player.name: player.head_start for player in now.state.players} == {"Ada": 0, "Ben": 4}
    assert lined_up(match) == ["Ada", "Ben", "Cy"]


def test_a_rename_and_a_restart_lose_nothing_that_was_planned(tmp_path):
    with Store(tmp_path) as store:
        host = Client(match := Match(store))
        host.do(LineUp(Entrant(animal="cat")), LineUp(Entrant(strategy="optimal")))
        cat, robot = (seat.key for seat in match.snapshot.next_game.line_up)
        host.do(PlanGame(Rules("hog", target=50), "Summer", head_starts={cat: 10, robot: 5}))
        host.do(EditPlayer(cat, "Mia"), EditPlayer(robot, "Grandad"))
    with Store(tmp_path) as store:
        Client(match := Match(store)).do(Start())
        assert (match.snapshot.state.scores, match.snapshot.marathon.name) == (
            {"Mia": 10, "Grandad": 5},
            "Summer",
        )
        assert match.snapshot.state.rules == Rules("hog", target=50)


def test_the_line_up_follows_those_who_join_leave_and_move_and_undo_too():
    match, host = playing(names=("Ada", "Ben", "Cy"))
    host.do(LineUp(Entrant("Di")), Play(Reseat("Cy", 1)), Play(Leave("Ada")))
    assert lined_up(match) == ["Cy", "Ben", "Di"]
    host.do(Undo(), Undo())
    assert [name for name in lined_up(match) if name != "Di"] == ["Ada", "Ben", "Cy"]


def test_an_animal_that_is_given_up_goes_back_to_whoever_had_to_do_without():
    match, host = playing(names=("Ada", "Ben"))
    host.do(SetLineUp((Entrant(animal="pig"),)), LineUp(Entrant("Ada")))
    pig, ada = match.snapshot.next_game.line_up
    assert (pig.animal, ada.animal != "pig") == ("pig", True)
    host.do(StepOut(pig.key))
    assert match.snapshot.next_game.line_up[0].animal == "pig"


def test_going_back_in_the_menus_loses_no_player_and_no_option():
    story = Story()
    story.choose("New game", "Pig", "Cat", "Dog", "That's all", "Target", "50")
    for _menu in range(3):
        story.press_long()
    story.choose("New game", "Pig", "Same players", "Start")
    story.press_hold()
    assert (story.state.names, story.state.rules.target) == (("Cat", "Dog"), 50)


def test_the_panel_shows_an_animal_taken_by_phone_as_taken_at_once():
    story = Story()
    story.choose("New game", "Pig")
    tiles = story.labels
    Client(story.match).do(LineUp(Entrant("Ada", "fox")))
    assert story.labels == [*tiles, "Ada"]
    assert story.page.text == "Playing: Ada" and "Fox" not in story.enabled


def test_finishing_a_marathon_from_afar_leaves_the_game_running():
    story = Story()
    host = Client(story.match)
    host.do(NewGame(Rules(), (Entrant("Ada"), Entrant("Ben")), marathon="Summer"), FinishMarathon("Summer"))
    story.wait(1)
    story.throw(4)
    assert (story.match.snapshot.paused, story.page.total) == (False, 4)


def test_a_correction_is_undone_in_one_step_with_the_hold_that_it_dropped(tmp_path):
    with Store(tmp_path) as store:
        match, host = playing(store=store)
        host.do(Play(Roll((5,))), Play(Roll((4,))), Play(Hold()))
        before = match.snapshot.game.moves
        host.do(CorrectRoll(1, (1,)), CorrectRoll(0, (2,)), Play(Roll((3,))))
        assert Hold() not in match.snapshot.game.moves
    with Store(tmp_path) as store:
        (match := Match(store)).resume()
        Client(match).do(Undo(), Undo(), Undo())
        assert (match.snapshot.game.moves, match.snapshot.state.scores["Ada"]) == (before, 9)


def test_a_corrected_seat_is_undone_under_a_new_name():
    match, host = playing("skunk", ("Ada", "Ben", "Cy"))
    host.do(Play(Roll((3, 4))), Play(Roll((2, 2))), Play(Sit("Ada")), InsertMove(1, Sit("Ada")))
    assert match.snapshot.state.scores["Ada"] == 7
    host.do(EditPlayer(key(match, "Ada"), "Ava"), Undo())
    assert match.snapshot.state.scores["Ava"] == 11
