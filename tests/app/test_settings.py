"""One setting, changed in the file, in the menu and by a flag: the latest change wins."""

from pathlib import Path

import pygame
import pytest

from pigtable.app.monitor import Monitor
from pigtable.config.loader import parse_config
from pigtable.config.table_settings import LISTED, SETTINGS
from pigtable.rules import Rules
from pigtable.store.journal import Store


@pytest.fixture
def boot(switch_on, tmp_path):
    """Switches the table off, and on again with this settings file."""
    tables = []

    def start(text="", **plan):
        if tables:
            tables.pop().stop()
        config = parse_config(text.encode(), Path("config.toml"))
        plan |= {"config": config, "rules": Rules(**config.game), "data_dir": tmp_path}
        tables.append(switch_on(players=None, open_feed=None, **plan))
        return tables[0]

    return start


def settings(table):
    return table.app.match.snapshot.settings


@pytest.mark.parametrize(
    ("before", "after", "volume"),
    [
        ("volume = 30", "volume = 30 # and a comment", 60),
        ("volume = 30", "volume = 30\nenabled = false", 60),
        ("volume = 30", "volume = 35", 35),
        ("volume = 30", "", 80),
        ("", "volume = 80", 80),
    ],
)
def test_a_choice_in_the_menu_lasts_until_its_line_in_the_file_is_edited(boot, before, after, volume):
    boot(f"[sound]\n{before}").choose("Settings", "Volume", "60%")
    assert settings(boot(f"[sound]\n{after}")).volume == volume
    assert settings(boot(f"[sound]\n{after}")).volume == volume


def test_changing_the_file_back_does_not_revive_an_old_choice(boot):
    boot("sound.volume = 30").choose("Settings", "Volume", "60%")
    boot("sound.volume = 35")
    assert settings(boot("sound.volume = 30")).volume == 30


def test_a_flag_is_for_one_run(boot):
    boot().choose("Settings", "Voice", "Chatty")
    assert settings(boot(overrides={"voice": "off"})).voice == "off"
    assert settings(boot()).voice == "chatty"


def test_a_choice_from_before_an_upgrade_stands_until_the_file_is_next_edited(boot, tmp_path):
    with Store(tmp_path) as store:
        store.set_preference("volume", 40)
    assert settings(boot("sound.volume = 30")).volume == 40
    assert settings(boot("sound.volume = 20")).volume == 20


def test_edited_rules_come_before_the_last_games_until_a_game_begins(boot):
    def offered(table):
        return table.app.match.snapshot.next_game.rules.target

    boot("rules.target = 50").app.panel.start(Rules(target=20), ["Ada", "Ben"])
    for _ in range(2):
        table = boot("rules.target = 30")
        assert offered(table) == 30
    table.app.panel.start(Rules(target=200), ["Ada", "Ben"])
    assert offered(boot("rules.target = 30")) == 200


@pytest.mark.parametrize("name", SETTINGS)
def test_every_switch_and_choice_can_be_set_in_the_file(name):
    setting = SETTINGS[name]
    value = (
        not setting.default if isinstance(setting.default, bool) else [setting.default, *setting.choices][-1]
    )
    assert parse_config(f'{setting.place} = "{value}"'.encode(), Path("config.toml")).table == {name: value}


def test_the_menu_lists_every_setting(boot):
    table = boot()
    table.choose("Settings")
    assert {item.label for item in table.view.page.items} > {setting.title for setting in LISTED.values()}


def test_the_menu_turns_the_picture_at_once_and_for_good(boot):
    def on_a_screen():
        return boot(
            monitor=Monitor.real(parse_config(b'screen.size = "480x320"', Path("config.toml")).screen)
        )

    def picture(table):
        table.wait(0.2)
        return table.app.devices.monitor.screen._painter.surface.get_size()

    table = on_a_screen()
    assert picture(table) == (480, 320)
    table.choose("Settings", "Turn the screen", "90°")
    assert picture(table) == picture(on_a_screen()) == (320, 480)
    assert pygame.display.get_surface().get_size() == (480, 320)
