"""gpiozero's pin factories. Each is asked for by name: its default falls back to others in silence."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pigtable.hardware.panel import GpioError, PinFault

_DEV = Path("/dev")
# The labels of the chip behind the 40-pin header: Pi 5, Pi 4, and the earlier boards.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def mock_pins() -> Any:
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    return MockFactory(pin_class=MockPWMPin)


def real_pins() -> Any:
    """lgpio's pins, the only kind that works on every Pi."""
    lgpio = import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderPin(LGPIOPin):  # type: ignore[misc]
        """Letting go never fails, so that a device on a dead chip still gives its pin up."""

        def close(self) -> None:
            with contextlib.suppress(lgpio.error):
                super().close()

        @LGPIOPin.frequency.setter  # type: ignore[untyped-decorator]
        def frequency(self, hertz: int | None) -> None:
            with contextlib.suppress(lgpio.error) if hertz is None else contextlib.nullcontext():
                LGPIOPin.frequency.fset(self, hertz)

    pins = LGPIOFactory(chip=_header_chip(lgpio))
    pins.pin_class = HeaderPin
    return pins


def import_lgpio() -> Any:
    # Importing lgpio makes a pipe in the working directory, and fails where it cannot.
    with contextlib.nullcontext() if os.access(".", os.W_OK) else _in_a_scratch_folder():
        try:
            import lgpio
        except ImportError:
            raise _no_chip("lgpio is not installed. Run 'sudo apt install python3-lgpio'.") from None
    return lgpio


@contextlib.contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    # Under sudo the folder may be another user's home, to which there is no way back.
    back = Path.cwd() if os.access(".", os.X_OK) else Path("/")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        try:
            yield
        finally:
            os.chdir(back)


def _header_chip(lgpio: Any) -> int:
    """Found by its label, since kernels keep changing its number."""
    devices = sorted(_DEV.glob("gpiochip[0-9]*"))
    for device in devices:
        number = int(device.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in _HEADER_CHIPS:
                return number
    if not all(os.access(device, os.R_OK | os.W_OK) for device in devices):
        raise _no_chip("This user may not open the GPIO chip. Join the gpio group.")
    raise _no_chip("No GPIO chip answers. Run 'sudo apt update && sudo apt full-upgrade' and restart.")


def _no_chip(reason: str) -> GpioError:
    return GpioError(PinFault.NO_CHIP, f"The buttons are not working. {reason}")
