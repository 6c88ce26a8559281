import os
import subprocess
import sys

import pytest

NO_LIBGL = "raise ImportError('libGL.so.1: cannot open shared object file')"
OTHER_NUMPY = "import sys; print('Traceback', file=sys.stderr); raise AttributeError('_ARRAY_API not found')"
ON_THE_SCREEN = """
import os, signal
from pigtable.cli import main
from pigtable.screen.display import Screen
def draw(_, view, *rest):
    print(view.page)
    if view.page.error:
        os.kill(os.getpid(), signal.SIGTERM)
Screen.draw = draw
main(["play"])
"""


@pytest.mark.parametrize(
    ("command", "breakage"),
    [
        ("play --sim", NO_LIBGL),
        ("play --sim", OTHER_NUMPY),
        ("read a.jpg", NO_LIBGL),
        ("demo --headless", NO_LIBGL),
    ],
)
def test_an_opencv_that_does_not_load_is_one_line_with_the_cure(tmp_path, command, breakage):
    (tmp_path / "cv2.py").write_text(breakage)
    done = subprocess.run(
        [sys.executable, "-m", "pigtable", *command.split()],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "does not load" in done.stderr
    assert "install.sh" in done.stderr


def test_the_service_shows_it_on_the_screen(tmp_path):
    (tmp_path / "cv2.py").write_text(NO_LIBGL)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "NOTIFY_SOCKET": str(tmp_path / "systemd")}
    shown = subprocess.check_output([sys.executable, "-c", ON_THE_SCREEN], env=environment, text=True)
    assert "cv2 does not load (libGL.so.1" in shown
