"""What a program can see of pigtable: its public names, what they do, and the commands' flags and JSON.

A release is recorded once, by running this file under that release's Python, and is never recorded again:

    python tests/released/surface.py tests/released/83bf147

The folder must already hold the data folders and settings that the release itself wrote. The lists here are
those of the latest release. They hold what its docs show, less what an earlier recording already covers.
"""

import argparse
import contextlib
import dataclasses
import enum
import importlib
import inspect
import io
import json
import pickle
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2

from pigtable import rules as r
from pigtable import vision
from pigtable.cli import main
from pigtable.config.loader import load_config
from pigtable.errors import PigtableError
from pigtable.vision.reader import Reader
from pigtable.vision.setup.profile import Profiles

COMMANDS = "play demo read watch score odds lab stats sheet history misreads calibrate doctor"
COMMANDS += " classes forget voice"
FIRST = Path(__file__).parent / "2e47d60"
# What docs/python.md shows of each class. Its other attributes and methods may change.
DOCUMENTED = {
    "Rules": "variant target bad fair_finish exact_finish three_sixes solo to_data from_data",
    "Game": "state moves play undo allows legal_moves renamed correct insert remove",
    "State": "scores current turn_total over winners to_json",
    "Roll": "values origin",
    "Correction": "game changed_hands dropped changes_result",
    "Outcome": "points effect",
    "Reader": "read",
    "Source": "kind index",
}
MADE_BY_PIGTABLE = ("State", "Correction", "Outcome", "Throw", "Reader")
UNDOCUMENTED = {"Event", "EventKind", "PlayerState", "Step", "Throw", "Variant"}
TYPED = {
    "classic": "5, 2, 1; 4, 6, hold, undo, 3, hold, next, join Cy, head-start Cy 4, 6, 6, 6, 6, hold",
    "two-dice": "2 3, hold, 4 4, hold, 1 5, 1 1, 6 6",
    "big-pig": "1 1, hold, 4 4, 1 2, 2 2",
    "gentle": "3 3, 1 1, 2 5, 1 4, 5 5",
    "hog": "2 3 4, 6, hold, 5 5 1, 6 6 6 6 6 6, hold",
    "hog-once": "2 3 4, 1 6, 6 6",
    "skunk": "3 4, sit Ada, 2 2, stand Ada, sit Ben, 1 5, 6 6, hold, 1 1, 2 3",
    "pigs": "trotter snouter, hold, dot dot, side dot, touching, jowler jowler, piggyback",
}
# These print the same values for ever.
EXACT = [
    "score classic.txt --variant classic --players Ada,Ben --target 30 --three-sixes",
    "score exact.txt --players Ada,Ben --target 10 --exact-finish",
    "score solo.txt --players Ada --target 10 --solo",
    "score reseat.txt --players Ada,Ben,Cy",
    "score exact.txt --players-file 4B.csv",
    "score exact.txt --class 5A --data-dir family",
    "odds --me 4 --turn 7 --target 20 --solo",
    "classes --data-dir family",
    "classes 4B --data-dir family",
    "classes 6C --players-file 4B.csv --data-dir family",
    "classes 4B --delete --data-dir family",
    "forget Ada --yes --data-dir family",
    "forget --game 3 --yes --data-dir family",
    "forget --learned --yes --data-dir family",
    "forget --all --yes --data-dir family",
    "stats --data-dir family",
    "stats --data-dir family --player Ada",
    "history --data-dir family",
    "history --data-dir family --marathons",
    "history --data-dir power-cut --last 1",
    "misreads --data-dir family --out report",
    "sheet --out s.pdf --marathon Robots --data-dir family",
    "sheet --out s.pdf --game 7 --data-dir family",
    "calibrate --forget --data-dir family",
]
# These depend on the model, the simulator or the machine, so only their fields and types are held.
SHAPED = [
    "read throw.jpg --dice 2",
    "watch throw.mp4",
    "lab cautious hold-at-5 --target 20 --games 100 --seed 1 --exact-finish",
    "doctor --camera none --data-dir family",
]
CSV = ["history --data-dir family", "history --data-dir family --marathons", "stats --data-dir family"]
FILES = {
    **{f"{variant}.txt": moves for variant, moves in TYPED.items()},
    "exact.txt": "6, 6, 4, hold, 5, 2",
    "solo.txt": "4, hold, 1, 6, hold",
    "reseat.txt": "4, hold, reseat Cy 1, 5",
    "4B.csv": "Surname,First name\nLovelace,Ada\nOkri,Ben\n",
}


def copy_of(release, folder):
    shutil.copytree(release, folder, dirs_exist_ok=True)
    for name in ("throw.jpg", "throw.mp4"):
        shutil.copy(FIRST / name, folder)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder


def run(command, folder):
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
        status = main(command.split() if isinstance(command, str) else command)
    return status, out.getvalue().splitlines()


def run_json(command, folder):
    status, lines = run(f"{command} --json", folder)
    return {"status": status, "lines": [json.loads(line) for line in lines]}


def flags_of(command):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"pigtable.cli.{command}").add_arguments(parser)
    return {
        name: {
            "takes": action.nargs,
            "required": action.required,
            "choices": dict.fromkeys(map(str, action.choices or ()), True),
        }
        for action in parser._actions
        for name in action.option_strings
    }


def public_names():
    found = {f"pigtable.rules.{name}": getattr(r, name) for name in r.__all__}
    for name in ("throws", "Throw", "SpoiltThrow", "PossibleThrow"):
        found[f"pigtable.vision.{name}"] = getattr(vision, name)
    return found | {"pigtable.vision.reader.Reader": Reader, "pigtable.errors.PigtableError": PigtableError}


def parameters(function):
    return [
        {"name": p.name, "kind": p.kind.name, "optional": p.default is not p.empty}
        for p in inspect.signature(function).parameters.values()
    ]


def signatures():
    found = {}
    for name, thing in public_names().items():
        if inspect.isclass(thing) and not issubclass(thing, enum.Enum | Exception):
            methods = inspect.getmembers(thing, inspect.isfunction)
            found |= {f"{name}.{key}": parameters(method) for key, method in methods if key[0] != "_"}
            found[name] = parameters(thing)
        elif inspect.isfunction(thing):
            found[name] = parameters(thing)
    return found


def refusal(act):
    try:
        act()
    except PigtableError as error:
        return {
            name: True for name in r.__all__ if name.endswith("Error") and isinstance(error, getattr(r, name))
        }
    return None


def story(variant):
    """Each state of a short game that uses every kind of move the variant allows."""
    throws = {
        "classic": [(5,), (2,), (1,), (6,)],
        "hog": [(2, 3, 4), (6,), (5, 1), (6, 6)],
        "hog-once": [(2, 3, 4), (1, 6), (6, 6)],
        "pigs": [("trotter", "snouter"), ("side", "dot"), ("dot", "dot"), ("touching",), ("piggyback",)],
    }.get(variant, [(2, 3), (4, 4), (1, 5), (6, 2), (1, 1)])
    rolls = [r.Roll(values) for values in throws]
    moves = [r.Roll((3,)), r.SkipRollOff()] * (variant == "classic")
    moves += [r.HeadStart("Ben", 3), rolls[0], r.Sit("Ada"), r.Stand("Ada"), r.Hold(), r.Join("Cy")]
    moves += [*rolls[1:], r.Next(), r.Leave("Cy"), rolls[0], rolls[0], r.Hold(), r.Next()]
    game = r.Game(r.Rules(variant, 20, 1, variant == "hog"), ["Ada", "Ben"], roll_off=variant == "classic")
    seen = []
    for move in moves:
        allowed = game.allows(move)
        game = game.play(move) if allowed else game
        seen.append([str(move), allowed and [game.state, game.state.to_json(), game.hold_wins]])
    return seen


def behaviour(folder):
    game = r.Game(r.Rules(target=10), ["Ada", "Ben"]).play(r.Roll((5,)), r.Roll((1,)), r.Roll((6,)), r.Hold())
    state, two_dice = game.state, r.Rules("two-dice")
    reading = Reader().read(cv2.imread(str(folder / "throw.jpg")), count=2)
    return {
        **{f"a game of {variant}": story(variant) for variant in TYPED},
        "variants": r.VARIANTS,
        "enums": {kind.__name__: {each.name: each for each in kind} for kind in (r.Effect, r.Origin)},
        "defaults": [
            r.Rules(),
            r.Rules().definition,
            r.Roll([5]),
            r.Outcome(r.Effect.BUST),
            r.Game(two_dice, ["A", "B"]),
        ],
        "moves": [r.Roll((5,), r.Origin.CAMERA, "p"), r.Hold(), r.HeadStart("Ada", 3), r.Sit(name="Ada")],
        "moves are a union": [isinstance(move, r.Move) for move in (r.Hold(), r.Leave("Ada"), "hold")],
        "history": [game, game.undo(), game.steps(2), game.shared_moves(game.undo().play(r.Next()))],
        "corrections": [game.correct(1, [4]), game.insert(1, r.Hold()), game.remove(1)],
        "seats": [state.seat_of("ben"), state.with_player(0, score=3)],
        "values": [
            r.Rules("hog") == r.Rules("hog"),
            len({r.Rules(), r.Rules(), r.Hold(), r.Hold(), state, game.undo().play(r.Hold()).state}),
            dataclasses.replace(r.Rules(), variant="big-pig").definition.title,
            dataclasses.asdict(r.Rules("hog", 50)),
            r.Rules(**dataclasses.asdict(two_dice)) == two_dice,
            pickle.loads(pickle.dumps(state)) == state,
        ],
        "outcomes": [r.outcome(r.Rules(v, bad=2), (n, n)) for v in list(TYPED)[1:-1] for n in (1, 2)],
        "distributions": {
            variant: sorted(
                (outcome.effect, outcome.points, chance)
                for outcome, chance in r.distribution(
                    r.Rules(variant), dice=2 if "hog" in variant else None
                ).items()
            )
            for variant in TYPED
        },
        "refusals": [
            refusal(act)
            for act in (
                lambda: r.Rules("snap"),
                lambda: r.Rules(target=5),
                lambda: r.Game(r.Rules(), ["Ada", "ada"]),
                lambda: game.play(r.Hold()),
                lambda: game.play(r.Roll((7,))),
                lambda: game.correct(3, [2]),
                lambda: r.outcome(two_dice, (3,)),
            )
        ],
        "a reading": [
            reading.status,
            reading.values,
            reading.reason,
            [
                [die.value, die.doubt, [amount > 0 for amount in (die.x, die.y, die.size, die.confidence)]]
                for die in sorted(reading.dice, key=lambda die: die.value)
            ],
        ],
        "a camera profile": Profiles(folder / "family").load("imx708"),
    }


def later_behaviour(folder):
    """What 83bf147 added to docs/python.md."""
    game = r.Game(r.Rules(target=10), ["Ada", "Ben"]).play(r.Roll((5,)), r.Hold(), r.Roll((6,)), r.Roll((4,)))
    rules = r.Rules(target=50, exact_finish=True, three_sixes=True)
    events = list(vision.throws(str(folder / "throw.mp4"), dice=2))
    return {
        "rules as data": [r.Rules.from_data(json.loads(json.dumps(rules.to_data()))), rules.definition.title],
        "renaming": game.renamed({"Ada": "Cy"}),
        "reseating": [r.Reseat("Ben", 1), game.play(r.Join("Cy"), r.Reseat("Cy", 1))],
        "legal moves": [str(move) for move in game.legal_moves() if isinstance(move, r.Hold | r.Next)],
        "corrections in full": [game.correct(0, [1]), game.play(r.Hold()).correct(2, [2]), game.remove(1)],
        "throws": [
            [isinstance(e, vision.Throw), e.values, e.tumbled, len(e.dice), len(e.untouched), e.image.ndim]
            for e in events
        ],
    }


def settings(folder):
    with contextlib.chdir(folder):
        return {path.name: load_config(path) for path in sorted(Path("settings").iterdir())}


def plain(thing):
    """As JSON: an object becomes its public attributes."""
    if isinstance(thing, enum.Enum):
        return thing.value
    if thing is None or isinstance(thing, str | int | float):
        return thing
    if isinstance(thing, Path):
        return thing.as_posix()
    if isinstance(thing, bytes):
        return thing.hex()
    if isinstance(thing, Mapping):
        return {key: plain(value) for key, value in thing.items()}
    if isinstance(thing, Sequence):
        return [plain(item) for item in thing]
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    names = DOCUMENTED.get(type(thing).__name__, " ".join(fields)).split()
    found = {name: getattr(thing, name) for name in names}
    return {name: plain(value) for name, value in found.items() if not callable(value)}


def is_documented(name):
    """`name` is a public name, or one of its methods."""
    package, thing, *method = name.removeprefix("pigtable.").removeprefix("vision.reader").split(".")
    if package == "vision":
        return not method
    return thing not in UNDOCUMENTED and set(method) <= set(DOCUMENTED.get(thing, "").split())


def record(release):
    def fresh():
        return copy_of(release, Path(tempfile.mkdtemp(dir=scratch)))

    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "flags": {command: flags_of(command) for command in COMMANDS.split()},
            "exact": {command: run_json(command, fresh()) for command in EXACT},
            "shaped": {command: run_json(command, fresh()) for command in SHAPED},
            "csv": {command: run(f"{command} --csv", fresh())[1] for command in CSV},
            "names": dict.fromkeys(filter(is_documented, public_names()), True),
            "signatures": {
                name: found
                for name, found in signatures().items()
                if is_documented(name) and not name.endswith(MADE_BY_PIGTABLE)
            },
            "behaviour": later_behaviour(fresh()),
            "settings": settings(fresh()),
        }
    (release / "recorded").mkdir()
    for name, part in parts.items():
        rows = [f"{json.dumps(key)}: {json.dumps(plain(value))}" for key, value in part.items()]
        (release / "recorded" / f"{name}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
