import pytest

from pigtable.doctor.buttons import ButtonTest
from pigtable.doctor.finding import Status
from pigtable.hardware.gpio import GpioPanel
from pigtable.hardware.panel import Button
from pigtable.hardware.wiring import Wiring
from tests.hardware.doubles import Clock

HOLD, NEXT = Button.HOLD, Button.NEXT


@pytest.mark.parametrize(
    ("fingers", "status", "words"),
    [
        ([(1, HOLD), (1.2, HOLD)], Status.OK, "BCM 5 (physical pin 29), held for 0.2"),
        ([(1, HOLD), (1.2, HOLD), (1.6, HOLD), (3, HOLD)], Status.OK, "held for"),
        ([], Status.FAILED, "Nothing came from BCM 5"),
        ([(1, NEXT), (1.2, NEXT)], Status.FAILED, "Swap the two wires"),
        ([(1, HOLD), (1, NEXT), (1.2, HOLD), (1.2, NEXT)], Status.FAILED, "wires that touch"),
        ([(1, HOLD)], Status.FAILED, "stayed down"),
        ([(1, HOLD), (1.03, HOLD), (1.06, HOLD), (1.3, HOLD)], Status.WARNING, "Raise debounce_ms"),
    ],
)
def test_asked_for_hold(fingers, status, words):
    """Each of `fingers` moves a button the other way, so many seconds in."""
    clock, waiting, down = Clock(), list(fingers), set()
    panel = GpioPanel(Wiring(), mock=True, clock=clock)

    def sleep(seconds):
        clock.sleep(seconds)
        while waiting and clock.now >= 100 + waiting[0][0]:
            button = waiting.pop(0)[1]
            down.symmetric_difference_update({button})
            panel.drive(button, button in down)

    finding = ButtonTest(panel, Wiring(), clock, sleep).run(HOLD)
    assert finding.status is status
    assert words in f"{finding.detail} {finding.cure}"
