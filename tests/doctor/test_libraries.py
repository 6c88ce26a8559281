import os
import subprocess
import sys

import pytest

NO_LIBGL = "raise ImportError('libGL.so.1: cannot open shared object file')"


@pytest.mark.parametrize(
    ("command", "breakage"),
    [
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
