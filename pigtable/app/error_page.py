"""On the appliance nobody reads standard error, so what stops the table starting goes on the screen."""

from collections.abc import Callable

from pigtable.app.clock import Clock
from pigtable.app.monitor import Monitor
from pigtable.errors import PigtableError
from pigtable.hardware.service import ServiceNotifier
from pigtable.messages.language import _
from pigtable.panel.view import Message, View

_SECONDS_SHOWN = 5.0


def show_error(error: PigtableError, monitor: Monitor, clock: Clock, stop: Callable[[], bool]) -> None:
    """Return after a few seconds, for another try. systemd hears that the service is up meanwhile."""
    view = View(
        Message(
            _("The table cannot start"),
            (*str(error).splitlines(), _("It starts once this is put right.")),
            True,
        )
    )
    notifier = ServiceNotifier()
    notifier.ready()
    until = clock.now() + _SECONDS_SHOWN
    while (now := clock.now()) < until and not stop():
        monitor.poll()
        monitor.draw(view, now)
        notifier.alive(now)
        clock.wait_until(now + 0.2)
