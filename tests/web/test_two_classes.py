"""Two classes, one after the other, on the same tablet: in Chromium, with a table that is really killed."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.web.browsing import answered, button, shows, tap

FIRST = ["Ada Lovelace", "Wolfgang Pauli", *(f"Quentin {number}" for number in range(26))]
SECOND = ["Ada Lovelace", "Xiomara Ruiz"]
# With no graphics card, every pixel costs CPU time.
SMALL_PROJECTOR = 640, 360
LONG_RULE = "hold when turn >= 25 and me < them or turn >= 15 and me > them or me + turn >= target"

# The line drops as the next action goes out, either before it `arrives` or before its reply does.
DROP_THE_LINE = """(arrives) => {
    const send = WebSocket.prototype.send;
    window.dropped = false;
    WebSocket.prototype.send = function (text) {
        if (!JSON.parse(text).id) return send.call(this, text);
        WebSocket.prototype.send = send;
        this.onmessage = null;
        this.addEventListener("close", () => (window.dropped = true));
        if (arrives) send.call(this, text);
        this.close();
    };
}"""


class Process:
    """`pigtable play`, which comes back on the same port."""

    def __init__(self, folder):
        self._folder, self._port = folder, 0
        self.start()

    def start(self):
        flags = ["--camera", "none", "--json", "--web", f"127.0.0.1:{self._port}", "--data-dir", self._folder]
        self._running = subprocess.Popen(
            [sys.executable, "-m", "pigtable", "play", "--size", "480x320", *flags], stdout=subprocess.PIPE
        )
        self.links = json.loads(self._running.stdout.readline())
        self._port = urlsplit(self.links["url"]).port

    def kill(self):
        with self._running:
            self._running.kill()


@pytest.fixture
def table(tmp_path):
    table = Process(tmp_path / "table")
    yield table
    table.kill()


def reconnected(*pages):
    for page in pages:
        page.get_by_text("Looking for the table").wait_for(state="detached")


def kill(table, *pages):
    table.kill()
    for page in pages:
        shows(page, "Looking for the table")
    table.start()
    reconnected(*pages)


def tap_as_the_line_drops(page, name, *, arrives):
    page.evaluate(DROP_THE_LINE, arrives)
    button(page, name).click()
    page.wait_for_function("() => dropped")


def shows_counts(page, where, counts):
    found = (
        "([where, counts]) => `${[...document.querySelectorAll(where)].map((b) => b.textContent)}` === counts"
    )
    page.wait_for_function(found, arg=[where, ",".join(map(str, counts))])


def add_class(host, name, pupils):
    tap(host, "Add a class")
    host.get_by_label("Paste the register").fill("\n".join(["Name", *pupils]))
    tap(host, "Read it")
    host.get_by_label("The class's name").fill(name)
    tap(host, "Save")


def send(form):
    button(form, "Add").click()
    answered(form.page)


def test_nothing_confirmed_is_lost_and_the_second_class_sees_nothing_of_the_first(table, browsers):
    host = browsers.open(table.links["host_url"])
    projector = browsers.open(table.links["watch_url"], SMALL_PROJECTOR)
    tablet = browsers.open(table.links["url"])
    pages = host, projector, tablet
    tap(host, "Lesson")
    add_class(host, "7A", FIRST)
    add_class(host, "7a", SECOND)
    shows(host, "There is already a class called 7A.")
    tap(host, "Back")
    host.get_by_label("The class's name").fill("7B")
    tap(host, "Save", "Use 7A", "Tally throws")

    # Wolfgang and Ada share a tablet.
    tap(tablet, "Wolfgang Pauli", "5", "Wolfgang Pauli", "I am someone else", "Ada Lovelace", "2", "6")
    tap_as_the_line_drops(tablet, "1", arrives=True)
    shows(tablet, "Your throws: 3")
    tap_as_the_line_drops(tablet, "Take one back", arrives=False)
    reconnected(tablet)
    tap(tablet, "Take one back")
    shows_counts(tablet, ".counter b", [0, 1, 0, 0, 0, 1])
    tablet.reload()
    tap(tablet, "Take one back")
    shows_counts(tablet, ".counter b", [0, 1, 0, 0, 0, 0])
    host.get_by_text("Add tallies made on paper").click()
    paper = host.locator("form", has=host.locator(".counts"))
    for ones in ("7", "4"):
        paper.locator("input").first.fill(ones)
        send(paper)
    shows_counts(projector, ".columns b", [11, 1, 0, 0, 1, 0])

    tap(host, "Collect rules")
    host.get_by_text("Add rules made on paper").click()
    typed, paper = host.get_by_label("A name and a rule"), host.locator("form", has=host.locator("textarea"))
    typed.fill(f"Ada: hold at 5\nWolfgang: {LONG_RULE}\nQuentin 3: hold when trun > 9")
    send(paper)
    assert paper.locator("mark").text_content() == "trun"
    typed.fill(typed.input_value().replace("trun", "turn"))
    send(paper)
    shows(tablet, "Your rule: hold at 5")
    typed.fill("Quentin 4: hold at")
    tablet.get_by_label("Number", exact=True).fill("23")
    tap(tablet, "Send my rule")
    shows(tablet, "turn >= 23")

    kill(table, *pages)
    shows(tablet, "turn >= 23")
    shows(projector, "3 rules are in.")
    tap(host, "Play these two")
    shows(projector, LONG_RULE)
    rule = projector.get_by_role("rowheader", name="Wolfgang")
    assert rule.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    tap(host, "Seat Ada Lovelace's rule as a robot")
    tap(host, "Wolfgang Pauli")
    shows(projector, "Ada Lovelace's robot")

    # The tablet is out of reach while the class changes, with a dialog open.
    tablet.route("**/api/me", lambda route: route.abort())
    tap(tablet, "Ada Lovelace")
    tap_as_the_line_drops(tablet, "I am someone else", arrives=False)
    tap(host, "Use 7B", "Tally throws")
    tablet.unroute("**/api/me")
    shows(tablet, "Xiomara Ruiz")
    assert tablet.get_by_role("dialog").count() == 0
    tap(tablet, "Ada Lovelace")
    shows(tablet, "Your throws: 0")
    tap(tablet, "3")
    shows_counts(projector, ".columns b", [0, 0, 1, 0, 0, 0])
    tap(host, "Collect rules")
    shows(projector, "0 rules are in.")
    for page in pages:
        held = page.content() + str(
            page.locator("input, textarea").evaluate_all("(all) => all.map((e) => e.value)")
        )
        assert [word for word in ("Wolfgang", "Quentin", "= 23", "'s robot") if word in held] == []

    tap(host, "Use 7A", "Tally throws")
    shows_counts(projector, ".columns b", [11, 1, 0, 0, 1, 0])
    shows(tablet, "Wolfgang Pauli")
    for rule in ("turn >= 23", LONG_RULE, "turn > 9"):
        shows(host, rule)
    tap(host, "Show the game on the tablets")
    shows(projector, "Ada Lovelace's robot")
