"""The match's present snapshot, and the one way to change it: by telling everyone why."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pigtable.match.commands import Sender
from pigtable.match.events import MatchEvent, StatusChanged, Update
from pigtable.match.gate import Gate
from pigtable.match.snapshot import Snapshot
from pigtable.match.tally import Tally
from pigtable.store.journal import Store
from pigtable.store.records import SavedGame

_log = logging.getLogger(__name__)


class Publisher:
    """Keeps the snapshot, and tells subscribers of each change.

    Updates wait in line until `deliver`, so no subscriber finds the match half-way through a command.
    """

    def __init__(self, store: Store, gate: Gate, first: Snapshot) -> None:
        self.now = first
        self.sender: Sender | None = None
        self.subscribers: list[Callable[[Update], None]] = []
        self._store, self._gate = store, gate
        self._outbox: deque[Update] = deque()
        self._delivering = False

    def publish(self, event: MatchEvent, **changes: Any) -> None:
        self.now = replace(self.now, **{**self._stored(), **changes}, revision=self.now.revision + 1)
        self._gate.note(event, self.now.revision)
        self._outbox.append(Update(event, self.now, self.sender))

    def publish_game(
        self, event: MatchEvent, stored: SavedGame | None, *, same_totals: bool = False, **changes: Any
    ) -> None:
        """With a game as the store has just returned it."""
        if not same_totals:
            marathon = stored and stored.marathon
            changes["marathon"] = self._store.marathon(marathon) if marathon else None
            changes["tally"] = Tally.of(self._store.sitting(stored) if stored else ())
        self.publish(event, **{"highlights": (), "guesses": (), "robot_plan": None, **changes}, saved=stored)

    def set_status(self, **status: Any) -> None:
        """Publishes only if something differs."""
        status |= {"save_problem": self._store.problem, "store_notice": self._store.notice}
        if any(getattr(self.now, name) != value for name, value in status.items()):
            self.publish(StatusChanged(), **status)

    def deliver(self) -> None:
        if self._delivering:
            return
        self._delivering = True
        try:
            while self._outbox:
                update = self._outbox.popleft()
                for subscriber in tuple(self.subscribers):
                    try:
                        subscriber(update)
                    except Exception:
                        # One broken client must cost neither the game nor the others their events.
                        _log.exception("A client failed on %s", type(update.event).__name__)
        finally:
            self._delivering = False

    def _stored(self) -> dict[str, Any]:
        store, present = self._store, self._store.present()
        # The same object again tells clients that there is nothing to redraw.
        people = self.now.people if present == self.now.people else present
        return {"people": people, "save_problem": store.problem, "store_notice": store.notice}
