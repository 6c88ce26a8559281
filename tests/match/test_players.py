"""People keep their id, robots their strategy, and the table its games."""

import pytest

from pigtable.errors import PigtableError
from pigtable.match.commands import (
    Admit,
    ChangeSetting,
    EditPlayer,
    Forget,
    LineUp,
    NewGame,
    Play,
    PlayAgain,
    TakeOver,
    Undo,
)
from pigtable.match.match import Match
from pigtable.match.roster import Entrant, avatar
from pigtable.rules import HeadStart, Hold, Leave, Origin, Roll, Rules
from pigtable.store.journal import Store
from tests.match.clients import Client, key, playing, throw

HOLD = Play(Hold())


def win(match, host):
    match.see(throw(6))
    match.see(throw(6))
    host.do(HOLD)


def resumed(folder):
    with Store(folder) as store:
        match = Match(store, seed=0)
        match.resume()
        for second in range(0, 4, 2):
            match.tick(second)
        return match.snapshot


def test_a_renamed_player_keeps_their_id_record_and_preferences():
    match, host = playing(target=10)
    win(match, host)
    host.do(PlayAgain())
    ada = Client(match, "Ada")
    ada.do(EditPlayer(ada.sender.player, preferences={"count": True}))
    ada.do(EditPlayer(ada.sender.player, new_name="Zoë", animal="owl"))
    seat = match.snapshot.seats[0]
    assert (seat.name, seat.player, seat.animal) == ("Zoë", ada.sender.player, "owl")
    assert match.snapshot.people[seat.player].preferences == {"count": True}
    assert [(record.name, record.wins) for record in match.store.player_records()] == [("Zoë", 1), ("Ben", 0)]


def test_a_robot_resumes_as_a_robot_whatever_it_is_called(tmp_path):
    with Store(tmp_path) as store:
        match, host = playing(names=("Calm Bot", "Ada"), store=store)
        host.do(EditPlayer(key(match, "Calm Bot"), new_name="Grandad"))
    now = resumed(tmp_path)
    assert (now.state.names[0], now.game.moves[0].origin) == ("Grandad", Origin.COMPUTER)


def test_a_person_called_after_a_robot_stays_a_person(tmp_path):
    with Store(tmp_path) as store:
        Client(Match(store)).do(NewGame(Rules(), (Entrant("Calm Bot"), Entrant("Ada"))))
    assert resumed(tmp_path).game.moves == ()


def test_a_robot_takes_over_a_leavers_seat_and_can_hand_it_back():
    match, host = playing()
    ada = Client(match, "Ada")
    match.see(throw(6))
    match.see(throw(6))
    host.do(TakeOver(ada.sender.player, "cautious"))
    with pytest.raises(PigtableError):
        ada.do(HOLD)
    match.tick(2)
    assert (match.snapshot.state.scores["Ada"], avatar(match.snapshot.seats[0])) == (12, "robot-shy")
    host.do(Undo(), TakeOver(ada.sender.player, None))
    ada.do(HOLD)
    assert match.snapshot.state.scores["Ada"] == 6


def test_a_newcomer_enrols_and_seats_themself():
    match, _ = playing()
    stranger = Client(match, "Ben")
    stranger.do(LineUp(Entrant("Cy", "fox")), LineUp(Entrant("Ada", "owl")))
    Client(match, "Cy").do(Admit(Entrant(player=key(match, "Cy"))))
    assert [(seat.name, seat.animal) for seat in match.snapshot.seats][2] == ("Cy", "fox")
    assert match.store.player_named("Ada").animal == "pig"


def test_two_who_like_one_animal_keep_it_for_when_it_is_free():
    match, host = playing()
    host.do(NewGame(Rules(), (Entrant("Cy", "pig"),)))
    seen = []
    for names in ("Ada", "Cy"), ("Cy", "Ada"), ("Cy", "Ben", "Ada"):
        host.do(NewGame(Rules(), tuple(Entrant(name) for name in names)))
        seen.append([match.snapshot.seat(name).animal for name in ("Ada", "Cy")])
    assert seen[0] == seen[1] == seen[2] and sorted(seen[0]) == ["pig", "sheep"]
    host.do(NewGame(Rules(), (Entrant("Cy"), Entrant("Ben"))))
    assert match.snapshot.seat("Cy").animal == "pig"


def test_no_request_seats_two_players_as_one_animal():
    match, host = playing()
    host.do(NewGame(Rules(), (Entrant("Ada", "fox"), Entrant("Ben", "fox"))))
    with pytest.raises(PigtableError, match="ANIMAL_TAKEN"):
        host.do(Admit(Entrant("Cy", match.snapshot.seats[0].animal)))
    host.do(Admit(Entrant("Cy")))
    assert len({seat.animal for seat in match.snapshot.seats}) == 3


def test_a_namesake_cannot_inherit_a_leavers_throws():
    match, host = playing(names=("Ada", "Ben", "Fox"))
    host.do(Play(Leave("Fox")), Admit(Entrant("Fox", "owl")), Admit(Entrant(animal="fox")))
    assert [(seat.name, seat.animal) for seat in match.snapshot.seats[2:]] == [
        ("Fox", "owl"),
        ("Fox 2", "fox"),
    ]


def test_undo_reaches_back_across_a_rematch_with_head_starts():
    match, host = playing(target=10)
    host.do(Play(HeadStart("Ben", 5)))
    win(match, host)
    host.do(PlayAgain())
    assert match.snapshot.state.scores == {"Ada": 0, "Ben": 5}
    host.do(Undo())
    assert (match.snapshot.state.winners, match.store.latest().id) == (("Ada",), 1)
    host.do(Undo())
    assert match.store.resume().game.state.turn_total == 12


def test_someone_forgotten_is_gone_from_the_table_and_the_rematch():
    match, host = playing(names=("Ada", "Ben", "Cy"))
    host.do(PlayAgain(), Forget(key(match, "Ben")))
    assert [seat.name for seat in match.rematch().seats] == ["Ada", "Cy"]
    host.do(Undo())
    assert "Ben" not in repr(match.snapshot) + repr(match.store.players())


def test_solo_has_the_players_own_best_to_beat():
    match, host = playing(names=("Ada",), target=10)
    match.see(throw(1))
    win(match, host)
    assert match.snapshot.best is None
    host.do(PlayAgain())
    assert match.snapshot.best == 2


@pytest.mark.parametrize(
    "request_",
    [
        EditPlayer("Ada", new_name="BEN"),
        EditPlayer("Ada", new_name="fox"),
        EditPlayer("Ada", new_name=" "),
        EditPlayer("Ada", animal="dragon"),
        EditPlayer("Ada", animal="cow"),
        EditPlayer("Ada", preferences={"head_start": -5}),
        EditPlayer("Ada", preferences={"sums": "yes"}),
        EditPlayer("Nobody", animal="owl"),
        Admit(Entrant("ben")),
        LineUp(Entrant("Cy", "cow")),
        LineUp(Entrant(animal="cow")),
        LineUp(Entrant()),
        TakeOver("Ada", "cheat"),
        NewGame(Rules(), (Entrant("Cy"), Entrant("cy"))),
        NewGame(Rules("skunk"), (), marathon="Summer"),
        Play(Roll((7,))),
        ChangeSetting("volume", 101),
        ChangeSetting("sound", "yes"),
        ChangeSetting("colour", True),
    ],
    ids=str,
)
def test_a_bad_request_changes_nothing(request_):
    match, host = playing(names=("Ada", "Ben", "Fox"))
    if isinstance(request_, EditPlayer | TakeOver) and "Ada" in vars(request_).values():
        request_ = type(request_)(key(match, "Ada"), *list(vars(request_).values())[1:])
    before = match.snapshot, match.store.players()
    with pytest.raises(PigtableError):
        host.do(request_)
    assert (match.snapshot, match.store.players()) == before
