"""Every typed reason has a sentence of its own, and the table changes language in mid-game."""

import pytest

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.panel import GpioError, Part, PinFault
from pigtable.match.events import Unscored
from pigtable.match.questions import CameraQuestion
from pigtable.match.refusals import Objection, RefusedError
from pigtable.messages import camera, language
from pigtable.messages.faults import Trouble, warning
from pigtable.messages.refusals import refusal
from pigtable.messages.updates import describe
from pigtable.rules.errors import Refusal, RulesError
from pigtable.store.reports import Repaired, SaveProblem, Unreplayable
from pigtable.vision.dice import Doubt
from pigtable.vision.tracking.events import SpoiltThrow
from tests.app.conftest import switch_on  # noqa: F401
from tests.panel.story import Story

DETAILS = {
    "name": "{Ada}",
    "least": 1,
    "most": 10,
    "count": 11,
    "counts": (4, 5),
    "opening": 500,
    "option": "target",
}
PROGRAMMERS_MISTAKES = {Refusal.NOT_A_MOVE, Refusal.OTHER}
FAULTS = [
    *Trouble,
    *SaveProblem,
    *(CameraError(fault, "") for fault in CameraFault),
    *(GpioError(fault, "", part, 17) for fault in (PinFault.BUSY, PinFault.FAILED) for part in Part),
    *(GpioError(PinFault.STUCK, "", part, 17) for part in (Part.HOLD, Part.NEXT)),
    GpioError(PinFault.NO_CHIP, ""),
    *(Repaired(name, 3, lost, not lost) for name in (None, "old") for lost in (0, 1, 2)),
    Unreplayable(4),
]
SAYINGS = {
    "objections": lambda: [refusal(RefusedError(objection, "{Ada}")) for objection in Objection],
    "refusals": lambda: [
        refusal(RulesError(cause=cause, **DETAILS)) for cause in set(Refusal) - PROGRAMMERS_MISTAKES
    ],
    "faults": lambda: [warning(fault) for fault in FAULTS],
    "unscored": lambda: [camera.unscored(why) for why in Unscored],
    "doubts": lambda: [
        camera.question(CameraQuestion(SpoiltThrow(t=0, dice=(), image=None, doubt=doubt)))[1]
        for doubt in Doubt
    ],
}


@pytest.mark.parametrize("kind", SAYINGS)
def test_each_reason_has_its_own_whole_sentence(kind):
    said = SAYINGS[kind]()
    assert len(set(said) - {refusal(RulesError())}) == len(said)
    assert all(sentence.endswith((".", "!")) for sentence in said)


def test_a_name_is_never_taken_for_a_placeholder():
    story = Story.playing(players=("{name}", "%s {0}"))
    story.turn(5)
    story.throw(1)
    assert describe(story.updates[-2]) == "%s {0} throws 1. That is a 1. Oh no! Nothing for %s {0}."
    assert story.page.headline == "{name}'s turn"


def test_the_language_is_changed_from_the_menu_and_kept(switch_on, tmp_path, monkeypatch):  # noqa: F811
    words = {"Settings": "Ajustes", "{name}'s turn": "Turno de {name}", "Pig": "Cerdo"}
    catalogue = "".join(f'msgid "{english}"\nmsgstr "{spanish}"\n\n' for english, spanish in words.items())
    (tmp_path / "es.po").write_text(catalogue, encoding="utf-8")
    monkeypatch.setattr("pigtable.resources.CATALOGUES", tmp_path)
    try:
        table = switch_on(open_feed=None, data_dir=tmp_path)
        table.long_next()
        table.choose("Settings", "Language", "Español")
        assert table.view.page.title == "Ajustes"
        table.stop()
        language.set_language("en")
        page = switch_on(players=None, open_feed=None, data_dir=tmp_path).view.page
        assert (page.headline, page.title[:5]) == ("Turno de Ada", "Cerdo")
    finally:
        language.set_language("en")
