"""The live test: someone presses a button, and we say what the pins did."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from pigtable.doctor.finding import Finding, Status, from_fault
from pigtable.hardware.panel import Button, ButtonEvent, Panel, Part, PinCue, PinFault
from pigtable.hardware.wiring import Wiring, describe_pin

_PATIENCE = 15.0
# Long enough to catch a bouncing contact, and to hear the cue out.
_AFTERWARDS = 0.7
_BOUNCE = 0.1


@dataclass
class ButtonTest:
    panel: Panel
    wiring: Wiring
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep

    def where(self, button: Button) -> str:
        return describe_pin(getattr(self.wiring, button.value).pin)

    def run(self, button: Button) -> Finding:
        """Wait for one press and release, which also plays a cue on the LED and the buzzer."""
        events = self._watch()
        name = button.value.title()
        if not events:
            if self.panel.problem:
                return from_fault(Status.FAILED, self.panel.problem)
            cure = "Check both wires. On a four-legged switch, use legs that are diagonally opposite."
            return Finding(Status.FAILED, f"Nothing came from {self.where(button)}.", cure)
        if {event.button for event in events} == set(Button):
            return Finding(Status.FAILED, "Both buttons went down.", "Look for wires that touch.")
        if (other := events[0].button) is not button:
            cure = "Swap the two wires, or the two pins in the settings."
            return Finding(Status.FAILED, f"{name} is wired to {self.where(other)}.", cure)
        if events[-1].down or self._stuck(button):
            cure = f"Check the switch, and 'active' under [{button.value}] in the settings."
            return Finding(Status.FAILED, f"{name} went down and stayed down.", cure)
        if any(down.time - up.time < _BOUNCE for up, down in zip(events[1::2], events[2::2], strict=False)):
            cure = f"Raise debounce_ms under [{button.value}] in the settings."
            return Finding(Status.WARNING, f"One press of {name} counted {len(events) // 2} times.", cure)
        return Finding(Status.OK, f"{self.where(button)}, held for {events[1].time - events[0].time:.2f} s")

    def _stuck(self, button: Button) -> bool:
        problem = self.panel.problem
        return problem is not None and (problem.fault, problem.part) == (PinFault.STUCK, Part(button.value))

    def _watch(self) -> list[ButtonEvent]:
        self.panel.poll()
        events: list[ButtonEvent] = []
        last_moment = deadline = self.clock() + _PATIENCE
        while self.clock() < deadline:
            self.sleep(0.02)
            for event in self.panel.poll():
                events.append(event)
                deadline = last_moment if event.down else min(last_moment, self.clock() + _AFTERWARDS)
                if event.down:
                    self.panel.play(PinCue.BANK)
        return events
