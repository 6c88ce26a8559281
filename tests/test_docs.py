"""The manual is true: its links lead somewhere, its examples run, and the flags that it names exist.

A `console` or `python` block is run, and must print what it shows; a line of `...` stands for any lines.
Put what needs a person, a device or stored games in an `sh`, `text` or `py` block, which is not run.
"""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pigtable.cli import COMMANDS
from pigtable.config.loader import parse_config
from tests.released.surface import flags_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return [body for kind, body in FENCE.findall(text_of(page)) if kind == language]


def pages_with(language=None):
    pages = [page for page in PAGES if language is None or blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", text_of(page)))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages_with()
def test_every_link_leads_somewhere(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_page_is_linked_from_another():
    assert set(PAGES[1:]) <= {
        (page.parent / name).resolve() for page in PAGES for name, _ in links(page) if name
    }


@pages_with()
def test_every_command_and_flag_that_is_shown_exists(page):
    for line in re.findall(
        r"(?m)(?:`|^ {4}|^\$ |^sudo |^|\| )pigtable ([a-z]+ -[^`|#>\n]*|[a-z]+(?=`))", text_of(page)
    ):
        command = line.split()[0]
        assert command in COMMANDS, line
        assert set(re.findall(r"(?<!\S)--[a-z-]+", line)) <= flags_of(command).keys(), line


def test_every_command_is_in_the_list_of_commands():
    assert [name for name in COMMANDS if f"`{name}`" not in text_of(ROOT / "docs" / "commands.md")] == []


def test_the_list_of_commands_names_every_released_flag():
    released = json.loads(text_of(ROOT / "tests" / "released" / "2e47d60" / "recorded" / "flags.json"))
    named = set(re.findall(r"--[a-z-]+", text_of(ROOT / "docs" / "commands.md")))
    assert {flag for flags in released.values() for flag in flags} - named == {"-h"}


@pages_with("console")
def test_the_commands_print_what_is_shown(page, tmp_path):
    define = 'pigtable() { "$PYTHON" -m pigtable "$@"; }; '
    environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console"))):
        done = subprocess.run(
            ["bash", "-c", define + command],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        refused = shown.startswith("pigtable: ")
        printed = done.stderr if refused else done.stdout
        assert bool(done.returncode) == refused, f"{command}\n{done.stderr}"
        pattern = "(?:.*\n)*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, printed), f"{command} printed:\n{printed}"


@pages_with("python")
def test_the_python_examples_run_as_written(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for script in blocks(page, "python"):
        if ">>>" not in script:
            exec(compile(script, page.name, "exec"), {})
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pages_with("toml")
def test_the_settings_that_are_shown_load(page):
    assert all(parse_config(block.encode(), page) for block in blocks(page, "toml"))


@pages_with("json")
def test_the_json_that_is_shown_parses(page):
    assert all(json.loads(line) for block in blocks(page, "json") for line in re.split(r"\n(?=\{)", block))
