"""How the camera earns the right to score toy pigs by itself."""

from collections import Counter
from collections.abc import Sequence

from pigtable.match.questions import Asking, CameraQuestion, Contact
from pigtable.rules import Roll
from pigtable.rules.game import Step
from pigtable.rules.pieces import Face, PieceKind
from pigtable.store.journal import Store

RUN_NEEDED = 30


class Trust:
    """Counts the guesses that were right running. Simulated play has a count of its own."""

    def __init__(self, store: Store, simulated: bool) -> None:
        self._store, self._key = store, "simulated-pigs" if simulated else "pigs"
        # The pictures of the tosses that this sitting has added to the run.
        self._counted: set[str | None] = set()
        self._taken_back: Roll | None = None

    @property
    def run(self) -> int | None:
        """None once it is long enough."""
        right = self._store.right_guesses(self._key)
        return right if right < RUN_NEEDED else None

    def note_roll(self, roll: Roll, answering: CameraQuestion | None) -> None:
        taken_back, self._taken_back = self._taken_back, None
        if answering is None:
            # To undo a toss and enter another in its place is to correct it.
            if taken_back and not roll.picture:
                self._check(taken_back.values, roll.values)
        elif answering.ask is not Asking.GUESS:
            return
        elif Counter(roll.values) == Counter(answering.faces):
            self._counted.add(roll.picture)
            self._add(1)
        elif answering.contact is Contact.APART or roll.values[0] not in answering.pieces.whole_throws:
            # It is no mistake to have warned of pigs that do touch.
            self._reset()

    def note_correction(self, step: Step, values: Sequence[Face]) -> None:
        if toss := _seen_toss(step):
            self._check(toss.values, values)

    def note_undo(self, step: Step) -> None:
        self._taken_back = toss = _seen_toss(step)
        if toss and toss.picture in self._counted:
            self._counted.remove(toss.picture)
            self._add(-1)

    def _check(self, scored: Sequence[Face], right: Sequence[Face]) -> None:
        if Counter(scored) != Counter(right):
            self._reset()

    def _add(self, more: int) -> None:
        self._store.set_right_guesses(self._key, max(0, self._store.right_guesses(self._key) + more))

    def _reset(self) -> None:
        self._counted.clear()
        self._store.set_right_guesses(self._key, 0)


def _seen_toss(step: Step) -> Roll | None:
    pigs = step.before.pieces.kind is PieceKind.PIGS
    return step.move if pigs and isinstance(step.move, Roll) and step.move.picture else None
