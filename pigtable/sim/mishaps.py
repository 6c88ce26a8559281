"""What goes wrong at real tables, as scripts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import chain

import numpy as np

from pigtable.sim import moves
from pigtable.sim.cube import turn
from pigtable.sim.hand import FINGERTIP, Grip, facing
from pigtable.sim.moves import Landing, Script
from pigtable.sim.sprite import Pixels
from pigtable.sim.stage import Piece, Stage


class Mishap(StrEnum):
    HOVER = "hover"
    LONG_HOVER = "long hover"
    CARRY = "carry"
    HAND_OVER = "hand-over"
    TURN_OVER = "turn over"
    NUDGE = "nudge"
    TIP = "tip"
    KNOCK = "knock"
    BUMP = "bump"
    LIGHT = "light change"
    BLACKOUT = "blackout"
    FLICKER = "flicker"
    DROPPED_FRAMES = "dropped frames"
    PALM = "palm"
    SPIN = "spin"
    ONE_AT_A_TIME = "one die at a time"
    SAME_PLACE = "same place"
    HAND_STAYS = "hand stays"
    CUP = "cup"
    SHAKE = "shake on the spot"
    OWN_DICE = "own dice"
    COCKED = "cocked die"
    STACKED = "stacked die"
    LOST = "lost die"
    SPARE = "spare die"


MISHAP_KEYS = {
    "v": Mishap.HOVER,
    "g": Mishap.NUDGE,
    "t": Mishap.TIP,
    "k": Mishap.KNOCK,
    "b": Mishap.BUMP,
    "l": Mishap.LIGHT,
    "d": Mishap.BLACKOUT,
    "s": Mishap.SPIN,
    "o": Mishap.ONE_AT_A_TIME,
    "c": Mishap.COCKED,
    "x": Mishap.LOST,
    "e": Mishap.SPARE,
}

_DAYLIGHT, _LAMPLIGHT, _DARKNESS = (1.0, 1.0, 1.0), (0.42, 0.55, 0.68), (0.03, 0.03, 0.03)


def _hover(stage: Stage, seconds: tuple[float, float] = (0.2, 0.9)) -> Script:
    over = stage.rng.choice(stage.dice).place if stage.dice else np.array(stage.size) / 2
    yield from moves.cover(stage, over)
    yield from moves.wait(stage, stage.rng.uniform(*seconds))
    yield from moves.withdraw(stage)


def _carry(stage: Stage, *, turned: bool = False) -> Script:
    """One die is taken up and set down elsewhere, on the same face unless it is `turned`."""
    for die in stage.dice[:1]:
        yield from moves.gather(stage, [die])
        (landing,) = moves.landings(stage, [die.value % 6 + 1 if turned else die.value])
        yield from _set_down(stage, [landing], seconds=0.2)


def _turn_over(stage: Stage) -> Script:
    """Under a hand, one die is given another face where it lies."""
    for die in stage.dice[:1]:
        yield from moves.gather(stage, [die])
        attitude = stage.kind.lying(die.value % 6 + 1, stage.rng.uniform(0, math.tau))
        yield from _set_down(stage, [Landing(die.place, attitude)], seconds=0.1)


def _set_down(stage: Stage, planned: Sequence[Landing], seconds: float) -> Script:
    yield from moves.cover(stage, np.mean([landing.place for landing in planned], 0), 0.4)
    stage.dice += [Piece(stage.kind, landing.place, landing.attitude) for landing in planned]
    yield from moves.wait(stage, seconds)
    yield from moves.withdraw(stage, seconds=0.4)


def _poke(stage: Stage, outcome: Callable[[Stage, Piece, Pixels], Script]) -> Script:
    """A finger pushes the die with the most room ahead of it."""
    if not stage.dice:
        return
    axes = facing(moves.hand_of(stage).heading) * stage.side
    ahead = axes[:, 0]
    die = max(stage.dice, key=lambda die: _room(stage, die, die.place + ahead))
    touching = die.place - axes @ (FINGERTIP[0] + 0.45, FINGERTIP[1])
    yield from moves.glide(stage, touching, Grip.POINTING, 0.35)
    yield from moves.wait(stage, 0.1)
    push = moves.glide(stage, touching + ahead * 0.6, Grip.POINTING, 0.2)
    yield from moves.together(chain(push, moves.withdraw(stage, Grip.POINTING)), outcome(stage, die, ahead))


def _room(stage: Stage, die: Piece, place: Pixels) -> float:
    x, y, width, height = stage.floor
    to_walls = (place[0] - x, x + width - place[0], place[1] - y, y + height - place[1])
    to_dice = (math.dist(place, other.place) / 2 for other in stage.dice if other is not die)
    return float(min(*to_walls, *to_dice))


def _slide(stage: Stage, die: Piece, ahead: Pixels) -> Script:
    start, attitude, twist = die.place, die.attitude, stage.rng.uniform(-0.6, 0.6)
    way = ahead * 0.65 if _room(stage, die, start + ahead * 0.65) > 0.65 * stage.side else ahead * 0.1
    for share in stage.during(0.2):
        die.move(start + way * share, turn((0, 0, 1), twist * share) @ attitude, die.lift, stage.tick)
        yield
    die.stop()


def _topple(stage: Stage, die: Piece, ahead: Pixels) -> Script:
    start, attitude = die.place, die.attitude
    # It can only go over one of its own edges.
    direction = max(chain(attitude.T, -attitude.T), key=lambda axis: float(axis[:2] @ ahead))[:2]
    way = direction * stage.side
    if _room(stage, die, start + way) < 0.65 * stage.side:
        way = way * 0
    for share in stage.during(0.27):
        roll = turn((-direction[1], direction[0], 0), share * math.pi / 2)
        die.move(start + way * share, roll @ attitude, die.lift, stage.tick)
        yield
    die.attitude = die.kind.nearest_rest(die.attitude)[1]
    die.stop()


def _skitter(stage: Stage, die: Piece, ahead: Pixels) -> Script:
    face = stage.rng.choice([face for face in range(1, 7) if face != die.value])
    options = [moves.landings(stage, [face])[0] for _ in range(8)]
    yield from moves.tumble(stage, die, max(options, key=lambda landing: float(landing.place @ ahead)))


def _bump(stage: Stage) -> Script:
    reach = round(stage.side * 0.35)
    for _ in stage.during(0.2):
        stage.view_shift = (stage.rng.randint(-reach, reach), stage.rng.randint(-reach, reach))
        yield


def _switch_light(stage: Stage) -> Script:
    stage.light = _LAMPLIGHT if stage.light == _DAYLIGHT else _DAYLIGHT
    yield


def _black_out(stage: Stage) -> Script:
    before, stage.light = stage.light, _DARKNESS
    yield from moves.wait(stage, 1.2)
    stage.light = before


def _flicker(stage: Stage) -> Script:
    for share in stage.during(1.0):
        stage.flicker = share * 25
        yield
    stage.flicker = None


def _drop_frames(stage: Stage, faces: Sequence[int]) -> Script:
    kept = 0
    for _ in moves.throw(stage, faces):
        kept = 0 if stage.frames_to_drop else kept + 1
        if kept > 2 and stage.rng.random() < 0.4:
            stage.frames_to_drop = round(stage.rng.uniform(0.07, 0.2) / stage.tick)
        yield


def _palm(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.pick_up(stage)
    hand, dice = moves.hand_of(stage), moves.let_go(stage, len(faces))
    seats = [(0.2, 0.0)] if len(dice) == 1 else [(f, a) for f in (0.4, -0.8, 1.6) for a in (-0.62, 0.62)]
    for die, (forwards, across) in zip(dice, seats, strict=False):
        die.place = hand.reach(forwards * stage.side, across * stage.side)
        die.attitude = stage.kind.lying(
            stage.rng.randint(1, 6), hand.heading + stage.rng.uniform(-0.15, 0.15)
        )
    for die in dice:
        die.on_palm, die.lift = True, 0.5
    yield from moves.glide(stage, moves.throwing_place(stage, 3.2), Grip.OPEN, 0.3)
    yield from moves.wait(stage, 1.2)
    pairs = zip(dice, moves.landings(stage, faces), strict=True)
    yield from moves.together(moves.withdraw(stage), *(moves.tumble(stage, *pair) for pair in pairs))


def _spin(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.pick_up(stage)
    first, *others = moves.landings(stage, faces)
    on_corner = math.acos(3**-0.5)
    corner_axis = tuple(first.attitude @ _flat_diagonal(first.attitude))
    yield from moves.release(
        stage, [*others, replace(first, attitude=turn(corner_axis, on_corner) @ first.attitude)]
    )
    die = stage.dice[-1]
    for share in stage.during(1.8):
        tilt = turn(corner_axis, on_corner * min(1.0, (1 - share) * 6))
        whirl = turn((0, 0, 1), 4 * math.tau * (1 - share) ** 1.3)
        wobble = stage.side * 0.15 * math.sin(math.pi * share) * facing(share * 14)[0]
        die.move(first.place + wobble, whirl @ tilt @ first.attitude, 0.0, stage.tick)
        yield
    die.stop()


def _flat_diagonal(attitude: Pixels) -> Pixels:
    """A diagonal of the top face, in the die's own axes."""
    return np.asarray(np.arange(3) != abs(attitude[2]).argmax(), float)


def _one_at_a_time(stage: Stage, faces: Sequence[int]) -> Script:
    old = stage.loose
    yield from moves.gather(stage, old[len(faces) :])
    for number, face in enumerate(faces):
        if number:
            yield from moves.wait(stage, 0.6)
        yield from moves.gather(stage, old[number : number + 1])
        yield from moves.wind_up(stage)
        yield from moves.release(stage, moves.landings(stage, [face]))


def _same_place(stage: Stage, faces: Sequence[int]) -> Script:
    old = sorted(stage.loose, key=lambda die: die.value)
    yield from moves.pick_up(stage)
    planned = moves.landings(stage, faces)
    if len(old) == len(faces):
        planned = [
            Landing(die.place, die.attitude if die.value == face else new.attitude)
            for die, face, new in zip(old, faces, planned, strict=True)
        ]
    yield from moves.release(stage, planned)


def _hand_stays(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.pick_up(stage)
    yield from moves.release(stage, moves.landings(stage, faces), hand_stays=True)


def _cup(stage: Stage, faces: Sequence[int]) -> Script:
    """Up to four dice are shaken out of sight, and turned over under a cupped hand."""
    yield from moves.gather(stage, stage.loose)
    yield from moves.withdraw(stage, Grip.FIST)
    yield from moves.wait(stage, 0.5)
    middle = np.array(stage.size) / 2 + stage.rng.uniform(-1, 1) * stage.side
    yield from _leave_in_a_huddle(stage, faces, middle, seconds=1.0)


def _leave_in_a_huddle(stage: Stage, faces: Sequence[int], middle: Pixels, seconds: float) -> Script:
    seats = (
        facing(moves.hand_of(stage).heading) @ np.array([[-1, 1, -1, 1], [-1, 1, 1, -1]]) * 0.65 * stage.side
    )
    planned = [
        Landing(middle + seat, stage.kind.lying(face, stage.rng.uniform(-0.2, 0.2)))
        for face, seat in zip(faces, seats.T, strict=False)
    ]
    yield from _set_down(stage, planned, seconds)


def _shake(stage: Stage, faces: Sequence[int]) -> Script:
    """Up to four dice are rattled under a cupped hand that stays where the last of them lay."""
    place = stage.loose[-1].place if stage.loose else np.array(stage.size) / 2
    yield from moves.gather(stage, stage.loose)
    for _ in range(6):
        jolt = np.array([stage.rng.uniform(-0.4, 0.4), stage.rng.uniform(-0.4, 0.4)])
        yield from moves.cover(stage, place + jolt * stage.side, 0.13)
    x, y, width, height = stage.floor
    margin = 1.6 * stage.side
    yield from _leave_in_a_huddle(
        stage, faces, np.clip(place, (x + margin, y + margin), (x + width - margin, y + height - margin)), 0.2
    )


def _own_dice(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.wind_up(stage)
    yield from moves.release(stage, moves.landings(stage, faces))


def _cocked(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.pick_up(stage)
    x, y, width, _ = stage.floor
    place = np.array([x + width * stage.rng.uniform(0.4, 0.6), y + stage.side * 0.5])
    leaning = Landing(
        place, turn((1, 0, 0), -stage.rng.uniform(0.64, 0.72)) @ stage.kind.lying(faces[0], 0.05), 0.2
    )
    yield from moves.release(stage, [leaning, *moves.landings(stage, faces[1:], [place])])


def _stacked(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.pick_up(stage)
    under = moves.landings(stage, faces[1:])
    # Set off away from the camera, so that the lower die shows.
    outwards = math.atan2(*(under[0].place - np.array(stage.size) / 2)[::-1]) + stage.rng.uniform(-1, 1)
    place = under[0].place + facing(outwards)[:, 0] * stage.side * 0.4
    yield from moves.release(
        stage, [*under, Landing(place, stage.kind.lying(faces[0], stage.rng.uniform(0, 2)), 1.0)]
    )


def _lost(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.pick_up(stage)
    ahead = math.copysign(1, math.cos(moves.hand_of(stage).heading))
    beyond_the_far_rim = stage.size[0] / 2 + ahead * (stage.size[0] / 2 + 2 * stage.side)
    off_the_table = Landing(np.array([beyond_the_far_rim, stage.size[1] / 2]), np.eye(3))
    yield from moves.release(stage, [*moves.landings(stage, faces[1:]), off_the_table])
    stage.dice.pop()


def _spare(stage: Stage, faces: Sequence[int]) -> Script:
    yield from moves.throw(stage, [*faces, stage.rng.randint(1, 6)])


DISTURBANCES: dict[Mishap, Callable[[Stage], Script]] = {
    Mishap.HOVER: _hover,
    Mishap.LONG_HOVER: lambda stage: _hover(stage, (5.5, 7)),
    Mishap.CARRY: _carry,
    Mishap.HAND_OVER: lambda stage: _carry(stage, turned=True),
    Mishap.TURN_OVER: _turn_over,
    Mishap.NUDGE: lambda stage: _poke(stage, _slide),
    Mishap.TIP: lambda stage: _poke(stage, _topple),
    Mishap.KNOCK: lambda stage: _poke(stage, _skitter),
    Mishap.BUMP: _bump,
    Mishap.LIGHT: _switch_light,
    Mishap.BLACKOUT: _black_out,
    Mishap.FLICKER: _flicker,
}
AWKWARD_THROWS: dict[Mishap, Callable[[Stage, Sequence[int]], Script]] = {
    Mishap.DROPPED_FRAMES: _drop_frames,
    Mishap.PALM: _palm,
    Mishap.SPIN: _spin,
    Mishap.ONE_AT_A_TIME: _one_at_a_time,
    Mishap.SAME_PLACE: _same_place,
    Mishap.HAND_STAYS: _hand_stays,
    Mishap.CUP: _cup,
    Mishap.SHAKE: _shake,
    Mishap.OWN_DICE: _own_dice,
}
SPOILT_THROWS: dict[Mishap, Callable[[Stage, Sequence[int]], Script]] = {
    Mishap.COCKED: _cocked,
    Mishap.STACKED: _stacked,
    Mishap.LOST: _lost,
    Mishap.SPARE: _spare,
}
