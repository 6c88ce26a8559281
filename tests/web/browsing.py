"""Devices in one Chromium, each with cookies of its own.

With PIGTABLE_SHOTS naming a folder, `inspect` also saves each page there at every size.
"""

import os
import re
import warnings
from pathlib import Path

PHONE, TABLET, TV = (320, 568), (820, 1100), (1920, 1080)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RUN_AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id}: ${found.nodes[0].html} ${found.nodes[0].failureSummary}`)"""

# Counts the actions that have had no reply, so that no test taps faster than a person sees the effect.
COUNT_UNANSWERED = """window.unanswered = new Set();
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    const { id } = JSON.parse(text);
    if (id) unanswered.add(id);
    this.addEventListener("message", ({ data }) => JSON.parse(data).id === id && unanswered.delete(id));
    this.addEventListener("close", () => unanswered.delete(id));
    send.call(this, text);
};"""

# The clock by which a page tells taps apart. It moves only when a finger or key comes down: by `tapGap` ms,
# which is that of an unhurried person unless `double_tap` has set it.
VIRTUAL_CLOCK = """{
    let now = 0;
    window.tapGap = 2000;
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (now += tapGap), true);
}"""


class Browsers:
    def __init__(self, chromium):
        self._chromium, self._contexts, self.faults = chromium, [], []

    def open(self, link, size=PHONE):
        context = self._chromium.new_context(viewport=_viewport(size), reduced_motion="reduce")
        self._contexts.append(context)
        context.add_init_script(COUNT_UNANSWERED + VIRTUAL_CLOCK)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on(
            "console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text)
        )
        page.goto(link)
        return page

    def player(self, table, name, animal, size=PHONE):
        """One scan, a name and an animal."""
        page = self.open(table.links["url"], size)
        page.get_by_label("Your name").fill(name)
        tap(page, animal)
        button(page, name).wait_for()
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()
        answered(page)


def double_tap(control, gap=300):
    """Tap, let the page change, and tap the same place `gap` ms later by the page's clock."""
    page = control.page
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    control.click()
    answered(page)
    page.evaluate("(gap) => { tapGap = gap; }", gap)
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("tapGap = 2000")
    answered(page)


def answered(page):
    page.wait_for_function("() => !unanswered.size")


def shows(page, text):
    # Case matters: "Your turn" is not "Wait for your turn".
    page.locator("#page").get_by_text(re.compile(re.escape(text))).first.wait_for()


def inspect(page, name, sizes=(PHONE, TABLET, TV)):
    """Nothing is wider than the page, and axe-core finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if AXE.exists():
        page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text()}\n}} }}")
        found = page.evaluate(RUN_AXE)
        assert not found, f"{name}: {found}"
    else:
        warnings.warn("axe-core is missing, so pages were not audited. Run 'npm ci'.", stacklevel=2)
    if folder := os.environ.get("PIGTABLE_SHOTS"):
        was = page.viewport_size
        for size in sizes:
            page.set_viewport_size(_viewport(size))
            whole = not page.locator("dialog, .thumb").count()
            page.screenshot(path=Path(folder, f"{size[0]}-{name}.png"), full_page=whole)
        page.set_viewport_size(was)


def _viewport(size):
    return {"width": size[0], "height": size[1]}
