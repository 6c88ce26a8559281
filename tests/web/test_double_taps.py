"""A second tap never lands on what the first brought up. The pages' clock is virtual: see browsing.py."""

import re
from collections import deque

import pytest

from pigtable.match.commands import Access, ChangeSetting, Command, NewGame, Play, Sender
from pigtable.match.roster import Entrant
from pigtable.rules import Hold, Roll, Rules
from pigtable.web import limits
from tests.match.clients import cocked, possible
from tests.web.browsing import button, double_tap, shows, tap
from tests.web.rig import eventually

GAPS = (0, 50, 150, 300, 400, 500)
SIX = Roll((6,))
SKUNK = {"rules": Rules("skunk"), "moves": [Roll((3, 4))]}
FARKLE = {"rules": Rules("farkle"), "moves": [Roll((1, 2, 3, 3, 5, 6))]}

# Goes along a `path` of controls, and taps the last one again after each gap, wherever the page has got to.
# Done inside the page, since a real finger for each of some hundreds of taps would take minutes.
EXPLORE = """async ({ path, gaps, revision }) => {
    const { table, notify } = await import("/web/table.js");
    const until = async (done) => { while (!done()) await new Promise((go) => setTimeout(go, 25)); };
    const nameOf = (each) => (each.ariaLabel ?? (each.closest("label") ?? each).textContent)
        .replace(/.* · /, "").trim()
        || each.querySelector("[aria-label]").ariaLabel;
    const controls = () => [...(document.querySelector("dialog") ?? document)
        .querySelectorAll("a, button:enabled, summary, [type=checkbox]")]
        .filter((each) => each.checkVisibility());
    const touch = async (clientX, clientY, gap) => {
        const target = document.elementFromPoint(clientX, clientY);
        let landed = false;
        const note = (event) => {
            landed ||= Boolean(event.target.closest("a, button, summary, label, select"));
            if (event.target.closest("a")) event.preventDefault();
        };
        document.addEventListener("click", note, true);
        tapGap = gap;
        for (const type of ["pointerdown", "click"]) {
            const where = { clientX, clientY, pointerId: 1, bubbles: true, cancelable: true };
            target.dispatchEvent(new PointerEvent(type, where));
        }
        document.removeEventListener("click", note, true);
        await until(() => !unanswered.size);
        // The list of games comes by a plain request.
        if (landed && document.querySelector("[aria-current=page]")?.textContent === "History")
            await until(() => document.querySelector(".wide"));
        return landed;
    };
    // Painting would cost more than all the rest. A clear page still takes taps.
    if (!document.adoptedStyleSheets.length)
        document.adoptedStyleSheets = [await new CSSStyleSheet().replace(
            "html, dialog, ::backdrop { opacity: 0 }")];
    await until(() => table.revision >= revision);
    document.querySelector("dialog")?.dispatchEvent(new Event("cancel"));
    notify("");
    for (const each of document.querySelectorAll("details")) each.open = false;
    const landed = [];
    for (const [index, name] of path.entries()) {
        const control = controls().find((each) => nameOf(each) === name);
        if (!control) return null;
        control.scrollIntoView({ block: "center" });
        const { x, y, width, height } = control.getBoundingClientRect();
        const last = index === path.length - 1;
        for (const gap of last ? [2000, ...gaps] : [2000]) {
            // No finger comes down in quite the same place twice.
            const did = await touch(x + width / 2 + gap % 7, y + height / 2 - gap % 7, gap);
            if (last) landed.push(did);
        }
    }
    return { landed, controls: controls().map(nameOf) };
}"""


def arrange(table, rules=None, moves=(), seen=None):
    match = table.app.match

    def work():
        for request in NewGame(rules or Rules(), (Entrant("Ada"), Entrant("Ben"))), *map(Play, moves):
            match.send(Command(Sender("test", Access.HOST), match.snapshot.revision, request))
        if seen:
            match.see(seen)
        return match.snapshot.revision

    return table.do(work)


def double_tap_everything(table, page, game, start=(), done=()):
    """Every control that taps reach from the `start`, in this `game`. Returns their names."""
    found, waiting, revision = set(done), deque([tuple(start)]), None
    while waiting:
        path = waiting.popleft()
        for _ in range(2):
            if revision != table.app.match.snapshot.revision:
                revision = arrange(table, **game)
            if seen := page.evaluate(EXPLORE, {"path": path, "gaps": GAPS, "revision": revision}):
                break
            page.reload()  # The page remembers an earlier tap.
        assert seen, f"{path} cannot be reached again"
        assert not path or seen["landed"] == [True] + [False] * len(GAPS), path
        waiting.extend((*path, name) for name in dict.fromkeys(seen["controls"]) if name not in found)
        found.update(seen["controls"])
    return found


@pytest.fixture(autouse=True)
def untiring_table(monkeypatch):
    for rate in ("MESSAGES", "STORED_ACTIONS"):
        monkeypatch.setattr(limits, rate, limits.Rate(10_000, 100))


def test_no_control_of_the_hosts_page_takes_a_second_tap(table, browsers):
    host = browsers.open(table.links["host_url"])
    host.route(re.compile(r"/checks|\.pdf"), lambda slow: slow.abort())
    done = {"Game", "Players", "Lesson", "History", "Settings"}
    done = double_tap_everything(table, host, {}, ["History"], done)
    for game in (
        {"moves": [SIX]},
        {"moves": [SIX], "seen": possible(4)},
        {"moves": [SIX], "seen": cocked(4)},
        {"rules": Rules(target=10), "moves": [SIX, SIX, Hold()]},
        SKUNK,
        FARKLE,
    ):
        done = double_tap_everything(table, host, game, ["Game"], done)
    for tab in ("Lesson", "Players", "Settings"):
        done = double_tap_everything(table, host, {}, [tab], done)
    assert {"Hold", "Yes, pass", "Play again", "Yes, score it", "Remove Ada", "Everyone sits"} <= done
    assert {"throw 4", "throw 5"} <= done
    assert len(done) > 100


def test_no_control_of_a_players_page_takes_a_second_tap(table, browsers):
    ada = browsers.player(table, "Ada", "Fox")
    # These leave her page for another, so they come last.
    done = last = ("Be the host", "I am someone else")
    for game in ({"moves": [SIX]}, SKUNK):
        done = double_tap_everything(table, ada, game, done=done)
    for name in last:
        done = double_tap_everything(table, ada, {}, ["Ada", name], done | {"Ben"})
    assert {"Hold", "Yes, pass", "Sit", "Stand up again", "Save", "Cancel", "Just watch"} <= done


def test_a_real_finger_does_each_thing_once(table, browsers):
    newcomer, host = browsers.open(table.links["url"]), browsers.open(table.links["host_url"])
    newcomer.get_by_label("Your name").fill("Ada")
    double_tap(button(newcomer, "Fox"), 500)
    shows(newcomer, "Be the host")
    table.do(
        lambda: table.app.match.send(
            Command(Sender("test", Access.HOST), 0, ChangeSetting("wait_after_bust", True))
        )
    )

    arrange(table, Rules(target=10))
    double_tap(button(host, "4"), 0)
    double_tap(button(host, "Hold"), 500)
    assert (table.state.scores["Ada"], table.state.current, host.get_by_role("dialog").count()) == (
        4,
        "Ben",
        0,
    )
    tap(host, "1")
    double_tap(button(host, "Carry on"), 300)
    assert (table.state.current, host.get_by_role("dialog").count()) == ("Ada", 0)
    tap(host, "3", "3")
    double_tap(button(host, "Hold and win!"), 150)
    assert table.state.winners == ("Ada",)

    arrange(table, **FARKLE)
    double_tap(button(host, "throw 5"), 150)
    tap(host, "2", "2", "2", "3", "throw 4", "6")
    assert table.state.turn_sum == "150 + 200 = 350"

    arrange(table, **SKUNK)
    double_tap(button(newcomer, "Sit"), 500)
    assert table.state.standing == ("Ben",)
    button(newcomer, "Stand up again").press("Enter")
    eventually(lambda: table.state.standing == ("Ada", "Ben"))

    # However long the table takes over the first tap, the second is not sent.
    with table.stalled():
        for _ in range(2):
            button(host, "Everyone sits").click()
        shows(host, "Waiting for the table")
        assert host.evaluate("unanswered.size") == 1
