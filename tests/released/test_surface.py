"""The first promise, and the second as far as the commands show it. A release may add, and nothing else."""

import csv
import json
import re
from collections.abc import Mapping
from pathlib import Path

import pytest

from pigtable.config.table_settings import TableSettings
from pigtable.rules import Rules
from tests.released import surface

RELEASES = {name: Path(__file__).parent / name for name in ("2e47d60", "83bf147")}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


def recorded(release, part):
    text = (RELEASES[release] / "recorded" / f"{part}.json").read_text()
    return json.loads(in_one_language(text) if release == "83bf147" else text, object_hook=upgraded)


def in_one_language(text):
    """The changelog's upgrade step: Cat and Gato are one child, and animals have the table's language."""
    gatos_own = (r', "Gato": 0(?=}, "winners": \[\])', r'"1,Summer,[^"]*,,2,Gato,0,False", ')
    text = re.sub("|".join(gatos_own), "", text)
    text = text.replace('"Cat", "games": 1', '"Cat", "games": 2')
    # Records that tie are in alphabetical order.
    gato, seat, zorro = (
        rf'({{"kind": "player", "name": "{name}"[^}}]*}}, )' for name in ("Gato", "Seat 3", "Zorro")
    )
    return re.sub(gato + seat + zorro, r"\3\2", text).replace("Gato", "Cat").replace("Zorro", "Fox")


def upgraded(record):
    """The changelog's upgrade step: `Rules.game` is now `Rules.definition`."""
    if record.keys() >= {"variant", "game"}:
        record["definition"] = record.pop("game")
    return record


def each(part):
    cases = [
        pytest.param(release, name, then, id=f"{release} {name}")
        for release in RELEASES
        for name, then in recorded(release, part).items()
    ]
    return pytest.mark.parametrize(("release", "name", "then"), cases)


def breaks(now, then, where="", *, values=True):
    """Each place where `now`, as JSON or as an object, lacks what `then` had."""
    if isinstance(then, dict) and now is not None:
        for key, old in then.items():
            if key in now if isinstance(now, Mapping) else hasattr(now, key):
                new = now[key] if isinstance(now, Mapping) else getattr(now, key)
                yield from breaks(new, old, f"{where}.{key}", values=values)
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(then, list) and hasattr(now, "__len__") and (len(now) == len(then) or not values):
        for index, (new, old) in enumerate(zip(now, then, strict=False)):
            yield from breaks(new, old, f"{where}[{index}]", values=values)
    elif values:
        if surface.plain(now) != (pytest.approx(then, abs=1e-6) if isinstance(then, float) else then):
            yield f"{where} was {then!r:.200} and is {now!r:.200}"
    elif None not in (now, then) and type(now) is not type(then) and {type(now), type(then)} != {int, float}:
        yield f"{where} was like {then!r} and is {now!r}"


@pytest.fixture
def folder(release, tmp_path):
    return surface.copy_of(RELEASES[release], tmp_path)


@pytest.fixture(scope="module")
def behaviour(tmp_path_factory):
    folder = surface.copy_of(surface.FIRST, tmp_path_factory.mktemp("release"))
    return surface.behaviour(folder) | surface.later_behaviour(folder)


def test_an_added_field_is_no_break_and_a_lost_or_changed_one_is():
    assert not list(breaks({"a": [1], "b": 2}, {"a": [1]}))
    for now in ({}, {"a": [2]}, {"a": [1, 1]}, {"a": None}):
        assert list(breaks(now, {"a": [1]}))
    assert list(breaks({"a": "1"}, {"a": 1}, values=False))


@each("flags")
def test_a_command_keeps_its_flags(release, name, then):
    now = surface.flags_of(name)
    for flag in now.keys() & then.keys():
        now[flag]["required"] |= then[flag]["required"]
        now[flag]["choices"] = now[flag]["choices"] or then[flag]["choices"]
    assert not list(breaks(now, then))
    assert not [flag for flag in now.keys() - then.keys() if now[flag]["required"]]


@each("exact")
def test_a_command_prints_the_same_json(release, name, then, folder):
    assert not list(breaks(surface.run_json(name, folder), then))


@each("shaped")
def test_a_command_prints_the_same_fields(release, name, then, folder):
    def by_kind(lines):
        return {line.get("event") or line.get("check") or line.get("status"): line for line in lines}

    now, then = by_kind(surface.run_json(name, folder)["lines"]), by_kind(then["lines"])
    assert then and not list(breaks(now, then, values=False))


@each("csv")
def test_an_export_keeps_its_columns_in_their_places(release, name, then, folder):
    old = list(csv.reader(then))
    new = csv.reader(surface.run(f"{name} --csv", folder)[1])
    assert [row[: len(old[0])] for row in new] == old


@pytest.mark.parametrize("release", RELEASES)
def test_the_public_names_are_all_there(release):
    assert recorded(release, "names").keys() <= surface.public_names().keys()


@each("signatures")
def test_every_call_that_fitted_still_fits(release, name, then):
    now = surface.signatures()[name]
    by_name = {parameter["name"]: parameter for parameter in now}
    for place, old in enumerate(then):
        new = by_name.pop(old["name"])
        assert new["optional"] >= old["optional"]
        assert old["kind"] not in POSITIONAL or (now.index(new), new["kind"]) == (place, old["kind"])
    assert all(added["optional"] or "VAR" in added["kind"] for added in by_name.values())


@each("behaviour")
def test_the_public_names_behave_as_they_did(release, name, then, behaviour):
    assert not list(breaks(behaviour[name], then))


@each("settings")
def test_a_settings_file_means_what_it_did(release, name, then, folder):
    now = surface.settings(folder)[name]
    table = TableSettings(**now.table)
    meaning = vars(now) | {
        "rules": vars(table) | vars(Rules(**now.game)) | {"new_game": Rules(**now.game)},
        "sound": {"enabled": table.sound, "volume": table.volume, "output": table.sound_output},
        "phones": vars(now.phones) | {"enabled": table.phones},
        "voice": {"level": table.voice, "read_aloud": table.read_aloud},
        "language": None if now.table.get("language") == "auto" else now.table.get("language"),
    }
    assert not list(breaks(meaning, then))
