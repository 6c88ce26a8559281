"""What 0.3.0 stored: 43 games, enough to have stored totals, of which the last is unfinished."""

import json
import shutil
from pathlib import Path

import pytest

from pigtable.cli import main
from pigtable.match.commands import NewGame, Undo
from pigtable.match.match import Match
from pigtable.match.roster import Entrant
from pigtable.rules import Rules
from pigtable.store.journal import Store
from tests.match.clients import Client
from tests.released.test_surface import breaks

RELEASE = Path(__file__).parent / "1767e78"


@pytest.fixture(params=["folder", "backup"])
def folder(request, tmp_path):
    if request.param == "folder":
        return shutil.copytree(RELEASE / "family", tmp_path / "data")
    (config := tmp_path / "config.toml").touch()
    backup, folder = RELEASE / "backup.sqlite3", tmp_path / "data"
    assert main(["restore", str(backup), "--yes", f"--data-dir={folder}", f"--config={config}"]) == 0
    return folder


def test_the_history_and_records_read_as_they_did(folder, capsys):
    for command, then in json.loads((RELEASE / "recorded" / "printed.json").read_text()).items():
        capsys.readouterr()
        assert main([*command.split(), "--json", f"--data-dir={folder}"]) == 0
        now = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert not list(breaks(now, then))


def test_the_table_carries_on_with_its_correction_bests_and_head_start(folder):
    with Store(folder) as store:
        (match := Match(store)).resume()
        host, ada = Client(match), Entrant("Ada")
        assert (match.snapshot.state.turn_total, match.snapshot.next_game.rules) == (26, Rules("big-pig", 50))
        host.do(Undo())
        assert match.snapshot.state.turn_total == 25
        host.do(NewGame(Rules(target=10, exact_finish=True), (ada,)))
        assert match.snapshot.best == 2
        host.do(NewGame(Rules(), (ada, Entrant("Zoë")), marathon="Summer"))
        assert match.snapshot.state.scores == {"Ada": 0, "Zoë": 20}
        assert match.snapshot.marathon.totals == {"Ada": 21, "Zoë": 0}
