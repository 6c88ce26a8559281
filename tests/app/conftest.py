from contextlib import ExitStack

import pytest

from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import VirtualClock
from pigtable.app.devices import SimulatedFeed
from pigtable.rules import Rules
from tests.app.rig import Rig


@pytest.fixture
def switch_on():
    """Starts a table as `pigtable play` does. With `players=None` it resumes or opens the menu."""
    with ExitStack() as tables:

        def start(players=("Ada", "Ben"), open_feed=SimulatedFeed, mock_pins=True, rules=None, **plan):
            moves, parts, rules = [], tables.enter_context(ExitStack()), rules or Rules()
            plan = Plan(
                open_feed,
                mock_pins,
                lambda moved: moves.append(moved.record),
                VirtualClock(),
                rules=rules,
                **plan,
            )
            app = parts.enter_context(assemble(plan))
            app.match.resume() if players is None else app.panel.start(rules, players)
            app.step()
            return Rig(app, moves, parts)

        yield start


@pytest.fixture
def table(switch_on):
    return switch_on()
