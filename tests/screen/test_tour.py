import pytest

from pigtable.screen.art import ICONS
from tests.screen.proofreading import faults, laid_out
from tests.screen.samples import NAMES, SIZES
from tests.screen.tour import tour


@pytest.fixture(scope="module")
def views():
    return {name: stop.view for name, stop in tour(target=20).items()}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_all_that_a_real_table_says_fits(views, size):
    found = {name: faults(laid_out(view, size), NAMES) for name, view in views.items()}
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_every_icon_that_the_table_names_is_drawn(views):
    items = [
        item
        for view in views.values()
        for item in getattr(view.page, "items", getattr(view.page, "rows", ()))
    ]
    icons = {item.icon for item in items if item.icon}
    assert len(icons) > 5
    assert icons <= ICONS
