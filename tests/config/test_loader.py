import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.config.folders import default_config_file
from pigtable.config.loader import SECTIONS, load_config, parse_config
from pigtable.config.settings import Config, ConfigError, ScreenSettings
from pigtable.config.table_settings import TableSettings
from pigtable.hardware.capture import Capture
from pigtable.hardware.source import Source
from pigtable.hardware.wiring import ButtonWiring, BuzzerWiring, LedWiring, Wiring
from pigtable.rules import Rules

REPOSITORY = Path(__file__).parents[2]
SHIPPED = (REPOSITORY / "systemd" / "config.toml").read_text()
FILE = Path("/etc/pigtable/config.toml")
EDITED = """\
version = 1
# Zoë's table
[hold]
pin = 16
active = "high"
[next]
debounce_ms = 35
[led]
pin = 26
[buzzer]
pin = 13
kind = "active"
[camera]
source = "usb:1"
size = "800x600"
mains_hz = 60
[screen]
fullscreen = false
rotation = 270
[sound]
volume = 30
[rules]
variant = "big-pig"
target = 50
fair_finish = true
"""
EXPECTED = Config(
    Wiring(
        ButtonWiring(16, "high"),
        ButtonWiring(6, "low", 35),
        LedWiring(26),
        BuzzerWiring(13, "high", "active"),
    ),
    Source("usb", 1),
    Capture((800, 600), 30, 60),
    ScreenSettings(None, False, 270),
    table={"rotation": 270, "volume": 30, "camera": "usb:1"},
    game={"variant": "big-pig", "target": 50, "fair_finish": True},
)


def parse(text):
    return parse_config(text.encode(), FILE)


def test_the_shipped_file_shows_every_setting_at_its_default():
    config = parse(SHIPPED)
    assert replace(config, table={}, game={}) == Config()
    assert (TableSettings(**config.table), Rules(**config.game)) == (TableSettings(language="auto"), Rules())
    # The target is commented out, since each variant has its own.
    lines = tomllib.loads(SHIPPED.replace("# target =", "target ="))
    shown = {name: set(keys) for name, keys in lines.items() if name != "version"}
    assert shown == {name: set(keys) for name, keys in SECTIONS.items()}


def test_the_manual_names_every_setting():
    manual = (REPOSITORY / "docs" / "configuration.md").read_text()
    assert all(
        f"`[{name}]`" in manual and f"`{key}`" in manual for name in SECTIONS for key in SECTIONS[name]
    )


@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
    case=st.sampled_from([str, str.upper, str.title]),
    space=st.text(" \t\xa0", max_size=3),
    quotes=st.sampled_from(['""', "''", "“”", "‘’"]),
)
def test_it_reads_the_same_however_it_was_typed_and_saved(encoding, line_end, case, space, quotes):
    text = re.sub(r'"(.*)"', rf"{quotes[0]}{space}\1{space}{quotes[1]}", case(EDITED))
    text = re.sub(r" = |[\[\]]", lambda mark: f"{space}{mark[0].strip()}{space}", text)
    data = text.replace("\n", space + line_end + space).encode(encoding)
    assert parse_config(data, FILE) == EXPECTED


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("rules.target = 50", "[rules]\ntarget = 50"),
        ("rules = { target = 50 }", "[rules]\ntarget = 50"),
        ('[rules]\nfair-finish = "yes"', "[rules]\nfair_finish = true"),
        ('[rules]\nvariant = "Two Dice"', '[rules]\nvariant = "two-dice"'),
        ('[rules]\nvariant = """\nhog"""', '[rules]\nvariant = "hog"'),
        ("[rules]\nbad = 2\n[sound]\n[rules]\ntarget = 50", "[rules]\ntarget = 50\nbad = 2"),
        ('[hold]\npin = "GPIO16"', "[hold]\npin = 16"),
        ("[rules]\ntarget = 1_000 # it's \"long", "[rules]\ntarget = 1000"),
    ],
)
def test_other_spellings(written, plain):
    assert parse(written) == parse(plain) != Config()


def test_a_house_rule_can_be_the_tables_habit():
    assert parse("[rules]\nexact-finish = true").game == {"exact_finish": True}


def test_an_apostrophe_stays_inside_curly_quotes():
    assert parse("[camera]\nsource = “Zoë’s dice.mp4”").camera.path.name == "Zoë’s dice.mp4"


def test_comments_may_be_in_any_code_page():
    assert parse_config("# Стол в классе\n[sound]\nvolume = 3 # Ѓ".encode("cp1251"), FILE).table == {
        "volume": 3
    }


def test_a_videos_path_keeps_its_case_and_starts_from_the_files_folder():
    assert parse('[camera]\nsource = "Clips/Take #1.MP4"').camera.path == FILE.parent / "Clips/Take #1.MP4"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("[screen]\nrotaton = 90", 2, "no setting 'rotaton'. Did you mean 'rotation'?"),
        ("[screen]\ncolour = 3", 2, "Choose from size, fullscreen, large_print, rotation."),
        ("\n\n[camra]\nfps = 30", 3, "no section [camra]. Did you mean 'camera'?"),
        ("[sound]\ntarget = 50", 2, "It belongs under [rules]."),
        ("target = 50", 1, "It belongs under [rules]."),
        ("sound = false", 1, "Write [sound] on a line of its own"),
        ("[screen]\nrotation = 45", 2, "rotation cannot be 45. Use 0, 90, 180 or 270."),
        ("[rules]\nbad = 7", 2, "from 1 to 6"),
        ("[rules]\nbad = true", 2, "bad cannot be true"),
        ("[rules]\ntarget = 50.5", 2, "a whole number"),
        ("[rules]\ntarget = 1,000", 2, "plain digits"),
        ("[rules]\ntarget = 1.000", 2, "a whole number"),
        ('[rules]\nvariant = "clasic"', 2, "Did you mean 'classic'?"),
        ("[rules]\nvariant = classic", 2, 'variant = "classic"'),
        ("[rules]\nroll_off = no", 2, "true or false"),
        ("[rules]\ntarget =", 2, "no value"),
        ("[rules]\ntarget: 50", 2, "name = value"),
        ("[rules\ntarget = 50", 1, "square brackets"),
        ("[rules]\ntarget = 50\n\nTarget = 60", 4, "already set on line 2"),
        ("[hold]\npin = 29", 2, "BCM (GPIO) number"),
        ("[hold]\npin = 6", 2, "[hold] and [next] are both on BCM 6 (physical pin 31)"),
        ("[buzzer]\npin = 5", 2, "[hold] and [buzzer]"),
        ('[hold]\npin = 3\nactive = "high"', 2, "fixed pull-up"),
        ('[camera]\nsource = "usb0"', 2, "Did you mean 'usb:0'?"),
        ('[camera]\nsource = "C:\\Users\\clip.mp4"', 2, "single quotes"),
        ('[camera]\nsize = "0x0"', 2, '"800x480"'),
        ("version = 2\n[lasers]\ncolour = [\n1]", 1, "from a newer pigtable"),
        pytest.param("\n" + "a." * 45_000 + "a = 1", 2, "too long", id="a long name"),
        ("version = 0", 1, "version must be 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, message):
    with pytest.raises(ConfigError) as caught:
        parse(text)
    assert str(caught.value).startswith(f"{FILE}, line {line}: ")
    assert message in str(caught.value)


KEYS = [f"[{section}]\n{key} = " for section, keys in SECTIONS.items() for key in keys]
VALUES = st.sampled_from(
    ["[]", "{}", "{a=1}", "[[1]]", "nan", "-1", "1e9", "2026-01-01", "9" * 5000, '"\\u0000"']
)


@given(
    st.binary(max_size=60) | st.tuples(st.sampled_from(KEYS), VALUES | st.text()).map("".join).map(str.encode)
)
def test_anything_else_is_read_or_refused_on_one_line(data):
    try:
        assert isinstance(parse_config(data, FILE), Config)
    except ConfigError as error:
        assert re.fullmatch(rf"{FILE}, line \d+: .{{10,300}}", str(error))


def test_the_usual_file_may_be_missing_and_is_read_when_it_is_there():
    assert load_config() == Config()
    default_config_file().parent.mkdir(parents=True)
    default_config_file().write_text(EDITED)
    assert load_config() == EXPECTED


def test_a_file_that_was_asked_for_must_be_readable(tmp_path):
    (tmp_path / "huge").write_bytes(b"#" * 200_000)
    for name, cause in [("gone", "No such file"), (".", "directory"), ("huge", "too large")]:
        with pytest.raises(ConfigError, match=cause):
            load_config(tmp_path / name)
