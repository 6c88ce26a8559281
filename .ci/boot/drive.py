"""Boots the disk that .ci/check-boot made, and uses the table as a player would.

drive.py ROOT RESULTS FACE...
"""

import re
import sys
from pathlib import Path

from machine import booted, wait_for

LIMIT_MB = 240
# SDL goes by the order in which /dev/dri lists the cards, and there the first card comes last.
EMPTY_CARD, SCREEN = 0, 1
PLAIN_SDL = "python3 /usr/src/pigtable/.ci/boot/plain_sdl.py 2>&1 || true"
JOURNAL = "journalctl -u pigtable --no-pager"
WAV_HEADER = 44


def check(passed, claim):
    print(f"{'ok' if passed else 'FAILED':<7}{claim}", flush=True)
    return bool(passed)


def checks(guest, results, faces):
    def tap(place):
        guest.run("python3 /usr/src/pigtable/.ci/boot/tap.py {} {}".format(*place))

    def menu_button():
        return guest.words(SCREEN, "playing").get("Menu")

    guest.run("systemctl start pigtable")
    yield check(wait_for("the picture", menu_button), "the picture appears")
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
    yield check(not guest.run("tail -qn +2 /proc/net/tcp /proc/net/tcp6"), "no port is open")
    modes = guest.run("stat -c %a /var/lib/pigtable /var/cache/pigtable /etc/pigtable").split()
    yield check(set(modes) == {"700"}, "its folders are closed to other accounts")
    guest.run("systemctl stop pigtable")
    yield check(guest.run("systemctl show -P Result pigtable").strip() == "success", "it stops cleanly")
    scoring = f"pigtable history --json | python3 /usr/src/pigtable/.ci/check_game.py {' '.join(faces)}"
    scored = guest.run(f"{scoring} 2>&1 || true").strip()
    yield check(scored.startswith("The camera scored"), scored)
    yield check(any((results / "speaker.wav").read_bytes()[WAV_HEADER:]), "sound reaches the USB speaker")
    yield check("not available" in guest.run(PLAIN_SDL), "left to itself, SDL takes the empty card")
    report = guest.run("cd $(mktemp -d -p /home) && pigtable doctor --camera none || true")
    statuses = set(re.findall(r"^\w+", report, re.MULTILINE))
    yield check("ok" in statuses and "failed" not in statuses, f"the doctor, from a closed home:\n{report}")


root, results = map(Path, sys.argv[1:3])
with booted(root, results, EMPTY_CARD) as guest:
    try:
        passed = list(checks(guest, results, sys.argv[3:]))
    finally:
        (results / "journal.txt").write_text(guest.run(JOURNAL))
sys.exit(not all(passed))
