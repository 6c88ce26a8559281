"""gpiozero's pin factories. Each is asked for by name: its default falls back to others in silence."""

import contextlib
import os
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from pigtable.errors import PigtableError

_DEV = Path("/dev")
# The labels of the chip behind the 40-pin header: Pi 5, Pi 4, and the earlier boards.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class GpioError(PigtableError):
    """The pins cannot be used."""


def mock_pins() -> Any:
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    return MockFactory(pin_class=MockPWMPin)


def real_pins() -> Any:
    """lgpio's pins, the only kind that works on every Pi."""
    lgpio = import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderPin(LGPIOPin):  # type: ignore[misc]
        """Letting go never fails, so that a device which could not be opened still gives its pin up."""

        def close(self) -> None:
            with contextlib.suppress(lgpio.error):
                super().close()

        def _set_frequency(self, value: int | None) -> None:
            try:
                super()._set_frequency(value)
            except lgpio.error:
                if value is not None:
                    raise

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        """gpiozero 2.0.1 ignores `chip=` and guesses a number, which kernels keep changing."""

        def __init__(self, chip: int, handle: int) -> None:
            super(LGPIOFactory, self).__init__()
            self._handle: int | None = handle
            self._chip, self.pin_class = chip, HeaderPin
            # gpiozero shares these among factories, where a dead chip's pins would outlive it.
            self.pins: dict[object, Any] = {}
            self._reservations: dict[object, list[object]] = defaultdict(list)

        def close(self) -> None:
            with contextlib.suppress(lgpio.error):
                super().close()
            self._handle = None

    return HeaderFactory(*_open_header_chip(lgpio))


def import_lgpio() -> Any:
    # Importing lgpio makes a pipe in the working directory, and fails where it cannot.
    with contextlib.ExitStack() as stack:
        if not os.access(".", os.W_OK):
            stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        try:
            import lgpio
        except ImportError:
            raise GpioError("lgpio is not installed. Run 'sudo apt install python3-lgpio'.") from None
    return lgpio


def _open_header_chip(lgpio: Any) -> tuple[int, int]:
    devices = sorted(_DEV.glob("gpiochip[0-9]*"))
    for device in devices:
        number = int(device.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            if lgpio.gpio_get_chip_info(handle)[3] in _HEADER_CHIPS:
                return number, handle
            lgpio.gpiochip_close(handle)
    if not all(os.access(device, os.R_OK | os.W_OK) for device in devices):
        raise GpioError("This user may not open the GPIO chip. Join the gpio group.")
    raise GpioError("No GPIO chip answers. Run 'sudo apt update && sudo apt full-upgrade' and restart.")
