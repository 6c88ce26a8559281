"""Keeps account of the dice in one unbroken run of frames."""

import math
from collections.abc import Sequence

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.flight import Flight
from pigtable.vision.tracking.followed import Followed, Role
from pigtable.vision.tracking.lookout import Lookout
from pigtable.vision.tracking.origins import assign_roles
from pigtable.vision.tracking.scene import Scene

# Seconds for which dice at rest wait for something else that still moves; fewer once they are all there.
_FOR_OTHER_MOTION, _FOR_A_SPARE_DIE = 3.0, 0.3
_HAND_MEMORY = 2.0
_MOST_MISSING = 24


class Tray:
    def __init__(self, reader: Reader, image: Image, region: Region, t: float) -> None:
        self._reader = reader
        self.scene = Scene(image, region, t)
        self.flight = Flight()
        self._lookout = Lookout(reader, self.scene)
        self._dice: list[Followed] = []
        self._blind = False
        # The last look saw a die in a hand.
        self.holding = False
        # When a hand was last in view, and when a die last moved.
        self.hand_seen = self.last_stirred = -math.inf

    @property
    def lying(self) -> list[Followed]:
        """The dice that are in view and at rest."""
        return [one for one in self._dice if one.in_place and one.role is not Role.ARRIVING]

    @property
    def fresh(self) -> list[Followed]:
        """Those of the lying dice that await a verdict."""
        return [one for one in self.lying if one.role is not Role.DEALT_WITH]

    @property
    def arriving(self) -> list[Followed]:
        return [one for one in self._dice if one.role is Role.ARRIVING]

    @property
    def missing(self) -> list[Followed]:
        return [one for one in self._dice if not one.in_place]

    def lose_sight(self) -> None:
        """Frames were missing, dark or unlike the last, so anything may have happened."""
        self._blind = True
        self._lookout.note_everything()

    def update(
        self, image: Image, t: float, count: int | None, die_size: float | None, repeated: bool
    ) -> None:
        region = self.scene.region
        side = die_size or math.sqrt(region.width * region.height) / 15
        self.scene.update(image, t, side)
        if self.scene.dark:
            self.lose_sight()
            return
        if self.scene.relearned:
            self.lose_sight()
        if self.scene.hand_in_view:
            self.hand_seen = t
        if self.scene.loose:
            self.last_stirred = t
            self.flight.record(t, self.scene.loose, side, self.scene.loose_in_the_open)
        self.holding &= bool(self.scene.cover.any())
        self._follow(image, t, repeated)
        known = [one.die for one in self._dice if one.in_place]
        found = self._lookout.look(image, t, self.flight, known, die_size, self._has(count))
        if found is not None:
            self._admit(found, image, t)
        self._read_again(image, t, repeated)
        self._settle(t, count)

    def close_throw(self, role: Role) -> None:
        """The fresh dice have had their verdict, and those that were taken away will not be back."""
        self._dice = [one for one in self._dice if one.in_place or one.vacated_at is None]
        for one in self._dice:
            if one.role is not Role.DEALT_WITH:
                one.role = role

    def _has(self, count: int | None) -> bool:
        """Whether just that many dice lie there, all easy to read."""
        return sum(one.in_place and one.convincing and not one.die.doubt for one in self._dice) == count

    def _follow(self, image: Image, t: float, repeated: bool) -> None:
        was_in_place = [one for one in self._dice if one.in_place]
        for one in self._dice:
            one.follow(image, self.scene, t, repeated)
        if returned := [one.die for one in self._dice if one.in_place and one not in was_in_place]:
            self.scene.accept(returned)
        disturbed = [one for one in was_in_place if not one.in_place]
        self._lookout.note([one.die for one in disturbed])
        for one in disturbed:
            if one.role is Role.ARRIVING:
                self._dice.remove(one)
                self.last_stirred = t
            else:
                one.went_unseen = self._blind
                self.scene.forget([one.die])

    def _admit(self, found: Sequence[Die], image: Image, t: float) -> None:
        scene, self.holding = self.scene, False
        for die, (hand, cover) in zip(found, scene.surroundings(found), strict=True):
            if any(one.in_place and one.apart(die) < 0.6 for one in self._dice):
                continue
            path = self.flight.path_to((die.x, die.y), die.size)
            # After a tumble in the open, a die may lie in a shadow, or against a finger.
            may_touch = path.tumbled and self.flight.longest.glimpses
            may_be_shaded = may_touch or self.flight.longest.tumbled
            if hand > (0.7 if may_touch else 0.2) or (cover > 0.5 and not may_be_shaded):
                self.holding |= die.doubt is None
            else:
                changed = scene.share(scene.foreground, die)
                # A die also turns up, with no hand and no fall, when the camera comes into focus.
                from_nowhere = path.reach < 1 and changed < 0.5 and t - self.hand_seen > _HAND_MEMORY
                novel = bool(path.glimpses) or changed > 0.15
                self._dice.append(Followed(die, image, t, path, novel, self._blind or from_nowhere))
        if scene.calm and not scene.hand_in_view:
            self._blind = False
            if not self.arriving and not self.flight.under_way:
                for one in self.missing:
                    one.taken_away |= one.handled and one.vacated_at is not None

    def _read_again(self, image: Image, t: float, repeated: bool) -> None:
        """A second reading for each new die as it settles, and more of those in doubt."""
        wanted = [
            one
            for one in self._dice
            if one.in_place
            and one.role is not Role.DEALT_WITH
            and 0 < t - one.found < 2
            and ((one.die.doubt and not repeated) or (one.readings < 2 and one.at_rest(t)))
        ]
        if wanted:
            readings = self._reader.recheck(image, [one.die for one in wanted])
            for one, reading in zip(wanted, readings, strict=True):
                one.add_reading(reading)

    def _settle(self, t: float, count: int | None) -> None:
        arriving = self.arriving
        if not arriving or not all(one.at_rest(t) for one in arriving):
            return
        patience = _FOR_A_SPARE_DIE if self._has(count) else _FOR_OTHER_MOTION
        if self.scene.loose and t - max(one.found for one in arriving) < patience:
            return
        missing = [one for one in self.missing if one.convincing]
        unaccounted = assign_roles(arriving, missing)
        self._dice = [*unaccounted[-_MOST_MISSING:], *(one for one in self._dice if one.in_place)]
        self.scene.accept([one.die for one in arriving])
        if not self.holding and any(one.path.glimpses for one in arriving):
            self.flight.clear()
