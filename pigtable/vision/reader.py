"""A picture to dice: the finder proposes spots and the judge reads each."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeAlias

from pigtable.resources import ASSETS
from pigtable.vision.company import in_company
from pigtable.vision.confidence import Scaling
from pigtable.vision.consistency import consistent, could_join, is_taken, top_beside
from pigtable.vision.dice import Die, Doubt, Image, Reading, Region
from pigtable.vision.finder import TYPICAL, USUAL_SPOTS, Finder
from pigtable.vision.judge import CLOSER, CONDITIONS, OTHER_SHAPE, PRESENT, SURE, Judge, Prediction, Spot
from pigtable.vision.pixels import as_bgr
from pigtable.vision.verdict import verdict

# Of the finder's scores.
_BOLD, _FAINT = 0.5, 0.7
_GLIMPSED, _ABSENT, _PLAINLY_THERE = 0.15, 0.4, 0.9
_MOST_SPOTS = 200
_Examine: TypeAlias = Callable[[Spot], Prediction]


def _search_scale(longest_side: int) -> float:
    """The least that keeps a 24-pixel face findable; small pictures can afford more, and huge ones less."""
    return min(1, max(0.42, 360 / longest_side), 810 / longest_side)


def _may_be_a_die(prediction: Prediction) -> bool:
    """Clutter's chances are spread over the values. Those of a die with a faint outline fall on one."""
    legible = prediction.values[prediction.value] > max(_GLIMPSED, SURE * prediction.presence)
    return legible or prediction.presence > _ABSENT


def _doubt(prediction: Prediction) -> Doubt | None:
    if prediction.presence < PRESENT:
        return Doubt.MAYBE_NOT_A_DIE
    if prediction.values[OTHER_SHAPE] > 0.5:
        return Doubt.OTHER_SHAPE
    if prediction.conditions[0] < 0.5:
        return CONDITIONS[1 + int(prediction.conditions[1:].argmax())]
    return Doubt.UNCLEAR if prediction.values[prediction.value] < SURE * prediction.presence else None


def _as_die(prediction: Prediction, confidence: float) -> Die:
    return Die(prediction.value, *prediction.spot, confidence, _doubt(prediction), prediction.lean)


class Reader:
    """Reads six-sided dice, with pips or numerals, in BGR images. Use one Reader a thread."""

    def __init__(self, *, model: Path = ASSETS / "model") -> None:
        self._finder = Finder(model / "finder.onnx")
        self._judge = Judge(model / "judge.onnx")
        self._scaling = Scaling.load(model)

    def read(
        self,
        image: Image,
        count: int | None = None,
        region: Region | None = None,
        die_size: float | None = None,
    ) -> Reading:
        """The verdict on a picture, grey, BGR or BGRA, that should show `count` dice, or any number."""
        image = as_bgr(image)
        examine = cache(partial(self._judge.examine, image))
        spots = self._search(image, region, die_size, _MOST_SPOTS + 1, examine)
        reading = verdict(self._judged(image, spots, examine), count)
        if len(spots) > _MOST_SPOTS:
            return Reading("unsure", reading.dice, f"over {_MOST_SPOTS} things here look like dice")
        return reading

    def find(
        self,
        image: Image,
        region: Region | None = None,
        die_size: float | None = None,
        wanted: Callable[[Spot], bool] = lambda spot: True,
    ) -> list[Die]:
        """Up to 40 dice in `region`. Given a face's side in pixels, it searches near that size alone.

        A spot that is not `wanted` is passed over before the cost of reading it.
        """
        spots = self._search(image, region, die_size, USUAL_SPOTS)
        spots = [(score, spot) for score, spot in spots if wanted(spot)]
        dice = self._judged(image, spots, partial(self._judge.examine, image))
        # A spot on a die's side leads to its top.
        return [die for die in dice if wanted(Spot(die.x, die.y, die.size))]

    def recheck(self, image: Image, dice: Sequence[Die]) -> list[Die | None]:
        """What now lies where each of `dice` lay, with no search."""
        predictions = (self._judge.examine(image, Spot(die.x, die.y, die.size)) for die in dice)
        return [_as_die(each, each.confidence) if each.presence > _ABSENT else None for each in predictions]

    def _search(
        self,
        image: Image,
        region: Region | None,
        die_size: float | None,
        most: int,
        examine: _Examine | None = None,
    ) -> list[tuple[float, Spot]]:
        """Given a way to `examine` what it finds, a search of every size ends sooner."""
        height, width = image.shape[:2]
        left, top, across, down = region or Region(0, 0, width, height)
        view = image[max(top, 0) : max(top + down, 0), max(left, 0) : max(left + across, 0)]
        if not view.size:
            return []

        def placed(spot: Spot) -> Spot:
            return Spot(spot.x + max(left, 0), spot.y + max(top, 0), spot.size)

        scale = min(1, TYPICAL / die_size) if die_size else _search_scale(max(height, width))
        if examine and not die_size:
            found = self._finder.survey(
                view, scale, most, lambda spot: examine(placed(spot)).confidence > _PLAINLY_THERE
            )
        else:
            found = self._finder.search(view, scale, every_size=not die_size, most=most)
        return [(score, placed(spot)) for score, spot in found]

    def _judged(self, image: Image, spots: list[tuple[float, Spot]], examine: _Examine) -> list[Die]:
        kept: list[Prediction] = []
        for score, spot in spots:
            if (score < _FAINT and not could_join(spot, kept)) or is_taken(spot, kept):
                continue
            prediction = examine(spot)
            if score > _BOLD and prediction.presence < _PLAINLY_THERE and could_join(spot, kept):
                # The finder may have taken a cup or a shadow round the die for part of it.
                smaller = examine(spot._replace(size=spot.size * CLOSER))
                prediction = smaller if smaller.confidence > max(SURE, prediction.presence) else prediction
            faces = [prediction]
            if prediction.presence > _ABSENT and (top := top_beside(prediction)) and could_join(top, kept):
                faces.append(examine(top))
            kept += [face.weighted(min(1, score / _FAINT) ** 2) for face in faces]
        dice = [prediction for prediction in in_company(image, kept) if _may_be_a_die(prediction)]
        return [_as_die(each, self._scaling(each.confidence)) for each in consistent(dice)]
