"""Farkle at the table: the camera's throws, corrections, helps, praise and records."""

import csv
import json
from dataclasses import replace

import pytest

from pigtable.cli import main
from pigtable.match import sums
from pigtable.match.commands import CorrectRoll, EditPlayer, NewGame, Play, PlayAgain, Undo
from pigtable.match.highlights import Badge, Feat
from pigtable.match.match import Match
from pigtable.match.refusals import RefusedError
from pigtable.match.roster import Entrant
from pigtable.messages.refusals import refusal
from pigtable.rules import Game, Hold, Next, Roll, Rules, RulesError
from pigtable.rules.typed import play_typed
from pigtable.store.journal import Store
from tests.match.clients import READ, ROLLING, cocked, key, playing, throw
from tests.rules.stories import played, standing

HOLD, BOTH = Play(Hold()), (Entrant("Ada"), Entrant("Ben"))


def test_the_tracker_is_told_a_number_only_where_one_fits():
    match, _ = playing("farkle")
    told = [match.snapshot.dice_expected]
    for faces in [(1, 2, 2, 2, 3, 4), (5, 3, 4), (1, 1), (2, 2, 3, 3, 4, 6)]:
        match.see(throw(*faces))
        told.append(match.snapshot.dice_expected)
    assert told == [6, None, 2, None, 6]


def test_a_number_that_fits_no_keep_is_asked_about():
    match, _ = playing("farkle")
    match.see(throw(1, 2, 2, 2, 3, 4))
    match.see(throw(1, 1, 1, 1))
    assert refusal(match.snapshot.question.error) == "Nothing you can keep leaves 4. Throw 2, 3 or 5 dice."
    assert match.snapshot.game.move_count == 1
    match.see(throw(5, 3, 4))
    assert (match.snapshot.question, match.snapshot.state.turn_total) == (None, 250)


@pytest.mark.parametrize(
    ("second", "total"),
    [
        (throw(5, 2, 3, 3), 250),
        (replace(cocked(5, 2, 3, 3), doubt=None, expected=5), 250),
        (cocked(5, 2, 3, 3), 200),
        (throw(5, 2, 3), 200),
    ],
)
def test_putting_a_misread_right_scores_the_throw_that_showed_it_up(second, total):
    match, host = playing("farkle")
    match.see(throw(1, 2, 2, 3, 3, 4))
    match.see(second)
    host.do(CorrectRoll(0, (1, 1, 2, 3, 3, 4)))
    assert match.snapshot.state.turn_total == total


@pytest.mark.parametrize(("landing", "banked"), [((1, 2, 3), 500), ((5, 2, 3), 0), ((2, 3, 4), 0)])
def test_a_hold_under_the_opening_waits_for_the_dice_in_the_air(landing, banked):
    match, host = playing("farkle")
    match.see(throw(4, 4, 4, 2, 3, 6))
    match.tray_changed(ROLLING)
    host.do(HOLD)
    match.see(throw(*landing))
    match.tray_changed(READ)
    assert (match.snapshot.state.scores["Ada"], match.snapshot.waiting) == (banked, ())


def test_a_game_resumes_in_mid_turn_and_its_correction_can_be_undone(tmp_path):
    with Store(tmp_path) as store:
        match, host = playing("farkle", store=store, opening=350)
        host.do(Play(Roll((1, 5, 5, 5, 2, 3))), Play(Roll((4, 2))), Play(Roll((1, 2, 2, 2, 3, 4))))
        moves = match.snapshot.game.moves
        host.do(CorrectRoll(0, (3, 5, 5, 5, 2, 3)))
        assert match.snapshot.game.moves[1:] == (Next(), moves[2])
        host.do(Undo())
    with Store(tmp_path) as store:
        (match := Match(store)).resume()
        game = match.snapshot.game
        assert (game.moves, game.state.dice, game.rules.opening) == (moves, (2, 3, 5), 350)


def test_a_head_start_is_sized_to_the_game():
    match, host = playing()
    host.do(EditPlayer(key(match, "Ben"), preferences={"head_start": 20}), NewGame(Rules("farkle"), BOTH))
    assert standing(match.snapshot.game)[:2] == (0, 2000)
    host.do(PlayAgain())
    assert standing(match.snapshot.game)[:2] == (0, 2000)
    host.do(NewGame(Rules("farkle", 1000), BOTH))
    assert standing(match.snapshot.game)[:2] == (0, 500)
    host.do(NewGame(Rules(), BOTH))
    assert standing(match.snapshot.game)[:2] == (0, 20)


def test_praise_is_for_what_is_big_in_farkle():
    _, host = playing("farkle")
    host.do(
        Play(Roll((6, 6, 6, 1, 2, 3))), HOLD, Play(Roll((1, 1, 1, 2, 2, 2))), Play(Roll(range(1, 7))), HOLD
    )
    praised = [(each.name, each.kind) for update in host.heard for each in update.snapshot.highlights]
    assert praised == [("Ben", Feat.JACKPOT), ("Ben", Badge.JACKPOT), ("Ben", Badge.BIG_BANK)]


@pytest.mark.parametrize(
    ("moves", "level", "terms"),
    [
        ("1 2 2 2 3 4", 3, ()),
        ("1 2 2 2 3 4, 1 3 4", 0, (200, 100)),
        ("1 2 2 2 3 4, 5 3 4 4 6", 0, ()),
        ("1 2 2 2 3 4, 5 3 4 4 6", 1, (100, 50)),
        ("1 2 3 4 5 6, 1 5 2 2 3 3", 2, ()),
        ("1 2 3 4 5 6, 1 5 2 2 3 3", 3, (1500, 150)),
    ],
)
def test_a_sum_adds_this_throw_to_what_was_really_kept(moves, level, terms):
    assert sums.question(played(moves, "farkle").state, sums.middle_of(level)) == terms


def test_a_sums_wrong_answers_are_round_numbers_too():
    match, host = playing("farkle")
    host.do(EditPlayer(key(match, "Ada"), preferences={"sums": True}))
    host.do(Play(Roll((1, 2, 2, 2, 3, 4))), Play(Roll((1, 3, 4))))
    choices = match.snapshot.sum_choices
    assert 300 in choices and choices == (choices[0], choices[0] + 50, choices[0] + 100)


def test_a_marathon_adds_up_only_one_kind_of_points():
    match, host = playing()
    host.do(
        NewGame(Rules("farkle", 1000), BOTH, marathon="Summer"), Play(Roll(range(1, 7))), HOLD, Play(Next())
    )
    with pytest.raises(RefusedError) as refused:
        host.do(NewGame(Rules(), BOTH, marathon="Summer"))
    assert "Summer is a marathon of another game" in refusal(refused.value)
    host.do(PlayAgain())
    assert match.snapshot.marathon.totals == {"Ada": 1500, "Ben": 0}


def test_records_keep_farkles_points_apart_from_pigs(tmp_path, capsys):
    def run(*words):
        assert main([*words, "--data-dir", str(tmp_path)]) == 0
        return capsys.readouterr().out.splitlines()

    with Store(tmp_path) as store:
        _, host = playing("farkle", store=store, target=1000)
        host.do(Play(Roll(range(1, 7))), HOLD, Play(Next()))
        host.do(NewGame(Rules(target=10), BOTH), Play(Roll([6])), Play(Roll([6])), HOLD)
    faces, *players = map(json.loads, run("stats", "--json"))
    assert list(faces["counts"].values()) == [1, 1, 1, 1, 1, 3]
    assert [(p["scoring"], p["best_turn"]) for p in players if p["name"] == "Ada"] == [
        ("pig", 12),
        ("farkle", 1500),
    ]
    assert "Finished games of Farkle" in run("stats")
    assert [row["opening"] for row in csv.DictReader(run("history", "--csv"))] == ["500", "500", "0", "0"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--variant farkle", "Farkle to 10000, opening 300"),
        ("--variant farkle --opening 0 --target 2000", "Farkle to 2000, no opening"),
        ("--variant farkle --target 100", "from 1000 to 20000, not 100"),
        ("--variant farkle --exact-finish", "farkle has no exact finish option"),
        ("--opening 300", "classic has no opening option"),
        ("", "Pig to 50, bad number 6"),
    ],
)
def test_flags_and_a_settings_file_that_was_written_for_pig(tmp_path, capsys, flags, said):
    (config := tmp_path / "config.toml").write_text("[rules]\ntarget = 50\nbad = 6\nopening = 300\n")
    (moves := tmp_path / "moves.txt").write_text("next\n")
    main(["score", str(moves), "--config", str(config), *flags.split()])
    assert said in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("target = 100\nbad = 1\nfair_finish = false", "Farkle to 10000"),
        ("target = 5000", "Farkle to 5000"),
        ("target = 500", "line 3: [rules] The target must be a whole number from 1000 to 20000"),
    ],
)
def test_an_installed_settings_file_needs_only_its_variant_changed(tmp_path, capsys, lines, said):
    (config := tmp_path / "config.toml").write_text(f'[rules]\nvariant = "farkle"\n{lines}\n')
    (moves := tmp_path / "moves.txt").write_text("next\n")
    main(["score", str(moves), "--config", str(config)])
    assert said in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        *((throw, "Put spaces between the dice") for throw in ("155234", "1-5-5-2-3-4", "1,5,5,2,3,4")),
        ("1 5 5 2 3 4, 1,2,3", "Throw 3, 4 or 5. Put spaces"),
        ("1 5 5 2 3 4, Keep 1 5 5", "Type only the throws"),
        ("2 2 3 3 4 6, farkle", "Type only the throws"),
    ],
)
def test_moves_written_as_on_paper_are_refused_with_the_cure(typed, cure):
    with pytest.raises(RulesError, match=cure):
        play_typed(Game(Rules("farkle"), ["Ada", "Ben"]), [typed])


def test_odds_blames_faces_that_run_together_and_not_their_number(capsys):
    assert main(["odds", "--variant", "farkle", "--throw", "155234"]) == 1
    assert "A die shows 1 to 6, not 155234" in capsys.readouterr().err
