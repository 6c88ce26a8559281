"""The buttons, the LED and the buzzer. Real and mock pins differ only in gpiozero's pin factory."""

import contextlib
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import gpiozero

from pigtable.hardware.cues import REST, pitch_at
from pigtable.hardware.panel import Button, ButtonEvent, GpioError, Part, PinCue, PinFault
from pigtable.hardware.pins import mock_pins, real_pins
from pigtable.hardware.wiring import Wiring, describe_pin

_CHECK_SECONDS = 3.0
# Longer than any press that means something.
_JAMMED_SECONDS = 5.0
_LABELS = {
    Part.HOLD: "The Hold button",
    Part.NEXT: "The Next button",
    Part.LED: "The LED",
    Part.BUZZER: "The buzzer",
}
_COMPLAINTS = {
    PinFault.STUCK: "is stuck down. Free it, or check its wires and 'active' in the settings.",
    PinFault.BUSY: "is busy. Stop the program or overlay using it, or move it.",
    PinFault.FAILED: "failed ({}). Run 'pigtable doctor'.",
}


class GpioPanel:
    """Never raises for a fault. Each part fails alone, shows in `problem`, and is tried again.

    A button that stays down is reported as let go, so that it cannot block the other one.
    """

    def __init__(self, wiring: Wiring, *, mock: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.pins: Any = None
        """gpiozero's pin factory, or None while the chip cannot be opened."""
        self._wiring = wiring
        self._mock = mock
        self._clock = clock
        # Also what keeps the devices alive: gpiozero closes one that is garbage-collected.
        self._devices: dict[Part, Any] = {}
        self._faults: dict[Part | None, GpioError] = {}
        self._edges: deque[ButtonEvent] = deque()
        self._down_since: dict[Button, float] = {}
        self._cue: tuple[PinCue, float, bool] | None = None
        self._outputs = {Part.LED: REST, Part.BUZZER: REST}
        self._check()

    @property
    def problem(self) -> GpioError | None:
        return next((self._faults[part] for part in (None, *Part) if part in self._faults), None)

    def poll(self) -> list[ButtonEvent]:
        now = self._clock()
        if now >= self._next_check:
            self._check()
        self._advance_cue()
        events = []
        while self._edges:
            edge = self._edges.popleft()
            if (part := Part(edge.button.value)) in self._devices:
                self._faults.pop(part, None)
            if edge.down == (edge.button in self._down_since):
                continue
            events.append(edge)
            if edge.down:
                self._down_since[edge.button] = edge.time
            else:
                del self._down_since[edge.button]
        for button, since in list(self._down_since.items()):
            if now - since >= _JAMMED_SECONDS:
                del self._down_since[button]
                self._report(Part(button.value), PinFault.STUCK)
                events.append(ButtonEvent(button, False, now))
        return events

    def play(self, cue: PinCue, sound: bool = True) -> None:
        self._cue = cue, self._clock(), sound
        self._advance_cue()

    def drive(self, button: Button, down: bool) -> None:
        """Move a mock pin as a finger on that button would."""
        if not self._mock:
            raise ValueError("Only mock pins can be driven.")
        wiring = getattr(self._wiring, button.value)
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
            unforeseen = f"The buttons are not working ({error!r}). Run the installer again."
            self._faults[None] = (
                error if isinstance(error, GpioError) else GpioError(PinFault.NO_CHIP, unforeseen)
            )
            return
        self._faults.pop(None, None)
        for part in Part:
            with self._guarding(part):
                if part in self._devices:
                    _ = self._devices[part].value
                elif getattr(self._wiring, part.value).pin is not None:
                    self._open(part)
        if not self._devices:
            self._close_chip()

    def _open(self, part: Part) -> None:
        wiring = getattr(self._wiring, part.value)
        self._faults.pop(part, None)
        if part in self._outputs:
            toned = part is Part.BUZZER and wiring.kind == "passive"
            kind = gpiozero.PWMOutputDevice if toned else gpiozero.DigitalOutputDevice
            self._devices[part] = kind(wiring.pin, active_high=wiring.active == "high", pin_factory=self.pins)
            self._outputs[part] = REST
            return
        # Not gpiozero.Button, whose thread times long presses on the real clock; the table times them.
        device = self._devices[part] = gpiozero.DigitalInputDevice(
            wiring.pin,
            pull_up=wiring.active == "low",
            bounce_time=wiring.debounce_ms / 1000 or None,
            pin_factory=self.pins,
        )
        button = Button(part.value)
        # One exception in a callback would end lgpio's only event thread, so these only queue.
        device.when_activated = lambda: self._edges.append(ButtonEvent(button, True, self._clock()))
        device.when_deactivated = lambda: self._edges.append(ButtonEvent(button, False, self._clock()))
        if device.is_active:
            self._report(part, PinFault.STUCK)

    def _advance_cue(self) -> None:
        if self._cue is None:
            return
        cue, start, sound = self._cue
        pitch = pitch_at(cue, self._clock() - start)
        for part, wanted in ((Part.LED, pitch), (Part.BUZZER, pitch if sound else REST)):
            if part in self._devices and wanted != self._outputs[part]:
                self._outputs[part] = wanted
                with self._guarding(part):
                    _set_output(self._devices[part], wanted)

    @contextlib.contextmanager
    def _guarding(self, part: Part) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # lgpio's errors share no base with gpiozero's.
            busy = "busy" in str(error) or isinstance(error, gpiozero.GPIOPinInUse)
            self._report(part, PinFault.BUSY if busy else PinFault.FAILED, str(error))
            self._close_part(part)
            # A half-made device keeps its pin reserved for as long as the traceback's frames hold it.
            traceback.clear_frames(error.__traceback__)

    def _report(self, part: Part, fault: PinFault, detail: str = "") -> None:
        pin = getattr(self._wiring, part.value).pin
        message = f"{_LABELS[part]} on {describe_pin(pin)} {_COMPLAINTS[fault].format(detail)}"
        self._faults[part] = GpioError(fault, message, part, pin)

    def _close_part(self, part: Part) -> None:
        if device := self._devices.pop(part, None):
            with contextlib.suppress(Exception):
                device.close()
        if part not in self._outputs:
            self._edges.append(ButtonEvent(Button(part.value), False, self._clock()))

    def _close_chip(self) -> None:
        for part in list(self._devices):
            self._close_part(part)
        pins, self.pins = self.pins, None
        if pins:
            with contextlib.suppress(Exception):
                pins.close()


def _set_output(device: Any, pitch: int) -> None:
    if isinstance(device, gpiozero.PWMOutputDevice):
        if pitch:
            device.frequency = pitch
        device.value = 0.5 if pitch else 0
    else:
        device.value = bool(pitch)
