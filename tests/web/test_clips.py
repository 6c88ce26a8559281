"""The host watches a clip, keeps it, downloads the report and deletes the clip."""

import zipfile

from pigtable.app.devices import SimulatedFeed
from tests.web.browsing import inspect, tap
from tests.web.rig import eventually

PAINTED = "() => document.querySelector('dialog canvas')?.width === 400"


def test_a_clip_goes_from_the_tray_to_a_report(switch_on, browsers):
    table = switch_on(open_feed=SimulatedFeed)
    table.do(lambda: table.app.panel.start(table.app.match.snapshot.next_game.rules, ["Ada", "Ben"]))
    table.do(lambda: table.app.devices.simulated.simulator.throw([4]))
    eventually(lambda: table.state.turn_total == 4)
    host = browsers.open(table.links["host_url"])
    tap(host, "Keep a clip of that")
    eventually(lambda: host.evaluate(PAINTED))
    inspect(host, "keep-a-clip")
    assert not list(table.folder.rglob("*.mkv"))
    tap(host, "Yes, keep it")
    host.get_by_text("The clip is kept.").first.wait_for()
    tap(host, "Settings")
    with host.expect_download() as download:
        host.get_by_text("Download the report").click()
    with zipfile.ZipFile(download.value.path()) as report:
        assert [name.split(".")[1] for name in report.namelist()] == ["jpg", "mkv", "csv", "json"]
        assert str(table.folder).encode() not in report.read("table.json")
    inspect(host, "report")
    host.get_by_role("button", name="A kept clip").click()
    eventually(lambda: host.evaluate(PAINTED))
    tap(host, "Delete the clip")
    eventually(lambda: not list(table.folder.rglob("*.mkv")))
