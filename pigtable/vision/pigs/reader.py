"""A picture to toy pigs, in the same two steps as dice."""

from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path

from pigtable.resources import ASSETS
from pigtable.vision.dice import Die, Doubt, Image, Reading, Region
from pigtable.vision.finder import TYPICAL, Finder
from pigtable.vision.judge import PRESENT, SURE, Spot
from pigtable.vision.pigs.judge import PigGuess, PigJudge
from pigtable.vision.pixels import as_bgr
from pigtable.vision.verdict import verdict

# Pigs whose chance of touching is over this need a player's look.
MAY_TOUCH = 0.1
_ABSENT = 0.4
# In sizes. Guesses this near are of one pig, and pigs this far apart cannot touch.
_ONE_PIG, _OUT_OF_REACH = 0.7, 2.6
_SIZE_RANGE = 1.6
# The longer side of the picture that is searched, which finds a pig of a twentieth of that side.
_SEARCHED = 400


def _as_die(guess: PigGuess) -> Die:
    doubt = None
    if guess.confidence < SURE:
        doubt = Doubt.UNCLEAR if guess.presence > PRESENT else Doubt.MAYBE_NOT_A_DIE
    return Die(guess.value, *guess.spot, guess.confidence, doubt)


def _consistent(guesses: list[PigGuess]) -> list[PigGuess]:
    """One guess of each pig, and none much larger or smaller than a surer one."""
    kept: list[PigGuess] = []
    for guess in sorted(guesses, key=lambda guess: -guess.presence):
        spot = guess.spot
        if guess.presence > _ABSENT and all(
            spot.apart(other.spot) > _ONE_PIG * other.spot.size
            and 1 / _SIZE_RANGE < spot.size / other.spot.size < _SIZE_RANGE
            for other in kept
        ):
            kept.append(guess)
    return kept


class PigReader:
    """Reads toy pigs as `Reader` reads dice. A pig's `size` is half its length. Use one a thread."""

    def __init__(self, *, model: Path = ASSETS / "model") -> None:
        self._finder = Finder(model / "pig-finder.onnx")
        self._judge = PigJudge(model / "pig-judge.onnx")

    def read(
        self,
        image: Image,
        count: int | None = None,
        region: Region | None = None,
        die_size: float | None = None,
    ) -> Reading:
        """The verdict on a picture, grey, BGR or BGRA, that should show `count` pigs, or any number."""
        return verdict(self.find(as_bgr(image), region, die_size), count)

    def find(
        self,
        image: Image,
        region: Region | None = None,
        die_size: float | None = None,
        wanted: Callable[[Spot], bool] = lambda spot: True,
    ) -> list[Die]:
        """The pigs in `region` whose spots are `wanted`. Given their size, it searches near that alone."""
        height, width = image.shape[:2]
        left, top, across, down = region or Region(0, 0, width, height)
        view = image[max(top, 0) : max(top + down, 0), max(left, 0) : max(left + across, 0)]
        if not view.size:
            return []
        scale = min(1, TYPICAL / die_size if die_size else _SEARCHED / max(height, width))
        found = self._finder.search(view, scale, every_size=not die_size)
        spots = ((score, Spot(x + max(left, 0), y + max(top, 0), size)) for score, (x, y, size) in found)
        guesses = [
            self._judge.examine(image, spot).discounted(score**2) for score, spot in spots if wanted(spot)
        ]
        return [_as_die(guess) for guess in _consistent(guesses)]

    def recheck(self, image: Image, dice: Sequence[Die]) -> list[Die | None]:
        """What now lies where each of these pigs lay, with no search."""
        guesses = (self._judge.examine(image, _spot(pig)) for pig in dice)
        return [_as_die(guess) if guess.presence > _ABSENT else None for guess in guesses]

    def measure_lean(self, image: Image, die: Die) -> Die:
        """A pig has no face to lean."""
        return die

    def touching(self, image: Image, pigs: Sequence[Die]) -> float:
        """The chance that two of these pigs touch, or that one is on another's back."""
        return max(
            (
                sum(self._judge.study(image, _towards(*pair)).touch for pair in ((one, other), (other, one)))
                / 2
                for one, other in combinations(map(_spot, pigs), 2)
                if one.apart(other) < _OUT_OF_REACH * max(one.size, other.size)
            ),
            default=0.0,
        )


def _towards(spot: Spot, other: Spot) -> Spot:
    """Moved a little, so that where they would meet is well inside the crop."""
    share = 0.2 * spot.size / max(spot.apart(other), 1)
    return Spot(spot.x + (other.x - spot.x) * share, spot.y + (other.y - spot.y) * share, spot.size)


def _spot(pig: Die) -> Spot:
    return Spot(pig.x, pig.y, pig.size)
