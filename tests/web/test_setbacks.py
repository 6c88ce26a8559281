"""Whatever is refused, displaced, waiting or failed says so on the page, and there is a way on."""

from pigtable.rules import Roll
from tests.match.clients import READ, ROLLING, throw
from tests.web.browsing import button, inspect, shows, tap
from tests.web.rig import eventually


def test_pass_asks_first_and_a_hold_that_comes_too_late_says_so(party, table, browsers):
    ada, _, host = browsers.player(table, "Ada", "Fox"), party.player("Ben"), party.host()
    host.act("start")
    table.throw(6)
    shows(ada, "Hold")
    tap(ada, "Pass")
    shows(ada, "Give up 6 points?")
    inspect(ada, "pass")
    host.act("hold")
    tap(ada, "Yes, pass")
    shows(ada, "The game has moved on")
    assert (table.state.scores["Ada"], table.state.current, ada.get_by_role("dialog").count()) == (
        6,
        "Ben",
        0,
    )

    table.throw(1)
    table.throw(5)
    match = table.app.match
    ada.locator(".turn").get_by_role("img", name="5").wait_for()
    table.do(lambda: match.tray_changed(ROLLING))
    tap(ada, "Hold")
    shows(ada, "Waiting for the dice")
    assert host.look()["referee"]["waiting"]
    table.do(lambda: (match.see(throw(1)), match.tray_changed(READ)))
    shows(ada, "Too late: the dice came first.")


def test_a_player_mends_her_name_and_hears_of_each_setback(party, table, browsers):
    ada, host = browsers.player(table, "Adda", "Fox"), party.host()
    tap(ada, "Adda")
    ada.get_by_label("Your name").fill("Ada")
    inspect(ada, "rename")
    tap(ada, "Save")
    assert [each["name"] for each in host.look()["lobby"]] == ["Ada"]

    ada.get_by_role("link", name="Just watch").click()
    ada.get_by_role("link", name="Back").click()
    tap(ada, "Be the host")
    host.act("allow", number=host.look()["guests"]["asks"][0]["number"], yes=False)
    shows(ada, "That was not allowed.")

    other = party.player("Ada")
    host.act("allow", number=other.parts["you"]["asked"]["number"], yes=True)
    shows(ada, "This device no longer has its name.")
    inspect(ada, "displaced")
    host.act("change_secret")
    shows(ada, "The host has signed this device out.")


def test_a_correction_outlives_later_throws_and_a_sheet_that_fails_says_why(party, table, browsers):
    helper = party.host()
    helper.act("add_player", name="Ada")
    helper.act("add_player", strategy="optimal")
    helper.act("start")
    table.throw(4)
    host = browsers.open(table.links["host_url"])
    tap(host, "Correct a roll", "4 Ada")
    helper.act("hold")
    eventually(lambda: any(isinstance(move, Roll) for move in table.app.match.snapshot.game.moves[2:]))
    button(host.get_by_role("dialog"), "5").click()
    eventually(lambda: table.state.scores["Ada"] == 5)

    tap(host, "History")
    host.route(
        "**/sheets.pdf*", lambda route: route.fulfill(status=400, json={"error": "x", "text": "No paper."})
    )
    host.get_by_role("link", name="Score sheets").click()
    shows(host, "No paper.")


def test_a_page_waits_out_failed_requests_and_offers_the_tables_name_if_sockets_fail(table, browsers):
    page = browsers.open("about:blank")
    for lost in ("**/words.json", "**/host/game.js"):
        page.route(lost, lambda route: route.abort(), times=1)
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(address) { super(address.replace("as=host", "as=nobody")); }
    };""")
    page.goto(table.links["host_url"])
    shows(page, "Looking for the table")
    link = page.get_by_role("link", name="Try another way").get_attribute("href")
    assert link.endswith(f".local:{table.port}/host#{table.links['host_url'].partition('#')[2]}")
    inspect(page, "another-way")
