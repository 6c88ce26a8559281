import sys
import time

from pigtable.cli.progress import progress_bar


def test_short_work_shows_no_bar(capsys):
    with progress_bar(quiet_seconds=60) as progress:
        progress(0.5)
        progress(1)
    assert capsys.readouterr().err == ""


def test_long_work_shows_a_bar_with_the_time_left_and_then_clears_it(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar(quiet_seconds=0) as progress:
        time.sleep(0.11)
        progress(0.25)
    *_, bar, blank, _ = capsys.readouterr().err.split("\r")
    assert bar.startswith(" 25% |") and bar.rstrip().endswith(" left")
    assert blank.isspace()
