"""The launcher, with stand-ins for sudo, systemctl and setpriv, around the real program."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has XDG folders")
LAUNCHER = (Path(__file__).parents[2] / "systemd" / "launcher.sh").read_text()


@pytest.fixture
def launch(tmp_path):
    """Returns what was printed, and each use of sudo and of the service."""
    scripts = {
        "launcher": LAUNCHER.replace("/opt/pigtable/venv/bin", str(tmp_path))
        .replace("/var/", f"{tmp_path}/")
        .replace("EUID", "${FAKE_UID:-1000}"),
        "pigtable": f'#!/bin/sh\nexec {sys.executable} -m pigtable "$@"',
        "sudo": f'#!/bin/sh\necho sudo >>{tmp_path}/service; FAKE_UID=0 exec "$@"',
        # The service's user can see nothing of the folder that the command was typed in.
        "setpriv": "#!/bin/sh\n[ $2 = pigtable ] && cd /; shift 5\n"
        'while [ "${1#--}" != "$1" ]; do shift; done; exec "$@"',
        "systemctl": f'#!/bin/sh\n[ $1 = is-active ] && echo active || echo "$*" >>{tmp_path}/service',
    }
    for name, text in scripts.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "my class.csv").write_text("Surname,Forename\nLi,Ada\nNg,Ben\nOz,Cy\n")

    def launch(*words):
        (tmp_path / "service").write_text("")
        env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        done = subprocess.run(
            ["launcher", *words], cwd=tmp_path, env=env, input="", capture_output=True, text=True
        )
        return done.stdout + done.stderr, (tmp_path / "service").read_text().splitlines()

    return launch


def test_a_class_is_saved_used_and_forgotten_in_the_services_own_folder(launch, tmp_path):
    restarted = ["sudo", "stop pigtable.service", "--no-block start pigtable.service"]
    printed, service = launch("classes", "5B", "--players-file", "my class.csv")
    assert "5B: 3 pupils" in printed and service == restarted
    assert (tmp_path / "lib" / "pigtable" / "games.sqlite3").exists()
    printed, service = launch("forget", "Ben Ng", "--yes")
    assert "Erased Ben Ng." in printed and service == restarted
    assert launch("classes") == ("5B: 2 pupils\n", ["sudo"])
    printed, service = launch("score", "--class", "5B")
    assert "Cy Oz" in printed and service == ["sudo"]
    printed, service = launch("classes", "6B", "--players-file=missing.csv")
    assert "missing.csv: No such file" in printed and service == []


def test_what_needs_no_stored_games_needs_no_sudo(launch):
    printed, service = launch("score", "--players", "Ada,Ben")
    assert "Ada" in printed and service == []
