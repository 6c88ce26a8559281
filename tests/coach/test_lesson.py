import re
import shlex
from pathlib import Path

from pigtable.cli import main

LESSON = (Path(__file__).parents[2] / "docs" / "teachers.md").read_text(encoding="utf-8")


def test_the_lesson_runs_as_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    steps = re.findall(r"^\$ pigtable (.*)\n((?:[^$`].*\n)*)", LESSON, re.MULTILINE)
    assert len(steps) == LESSON.count("$ pigtable") > 0
    for command, shown in steps:
        assert main(shlex.split(command)) == 0
        printed = capsys.readouterr().out
        pattern = "(.*\n)*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, printed), f"pigtable {command} printed:\n{printed}"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["pig.pdf", "rules.png"]
