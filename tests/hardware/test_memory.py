import subprocess
import sys

import pytest

SCRIPT = """
import re, sys, threading
from pathlib import Path
import cv2, numpy
from pigtable.hardware.memory import load_picture_formats, release_library_pages, share_one_heap

def mapped():
    return int(re.search(r"RssFile:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

share_one_heap()
load_picture_formats()
if sys.argv[1:]:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
before = mapped()
release_library_pages()
print(mapped() / before, cv2.blur(numpy.full((9, 9), 7, numpy.uint8), (3, 3)).mean())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its mappings")
@pytest.mark.parametrize(("threads", "released"), [([], True), (["another"], False)])
def test_most_library_pages_go_unless_a_thread_is_running_and_the_libraries_still_work(threads, released):
    done = subprocess.run([sys.executable, "-c", SCRIPT, *threads], capture_output=True, check=True)
    left, blurred = map(float, done.stdout.split())
    assert (left < 0.5, blurred) == (released, 7)
