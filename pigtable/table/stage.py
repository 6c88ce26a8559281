"""What all modes share: which are open, the time, the camera's state, and the way to play a move."""

import math
import random
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pigtable.coach import Coach
from pigtable.rules import Move, Origin, Roll, RulesError
from pigtable.rules.state import EventKind
from pigtable.table import wording
from pigtable.table.inputs import Action, Sighting
from pigtable.table.outputs import Output
from pigtable.table.session import Session
from pigtable.table.view import CameraState, Cue, CueKind

if TYPE_CHECKING:
    from pigtable.table.modes.base import Mode

MASH_SECONDS = 0.5
NOTICE_SECONDS = 3.0
# People press Next to hand the die over, though the table has just done that for them.
HANDOVER_SECONDS = 1.5
TOO_QUICK = "Too quick! Wait a moment, then press again."


@dataclass
class Camera:
    state: CameraState
    note: str = ""
    in_flight: bool = False


class Stage:
    """`overlays` are the menus and questions that lie over the game, the top one last."""

    def __init__(self, session: Session, camera: Camera, coach: Coach, dice: random.Random) -> None:
        self.session = session
        self.coach = coach
        self.dice = dice
        self.camera = camera
        self.now = 0.0
        self.moved_at = 0.0
        self.overlays: list[Mode] = []
        self.sightings: list[Sighting] = []
        self.cue: Cue | None = None
        self.entry_origin = Origin.ENTERED
        self._notice = ("", -math.inf)
        self._ignored_until: dict[Action, float] = {}
        self._handed_over_at = -math.inf
        self._after_tumble: list[Move] = []

    @property
    def camera_scores(self) -> bool:
        """False when throws have to be entered with the buttons."""
        return self.session.uses_dice and self.camera.state not in (CameraState.NONE, CameraState.DARK)

    @property
    def dice_tumbling(self) -> bool:
        return self.camera.in_flight and self.camera_scores

    def open(self, mode: "Mode") -> None:
        self.overlays.append(mode)
        self.tell("")

    def close(self) -> None:
        del self.overlays[-1:]
        self.tell("")

    def close_all(self) -> None:
        self.overlays.clear()
        self.tell("")

    def send(self, output: Output) -> None:
        self.session.outputs.append(output)

    def signal(self, kind: CueKind, text: str = "", player: str = "", points: int = 0) -> None:
        self.cue = Cue(self.cue.serial + 1 if self.cue else 1, kind, text, player, points)

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    def tell(self, text: str) -> None:
        self._notice = (text, self.now + NOTICE_SECONDS)

    def refuse(self, reason: str) -> None:
        self.tell(reason)
        self.signal(CueKind.REFUSED)

    def ignore(self, *presses: Action, seconds: float = MASH_SECONDS) -> None:
        """For a moment these presses were meant for the page that has just gone."""
        for press in presses:
            self._ignored_until[press] = max(self.now + seconds, self._ignored_until.get(press, -math.inf))

    def heed(self, *presses: Action) -> None:
        for press in presses:
            self._ignored_until.pop(press, None)

    @property
    def ignored(self) -> set[Action]:
        return {press for press, until in self._ignored_until.items() if self.now < until}

    def ignores(self, press: Action) -> bool:
        """Whether to drop this press, which it explains. Mashing goes on being dropped until it stops."""
        ignored = self.ignored
        # Drumming on Hold is the same mashing, and it is Next that can cost a turn.
        self.ignore(*ignored & {press, Action.NEXT if press is Action.HOLD else press})
        if press in ignored:
            # In words alone: a cue would cut short the bank, bust or win that is being shown.
            by_habit = not self.overlays and self.now - self._handed_over_at < HANDOVER_SECONDS
            self.tell(f"It is already {self.session.state.current}'s turn." if by_habit else TOO_QUICK)
        elif self.notice == TOO_QUICK:
            self.tell("")
        return press in ignored

    def play(self, move: Move) -> bool:
        """Store a move and go back to the game to show it, or say why it cannot be played."""
        try:
            self.session.play(move)
        except RulesError as error:
            self.refuse(str(error))
            return False
        self.entry_origin = Origin.ENTERED
        self.close_all()
        if isinstance(move, Roll):
            self.heed(*Action)
        self._announce()
        if isinstance(move, Roll):
            last = self.session.state.last
            self.end_tumble(scored=last is not None and last.kind is EventKind.ADD)
        return True

    @property
    def waiting_for_dice(self) -> bool:
        return bool(self._after_tumble)

    def play_after_tumble(self, move: Move) -> None:
        """Play it now if the dice are still, else once they are read: nobody can hold ahead of a bust."""
        if not self.dice_tumbling:
            self.play(move)
        elif move not in self._after_tumble:
            self._after_tumble.append(move)

    def end_tumble(self, *, scored: bool) -> None:
        """Play what waited for the dice if the turn goes on, or else drop it."""
        moves, self._after_tumble = self._after_tumble, []
        for move in moves:
            if scored and self.session.game.allows(move):
                self.play(move)

    def rewound(self, text: str) -> None:
        """Go back to the game, whose past has just been changed."""
        self.close_all()
        self.end_tumble(scored=False)
        self.moved_at, self._handed_over_at = self.now, -math.inf
        self.tell(text)
        self.signal(CueKind.WIN if self.session.state.over else CueKind.UNDO)

    def _announce(self) -> None:
        state = self.session.state
        assert state.last is not None
        self.moved_at, self._handed_over_at = self.now, -math.inf
        kind = wording.cue_kind(state)
        text = wording.victory(state.winners) if state.over else wording.news(state)
        self.signal(kind, text, state.last.player or "", state.last.lost or state.last.points)
        if state.over:
            self.ignore(Action.HOLD, Action.NEXT, seconds=HANDOVER_SECONDS)
        elif state.last.kind is not EventKind.ADD and self.camera_scores and state.current:
            self._handed_over_at = self.now
            self.ignore(Action.NEXT, seconds=HANDOVER_SECONDS)
