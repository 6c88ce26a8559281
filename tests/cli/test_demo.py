import json
import random
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from benchmarks.kills import kill_once
from pigtable.cli import main
from pigtable.rules import VARIANTS, Rules
from pigtable.vision.pigs import PigReader


def demo(capsys, *flags):
    assert main(["demo", "--headless", "--json", "--seed", "3", "--target", "10", *flags]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_is_played_to_a_winner_and_scored_as_thrown(capsys, variant):
    moves = demo(capsys, "--variant", variant, "--target", str(10 * Rules(variant).scale))
    rolls = [move for move in moves if move["event"] == "roll"]
    assert [roll["values"] for roll in rolls] == [roll["thrown"] for roll in rolls]
    assert moves[-1]["state"]["winners"]
    assert not list(Path.home().rglob("*"))


def test_toy_pigs_are_read_by_the_camera_and_the_players_correct_its_guesses(capsys, monkeypatch):
    find, recheck = PigReader.find, PigReader.recheck
    pictures = []

    def always_jowlers(read):
        def misread(reader, image, *args):
            pictures.append(image.shape)
            return [pig and replace(pig, value=6) for pig in read(reader, image, *args)]

        return misread

    monkeypatch.setattr(PigReader, "find", always_jowlers(find))
    monkeypatch.setattr(PigReader, "recheck", always_jowlers(recheck))
    rolls = [move for move in demo(capsys, "--variant", "pigs") if move["event"] == "roll"]
    assert pictures and [roll["values"] for roll in rolls] == [roll["thrown"] for roll in rolls]


def test_a_seed_plays_the_same_games_and_a_data_folder_keeps_them(capsys, tmp_path):
    flags = ("--variant", "pigs", "--games", "2", "--players", "Zoë,Ben,Cy")
    moves = demo(capsys, *flags)
    assert demo(capsys, *flags, "--data-dir", str(tmp_path)) == moves
    assert main(["history", "--json", "--data-dir", str(tmp_path)]) == 0
    games = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [game["state"] for game in games] == [move["state"] for move in moves if move["state"]["over"]]
    assert {move["origin"] for move in moves if "origin" in move} == {"simulated"}


def test_there_is_a_screenshot_for_each_move(capsys, tmp_path):
    moves = demo(
        capsys, "--variant", "hog-once", "--size", "480x320", "--screenshots", str(tmp_path / "shots")
    )
    shots = sorted((tmp_path / "shots").iterdir())
    assert len(shots) == len(moves)
    assert pygame.image.load(shots[-1]).get_size() == (480, 320)


def test_without_json_it_tells_the_story(capsys):
    assert main(["demo", "--headless", "--seed", "3", "--target", "10"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("Ada throws ")
    assert lines[-1].endswith(" wins!")


@pytest.mark.parametrize(("flag", "value"), [("--games", "0"), ("--games", "²"), ("--size", "big")])
def test_a_bad_flag_is_named(capsys, flag, value):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", flag, value])
    assert flag in capsys.readouterr().err


def test_kills_lose_no_printed_move(tmp_path):
    luck = random.Random(1)
    kills = [kill_once(tmp_path, luck, most_moves=4) for _ in range(3)]
    assert sum(kill.printed for kill in kills) > 0
    assert [(kill.lost, kill.damage) for kill in kills] == [(0, [])] * 3
