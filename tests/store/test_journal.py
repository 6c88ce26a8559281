import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.rules import VARIANTS, Game, InvalidRulesError, Origin, Roll, Rules
from pigtable.store.archive import Archive
from pigtable.store.errors import NameTakenError, StoreError
from pigtable.store.journal import Store
from pigtable.store.records import Bests, PlayerRecord, SavedSeat
from tests.rules.random_games import games
from tests.rules.stories import played, standing, then
from tests.store.stories import people, play

ADA_WINS = played("3, 1, 4, hold, 6, 6, hold", target=10)
BEN_WINS = played("2, hold, 5, 5, hold", target=10)


def test_a_restart_resumes_mid_turn_with_the_same_seats(tmp_path):
    with Store(tmp_path) as store:
        seats = (SavedSeat("Ada", store.enrol("Ada").id, "owl"), SavedSeat("Wise Bot", strategy="optimal"))
        saved = store.begin(played("2, 6", roll_off=True, bad=3).renamed({"Ben": "Wise Bot"}), seats)
        play(store, saved, "5, hold, 4, 2")
    with Store(tmp_path) as store:
        saved = store.resume()
        assert (standing(saved.game), saved.game.rules.bad) == ((0, 5, 6, "Ada"), 3)
        assert (saved.seats, saved.computers) == (seats, {"Wise Bot": "optimal"})
        play(store, saved, "undo, undo, undo")
    with Store(tmp_path) as store:
        assert standing(store.resume().game) == (0, 0, 5, "Wise Bot")


def test_a_move_can_be_read_from_the_disk_as_soon_as_save_returns(tmp_path):
    with Store(tmp_path) as store:
        saved = store.begin(played(""))
        for move in ("5", "1", "undo", "hold"):
            saved = play(store, saved, move)
            with Archive(tmp_path) as archive:
                assert archive.game(1).game.moves == saved.game.moves


@settings(max_examples=20)
@given(st.sampled_from(list(VARIANTS)).flatmap(games), st.data())
def test_a_corrected_game_is_stored_as_if_it_had_been_played_so(game, data):
    with Store() as store, Store() as fresh:
        saved = store.begin(game)
        corrected = game.remove(data.draw(st.integers(0, game.move_count - 1))).game
        store.save(replace(saved, game=corrected))
        fresh.begin(corrected)
        assert store.latest().game.state == corrected.state
        assert store.face_counts() == fresh.face_counts()
        assert store.player_records() == fresh.player_records()


def test_a_game_keeps_its_score_when_its_variant_changes(tmp_path):
    data = Rules("big-pig").to_data()
    generous = Rules.from_data(json.loads(json.dumps(data).replace("25", "40")))
    with Store(tmp_path) as store:
        store.begin(then(Game(generous, ["Ada", "Ben"]), "1 1, hold"))
    with Archive(tmp_path) as archive:
        assert archive.game(1).game.state.scores == {"Ada": 40, "Ben": 0}


def test_a_rematch_begun_by_mistake_gives_way_to_the_game_before(tmp_path):
    with Store(tmp_path) as store:
        won = store.begin(ADA_WINS)
        store.discard(store.begin(played("")))
        play(store, won, "undo")
    with Store(tmp_path) as store, Archive(tmp_path) as archive:
        assert (store.resume().id, archive.game_ids()) == (1, [1])


def test_a_finished_game_and_one_put_away_are_not_resumed(tmp_path):
    with Store(tmp_path) as store:
        store.begin(played("5"))
        store.begin(ADA_WINS)
    with Store(tmp_path) as store:
        assert store.resume() is None
        store.put_away(store.begin(played("5")))
    with Store(tmp_path) as store, Archive(tmp_path) as archive:
        assert (store.resume(), archive.game_ids()) == (None, [1, 2, 3])


def test_a_marathon_lasts_across_days(tmp_path):
    with Store(tmp_path) as store:
        store.begin(ADA_WINS, marathon="Summer")
        store.begin(BEN_WINS.undo(), marathon="Summer")
    with Store(tmp_path) as store:
        assert store.marathon("summer").totals == {"Ada": 12, "Ben": 4}
        play(store, store.resume(), "hold")
        assert store.marathon("Summer").totals == {"Ada": 14, "Ben": 14}
    with Store(tmp_path) as store:
        assert [(m.name, m.games, m.winners) for m in store.marathons()] == [("Summer", 2, ())]
        assert store.finish_marathon("Summer").winners == ("Ada", "Ben")
        store.begin(ADA_WINS, marathon="Summer")
    with Archive(tmp_path) as archive:
        assert [(m.games, m.winners) for m in archive.marathons()] == [(2, ("Ada", "Ben")), (1, ())]


def test_undoing_a_win_takes_it_out_of_the_marathon_and_the_records():
    with Store() as store:
        play(store, store.begin(ADA_WINS, marathon="Summer"), "undo")
        assert (store.marathon("Summer").totals, store.player_records()) == ({}, [])


def test_a_game_left_over_from_a_finished_marathon_does_not_change_its_result(tmp_path):
    with Store(tmp_path) as store:
        store.begin(ADA_WINS, marathon="Summer")
        saved = store.begin(BEN_WINS.undo(), marathon="Summer")
        store.finish_marathon("Summer")
        assert store.resume().marathon is play(store, saved, "hold").marathon is None
    with Archive(tmp_path) as archive:
        assert archive.marathons()[0].totals == {"Ada": 12, "Ben": 4}


def test_marathons_that_make_no_sense_are_refused():
    with Store() as store:
        with pytest.raises(StoreError, match="No marathon called 'Winter'"):
            store.finish_marathon("Winter")
        with pytest.raises(InvalidRulesError, match="needs named players"):
            store.begin(played("", "skunk", ""), marathon="Class 4")


def registers(store):
    return {each.name: [store.player(p).name for p in each.pupils] for each in store.classes().values()}


def test_names_classes_preferences_and_secrets_are_remembered_as_text(tmp_path):
    odd = "Robert'); DROP TABLE names;--"
    with Store(tmp_path) as store:
        for name in ("Ada", "Ben", odd, "BEN"):
            store.enrol(name)
        store.set_preference("odds", {"shown": True})
        store.set_secret("phones", {"host": "open sesame"})
        for name, pupils in (("4b", ["Cy"]), ("4B", ["Ada", odd]), ("5", ["Di"])):
            store.save_class(name, pupils)
        store.delete_class(store.class_named("5").id)
    with Store(tmp_path) as store:
        assert [player.name for player in store.players()] == ["Ben", odd, "Ada"]
        assert (store.preference("odds"), store.preference("muted", False)) == ({"shown": True}, False)
        assert (store.secret("phones"), registers(store)) == ({"host": "open sesame"}, {"4B": ["Ada", odd]})


def test_a_renamed_player_keeps_their_games_record_marathon_and_class(tmp_path):
    with Store(tmp_path) as store:
        store.save_class("4B", ["Ada", "Ben"])
        store.begin(ADA_WINS, people(store, ADA_WINS), marathon="Summer")
        skunk = played("3 4, sit Ada", "skunk")
        saved = store.begin(skunk, people(store, skunk))
        ava = replace(store.player_named("ada"), name="Ava", preferences={"sums": True}, badges={"first": 1})
        with pytest.raises(NameTakenError):
            store.update_player(replace(ava, name="BEN"))
        store.update_player(ava)
        assert store.reread(saved).game.state.scores == {"Ava": 7, "Ben": 0}
    with Store(tmp_path) as store:
        assert (store.player(ava.id).badges, registers(store)) == ({"first": 1}, {"4B": ["Ava", "Ben"]})
        assert (store.player_records()[0].name, store.player_records()[0].wins) == ("Ava", 1)
        assert store.marathon("Summer").totals == {"Ava": 12, "Ben": 4}
        assert store.face_counts("Ava") == {"entered": {3: 1, 1: 1, 6: 2}}


def test_a_player_who_takes_a_robots_name_does_not_spoil_the_game_that_they_shared():
    with Store() as store:
        store.begin(ADA_WINS, [SavedSeat("Ben", strategy="optimal")])
        store.update_player(replace(store.enrol("Ada"), name="Wise Bot"))
        assert store.latest().game.state.scores == {"Wise Bot": 12, "Wise Bot 2": 4}


def test_a_robot_that_takes_over_resumes_as_a_robot_and_wins_nothing_for_anyone(tmp_path):
    with Store(tmp_path) as store:
        game = played("3, 1, 4, hold", target=10)
        ada, ben = people(store, game)
        saved = store.begin(game, (ada, ben))
        store.save(replace(saved, seats=(replace(ada, strategy="optimal", robot_from=4), ben)))
    with Store(tmp_path) as store:
        assert store.resume().computers == {"Ada": "optimal"}
        play(store, store.resume(), "6, 6, hold")
        assert [record.name for record in store.player_records()] == ["Ben"]
        assert store.face_counts("Ada") == {"entered": {3: 1, 1: 1}}


def test_a_robots_record_goes_by_its_strategy_whatever_it_is_called():
    with Store() as store:
        for name in ("Wise", "Weise"):
            store.begin(
                played("6, 6, hold", players=f"{name} Ben", target=10), [SavedSeat(name, strategy="optimal")]
            )
        assert (store.player_records()[0].name, store.player_records()[0].wins) == ("Wise Bot", 2)


def test_bests_are_over_a_players_other_games_by_the_same_rules():
    with Store() as store:
        ada = store.enrol("Ada").id
        for moves, target in (("1, 1, 5, 6, hold", 10), ("4, hold, 6, hold", 10), ("6, 6, hold", 12)):
            store.begin(played(moves, players="Ada", target=target), [SavedSeat("Ada", ada)])
        saved = store.begin(played("6, 6, 6, hold", players="Ada", target=10), [SavedSeat("Ada", ada)])
        assert store.bests(ada, saved) == Bests(best_turn=11, best_score=11, fewest_turns=2)
        contest = saved.game.rules.contest
        assert (store.best_mark(ada, contest, apart_from=saved), store.best_mark(ada, contest)) == (2, 1)
        assert (store.player_records()[0].games, store.player_records()[0].wins) == (4, 0)


def test_an_evenings_results_are_those_since_it_began():
    times = iter(datetime(2026, 3, day, 19, tzinfo=UTC) for day in (1, 2, 2))
    with Store(now=lambda: next(times)) as store:
        for game in (ADA_WINS, BEN_WINS, played("5")):
            store.begin(game)
        (tonight,) = store.results(since=datetime(2026, 3, 2, 17, tzinfo=UTC))
        assert [(result.seat.name, result.won) for result in tonight.seats] == [("Ada", False), ("Ben", True)]


def test_faces_are_counted_by_origin_and_player_and_follow_a_correction():
    with Store() as store:
        game = played("").play(*(Roll((face,), Origin.CAMERA) for face in (5, 5, 1, 2)))
        store.save(replace(store.begin(game), game=game.correct(0, [4]).game))
        assert store.face_counts() == {Origin.CAMERA: {5: 1, 1: 1, 2: 1}, Origin.ENTERED: {4: 1}}
        assert store.face_counts("ben") == {Origin.CAMERA: {2: 1}}


def test_records_keep_simulated_games_apart():
    with Store() as store:
        store.begin(ADA_WINS)
        store.begin(played("6, 5, hold", players="ada Ben", target=10))
        store.begin(BEN_WINS, simulated=True)
        assert store.player_records() == [
            PlayerRecord("Ada", games=2, wins=2, points=23, turns=3, busts=1, best_turn=12),
            PlayerRecord("Ben", games=2, wins=0, points=4, turns=1, busts=0, best_turn=4),
        ]
        assert store.player_records(simulated=True)[0].name == "Ben"
