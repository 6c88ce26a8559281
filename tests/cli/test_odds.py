import json
import subprocess
import sys

import pytest

from pigtable.cli import main


@pytest.fixture
def odds(capsys):
    def ask(flags):
        assert main(["odds", "--json", *flags.split()]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def test_the_start_of_a_game_without_loading_the_camera_or_the_screen():
    script = (
        "import sys; from pigtable.cli import main; main('odds --me 0 --them 0 --turn 0 --json'.split());"
        "assert not {'cv2', 'pygame', 'PIL', 'reportlab', 'gpiozero'} & set(sys.modules)"
    )
    answer = json.loads(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    assert (round(answer["win"], 4), answer["advice"], answer["exact"]) == (0.5306, "roll", True)


def test_for_people_it_compares_the_two_choices(capsys):
    assert main(["odds", "--me", "41", "--them", "49", "--turn", "27"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Roll again! It is worth a try for the finish.",
        "Chance to win: 65.56% (exact, if both play their best)",
        "If you roll: 65.56%. If you hold: 65.54%.",
        "1 throw in 6 loses your 27 points.",
    ]


def test_hog_says_how_many_dice(odds):
    assert odds("--variant hog-once --target 30 --me 29")["dice"] == 1


def test_more_players_get_an_estimate(odds):
    answer = odds("--target 30 --me 10 --them 0,20 --turn 4")
    assert (answer["exact"], len(answer["chances"])) == (False, 3)
    assert odds("--target 30 --players Ada,Ben,Cy --them 5") == odds("--target 30 --them 5,5")


def test_a_fair_finish_knows_who_still_has_a_turn(odds):
    flags = "--target 30 --fair-finish --me 20 --turn 12"
    assert odds(f"{flags} --them 31")["win"] == odds(f"{flags} --them 25 --after-me 0")["win"] == 1
    assert odds(f"{flags} --them 25")["win"] < 0.7


def test_skunk_advises_the_one_who_asks(odds):
    assert odds("--variant skunk --round u --me 0 --them 120 --turn 10")["advice"] == "roll"
    assert odds("--variant skunk --round 3 --me 120 --them 0 --turn 10")["advice"] == "hold"


def test_a_damaged_cache_is_rebuilt(odds, tmp_path):
    flags = f"--target 20 --data-dir {tmp_path}"
    first = odds(flags)
    (file,) = (tmp_path / "cache").iterdir()
    file.write_text("rubbish")
    assert odds(flags) == first
    assert file.stat().st_size > 3200


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--me -1", "negative"),
        ("--them -5", "negative"),
        ("--them 100", "the game is over"),
        ("--them 1,2,3 --players Ada,Ben", "--them has 3 banks"),
        ("--them " + ",".join("0" * 12), "2 to 12 players"),
        ("--round 2", "has no rounds"),
        ("--variant skunk --round K", "--round 2 or --round 5"),
        ("--variant skunk --round 6", "1 to 5"),
        ("--after-me 1", "only with --fair-finish"),
        ("--fair-finish --after-me 2", "0 to 1"),
        ("--fair-finish --after-me 1 --them 100", "no turn to come"),
        ("--dice 3", "are for farkle"),
        ("--variant farkle --turn 300", "how many dice are left"),
        ("--variant farkle --turn 320 --dice 2", "a multiple of 50"),
        ("--variant farkle --turn 300 --dice 0", "1 to 6 dice, not 0"),
        ("--variant farkle --throw 1,5", "starts with 6 dice"),
        ("--variant farkle --turn 300 --throw 1,7", "1 to 6, not 7"),
        ("--variant farkle --turn 300 --throw 2,3", "the turn is lost"),
        ("--variant farkle --me 10000", "no turn to come"),
    ],
)
def test_what_cannot_be_is_refused(flags, reason, capsys):
    assert main(["odds", *flags.split()]) == 1
    output = capsys.readouterr()
    assert reason in output.err
    assert output.out == ""


def test_one_player_is_told_the_turns_to_expect(capsys):
    assert main(["odds", "--players", "Ada", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["win"], record["turns"]) == (None, pytest.approx(12.545, abs=5e-4))


def test_farkle_says_what_to_keep_and_what_each_choice_is_worth(capsys):
    assert main(["odds", "--variant", "farkle", "--me", "600", "--throw", "1,5,3,4,4,6"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Keep a 1, and throw 5 dice. Aim: the most points a turn.",
        "Points this turn, on average: 370.1 (exact, if you play your best)",
        "If you throw 4: 295.4. If you throw 5: 370.1. If you hold: 150.0.",
        "About 1 throw in 13 loses your 100 points.",
        "By the dice left, hold from 300 with 1, 250 with 2, 400 with 3, 950 with 4, "
        "2800 with 5, 16800 with 6.",
    ]


def test_farkle_gives_points_until_the_last_round_and_then_the_chance_to_win(odds):
    start = odds("--variant farkle --opening 0")
    assert (start["aim"], round(start["points"], 3), start["win"]) == ("points", 542.063, None)
    assert "points_if_hold" not in odds("--variant farkle --turn 300 --dice 1")
    last = odds("--variant farkle --me 9000 --them 10200 --turn 1200 --dice 2")
    assert (last["aim"], last["win_if_roll"], last["win_if_hold"]) == ("win", pytest.approx(5 / 9), 0.5)
