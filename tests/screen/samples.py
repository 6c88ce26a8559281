"""Views built by hand, fuller and stranger than a short game would make them."""

import math
from dataclasses import replace

from pigtable.charts.model import Bar, Bars, Curve, Curves
from pigtable.match.roster import ANIMALS, ROBOTS
from pigtable.panel import view as v
from pigtable.panel.call_board import CallBoard, ShownCall

SIZES = ((480, 320), (800, 480), (720, 1280), (1920, 1080))
HINT = "Space throw · 1-6 a face · H hold · N next · U undo"
NAMES = (
    *("Ada", "Ben", "Maximiliana-Josephine", "Zoë", "Nguyễn Thị Ánh", "Σοφία"),
    *("Дмитрий", "李小龙", "نور الهدى", "שרה", "Åsa", "Grandpa Joe"),
)
PIG_POSITIONS = ("side", "dot", "razorback", "trotter", "snouter", "jowler", "touching", "piggyback")
ADVICE = "Roll again! 1 throw in 6 loses the turn."


def players(count, **extra):
    return tuple(
        v.PlayerCard(name, animal, (41 + 29 * seat) % 97, 16 * (seat == 0), seat == 0, **extra)
        for seat, (name, animal) in enumerate(zip(NAMES[:count], ANIMALS, strict=False))
    )


def seats(count):
    return tuple(
        v.SeatTile(NAMES[seat % 12], seat * 37 % 130, seat % 3 != 1, ANIMALS[seat % 12])
        for seat in range(count)
    )


def playing(page, **extra):
    return v.View(
        page,
        v.Buttons("Bank 16", "Pass the die", "Menu", "", ("coin", "onward", "menu", "")),
        v.CameraState.READ,
        **{"camera_note": "Read"} | extra,
    )


def choosing(page):
    return v.View(
        page, v.Buttons("Choose", "Move on", "Back", "Step back", ("tick", "onward", "undo", "backward"))
    )


def board(count=2, **changes):
    page = v.Scoreboard(
        "Classic Pig to 100", 100, players(count), "Ada's turn", (6,), False, (3, 5, 2, 6), 16
    )
    return replace(page, **changes)


def curves(count):
    def chances(seat):
        return tuple(
            (0.5 + (-1) ** seat * (move / 260 + math.sin(move / 4 + seat // 2) / 6)) for move in range(70)
        )

    return tuple(Curve(NAMES[seat], ANIMALS[seat], chances(seat)) for seat in range(count))


_SKUNK = v.SkunkRound(
    tuple("SKUNK"), 2, "Stand or sit?", faces=(4, 5), terms=(7, 6, 9), total=22, note="Throw, or sit down"
)
_CLASS = tuple(v.PlayerCard(seat.name, "owl", 200 - 4 * i, current=i < 2) for i, seat in enumerate(seats(40)))
_COSTS = ("Ada held 12 on 40 against 71: rolling was 6% better.", "Ben's dice were worth 18% of a win.")
_WARNINGS = ("The disk is full, so this game is not being saved.", "The camera is unplugged.")

SAMPLES = {
    "play": playing(board()),
    "calls": playing(
        CallBoard("Calls", "Is this right?", ShownCall(2, (3, 5), True), (ShownCall(1, (6, 6)),) * 6, "Look")
    ),
    "play-start": playing(board(3, faces=(), terms=(), total=0, note="Throw the die")),
    "play-win": playing(board(4, hold_to_win=True, faces=(5, 5), advice=ADVICE)),
    "play-bust": playing(board(6, faces=(1, 4), bust=True, culprits=(0,), terms=(), total=0)),
    "play-sum": playing(board(8, total=None, note="What does it make?"), muted=True),
    "play-hog": playing(board(faces=(2, 3, 4, 5, 6) * 2, terms=(2, 3, 4, 5, 6) * 6, total=120)),
    "play-pigs": v.View(board(5, faces=("trotter", "snouter")), v.Buttons("Bank 16", "Enter a toss", "Menu")),
    "play-marathon": playing(board(players=players(2, series_total=1234, win_percent=53), advice=ADVICE)),
    "play-twelve": playing(board(12)),
    "play-everything": playing(
        board(players=players(12, series_total=1234, win_percent=53), note="Last round!", advice=ADVICE),
        warnings=_WARNINGS,
        camera_note="a die is not lying flat",
    ),
    "play-wordy": playing(
        board(
            title="Summer 2026, game 12: Two-Dice Pig to 1000, bad number 4, fair finish", note="A double!"
        ),
        camera_note="something here may or may not be a die",
    ),
    "roll-off": playing(
        v.RollOffBoard("Who starts?", (replace(players(2)[1], face=4), players(1)[0]), "Ada, throw")
    ),
    "roll-off-twelve": playing(
        v.RollOffBoard(
            "Who starts?", players(11, face=6) + players(1, out=True), "Ada, throw", "A tie: throw again"
        )
    ),
    "skunk": playing(_SKUNK),
    "skunk-four": playing(replace(_SKUNK, seats=seats(4), selected=1)),
    "skunk-forty": playing(replace(_SKUNK, seats=seats(40), selected=12)),
    "menu": choosing(
        v.Menu("pigtable", (v.Item("Play"), v.Item("Game", "Classic"), v.Item("Sound", checked=True)))
    ),
    "menu-long": choosing(
        v.Menu(
            "Who plays?",
            tuple(v.Item(s.name, "won 3 of 7", animal="fox") for s in seats(50)),
            23,
            "Pick one.",
        )
    ),
    "menu-animals": choosing(
        v.Menu("Pick", tuple(v.Item(a.title(), animal=a) for a in (*ANIMALS, *ROBOTS)), 2, grid=True)
    ),
    "menu-crowd": choosing(
        v.Menu("Who is player 1?", tuple(v.Item(s.name, animal="cat") for s in seats(60)), 40, grid=True)
    ),
    "menu-pigs": choosing(
        v.Menu("First pig", tuple(v.Item(p, faces=(p,)) for p in PIG_POSITIONS), grid=True)
    ),
    "menu-pairs": choosing(
        v.Menu(
            "What do the dice show?",
            tuple(v.Item(f"{a} {b}", faces=(a, b)) for a in range(1, 7) for b in range(a, 7)),
            grid=True,
            faces=(2, 5),
            picture="tray",
        )
    ),
    "menu-spell": choosing(
        v.Menu(
            "Name",
            tuple(map(v.Item, ("Done", "Erase", *"ABCDEFGHIJKLMNOPQRSTUVWXYZ"))),
            grid=True,
            entry="Zo",
        )
    ),
    "question": choosing(v.Question("Was that a throw?", ("The dice moved a little.",), (2, 5), "tray")),
    "question-plain": choosing(v.Question("Pass the die?", ("Ada would lose 16 points.",))),
    "card": choosing(
        v.Card(
            "How to play",
            (v.Item(ADVICE, faces=(1, 1)), v.Item(" ".join(_COSTS)), v.Item(ADVICE, faces=(4,))) * 2,
        )
    ),
    "winner": choosing(v.Winner("Ada wins!", players(2), "Well played")),
    "winner-twelve": choosing(v.Winner("Maximiliana-Josephine wins!", players(12, series_total=1234))),
    "winner-class": choosing(v.Winner("Ada and Ben win!", _CLASS)),
    "winner-unnamed": choosing(v.Winner("Add up your sheets!", (), "The highest total wins.")),
    "review": choosing(Curves("How the game went", curves(2), _COSTS, (12, 40))),
    "review-twelve": choosing(Curves("How the game went", curves(12), _COSTS * 2, (12,))),
    "faces": choosing(
        Bars(
            "Faces",
            tuple(Bar(str(f), 9 + f * 5 % 7, str(9 + f * 5 % 7), 12, f) for f in range(1, 7)),
            _COSTS,
        )
    ),
    "records": choosing(Bars("Records", tuple(Bar(n, i, f"won {i} of 20") for i, n in enumerate(NAMES)))),
    "setup": choosing(
        v.CameraSetup(
            "Camera: step 4 of 5",
            "Turn a die to show each face in turn.",
            (
                v.Item("Bright enough", checked=True),
                v.Item("The picture is blurred: turn the lens", checked=False),
            ),
            (1, 2, 5),
        )
    ),
    "invite": choosing(
        v.Invite(
            "Scan to join",
            (b"\1\0" * 16 + b"\1",) * 33,
            "Or open",
            "192.168.100.200:8080",
            "and type",
            "WMWMWM",
            "Here: Ada, Ben, Chloé and 12 more",
        )
    ),
    "message": choosing(v.Message("Working out the odds", ("This takes a moment.",), progress=0.4)),
    "error": v.View(v.Message("The settings cannot be used", _WARNINGS * 4, error=True)),
}
