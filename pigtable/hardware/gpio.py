"""The buttons, the LED and the buzzer. Real and mock pins differ only in gpiozero's pin factory."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import gpiozero

from pigtable.hardware.cues import REST, pitch_at
from pigtable.hardware.panel import Button, ButtonEvent, Cue
from pigtable.hardware.pins import GpioError, mock_pins, real_pins
from pigtable.hardware.wiring import ButtonWiring, Wiring, describe_pin

_CHECK_SECONDS = 3.0
_LABELS = {"hold": "The Hold button", "next": "The Next button", "led": "The LED", "buzzer": "The buzzer"}


class GpioPanel:
    """Never raises for a fault. Each part fails alone, shows in `problem`, and is tried again."""

    def __init__(self, wiring: Wiring, *, mock: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.pins: Any = None
        """gpiozero's pin factory, or None while the chip cannot be opened."""
        self._wiring = wiring
        self._mock = mock
        self._clock = clock
        # Also what keeps the devices alive: gpiozero closes one that is garbage-collected.
        self._devices: dict[str, Any] = {}
        self._faults: dict[str, str] = {}
        self._edges: deque[ButtonEvent] = deque()
        self._down: set[Button] = set()
        self._cue: tuple[Cue, float, bool] | None = None
        self._outputs = {"led": REST, "buzzer": REST}
        self._check()

    @property
    def problem(self) -> str | None:
        return next((self._faults[part] for part in ("chip", *_LABELS) if part in self._faults), None)

    def poll(self) -> list[ButtonEvent]:
        if self._clock() >= self._next_check:
            self._check()
        self._advance_cue()
        events = []
        while self._edges:
            edge = self._edges.popleft()
            if edge.button.value in self._devices:
                self._faults.pop(edge.button.value, None)
            if edge.down != (edge.button in self._down):
                self._down ^= {edge.button}
                events.append(edge)
        return events

    def play(self, cue: Cue, sound: bool = True) -> None:
        self._cue = cue, self._clock(), sound
        self._advance_cue()

    def drive(self, button: Button, down: bool) -> None:
        """Move a mock pin as a finger on that button would."""
        if not self._mock:
            raise GpioError("Only mock pins can be driven.")
        wiring = self._button_wiring(button)
        pin = self.pins.pin(wiring.pin)
        if down == (wiring.active == "high"):
            pin.drive_high()
        else:
            pin.drive_low()
        # A mock pin records every change for ever.
        pin.clear_states()

    def close(self) -> None:
        self._next_check = float("inf")
        self._close_chip()

    def _check(self) -> None:
        """Open whatever is missing, and read whatever is open to see that it still answers."""
        self._next_check = self._clock() + _CHECK_SECONDS
        try:
            self.pins = self.pins or (mock_pins() if self._mock else real_pins())
        except Exception as error:
            reason = str(error) if isinstance(error, GpioError) else f"GPIO failed ({error!r})."
            self._faults["chip"] = f"The buttons are not working. {reason}"
            return
        self._faults.pop("chip", None)
        for part in _LABELS:
            with self._guarding(part):
                if part in self._devices:
                    _ = self._devices[part].value
                elif getattr(self._wiring, part).pin is not None:
                    self._open(part)
        if not self._devices:
            self._close_chip()

    def _open(self, part: str) -> None:
        wiring = getattr(self._wiring, part)
        if part in self._outputs:
            toned = part == "buzzer" and wiring.kind == "passive"
            kind = gpiozero.PWMOutputDevice if toned else gpiozero.DigitalOutputDevice
            self._devices[part] = kind(wiring.pin, active_high=wiring.active == "high", pin_factory=self.pins)
            self._outputs[part] = REST
        else:
            self._open_button(Button(part))
            if self._devices[part].is_active:
                where = f"{_LABELS[part]} on {describe_pin(wiring.pin)}"
                self._faults[part] = f"{where} is stuck down. Check its wires, and 'active' in the settings."
                return
        self._faults.pop(part, None)

    def _open_button(self, button: Button) -> None:
        wiring = self._button_wiring(button)
        # Not gpiozero.Button, whose thread times long presses on the real clock; the table times them.
        device = self._devices[button.value] = gpiozero.DigitalInputDevice(
            wiring.pin,
            pull_up=wiring.active == "low",
            bounce_time=wiring.debounce_ms / 1000 or None,
            pin_factory=self.pins,
        )
        # One exception in a callback would end lgpio's only event thread, so these only queue.
        device.when_activated = lambda: self._edges.append(ButtonEvent(button, True, self._clock()))
        device.when_deactivated = lambda: self._edges.append(ButtonEvent(button, False, self._clock()))

    def _button_wiring(self, button: Button) -> ButtonWiring:
        return self._wiring.hold if button is Button.HOLD else self._wiring.next

    def _advance_cue(self) -> None:
        if self._cue is None:
            return
        cue, start, sound = self._cue
        pitch = pitch_at(cue, self._clock() - start)
        for part, wanted in (("led", pitch), ("buzzer", pitch if sound else REST)):
            if part in self._devices and wanted != self._outputs[part]:
                self._outputs[part] = wanted
                with self._guarding(part):
                    _set_output(self._devices[part], wanted)

    @contextlib.contextmanager
    def _guarding(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # lgpio's errors share no base with gpiozero's.
            where = f"{_LABELS[part]} on {describe_pin(getattr(self._wiring, part).pin)}"
            if "busy" in str(error) or isinstance(error, gpiozero.GPIOPinInUse):
                self._faults[part] = f"{where} is busy. Stop the program or overlay using it, or move it."
            else:
                self._faults[part] = f"{where} failed ({error}). Run 'pigtable doctor'."
            self._close_part(part)

    def _close_part(self, part: str) -> None:
        if device := self._devices.pop(part, None):
            try:
                device.close()
            except Exception:
                # Or gpiozero would try again when collecting it, and reset a pin that is back in use.
                device._pin = None
                self.pins.release_all(device)
        if part not in self._outputs:
            self._edges.append(ButtonEvent(Button(part), False, self._clock()))

    def _close_chip(self) -> None:
        for part in list(self._devices):
            self._close_part(part)
        if self.pins:
            self.pins.close()
        self.pins = None


def _set_output(device: Any, pitch: int) -> None:
    if isinstance(device, gpiozero.PWMOutputDevice):
        if pitch:
            device.frequency = pitch
        device.value = 0.5 if pitch else 0
    else:
        device.value = bool(pitch)
