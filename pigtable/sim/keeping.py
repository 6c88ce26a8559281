"""Setting dice aside before a throw, as in Farkle."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from pigtable.sim import moves
from pigtable.sim.cube import turn
from pigtable.sim.hand import FINGERTIP, Grip, facing
from pigtable.sim.moves import Script
from pigtable.sim.sprite import Pixels
from pigtable.sim.stage import Piece, Stage

# In die sides: from the rim to the row of kept dice, and between one die's middle and the next.
_FROM_THE_RIM, _SPACING = 0.85, 1.35


class Keeping(StrEnum):
    """What a player does with the dice that they keep."""

    LEFT = "left where they lie"
    SLID = "slid to the rim"
    CARRIED = "carried to the rim"
    TAKEN_OUT = "taken out of the tray"


def keep(stage: Stage, faces: Sequence[int], how: Keeping | None) -> Script:
    """Leave exactly these faces aside, counting those that already are. Any that no die shows is skipped.

    With no `how`, the hand keeps to one way, chosen by chance, until all the dice are thrown again.
    """
    wanted = Counter(faces)
    stage.taken_out = list((wanted & Counter(stage.taken_out)).elements())
    wanted -= Counter(stage.taken_out)
    chosen = []
    for die in sorted(stage.dice, key=lambda die: not die.kept):
        was_kept, die.kept = die.kept, wanted[die.value] > 0
        wanted[die.value] -= 1
        if die.kept and not was_kept:
            chosen.append(die)
    if not chosen:
        return
    if how or len(chosen) == len(faces):
        stage.keeping = how or stage.rng.choice(list(Keeping))
    if stage.keeping == Keeping.TAKEN_OUT:
        stage.taken_out += [die.value for die in chosen]
        yield from moves.gather(stage, chosen)
        yield from moves.withdraw(stage, Grip.FIST)
    elif stage.keeping != Keeping.LEFT:
        for die in chosen:
            places = _places_at_the_rim(stage, die)
            in_reach = (p for p in places if stage.keeping == Keeping.SLID and _way_is_clear(stage, die, p))
            place = next(in_reach, None)
            yield from _carry(stage, die, places[0]) if place is None else _slide(stage, die, place)


def _places_at_the_rim(stage: Stage, die: Piece) -> list[Pixels]:
    """The free ones along the long sides. Those closest to a die already there, or else to this one, lead."""
    x, y, width, height = stage.floor
    margin, others = _FROM_THE_RIM * stage.side, [other for other in stage.dice if other is not die]
    rows, across = (
        (y + margin, y + height - margin),
        np.arange(x + 1.5 * margin, x + width - margin, margin / 2),
    )
    places = (np.array([at, row]) for row in rows for at in across)
    beside = next((other for other in others if other.kept and other.place[1] in rows), die)
    free = [p for p in places if all(math.dist(p, o.place) >= _SPACING * stage.side for o in others)]
    return sorted(free, key=lambda place: math.dist(place, beside.place)) or [die.place]


def _way_is_clear(stage: Stage, die: Piece, place: Pixels) -> bool:
    way = np.linspace(die.place, place, 20)
    gaps = (np.linalg.norm(way - other.place, axis=1).min() for other in stage.dice if other is not die)
    return all(gap > 1.25 * stage.side for gap in gaps)


def _slide(stage: Stage, die: Piece, place: Pixels) -> Script:
    """A fingertip on its edge draws it along."""
    reach = facing(moves.hand_of(stage).heading) * stage.side @ (FINGERTIP[0] + 0.2, FINGERTIP[1])
    yield from moves.glide(stage, die.place - reach, Grip.POINTING, 0.3)
    start, attitude, twist = die.place, die.attitude, stage.rng.uniform(-0.5, 0.5)
    for share in stage.during(stage.rng.uniform(0.3, 0.6)):
        gone = share * share * (3 - 2 * share)
        die.move(
            place + (start - place) * (1 - gone), turn((0, 0, 1), twist * gone) @ attitude, 0, stage.tick
        )
        stage.pose(die.place - reach, Grip.POINTING)
        yield
    die.stop()


def _carry(stage: Stage, die: Piece, place: Pixels) -> Script:
    yield from moves.gather(stage, [die])
    attitude = stage.kind.lying(die.value, stage.rng.uniform(-0.3, 0.3))
    yield from moves.cover(stage, place, 0.35)
    stage.dice.append(Piece(stage.kind, place, attitude, kept=True))
    yield from moves.wait(stage, 0.15)
