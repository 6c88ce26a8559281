"""While the table only calls the dice, every page shows the calls, and none the game that waits."""

from pigtable.match.calls import CallDice, StopCalling
from tests.match.clients import READ, Client, cocked, throw
from tests.web.browsing import TV, button, inspect, shows


def test_pages_follow_the_calls_and_then_return_to_the_game(party, table, browsers):
    ada, _ben = browsers.player(table, "Ada", "Fox"), party.player("Ben")
    party.host().act("start")
    table.throw(6)
    pages = {
        "phone": ada,
        "tv": browsers.open(table.links["watch_url"], TV),
        "host": browsers.open(table.links["host_url"]),
    }
    match = table.app.match
    table.do(lambda: (match.tray_changed(READ), Client(match).do(CallDice())))
    for seen in *[throw(1, 2, 3, 4, 5, 6)] * 3, throw(6), throw(3, 5), throw(4, 4), cocked(5, 6):
        table.do(lambda seen=seen: match.see(seen))
    for name, page in pages.items():
        shows(page, "11?")
        shows(page, "A die is not lying flat.")
        assert button(page, "Hold").count() == 0
        inspect(page, f"calls-{name}")

    table.do(lambda: Client(match).do(StopCalling()))
    button(ada, "Hold").wait_for()
