import subprocess
import sys
from pathlib import Path

import pytest

from pigtable.cli import COMMANDS, main


def leave(*words):
    with pytest.raises(SystemExit) as leaving:
        main(words)
    return leaving.value.code


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(command, capsys):
    assert leave(command, "--help") == 0
    assert f"pigtable {command}" in capsys.readouterr().out.split("example:")[1]


@pytest.mark.parametrize("words", [["juggle"], ["read"], ["read", "a.jpg", "--dice", "0"], ["--colour"]])
def test_a_mistyped_command_line_gets_two_lines_on_standard_error(words, capsys):
    assert leave(*words) == 2
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 2)


def test_flags_before_the_command_are_sent_after_it(capsys):
    assert leave("--data-dir", "games", "history") == 2
    assert "pigtable history --data-dir" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_output_to_a_full_disk_is_one_line_of_error(flags):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "pigtable", "score", *flags]
        done = subprocess.run(command, input="5", stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr == "pigtable: Cannot write the output: No space left on device. Free some space.\n"


@pytest.mark.parametrize("names", ["Ada;Ben", "Ada,Ben,", ""])
def test_a_badly_separated_list_of_players_is_shown_how(names, capsys):
    assert main(["odds", "--players", names]) == 1
    assert "--players Ada,Ben" in capsys.readouterr().err


def test_a_name_that_strayed_from_the_list_is_explained(capsys):
    assert leave("odds", "--players", "Ada,", "Ben") == 2
    assert "commas between names" in capsys.readouterr().err
