"""What the pages share with Python."""

import re

from pigtable.messages.catalogues import script_sentences
from pigtable.resources import ASSETS
from pigtable.screen import theme
from pigtable.web.actions import ACTIONS

SCRIPTS = "".join(path.read_text() for path in ASSETS.glob("web/**/*.js"))


def test_every_sentence_in_the_scripts_is_found_for_translation():
    assert set(re.findall(r'\b_\(\s*"([^"]*)"', SCRIPTS)) == set(script_sentences())


def test_the_pages_colours_are_the_screens():
    colours = {name.lower().replace("_", "-"): value for name, value in vars(theme).items() if name.isupper()}
    colours.update(colours.pop("animal-colours"))
    found = dict(re.findall(r"--([\w-]+): (#\w{6});", (ASSETS / "web" / "theme.css").read_text()))
    assert found == {name: theme.css(colours[name]) for name in found}
    assert found.keys() >= theme.ANIMAL_COLOURS.keys()


def test_the_protocols_page_names_every_action():
    page = (ASSETS.parent / "docs" / "protocol.md").read_text()
    assert [name for name in ACTIONS if f"`{name}`" not in page] == []
