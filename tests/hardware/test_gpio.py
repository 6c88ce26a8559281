import gc
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.hardware import pins
from pigtable.hardware.gpio import GpioPanel
from pigtable.hardware.panel import Button, ButtonEvent, Part, PinCue, PinFault
from pigtable.hardware.wiring import ButtonWiring, BuzzerWiring, LedWiring, Wiring
from tests.hardware.doubles import Clock, fake_lgpio

HOLD, NEXT = Button.HOLD, Button.NEXT
FULL = Wiring(led=LedWiring(26), buzzer=BuzzerWiring(13))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def chip(monkeypatch, tmp_path):
    return fake_lgpio(monkeypatch, tmp_path)


@pytest.fixture
def real_panel(chip, clock):
    opened = []

    def open_panel(wiring=FULL):
        opened.append(GpioPanel(wiring, mock=False, clock=clock))
        return opened[-1]

    yield open_panel
    for panel in opened:
        panel.close()


def presses(panel):
    return [(event.button, event.down) for event in panel.poll()]


def test_presses_are_queued_with_their_times(clock):
    panel = GpioPanel(Wiring(), mock=True, clock=clock)
    gc.collect(0)
    panel.pins.pin(5).drive_low()
    clock.sleep(1.5)
    panel.pins.pin(5).drive_high()
    assert panel.poll() == [ButtonEvent(HOLD, True, 100), ButtonEvent(HOLD, False, 101.5)]
    assert panel.poll() == []


@given(st.sampled_from(["low", "high"]), st.lists(st.tuples(st.sampled_from(Button), st.booleans())))
def test_every_change_of_a_mock_pin_comes_out_once_in_either_polarity(active, fingers):
    panel = GpioPanel(Wiring(hold=ButtonWiring(16, active)), mock=True)
    expected, state = [], {HOLD: False, NEXT: False}
    for button, down in fingers:
        panel.drive(button, down)
        if state[button] != down:
            expected.append((button, down))
        state[button] = down
    assert presses(panel) == expected
    assert panel.pins.pin(16).state == (state[HOLD] == (active == "high"))


def test_real_pins_are_found_by_the_chips_label_pulled_and_debounced(chip, real_panel):
    panel = real_panel(Wiring(next=ButtonWiring(6, "high", debounce_ms=35)))
    assert (panel.problem, chip.open_chips) == (None, {15})
    assert (chip.modes[5], chip.modes[6]) == (chip.SET_PULL_UP, chip.SET_PULL_DOWN)
    assert chip.debounce == {5: 20_000, 6: 35_000}
    chip.move(5, 0)
    chip.move(6, 1)
    assert presses(panel) == [(HOLD, True), (NEXT, True)]
    panel.close()
    assert not chip.open_chips


def test_without_lgpio_a_real_panel_says_so_and_never_uses_mock_pins(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    panel = GpioPanel(FULL, mock=False)
    panel.play(PinCue.WIN)
    assert "apt install python3-lgpio" in str(panel.problem)
    assert (panel.pins, panel.poll()) == (None, [])
    with pytest.raises(ValueError, match="mock"):
        panel.drive(HOLD, True)


def test_a_chip_that_dies_mid_press_is_shown_and_comes_back(chip, real_panel, clock):
    panel = real_panel()
    chip.move(5, 0)
    assert presses(panel) == [(HOLD, True)]
    chip.dead, chip.levels = True, {}
    panel.play(PinCue.BUST)
    clock.sleep(3)
    assert presses(panel) == [(HOLD, False)]
    assert "Hold button on BCM 5 (physical pin 29) failed" in str(panel.problem)
    clock.sleep(3)
    panel.poll()
    assert "No GPIO chip answers" in str(panel.problem)
    chip.dead = False
    clock.sleep(3)
    panel.poll()
    chip.move(6, 0)
    assert (presses(panel), panel.problem) == ([(NEXT, True)], None)


@pytest.mark.parametrize(("pin", "named"), [(26, "LED on BCM 26 (physical pin 37)"), (5, "Hold button")])
def test_one_busy_pin_leaves_the_rest_working_and_is_tried_again(chip, real_panel, clock, pin, named):
    chip.busy = {pin}
    panel = real_panel()
    chip.move(6, 0)
    assert presses(panel) == [(NEXT, True)]
    assert named in str(panel.problem) and "busy" in str(panel.problem)
    chip.busy = set()
    clock.sleep(3)
    panel.poll()
    assert panel.problem is None


def test_a_button_down_from_the_start_is_reported_and_is_not_a_press(chip, real_panel):
    chip.levels[6] = 0
    panel = real_panel()
    assert presses(panel) == []
    assert "Next button on BCM 6 (physical pin 31) is stuck down" in str(panel.problem)
    chip.move(6, 1)
    assert (presses(panel), panel.problem) == ([], None)


def test_a_button_that_jams_in_a_game_is_let_go_and_reported_until_it_comes_up(chip, real_panel, clock):
    panel = real_panel()
    chip.move(5, 0)
    clock.sleep(4)
    assert (presses(panel), panel.problem) == ([(HOLD, True)], None)
    clock.sleep(1)
    assert presses(panel) == [(HOLD, False)]
    chip.move(6, 0)
    chip.move(6, 1)
    clock.sleep(60)
    assert presses(panel) == [(NEXT, True), (NEXT, False)]
    assert (panel.problem.fault, panel.problem.part, panel.problem.pin) == (PinFault.STUCK, Part.HOLD, 5)
    chip.move(5, 1)
    assert (presses(panel), panel.problem) == ([], None)
    chip.move(5, 0)
    assert presses(panel) == [(HOLD, True)]


def test_a_user_outside_the_gpio_group_is_told(chip, real_panel, monkeypatch):
    chip.dead = True
    monkeypatch.setattr(os, "access", lambda path, _: path == ".")
    assert "gpio group" in str(real_panel().problem)


def test_lgpio_is_imported_from_a_folder_that_it_can_write_to(monkeypatch, tmp_path):
    (tmp_path / "lgpio.py").write_text("import os\nfolder = os.getcwd()")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    here = Path.cwd()
    assert Path(pins.import_lgpio().folder) != here == Path.cwd()
    del sys.modules["lgpio"]


FROM_A_CLOSED_HOME = """
import os, sys, tempfile
from pigtable.hardware.pins import import_lgpio
os.chdir(sys.argv[1])
os.chmod(".", 0)
if os.geteuid() == 0:
    os.setuid(65534)
with tempfile.TemporaryDirectory() as libraries:
    with open(f"{libraries}/lgpio.py", "w") as module:
        module.write("import os; os.mkfifo('.lgd-nfy0')")
    sys.path.insert(0, libraries)
    print(import_lgpio().__name__)
"""


def test_lgpio_loads_from_a_home_that_this_user_may_not_enter(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", FROM_A_CLOSED_HOME, tmp_path], capture_output=True, text=True
    )
    tmp_path.chmod(0o700)
    assert (done.stdout, done.stderr) == ("lgpio\n", "")


def played(panel, clock, cue, observe, sound=True):
    panel.play(cue, sound)
    seen = []
    for _ in range(75):
        seen.append(observe())
        clock.sleep(1 / 30)
        panel.poll()
    return seen


def test_each_cue_has_its_own_rhythm_and_ends_dark_and_silent(chip, real_panel, clock):
    panel = real_panel()
    cues = [played(panel, clock, cue, lambda: (chip.levels[26], chip.pwm[13][1])) for cue in PinCue]
    assert len(set(map(tuple, cues))) == len(PinCue)
    assert all((seen[0], seen[-1]) == ((1, 50), (0, 0)) for seen in cues)


def test_a_bust_falls_in_pitch(chip, real_panel, clock):
    pitches = played(real_panel(), clock, PinCue.BUST, lambda: chip.pwm[13][0])
    assert (pitches[0], pitches[-1]) == (392, 262)


def test_muting_keeps_the_led(chip, real_panel, clock):
    seen = played(real_panel(), clock, PinCue.WIN, lambda: (chip.levels[26], chip.pwm[13][1]), sound=False)
    assert set(seen) == {(1, 0), (0, 0)}


def test_an_active_low_buzzer_with_its_own_note_rests_high(chip, real_panel, clock):
    panel = real_panel(replace(FULL, buzzer=BuzzerWiring(13, "low", "active")))
    assert chip.levels[13] == 1
    levels = played(panel, clock, PinCue.ROLL, lambda: chip.levels[13])
    assert (levels[0], levels[-1], chip.pwm) == (0, 1, {})
