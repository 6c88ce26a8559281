import os
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

from pigtable.errors import PigtableError
from pigtable.panel.inputs import Action, Pick, TypedFace, TypedText
from pigtable.screen.display import DisplayError, Screen, probe_driver
from pigtable.screen.inputs import ButtonKey, Key, Quit
from pigtable.screen.pages import lay_out
from pigtable.screen.scene import Label, ShowSheet
from tests.hardware.doubles import fake_screens
from tests.screen.samples import SAMPLES

SIZE = (480, 320)


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    screen = Screen.open(SIZE)
    screen.draw(SAMPLES["play"], 0)
    screen.poll()
    yield screen
    screen.close()


def send(screen, kind, sim_keys="", **fields):
    pygame.event.post(pygame.event.Event(kind, **fields))
    return screen.poll(sim_keys)


def press(screen, key, char="", mod=0, sim_keys=""):
    return send(screen, pygame.KEYDOWN, sim_keys, key=key, unicode=char, mod=mod)


def click(screen, point):
    return send(screen, pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT)


def finger(x, y):
    width, height = pygame.display.get_surface().get_size()
    return pygame.event.Event(pygame.FINGERDOWN, x=x / (width - 1), y=y / (height - 1))


def tap(screen, point):
    pygame.event.post(finger(*point))
    return screen.poll()


def where(words, view):
    pieces = lay_out(view, SIZE).pieces
    return next(pygame.Rect(p.rect).center for p in pieces if isinstance(p, Label) and p.words == words)


def test_h_goes_down_and_up_like_the_button(screen):
    assert press(screen, pygame.K_h, "H") == [ButtonKey("hold", down=True)]
    assert press(screen, pygame.K_h, "H") == []
    assert send(screen, pygame.KEYUP, key=pygame.K_h) == [ButtonKey("hold", down=False)]


def test_leaving_the_window_lets_go_of_next(screen):
    press(screen, pygame.K_n, "n")
    assert send(screen, pygame.WINDOWFOCUSLOST) == [ButtonKey("next", down=False)]


def test_keys_do_what_the_buttons_do(screen):
    keys = {
        pygame.K_RETURN: Action.HOLD,
        pygame.K_DOWN: Action.NEXT,
        pygame.K_UP: Action.PREVIOUS,
        pygame.K_ESCAPE: Action.LONG_NEXT,
        pygame.K_u: Action.UNDO,
        pygame.K_m: Action.MUTE,
        pygame.K_BACKSPACE: Action.ERASE,
    }
    assert {key: press(screen, key)[0] for key in keys} == keys


def test_a_digit_is_the_simulators_if_it_asks_and_else_a_face(screen):
    assert press(screen, pygame.K_5, "5", sim_keys=" 123456") == [Key("5")]
    assert press(screen, pygame.K_KP5, "5") == [TypedFace(5)]
    assert press(screen, pygame.K_9, "9") == press(screen, pygame.K_F1, sim_keys=" 1") == []


def test_switching_windows_does_not_pass_the_die(screen):
    assert press(screen, pygame.K_TAB, mod=pygame.KMOD_LALT) == []


def test_closing_the_window_or_control_q_quits(screen):
    assert send(screen, pygame.QUIT) == press(screen, pygame.K_q, mod=pygame.KMOD_LCTRL) == [Quit()]


def test_while_a_name_is_spelled_letters_are_text(screen):
    screen.draw(SAMPLES["menu-spell"], 0)
    assert press(screen, pygame.K_h, "h") == press(screen, pygame.K_1, "1", sim_keys="1") == []
    assert send(screen, pygame.TEXTINPUT, text="é") == [TypedText("é")]
    assert press(screen, pygame.K_RETURN) == [TypedText("\n")]


def test_the_h_that_opened_the_spelling_page_is_not_typed_into_it(screen):
    press(screen, pygame.K_h, "h")
    screen.draw(SAMPLES["menu-spell"], 0)
    assert send(screen, pygame.TEXTINPUT, text="h") == []
    assert send(screen, pygame.KEYUP, key=pygame.K_h) == [ButtonKey("hold", down=False)]


def test_clicks_press_buttons_and_pick_items(screen):
    assert click(screen, where("Bank 16", SAMPLES["play"])) == [Action.HOLD]
    assert click(screen, where("Menu", SAMPLES["play"])) == [Action.LONG_NEXT]
    assert click(screen, where("16", SAMPLES["play"])) == []
    screen.draw(SAMPLES["menu"], 0)
    assert click(screen, where("Sound", SAMPLES["menu"])) == [Pick(2)]


def test_a_touch_counts_once_whether_or_not_a_click_or_a_second_finger_comes_with_it(screen):
    menu = where("Menu", SAMPLES["play"])
    assert len(clicked := click(screen, menu)) == 1
    assert tap(screen, menu) == clicked
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=menu, button=1, touch=True))
    pygame.event.post(finger(*menu))
    assert tap(screen, menu) == clicked


def test_a_finger_on_a_macs_trackpad_presses_nothing(screen, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "cocoa")
    assert tap(screen, where("Menu", SAMPLES["play"])) == []


def test_f11_fills_the_screen_and_brings_the_window_back(screen):
    for size in (pygame.display.get_desktop_sizes()[0], SIZE):
        assert press(screen, pygame.K_F11) == []
        assert screen.draw(SAMPLES["play"], 0)
        assert pygame.display.get_surface().get_size() == size


def test_each_try_takes_the_card_that_has_a_screen_and_the_console_gets_vsync(monkeypatch, tmp_path):
    cards = []
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(
        pygame.display, "init", lambda: cards.append(os.environ.get("SDL_KMSDRM_DEVICE_INDEX"))
    )
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    for hdmi, dsi in [("disconnected",) * 2, ("connected", "disconnected"), ("connected",) * 2]:
        fake_screens(monkeypatch, tmp_path, card1_HDMI_A_1=hdmi, card2_DSI_1=dsi, card3_Writeback_1="unknown")
        probe_driver()
    os.environ["SDL_KMSDRM_DEVICE_INDEX"] = "7"
    probe_driver()
    assert (cards, os.environ["SDL_RENDER_VSYNC"]) == ([None, "1", "2", "7"], "1")


def test_the_wheel_moves_in_a_menu_but_never_passes_the_die(screen):
    assert send(screen, pygame.MOUSEWHEEL, x=0, y=-1) == []
    screen.draw(SAMPLES["menu"], 0)
    assert send(screen, pygame.MOUSEWHEEL, x=0, y=-1) == [Action.NEXT]


def test_a_finger_can_leaf_through_a_long_menu(screen):
    view = SAMPLES["menu-long"]
    targets = lay_out(view, SIZE).targets
    rows = [(rect, target.index) for rect, target in targets if isinstance(target, Pick)]
    down = [rect for rect, target in targets if isinstance(target, ShowSheet)][-1]
    screen.draw(view, 0)
    assert click(screen, down.center) == []
    screen.draw(view, 0)
    assert click(screen, rows[0][0].center) == [Pick(rows[-1][1] + 1)]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_rotation_turns_the_picture_and_the_touch_alike(screen, rotation, tmp_path):
    turned = Screen.open(SIZE, rotation=rotation)
    turned.draw(SAMPLES["play"], 0)
    turned.draw(SAMPLES["play-win"], 0)
    turned.screenshot(tmp_path / "upright.png")
    window = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    upright = np.asarray(Image.open(tmp_path / "upright.png").convert("RGB"))
    assert np.array_equal(window, np.rot90(upright, -rotation // 90))

    touched = np.zeros(SIZE[::-1], bool)
    touched[where("Bank 16", SAMPLES["play-win"])[::-1]] = True
    ((y, x),) = np.argwhere(np.rot90(touched, -rotation // 90)).tolist()
    assert click(turned, (x, y)) == tap(turned, (x, y)) == [Action.HOLD]


def test_a_resized_window_is_laid_out_again(screen, tmp_path):
    pygame.display.set_mode((400, 640), pygame.RESIZABLE)
    assert screen.draw(SAMPLES["play"], 0)
    screen.screenshot(tmp_path / "tall.png")
    assert Image.open(tmp_path / "tall.png").size == (400, 640)


def test_an_uncovered_window_is_painted_again(screen):
    screen.draw(SAMPLES["play"], 0)
    assert not screen.draw(SAMPLES["play"], 0)
    send(screen, pygame.WINDOWEXPOSED)
    assert screen.draw(SAMPLES["play"], 0)


def test_sdls_silent_offscreen_driver_is_an_error(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(DisplayError, match="No display was found"):
        Screen.open()


def test_a_screen_that_comes_late_opens_on_a_later_try(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    with pytest.raises(DisplayError, match="Connect a screen"):
        Screen.open()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    screen = Screen.open(SIZE)
    assert screen.draw(SAMPLES["menu"], 0)
    screen.close()


def test_an_odd_rotation_is_refused():
    with pytest.raises(DisplayError, match="0, 90, 180 or 270"):
        Screen.open(rotation=45)


def test_a_screenshot_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(PigtableError, match="missing"):
        Screen.offscreen(SIZE).screenshot(tmp_path / "missing" / "table.png")


def test_a_screenshot_needs_no_display_and_prints_nothing(tmp_path):
    script = (
        "import sys; from pigtable.screen.display import Screen; screen = Screen.offscreen();"
        "from pigtable.panel.view import Message, View;"
        "screen.draw(View(Message('Hello')), 0); screen.screenshot(sys.argv[1])"
    )
    environment = {**os.environ, "SDL_VIDEODRIVER": "no-such-driver"}
    del environment["PYGAME_HIDE_SUPPORT_PROMPT"]
    path = tmp_path / "é 1.png"
    result = subprocess.run([sys.executable, "-c", script, path], env=environment, capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    assert Image.open(path).size == (800, 480)
