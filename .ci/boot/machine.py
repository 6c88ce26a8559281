"""A QEMU guest with two graphics cards and two sound cards, reached through its guest agent."""

import base64
import contextlib
import csv
import json
import os
import re
import socket
import subprocess
import time
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 800, 480


def wait_for(what, attempt, seconds=300):
    deadline = time.monotonic() + seconds
    while not (result := attempt()):
        if time.monotonic() > deadline:
            raise SystemExit(f"Gave up waiting for {what}.")
        time.sleep(5)
    return result


class Channel:
    """QEMU's monitor and its guest agent both speak JSON, a line at a time."""

    def __init__(self, path):
        wait_for(path, path.exists)
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(600)
        connection.connect(str(path))
        self._stream = connection.makefile("rw")

    def ask(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._stream, flush=True)
        for reply in map(json.loads, self._stream):
            if "error" in reply:
                raise SystemExit(f"{command}: {reply['error']}")
            if "return" in reply:
                return reply["return"]
        raise SystemExit("The guest has stopped.")


class Machine:
    def __init__(self, results):
        self._results = results
        self._monitor, self._agent = Channel(results / "monitor"), Channel(results / "agent")
        self._monitor.ask("qmp_capabilities")

    def run(self, script):
        """Runs a shell script as root, and returns what it printed."""
        started = self._agent.ask(
            "guest-exec", path="/bin/sh", arg=["-c", script], **{"capture-output": True}
        )
        while not (done := self._agent.ask("guest-exec-status", **started))["exited"]:
            time.sleep(0.5)
        output, errors = (base64.b64decode(done.get(f"{name}-data", "")).decode() for name in ("out", "err"))
        if done.get("exitcode") != 0:
            raise SystemExit(f"In the guest, {script!r} failed:\n{output}{errors}")
        return output

    def words(self, card, picture):
        """Saves that card's picture, and returns each word on it with its middle, as shares of the sides."""
        path = self._results / f"{picture}.png"
        self._monitor.ask("screendump", filename=str(path), device=f"card{card}", format="png")
        grey = Image.open(path).convert("L").resize((2 * WIDTH, 2 * HEIGHT), Image.LANCZOS)
        found = {}
        # Tesseract misses letters on colours, so it reads the white ones and the dark ones apart.
        for letters in (lambda level: 255 * (level < 225), lambda level: 255 * (level > 130)):
            grey.point(letters).save(self._results / "letters.png")
            read = ["tesseract", self._results / "letters.png", "-", "--psm", "11", "tsv"]
            one_core = os.environ | {"OMP_THREAD_LIMIT": "1"}
            table = subprocess.check_output(read, text=True, env=one_core, stderr=subprocess.DEVNULL)
            for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
                left, top, width, height = (int(row[key]) for key in ("left", "top", "width", "height"))
                found[row["text"]] = (left + width / 2) / grey.width, (top + height / 2) / grey.height
        return found


def _has_kvm():
    # Some virtual machines have the device without the processor's support, and a guest then hangs.
    return os.access("/dev/kvm", os.W_OK) and re.search(r"\b(vmx|svm)\b", Path("/proc/cpuinfo").read_text())


@contextlib.contextmanager
def booted(root, results, empty_card):
    """One card has no screen. The USB speaker's sound goes to speaker.wav."""
    for name in ("monitor", "agent"):
        (results / name).unlink(missing_ok=True)
    kernel_line = f"root=/dev/vda rw console=ttyS0 video=Virtual-{empty_card + 1}:d"
    options = f"""
        -accel {"kvm" if _has_kvm() else "tcg"} -smp 1 -m 512 -nodefaults -nic none -display none
        -drive file=disk,format=raw,if=virtio,cache=unsafe -serial file:console.log
        -device virtio-gpu-pci,id=card0,xres={WIDTH},yres={HEIGHT}
        -device virtio-gpu-pci,id=card1,xres={WIDTH},yres={HEIGHT}
        -audiodev none,id=jack -device intel-hda -device hda-output,audiodev=jack
        -audiodev wav,id=speaker,path=speaker.wav -device qemu-xhci -device usb-audio,audiodev=speaker
        -qmp unix:monitor,server,nowait -chardev socket,id=agent,path=agent,server=on,wait=off
        -device virtio-serial -device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
    """.split()
    kernel = ["-kernel", root / "vmlinuz", "-initrd", root / "initrd.img", "-append", kernel_line]
    with subprocess.Popen(["qemu-system-x86_64", *options, *kernel], cwd=results) as qemu:
        try:
            yield Machine(results)
        finally:
            qemu.terminate()
