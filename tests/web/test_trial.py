"""The host tries the camera with real throws."""

import json

from pigtable.app.devices import SimulatedFeed
from tests.web.browsing import button, inspect, shows, tap
from tests.web.rig import Party


def test_the_host_confirms_and_corrects_throws_and_gets_the_score(switch_on, browsers):
    table = switch_on(open_feed=SimulatedFeed)
    host = browsers.open(table.links["host_url"])
    tap(host, "Settings", "Try ten throws")
    shows(host, "Throw 1 of 10")
    table.do(lambda: table.app.devices.simulated.simulator.throw([4]))
    shows(host, "Is this right?")
    inspect(host, "ten-throws")
    tap(host, "Yes", "It missed one")
    inspect(host, "ten-throws-entry")
    tap(host, "6")
    shows(host, "Throw 3 of 10")
    tap(host, "Finish")
    shows(host, "1 of 2 right")
    inspect(host, "ten-throws-score")
    assert table.page.title == "1 of 2 right"
    tap(host, "Done")
    button(host, "Try ten throws").wait_for()


def test_only_the_host_may_start_them_and_nonsense_is_refused(switch_on):
    party = Party(switch_on(open_feed=SimulatedFeed))
    host, watcher = party.host(), party.watcher()
    assert watcher.http("/api/host/trial", json.dumps({"reply": "start"}).encode()).status == 403
    for nonsense in ({"reply": "dance"}, {"reply": "faces", "step": 0, "faces": ["six"]}, {"reply": "stop"}):
        assert host.http("/api/host/trial", json.dumps(nonsense).encode()).status == 400
    assert host.http("/api/host/trial").json["trial"] is None
    host.close()
    watcher.close()
