"""When to speak of a poor view in play: as a throw goes wrong, and with one offer of the set-up."""

import math
from collections import deque

from pigtable.app.logs import log
from pigtable.match import events
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera_setup
from pigtable.rules import Origin, Roll
from pigtable.rules.game import Step
from pigtable.vision.setup.advice import PictureFault, ViewProblem, ViewVerdict

# In seconds. A hunt for focus is over sooner than the first, and a passing shadow sooner than the second.
_STEADY, _LASTING = 1.0, 5.0
# How long a cause is shown, and within what time two signs of trouble are of one throw.
_SHOWN_FOR, _ONE_THROW = 8.0, 2.5
# The set-up is offered once so many of the last so many throws have gone wrong.
_TROUBLES, _THROWS = 3, 6


class ViewAdviser:
    """Decides what the table says of its view: nothing while throws are scored. Each fault is logged once."""

    def __init__(self) -> None:
        self.cause: ViewProblem | None = None
        """What to show beside the game now."""
        self._problem: ViewProblem | None = None
        self._since = self._troubled_at = self._counted_at = -math.inf
        self._went_wrong: deque[bool] = deque(maxlen=_THROWS)
        self._spoilt = 0
        # The tracker may yet ask about dice that the judge has seen, and its question would close an offer.
        self._verdict_due = -math.inf
        self._logged: set[PictureFault] = set()
        self._offered = False

    def hear(self, event: events.MatchEvent, now: float) -> bool:
        """Take note of how a throw went, and say whether it went wrong."""
        match event:
            case events.Answered():
                self._verdict_due = -math.inf
                return False
            case events.Asked() | events.Moved(Step(move=Roll(origin=Origin.ENTERED))):
                self._trouble(now)
            case events.Corrected(was=Roll(picture=str())) | events.MoveUndone(
                Step(move=Roll(picture=str()))
            ):
                self._trouble(now)
            case events.Moved(throw=throw) if throw is not None and now - self._troubled_at > _ONE_THROW:
                self._went_wrong.append(False)
                return False
            case _:
                return False
        return True

    def follow(self, view: ViewVerdict, spoilt: int, now: float, *, ended: bool = False) -> None:
        """Call at each step, with the judge's verdict and count. A recording that has `ended` has no more."""
        if spoilt != self._spoilt:
            self._spoilt, self._verdict_due = spoilt, now + _ONE_THROW
            self._trouble(now)
        problem = next(iter(view.problems), None)
        if problem != self._problem:
            self._problem, self._since = problem, now
        held = now - self._since
        self.cause = problem if held >= _STEADY and now - self._troubled_at < _SHOWN_FOR else None
        if problem and problem.fault not in self._logged and (self.cause or held >= _LASTING or ended):
            self._logged.add(problem.fault)
            log.warning("%s", camera_setup.cause_in_play(problem))

    def rest(self, spoilt: int) -> None:
        """Call instead of `follow` while the camera is being set up, or looks for no dice."""
        self.cause, self._spoilt, self._troubled_at = None, spoilt, -math.inf
        self._went_wrong.clear()

    def offer(self, table: Snapshot, now: float) -> ViewProblem | None:
        """The cause, at the one moment to offer set-up: after repeated trouble, with no points at stake."""
        if self._offered or self.cause is None or sum(self._went_wrong) < _TROUBLES:
            return None
        busy = table.paused or table.question or table.after_bust or table.tumbling or table.robot_throws
        self._offered = table.in_play and not (busy or table.state.turn_total or now < self._verdict_due)
        return self.cause if self._offered else None

    def _trouble(self, now: float) -> None:
        if now - self._counted_at > _ONE_THROW:
            self._counted_at = now
            self._went_wrong.append(True)
        self._troubled_at = now
