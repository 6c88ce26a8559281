"""Boots the disk that .ci/check-boot made, and uses the table as a player would: drive.py ROOT RESULTS"""

import re
import sys
from pathlib import Path

from machine import booted, wait_for

LIMIT_MB = 240
# SDL goes by the order in which /dev/dri lists the cards, and there the first card comes last.
EMPTY_CARD, SCREEN = 0, 1
PLAIN_SDL = "SDL_VIDEODRIVER=kmsdrm python3 -c 'import pygame; pygame.display.init()' 2>&1 || true"
JOURNAL = "journalctl -u pigtable --no-pager"
WAV_HEADER = 44


def check(passed, claim):
    print(f"{'ok' if passed else 'FAILED':<7}{claim}", flush=True)
    return bool(passed)


def checks(guest, results):
    def tap(place):
        guest.run("python3 /usr/src/pigtable/.ci/boot/tap.py {} {}".format(*place))

    def menu_button():
        words = guest.words(SCREEN, "playing")
        # An emulated processor drops frames, so the table may be asking about a throw.
        if "Back" in words:
            tap(words["Back"])
        return words.get("Menu")

    guest.run("systemctl start pigtable")
    yield check(
        wait_for("the picture", lambda: {"Menu", "Back"} & guest.words(SCREEN, "started").keys()),
        "the picture appears",
    )
    wait_for("the film to end", lambda: "recording has ended" in guest.run(JOURNAL), seconds=900)
    tap(wait_for("the Menu button", menu_button))
    yield check(wait_for("the menu", lambda: "Choose" in guest.words(SCREEN, "menu")), "a tap opens the menu")

    status = guest.run("cat /proc/$(systemctl show -P MainPID pigtable)/status")
    peak, now, private = (
        int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6
        for field in ("VmHWM", "VmRSS", "RssAnon")
    )
    yield check(
        peak < LIMIT_MB, f"memory: {peak:.0f} MB at most; now {now:.0f} MB, {private:.0f} MB anonymous"
    )
    yield check(guest.run("systemctl show -P NRestarts pigtable").strip() == "0", "it never restarted")
    guest.run("systemctl stop pigtable")
    yield check(guest.run("systemctl show -P Result pigtable").strip() == "success", "it stops cleanly")
    yield check(any((results / "speaker.wav").read_bytes()[WAV_HEADER:]), "sound reaches the USB speaker")
    yield check("not available" in guest.run(PLAIN_SDL), "left to itself, SDL takes the empty card")
    report = guest.run("mkdir -m 700 /home/maker && cd /home/maker && pigtable doctor --camera none || true")
    yield check(not re.search("^failed", report, re.MULTILINE), f"the doctor, from a closed home:\n{report}")


root, results = map(Path, sys.argv[1:])
with booted(root, results, EMPTY_CARD) as guest:
    try:
        passed = list(checks(guest, results))
    finally:
        (results / "journal.txt").write_text(guest.run(JOURNAL))
sys.exit(not all(passed))
