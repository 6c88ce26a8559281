"""Who has won what in one sitting."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pigtable.store.records import GameResult, SavedSeat


@dataclass(frozen=True)
class Tally:
    """The wins of one sitting.

    `wins` has everyone who has played, with the most wins first. Playing alone wins nothing.
    """

    games: int = 0
    wins: tuple[tuple[SavedSeat, int], ...] = ()

    @classmethod
    def of(cls, results: Sequence[GameResult]) -> "Tally":
        contested = [game for game in results if len(game.seats) > 1]
        played = [each for game in contested for each in game.seats if not each.seat.forgotten]
        seats = {each.seat.key: each.seat for each in played}
        wins = Counter(each.seat.key for each in played if each.won)
        ranked = sorted(seats, key=lambda key: -wins[key])
        return cls(len(contested), tuple((seats[key], wins[key]) for key in ranked))
