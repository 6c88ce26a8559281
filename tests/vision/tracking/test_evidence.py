from dataclasses import dataclass

import pytest

from pigtable.vision.dice import Die
from pigtable.vision.tracking.decision import Habits, Verdict
from pigtable.vision.tracking.evidence import weigh
from pigtable.vision.tracking.history import Flight
from pigtable.vision.tracking.track import Arrival


@dataclass(frozen=True)
class Seen:
    """A 4 that was lifted at 1 s, or one that has come to lie at 3 s. `x` is in sides."""

    x: float
    arrival: Arrival = Arrival.LONG_COVERED
    flight: Flight | None = None
    last_seen, bare_at, arrived, covered, taken_away = 1, 1.5, 3, True, False

    @property
    def die(self):
        return Die(4, self.x * 40, 100, 40, 0.99)

    def lies_just_as(self, other):
        return self.x == other.x


def verdict(before, after):
    return Habits().decide(weigh(after, dict(zip(after, before, strict=True))))


@pytest.mark.parametrize(
    ("places", "expected"),
    [((6, 11), Verdict.THROW), ((6, 9), Verdict.ASK), ((6, 7.1), Verdict.ASK), ((0.5, 9), Verdict.ASK)],
    ids=["scattered", "slid together", "set down together", "one carried"],
)
def test_two_dice_on_their_old_faces_were_thrown_only_if_both_scattered(places, expected):
    assert verdict([Seen(0), Seen(3)], [Seen(x) for x in places]) is expected


@pytest.mark.parametrize(("seconds", "expected"), [(0, Verdict.NOTHING), (0.3, Verdict.THROW)])
def test_a_die_that_lies_just_as_it_did_was_thrown_only_if_its_flight_was_more_than_a_glimpse(
    seconds, expected
):
    assert verdict([Seen(2)], [Seen(2, Arrival.FLEW, Flight(3 - seconds, 3, 1.4))]) is expected
