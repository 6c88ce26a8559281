"""Every page, in every language, on the narrowest phone and on a TV.

The browsers ask for a language that is not installed, so they follow the table's without a reload.
With PIGTABLE_SHOTS naming a folder, each page is also saved there.
"""

import os
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pigtable.app.devices import SimulatedFeed
from pigtable.messages.language import _, language, languages
from tests.match.clients import numbers, throw
from tests.web.browsing import PHONE, TV, VIRTUAL_CLOCK
from tests.web.rig import Party, eventually

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8").rstrip(";\n")
SHOTS = os.environ.get("PIGTABLE_SHOTS")
# Painting costs more than layout, and only pictures need it.
UNPAINTED = 'addEventListener("DOMContentLoaded", () => { document.documentElement.style.opacity = 0; });'
SMALLEST_PIXELS = {PHONE: 11, TV: 16}
LONG_NAME = "Maximiliana-Josephine Featherstonehaugh"
FAMILY = ["Maximiliane", "Ben", "Großmutter", "Mohammed Khan", "李小龙"]
GIVEN = ["Ada", "Christopher", "Zoë", "Mohammed", "Guillermo", "Anne-Sophie", "Oluwaseun", "Wolfgang"]
SURNAMES = ["Li", "Schwarzenberg", "García López", "O'Brien", "Papadopoulos"]
CLASS = [LONG_NAME, *(f"{given} {surname}" for given in GIVEN for surname in SURNAMES)][:40]
LONG_RULE = "hold when turn >= 21 or me + turn >= target or turn >= 15 and me > them + 30 or throws >= 6"


# Waits until the page has caught up with the table, and unfolds all that can be unfolded.
CAUGHT_UP = """async ([revision, language]) => {
    const { line, table } = await import("/web/table.js");
    const { loadWords, words } = await import("/web/words.js");
    if (line.state === "stranger") await loadWords().then(line.redraw);
    const giveUp = Date.now() + 30000;
    while (words.language !== language || table.revision < revision) {
        if (Date.now() > giveUp) throw new Error("The page never caught up.");
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    for (const each of document.querySelectorAll("details:not([open])")) {
        each.open = true;
        await new Promise((resolve) => each.addEventListener("toggle", resolve));
    }
}"""


class Tour:
    """One table with a player's phone, the host's phone and a TV, and all that has not fitted on them."""

    def __init__(self, chromium, table):
        self.table, self.party, self.faults = table, Party(table), []
        self.helper, self._chromium, self._contexts = self.party.host(), chromium, []

    @cached_property
    def phone(self):
        """It starts with only the address."""
        return self.open(self.helper.parts["guests"]["address"], PHONE)

    @cached_property
    def host(self):
        return self.open(self.table.links["host_url"], PHONE)

    @cached_property
    def tv(self):
        """It comes in as a player, so that it shows the code to join."""
        return self.open(self.table.links["url"].replace("/#", "/watch#"), TV)

    def open(self, link, size):
        context = self._chromium.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale="ja",
            reduced_motion="reduce",
        )
        self._contexts.append(context)
        context.add_init_script(VIRTUAL_CLOCK if SHOTS else VIRTUAL_CLOCK + UNPAINTED)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.goto(link)
        page.locator(".phone, .desk, .projector, input").first.wait_for()
        return page

    def each_language(self):
        for code in sorted(languages(), key=lambda code: code != language()):
            self.helper.act("setting", name="language", value=code)
            eventually(lambda code=code: self.helper.look()["language"] == code)
            yield code

    def check(self, name, *pages):
        for _code in self.each_language():
            for page in pages:
                self.measure(name, page)

    def check_watching_by_phone(self, name):
        resize(self.tv, PHONE)
        self.check(f"{name}-narrow", self.tv)
        resize(self.tv, TV)

    def check_dialog(self, name, page, opener):
        """A dialog is worded as it opens, so it is opened in each language."""
        for _code in self.each_language():
            self.press(page, opener)
            page.locator("dialog").wait_for()
            self.measure(name, page)
            page.keyboard.press("Escape")

    def press(self, page, target):
        """`target` is a selector, or the English label of a button."""
        self.catch_up(page)
        selector = target if target[0].islower() or target[0] == "." else None
        found = page.locator(selector) if selector else page.get_by_role("button", name=_(target), exact=True)
        found.first.evaluate("(each) => { dispatchEvent(new Event('pointerdown')); each.click(); }")

    def tab(self, label):
        self.press(self.host, f'nav button:has(:text-is("{_(label)}"))')

    def catch_up(self, page):
        parts = self.helper.look()
        page.evaluate(CAUGHT_UP, [parts["revision"], parts["language"]])

    def measure(self, name, page):
        self.catch_up(page)
        size = page.viewport_size["width"], page.viewport_size["height"]
        name = f"{name}-{urlsplit(page.url).path[1:] or 'phone'}-{language()}"
        rules = {"smallest": SMALLEST_PIXELS[size], "scrolls": size != TV, "names": [LONG_NAME]}
        found = page.evaluate(MISFITS, rules)
        self.faults += [f"{name}: {'; '.join(found[:6])}"] if found else []
        if SHOTS:
            page.screenshot(path=Path(SHOTS, f"{name}.png"), full_page=not page.locator("dialog").count())

    def close(self):
        for each in (*self._contexts, *self.party.phones):
            each.close()


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    # A page hears of it with its next frame.
    page.evaluate("() => new Promise(requestAnimationFrame)")


@pytest.fixture
def start_tour(chromium, switch_on):
    tours = []

    def start(**options):
        tours.append(Tour(chromium, switch_on(**options)))
        return tours[-1]

    yield start
    for tour in tours:
        tour.close()


def test_every_page_fits_for_a_family_and_then_for_a_class_of_forty(start_tour):
    tour = start_tour()
    for part in (
        arriving,
        a_family_game,
        the_hosts_tabs,
        other_games,
        farkle,
        the_register,
        the_lesson,
        skunk,
    ):
        part(tour)
    assert not tour.faults, "\n".join(tour.faults)


def test_the_settings_fit_with_a_camera(start_tour):
    tour = start_tour(open_feed=SimulatedFeed)
    tour.tab("Settings")
    tour.host.locator(".view").wait_for()
    tour.check("settings", tour.host)
    assert not tour.faults, "\n".join(tour.faults)


def test_each_kind_of_misfit_is_found(chromium):
    page = chromium.new_page(viewport={"width": PHONE[0], "height": PHONE[1]})
    for css, complaints in {
        "": [],
        "p { width: 2em; background: pink }": ["clipped: siegen"],
        "p { height: 0.5em; overflow: hidden }": ["clipped: siegen"],
        "p { width: 2em; overflow-wrap: anywhere }": ["broken: siegen"],
        "svg { position: absolute; top: 0 }": ["covered by svg.die: siegen"],
        "p { font-size: 7px }": ["tiny (7px): siegen"],
    }.items():
        page.set_content(f'<style>{css}</style><div id="page"><p>siegen</p><svg class="die"></svg></div>')
        assert page.evaluate(MISFITS, {"smallest": 11, "scrolls": True}) == complaints
    page.close()


def arriving(tour):
    phone, helper = tour.phone, tour.helper
    tour.check("code", phone)
    phone.goto(tour.table.links["url"])
    phone.locator(".phone").wait_for()
    tour.check("name", phone)
    phone.get_by_label(_("Your name")).fill(FAMILY[0])
    tour.press(phone, ".tile")
    phone.locator(".me").wait_for()
    for name in FAMILY[1:]:
        helper.act("add_player", name=name)
    tour.check("lobby", phone, tour.host, tour.tv)
    tour.check_watching_by_phone("lobby")
    tour.check_dialog("me", phone, ".me")
    tour.press(phone, "Be the host")
    phone.locator(".number").wait_for()
    tour.check("asking", phone, tour.host)
    tour.press(phone, "Cancel")


def a_family_game(tour):
    table, helper, everyone = tour.table, tour.helper, (tour.phone, tour.host, tour.tv)
    helper.act("setting", name="coach", value=True)
    helper.act("start", options={"target": 20})
    tour.check("first-throw", tour.phone)
    for face in (2, 3, 2, 4, 3, 6):
        table.throw(face)
    tour.tv.locator(".advice").wait_for()
    tour.check("hold-and-win", *everyone)
    tour.check_dialog("how-to-play", tour.phone, "How to play")
    tour.check_dialog("correct", tour.host, "Correct a roll")
    tour.check_dialog("pass", tour.phone, "Pass")
    helper.act("hold")
    tour.check("winner", *everyone)


def the_hosts_tabs(tour):
    host = tour.host
    tour.tab("Players")
    tour.check("players", host)
    tour.check_dialog("edit-player", host, ".tools button:last-child")
    tour.check_dialog("change-code", host, "Change the code")
    for _code in tour.each_language():
        with host.expect_response("**/api/host/records"):
            tour.tab("History")
        host.locator("table").wait_for()
        tour.measure("history", host)
    tour.check_dialog("chart", host, "main button.wide")
    tour.tab("Lesson")
    tour.check_dialog("add-class", host, "Add a class")
    tour.tab("Game")


def other_games(tour):
    table, helper, everyone = tour.table, tour.helper, (tour.phone, tour.host, tour.tv)
    helper.act("setting", name="coach", value=False)
    helper.act("start", variant="pigs")
    toss = throw(*numbers("side", "razorback"))
    table.do(lambda: table.app.match.see(toss))
    tour.check("question", *everyone)
    helper.act("answer", was_throw=False)
    helper.act("setting", name="sum_first", value=True)
    helper.act("start", variant="two-dice", options={"target": 100})
    table.throw(6, 5)
    table.throw(4, 6)
    tour.phone.locator(".sum button").first.wait_for()
    tour.check("sum", *everyone)
    helper.act("setting", name="sum_first", value=False)
    helper.act("setting", name="roll_off", value=True)
    helper.act("start", variant="classic")
    table.throw(4)
    tour.check("roll-off", tour.phone, tour.tv)
    helper.act("setting", name="roll_off", value=False)


def farkle(tour):
    table, helper, everyone = tour.table, tour.helper, (tour.phone, tour.host, tour.tv)
    helper.act("setting", name="coach", value=True)
    helper.act("start", variant="farkle")
    for _throw in range(4):
        table.throw(*[6] * 6)
    helper.act("hold")
    for faces in (*[[6] * 6] * 3, [1, 1, 1, 1, 5, 5]):
        table.throw(*faces)
    tour.tv.locator(".keeps .chosen").wait_for()
    tour.check("farkle-six-ways", *everyone)
    tour.check_dialog("farkle-rules", tour.phone, "How to play")
    table.throw(2, 2, 3, 4, 6, 6)
    tour.check("farkled", tour.phone, tour.tv)
    table.throw(1, 2, 4, 4, 4, 6)
    tour.press(tour.host, ".keeps button")
    tour.press(tour.host, ".keys button")
    table.do(lambda: table.app.match.see(throw(2, 3, 4, 6)))
    tour.check("farkle-miscount", *everyone)
    helper.act("setting", name="coach", value=False)
    for name in GIVEN[:7]:
        helper.act("add_player", name=name)
    helper.act("start", options={"target": 20000})
    for _turn in range(2):
        for _throw in range(4):
            table.throw(*[6] * 6)
        helper.act("hold")
    table.throw(1, 1, 1, 1, 5, 5)
    tour.check("farkle-twelve", tour.phone, tour.tv)
    helper.act("plan", variant="classic")


def the_register(tour):
    helper, phone = tour.helper, tour.phone
    tour.tab("Settings")  # The quickest to redraw while it is not wanted.
    helper.act("save_class", name="Klasse 4b", pupils=CLASS)
    helper.act("seat_class", name="Klasse 4b")
    tour.check("register", phone, tour.tv)
    tour.press(phone, LONG_NAME)
    phone.locator(".me").wait_for()


def the_lesson(tour):
    helper = tour.helper
    helper.act("type_tally", counts=[210, 180, 195, 1204, 188, 223])
    helper.act("show_step", step="tally")
    tour.check("tally", tour.phone, tour.tv)
    rules = [LONG_RULE, *(f"hold at {2 + place % 5}" for place in range(39))]
    helper.act("list_rules", text="\n".join(map(": ".join, zip(CLASS, rules, strict=True))))
    helper.act("show_step", step="rules")
    tour.check("rules", tour.phone, tour.tv)
    helper.act("league", options={"target": 10})
    tour.tv.locator(".standings").wait_for(timeout=120_000)
    tour.tab("Lesson")
    tour.check("league", tour.phone, tour.host, tour.tv)
    tour.check_watching_by_phone("league")
    tour.check_dialog("rival", tour.host, ".scrolling .tools button")
    assert tour.tv.locator("tbody tr").count() == len(CLASS) + 1
    helper.act("pose", me=0, them=0, turn=21)
    tour.check("vote", tour.phone)
    helper.act("reveal")
    tour.tv.locator(".answer").wait_for(timeout=120_000)
    tour.check("answer", tour.phone, tour.tv)


def skunk(tour):
    table, helper, phone = tour.table, tour.helper, tour.phone
    helper.act("show_step", step="game")
    helper.act("start", variant="skunk")
    tour.tab("Game")
    table.throw(6, 6)
    table.throw(5, 6)
    helper.act("sit", name=LONG_NAME)
    tour.check("skunk", phone, tour.host, tour.tv)
    tour.host.close()
    tour.check_watching_by_phone("skunk")
    while not table.state.over:
        table.throw(6, 6)
        helper.act("hold")
    tour.check("skunk-over", phone, tour.tv)
