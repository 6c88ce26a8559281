import pytest

from pigtable.cli import _COMMANDS, main


def leave(*words):
    with pytest.raises(SystemExit) as leaving:
        main(words)
    return leaving.value.code


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_command_has_help_with_an_example(command, capsys):
    assert leave(command, "--help") == 0
    assert f"pigtable {command}" in capsys.readouterr().out.split("example:")[1]


@pytest.mark.parametrize("words", [["juggle"], ["read"], ["read", "a.jpg", "--dice", "0"], ["--colour"]])
def test_a_mistyped_command_line_gets_two_lines_on_standard_error(words, capsys):
    assert leave(*words) == 2
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 2)
