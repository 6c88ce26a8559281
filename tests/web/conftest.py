import shutil

import pytest

from tests.web.browsing import Browsers
from tests.web.rig import Party, Table

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def switch_on(tmp_path):
    tables = []

    def start(**options):
        tables.append(Table(tmp_path / "table", **options))
        return tables[-1]

    yield start
    for table in tables:
        table.stop()


@pytest.fixture
def table(switch_on):
    return switch_on()


@pytest.fixture
def party(table):
    party = Party(table)
    yield party
    for phone in party.phones:
        phone.close()


@pytest.fixture(scope="session")
def launch_chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("there is no chromium on PATH")
    with api.sync_playwright() as playwright:
        api.expect.set_options(timeout=30_000)
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


@pytest.fixture(scope="session")
def chromium(launch_chromium):
    browser = launch_chromium()
    yield browser
    browser.close()


@pytest.fixture
def browsers(chromium):
    browsers = Browsers(chromium)
    yield browsers
    browsers.close()
    assert browsers.faults == []
