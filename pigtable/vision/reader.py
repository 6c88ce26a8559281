"""A picture to dice: the finder proposes spots and the judge reads each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pigtable.resources import ASSETS
from pigtable.vision.company import in_company
from pigtable.vision.confidence import Scaling
from pigtable.vision.consistency import consistent, could_join, is_taken, top_beside
from pigtable.vision.dice import Die, Doubt, Image, Reading, Region
from pigtable.vision.finder import USUAL_SPOTS, WELL_SEEN, Finder
from pigtable.vision.judge import (
    BOLD,
    CLOSER,
    CONDITIONS,
    OTHER_SHAPE,
    PRESENT,
    SURE,
    Judge,
    Prediction,
    Spot,
)
from pigtable.vision.pixels import as_bgr
from pigtable.vision.verdict import verdict

# A finder's score that is worth a second try, and what that try counts as.
_LIKELY, _SECOND_TRY = 0.5, 0.25
# Of the judge's chances that a die is there.
_ABSENT, _PLAINLY_THERE = 0.4, 0.9
# A claim of less than this is, on renders, as likely wrong as right.
_CLEAR = 0.75
_MOST_SPOTS = 200
# A face of fewer pixels than this, in the finder's copy, is often missed.
_BARELY_SEEN = 11


def _search_scale(longest_side: int) -> float:
    """The least that keeps a 24-pixel face findable; small pictures can afford more, and huge ones less."""
    return min(1, max(0.42, 360 / longest_side), 810 / longest_side)


def _one_face(a: Spot, b: Spot) -> bool:
    return a.apart(b) < 0.25 * a.size and 0.7 < a.size / b.size < 1.4


def _doubt(prediction: Prediction) -> Doubt | None:
    if prediction.presence < PRESENT:
        return Doubt.MAYBE_NOT_A_DIE
    if prediction.values[OTHER_SHAPE] > 0.5:
        return Doubt.OTHER_SHAPE
    if prediction.conditions[0] < 0.5:
        return CONDITIONS[1 + int(prediction.conditions[1:].argmax())]
    return Doubt.UNCLEAR if prediction.confidence < _CLEAR else None


def _as_die(prediction: Prediction, confidence: float) -> Die:
    return Die(prediction.value, *prediction.spot, confidence, _doubt(prediction), prediction.lean)


class _Looks:
    """The judge's looks at one picture. A die that is settled is not read again."""

    def __init__(self, judge: Judge, image: Image) -> None:
        self._judge, self._image = judge, image
        self._seen: dict[Spot, Prediction] = {}

    def at(self, spot: Spot, score: float) -> Prediction:
        """What is at a spot to which the finder gave `score`."""
        if spot not in self._seen:
            known = (each for each in self._seen.values() if each.settled)
            same = (each for each in known if _one_face(spot, each.spot))
            self._seen[spot] = next(same, None) or self._judge.examine(self._image, spot, score)
        return self._seen[spot]

    def size_of_die(self, spot: Spot) -> float | None:
        """The side of the die at a bold spot, if there plainly is one."""
        seen = self.at(spot, 1)
        return seen.spot.size if seen.confidence > _PLAINLY_THERE else None


class Reader:
    """Reads six-sided dice, with pips or numerals, in BGR images. Use one Reader a thread."""

    def __init__(self, *, model: Path = ASSETS / "model") -> None:
        self._finder = Finder(model / "finder.onnx")
        self._judge = Judge(model)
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
        looks = _Looks(self._judge, image)
        spots = self._search(image, region, die_size, _MOST_SPOTS + 1, looks)
        dice = self._judged(image, spots, looks)
        scale, more = _search_scale(max(image.shape[:2])), []
        smallest = min((die.size for die in dice if not die.doubt), default=math.inf)
        if not die_size and smallest * scale < _BARELY_SEEN and scale < 1:
            # This die was found by luck, so look for its fellows in a copy up to twice the size.
            more = self._search(image, region, max(smallest, WELL_SEEN / 2 / scale), _MOST_SPOTS + 1)
            small = [(score, spot) for score, spot in more if spot.size * scale < WELL_SEEN]
            dice = self._judged(image, sorted(spots + small, reverse=True), looks)
        reading = verdict(dice, count)
        if max(len(spots), len(more)) > _MOST_SPOTS:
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
        dice = self._judged(image, spots, _Looks(self._judge, image))
        # A spot on a die's side leads to its top.
        return [die for die in dice if wanted(Spot(die.x, die.y, die.size))]

    def recheck(self, image: Image, dice: Sequence[Die]) -> list[Die | None]:
        """What now lies where each of `dice` lay, with no search."""
        predictions = (self._judge.examine(image, Spot(die.x, die.y, die.size), _LIKELY) for die in dice)
        return [_as_die(each, each.confidence) if each.presence > _ABSENT else None for each in predictions]

    def measure_lean(self, image: Image, die: Die) -> Die:
        """The same die, with half the usual error in its `lean`, for about ten times the usual cost."""
        return replace(die, lean=self._judge.lean(image, Spot(die.x, die.y, die.size), die.lean))

    def _search(
        self,
        image: Image,
        region: Region | None,
        die_size: float | None,
        most: int,
        looks: _Looks | None = None,
    ) -> list[tuple[float, Spot]]:
        """Given `looks` at what it finds, a search of every size ends sooner."""
        height, width = image.shape[:2]
        left, top, across, down = region or Region(0, 0, width, height)
        view = image[max(top, 0) : max(top + down, 0), max(left, 0) : max(left + across, 0)]
        if not view.size:
            return []

        def placed(spot: Spot) -> Spot:
            return Spot(spot.x + max(left, 0), spot.y + max(top, 0), spot.size)

        scale = min(1, WELL_SEEN / die_size) if die_size else _search_scale(max(height, width))
        if looks and not die_size:
            found = self._finder.survey(view, scale, most, lambda spot: looks.size_of_die(placed(spot)))
        else:
            found = self._finder.search(view, scale, every_size=not die_size, most=most)
        return [(score, placed(spot)) for score, spot in found]

    def _judged(self, image: Image, spots: list[tuple[float, Spot]], looks: _Looks) -> list[Die]:
        """The dice at `spots`, which come with their scores, best first."""
        kept: list[Prediction] = []
        for score, spot in spots:
            if (score < BOLD and not could_join(spot, kept)) or is_taken(spot, kept):
                continue
            prediction = looks.at(spot, score)
            if score > _LIKELY and prediction.presence < _PLAINLY_THERE and could_join(spot, kept):
                # The finder may have taken a cup or a shadow round the die for part of it.
                smaller = looks.at(spot._replace(size=spot.size * CLOSER), _SECOND_TRY)
                if smaller.legibility > SURE and smaller.values[smaller.value] > prediction.presence:
                    prediction = smaller
            faces = [prediction]
            if prediction.presence > _ABSENT and (top := top_beside(prediction)) and could_join(top, kept):
                faces.append(looks.at(top, score))
            for face in faces:
                # From a faint spot, the judge may have moved to one that the finder was surer of.
                backing = (other for other, at in spots if other > score and _one_face(face.spot, at))
                kept.append(face.with_score(next(backing, score) if face.presence > 0.1 else score))
        dice = [prediction for prediction in in_company(image, kept) if prediction.may_be_a_die]
        return [_as_die(each, self._scaling(each.confidence)) for each in consistent(dice)]
