"""A second tap never lands on what the first brought up. The pages' clock is virtual: see browsing.py."""

from collections import deque

import pytest

from pigtable.match.commands import Access, ChangeSetting, Command, NewGame, Play, Sender
from pigtable.match.roster import Entrant
from pigtable.rules import Hold, Roll, Rules
from pigtable.web import limits
from tests.match.clients import cocked, possible
from tests.web.browsing import button, double_tap, shows, tap
from tests.web.rig import Party, eventually

GAPS = (0, 50, 150, 300, 400, 500)

# Goes along a `path` of controls, and taps the last one again after each gap, wherever the page has got to.
# Done inside the page, since a real finger for each of some hundreds of taps would take minutes.
EXPLORE = """async ({ path, gaps, revision }) => {
    const { table } = await import("/web/table.js");
    const until = async (done) => { while (!done()) await new Promise((go) => setTimeout(go, 10)); };
    const nameOf = (each) => (each.ariaLabel ?? (each.closest("label") ?? each).textContent).trim()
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
        return landed;
    };
    await until(() => table.revision >= revision);
    document.querySelector("dialog")?.dispatchEvent(new Event("cancel"));
    (await import("/web/table.js")).notify("");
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


def arrange(table, rules, *moves, seen=None, others=("Ben",)):
    match = table.app.match

    def work():
        for request in NewGame(rules, tuple(map(Entrant, ("Ada", *others)))), *map(Play, moves):
            match.send(Command(Sender("test", Access.HOST), match.snapshot.revision, request))
        if seen:
            match.see(seen)
        return match.snapshot.revision

    return table.do(work)


def double_tap_everything(page, set_up, start=(), done=()):
    """Every control that can be reached from the `start`, by any taps. Returns their names."""
    found, waiting = set(done), deque([tuple(start)])
    while waiting:
        path = waiting.popleft()
        for _ in range(2):
            if seen := page.evaluate(EXPLORE, {"path": path, "gaps": GAPS, "revision": set_up()}):
                break
            page.reload()  # The page remembers an earlier tap.
        # A control that an earlier tap has done away with for good is not there to be tapped.
        if seen is None:
            found.discard(path[-1])
            continue
        assert not path or seen["landed"] == [True] + [False] * len(GAPS), path
        waiting.extend((*path, name) for name in dict.fromkeys(seen["controls"]) if name not in found)
        found.update(seen["controls"])
    return found


@pytest.fixture(autouse=True)
def untiring_table(monkeypatch):
    for rate in ("MESSAGES", "STORED_ACTIONS"):
        monkeypatch.setattr(limits, rate, limits.Rate(10_000, 100))


def test_no_control_of_the_hosts_page_takes_a_second_tap(table, browsers):
    host, six = browsers.open(table.links["host_url"]), Roll((6,))
    tabs = done = {"Game", "Players", "Lesson", "History", "Settings"}
    for rules, moves, seen in (
        (Rules(), [six], None),
        (Rules(), [six], possible(4)),
        (Rules(), [six], cocked(4)),
        (Rules(target=10), [six, six, Hold()], None),
        (Rules("skunk"), [Roll((3, 4))], None),
    ):
        set_up = lambda: arrange(table, rules, *moves, seen=seen)  # noqa: B023, E731
        done = double_tap_everything(host, set_up, done=done)
    for tab in sorted(tabs - {"Game"}):
        done = double_tap_everything(host, lambda: arrange(table, Rules()), [tab], done)
    assert {
        "Hold",
        "Yes, pass",
        "Play again",
        "Yes, score it",
        "Start Pig",
        "Remove Ada",
        "Everyone sits",
    } <= done
    assert len(done) > 80


def test_no_control_of_a_players_page_takes_a_second_tap(table, browsers):
    ada = browsers.player(table, "Ada", "Fox")
    # These leave her page for another, so they come last.
    last = {"I am someone else", "Be the host"}
    done = double_tap_everything(ada, lambda: arrange(table, Rules(), Roll((6,))), done=last)
    done = double_tap_everything(ada, lambda: arrange(table, Rules("skunk"), Roll((3, 4))), done=done)
    done = double_tap_everything(
        ada, lambda: arrange(table, Rules()), done=done, start=["Ada", "Be the host"]
    )
    done = double_tap_everything(
        ada, lambda: arrange(table, Rules()), done=done, start=["Ada", "I am someone else"]
    )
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

    arrange(table, Rules("skunk"), Roll((3, 4)))
    double_tap(button(newcomer, "Sit"), 500)
    assert table.state.standing == ("Ben",)
    button(newcomer, "Stand up again").press("Enter")
    eventually(lambda: table.state.standing == ("Ada", "Ben"))


def test_a_tap_stays_shut_out_for_as_long_as_the_table_takes_to_answer_the_first(table, browsers):
    host = browsers.open(table.links["host_url"])
    arrange(table, Rules())
    button(host, "5").wait_for()
    with table.stalled():
        for _ in range(2):
            button(host, "5").click()
        shows(host, "Waiting for the table")
    shows(host, "Take back Ada's 5")
    assert Party(table).host().look()["board"]["terms"] == [5]
