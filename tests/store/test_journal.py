import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.rules import VARIANTS, InvalidRulesError, Origin, Roll
from pigtable.store.archive import Archive
from pigtable.store.errors import StoreError
from pigtable.store.journal import Store
from pigtable.store.records import PlayerRecord
from tests.rules.random_games import games
from tests.rules.stories import played, standing, then

ADA_WINS = played("3, 1, 4, hold, 6, 6, hold", target=10)
BEN_WINS = played("2, hold, 5, 5, hold", target=10)


def test_a_restart_resumes_mid_turn_with_the_same_computers_and_details(tmp_path):
    with Store(tmp_path) as store:
        game = played("2, 6", roll_off=True, bad=3)
        store.begin(game, computers={"Ben": "optimal"}, details={"animals": ["owl", "robot"]})
        assert store.save(then(game, "5, hold, 4, 2"))
    with Store(tmp_path) as store:
        saved = store.resume()
        assert (standing(saved.game), saved.game.rules.bad) == ((0, 5, 6, "Ada"), 3)
        assert (saved.computers, saved.details) == ({"Ben": "optimal"}, {"animals": ["owl", "robot"]})
        store.save(saved.game.undo().undo().undo())
    with Store(tmp_path) as store:
        assert standing(store.resume().game) == (0, 0, 5, "Ben")


def test_a_move_can_be_read_from_the_disk_as_soon_as_save_returns(tmp_path):
    with Store(tmp_path) as store:
        game = played("")
        store.begin(game)
        for move in ("5", "1", "undo", "hold"):
            game = then(game, move)
            store.save(game)
            with Archive(tmp_path) as archive:
                assert archive.game(1).game.moves == game.moves


@settings(max_examples=20)
@given(st.sampled_from(list(VARIANTS)).flatmap(games), st.data())
def test_the_statistics_after_a_correction_are_those_of_the_corrected_game(game, data):
    with Store() as store, Store() as fresh:
        store.begin(game)
        corrected = game.remove(data.draw(st.integers(0, game.move_count - 1))).game
        store.save(corrected)
        fresh.begin(corrected)
        assert store.face_counts() == fresh.face_counts()
        assert store.player_records() == fresh.player_records()


def test_a_finished_game_and_one_put_away_are_not_resumed(tmp_path):
    with Store(tmp_path) as store:
        store.begin(played("5"))
        store.begin(ADA_WINS)
    with Store(tmp_path) as store:
        assert store.resume() is None
        store.begin(played("5"))
        store.put_away()
    with Store(tmp_path) as store, Archive(tmp_path) as archive:
        assert (store.resume(), archive.game_ids()) == (None, [1, 2, 3])


def test_a_marathon_lasts_across_days(tmp_path):
    with Store(tmp_path) as store:
        store.begin(ADA_WINS, marathon="Summer")
        store.begin(BEN_WINS.undo(), marathon="Summer")
    with Store(tmp_path) as store:
        assert store.marathon("summer").totals == {"Ada": 12, "Ben": 4}
        store.save(then(store.resume().game, "hold"))
        assert store.marathon("Summer").totals == {"Ada": 14, "Ben": 14}
    with Store(tmp_path) as store:
        assert [(m.name, m.games, m.winners) for m in store.marathons()] == [("Summer", 2, ())]
        assert store.finish_marathon("Summer").winners == ("Ada", "Ben")
        store.begin(ADA_WINS, marathon="Summer")
    with Archive(tmp_path) as archive:
        assert [(m.games, m.winners) for m in archive.marathons()] == [(2, ("Ada", "Ben")), (1, ())]


def test_undoing_a_win_takes_it_out_of_the_marathon_and_the_records():
    with Store() as store:
        store.begin(ADA_WINS, marathon="Summer")
        store.save(ADA_WINS.undo())
        assert (store.marathon("Summer").totals, store.player_records()) == ({}, [])


def test_a_game_left_over_from_a_finished_marathon_does_not_change_its_result(tmp_path):
    with Store(tmp_path) as store:
        store.begin(ADA_WINS, marathon="Summer")
        store.begin(BEN_WINS.undo(), marathon="Summer")
        store.finish_marathon("Summer")
        store.save(BEN_WINS)
    with Archive(tmp_path) as archive:
        assert archive.marathons()[0].totals == {"Ada": 12, "Ben": 4}


def test_marathons_that_make_no_sense_are_refused():
    with Store() as store:
        with pytest.raises(StoreError, match="No marathon called 'Winter'"):
            store.finish_marathon("Winter")
        with pytest.raises(InvalidRulesError, match="needs named players"):
            store.begin(played("", "skunk", ""), marathon="Class 4")


def test_names_and_preferences_are_remembered_as_text(tmp_path):
    odd = "Robert'); DROP TABLE names;--"
    with Store(tmp_path) as store:
        store.remember_names(["Ada", "Ben", "Cy"])
        store.remember_names([odd, "BEN"])
        store.forget_name("cy")
        store.set_preference("odds", {"shown": True})
    with Store(tmp_path) as store:
        assert store.names() == [odd, "BEN", "Ada"]
        assert (store.preference("odds"), store.preference("muted", False)) == ({"shown": True}, False)


def test_only_the_latest_hundred_names_are_kept():
    with Store() as store:
        store.remember_names(f"Pupil {number}" for number in range(120))
        assert store.names() == [f"Pupil {number}" for number in range(100)]


def test_faces_are_counted_by_origin_and_player_and_follow_a_correction():
    with Store() as store:
        game = played("").play(*(Roll((face,), Origin.CAMERA) for face in (5, 5, 1, 2)))
        store.begin(game)
        store.save(game.correct(0, [4]).game)
        assert store.face_counts() == {Origin.CAMERA: {5: 1, 1: 1, 2: 1}, Origin.ENTERED: {4: 1}}
        assert store.face_counts("ben") == {Origin.CAMERA: {2: 1}}


def test_records_keep_simulated_games_apart():
    with Store() as store:
        store.begin(ADA_WINS)
        store.begin(played("6, 5, hold", players="ada Ben", target=10))
        store.begin(BEN_WINS, simulated=True)
        assert store.player_records() == [
            PlayerRecord("ada", games=2, wins=2, points=23, turns=3, busts=1, best_turn=12),
            PlayerRecord("Ben", games=2, wins=0, points=4, turns=1, busts=0, best_turn=4),
        ]
        assert store.player_records(simulated=True)[0].name == "Ben"
