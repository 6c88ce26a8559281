"""Keys, clicks and touches, carried out in the order in which they came."""

import math
import random
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pigtable.app.devices import Devices
from pigtable.app.kept_dice import kept_for
from pigtable.hardware.panel import Button, ButtonEvent
from pigtable.match.match import Match
from pigtable.match.snapshot import WantsThrow
from pigtable.messages.language import _, captions
from pigtable.panel.inputs import Action, Input, TypedFace
from pigtable.panel.panel import TablePanel
from pigtable.panel.view import CameraSetup, Menu
from pigtable.rules import State
from pigtable.rules.keeps import Keep
from pigtable.screen.inputs import ButtonKey, Key

if TYPE_CHECKING:
    from pigtable.sim import Mishap, Simulator

# A key can go down and up faster than any button, and the table would take that for bounce.
_SHORTEST_EDGE = 0.06
# Where the number of dice is open, a pause this long ends the faces of one throw.
_HANDFUL_SECONDS = 0.8
# How many dice Space throws then, until some other number has been typed: in a game, and in none.
_HANDFUL, _PAIR = 3, 2
_FACES, _KEEP_FEWER = "123456", "f"


class Keys:
    """A simulated throw takes seconds, so what is typed after it waits, and the simulator hurries."""

    def __init__(self, devices: Devices, match: Match, panel: TablePanel, seed: int = 0) -> None:
        self._devices, self._match, self._panel = devices, match, panel
        self.spectating = False
        """The demo is playing, and only the mute key works."""
        self._waiting: deque[tuple[ButtonKey | Key | Input, float]] = deque()
        self._luck = random.Random(f"keys {seed}")
        self._faces: list[int] = []
        self._handful: int | None = None
        # The keep that was chosen in place of the best, and the state that offered it.
        self._chosen: tuple[State, Keep] | None = None
        self._typed_at = self._edge_at = -math.inf
        self._delays: dict[str, float] = {}
        self._previous_typed_at = self._previous_done_at = -math.inf

    @property
    def _mishaps(self) -> "Mapping[str, Mishap]":
        if not self._devices.simulated:
            return {}
        from pigtable.sim import MISHAP_KEYS  # A real table never loads the simulator.

        return MISHAP_KEYS

    @property
    def for_simulator(self) -> str:
        return f" {_FACES}{_KEEP_FEWER}{''.join(self._mishaps)}" if self._devices.simulated else ""

    @property
    def hint(self) -> str:
        if self.spectating:
            return captions([_("The table is playing by itself"), _("M mute"), _("Ctrl+Q quit")])
        if self._faces:
            return _("Throwing {faces} and…  (type the next die)").format(
                faces=" ".join(map(str, self._faces))
            )
        if not self._devices.mock_pins:
            return ""
        if self._panel.view.typing:
            return captions([_("Type it"), _("Backspace erase"), _("Enter done")])
        if self._devices.simulated and (keep := self._keep):
            throw = _("Space keep {kept}, throw {left}").format(kept=len(keep.faces), left=keep.left)
            keeps = self._match.snapshot.state.keeps
            other = _("F keep fewer") if keep != keeps[-1] else _("F keep more") if keeps[1:] else ""
            return captions([throw, other, _("H hold"), _("Esc menu")])
        if self._match.snapshot.calling:
            keys = [_("1–6 a face"), _("Esc menu")]
            return captions([_("Space throw"), *keys] if self._devices.simulated else keys)
        if self._match.snapshot.uses_dice:
            throw, digits = _("Space throw"), _("1–6 a face")
        else:
            throw, digits = _("Space toss"), _("1–8 a pig")
        keys = [digits, _("H hold"), _("N next"), _("U undo"), _("Esc menu")]
        return captions([throw, *keys] if self._devices.simulated else keys)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def put(self, event: ButtonKey | Key | Input, now: float) -> None:
        if not self.spectating or event is Action.MUTE:
            self._waiting.append((event, now))

    def advance(self, now: float) -> None:
        while self._waiting and self._may_start(*self._waiting[0], now):
            event, typed_at = self._waiting[0]
            if not self._throw_handful_before(event, typed_at):
                self._waiting.popleft()
                self._carry_out(event, typed_at, now)
                self._previous_typed_at, self._previous_done_at = typed_at, now
        if not self._waiting:
            self._throw_handful_before(Key(_FACES[0]), now)
        if feed := self._devices.simulated:
            feed.hurried = bool(self._waiting) and not feed.simulator.idle

    @property
    def _keep(self) -> Keep | None:
        """What Space would set aside: all that scores, unless a robot or the player wants fewer."""
        now = self._match.snapshot
        if not (now.in_play and now.state.keeps) or now.robot_throws:
            return None
        if self._chosen and self._chosen[0] is now.state:
            return self._chosen[1]
        plan = now.robot_plan
        return (now.state.keep_for(plan.dice) if isinstance(plan, WantsThrow) else None) or now.state.keeps[0]

    @property
    def _dice_due(self) -> int:
        """How many dice Space would throw."""
        now, keep = self._match.snapshot, self._keep
        return (
            keep.left if keep else now.dice_expected or self._handful or (_PAIR if now.calling else _HANDFUL)
        )

    def _keep_fewer(self) -> None:
        if keep := self._keep:
            state = self._match.snapshot.state
            self._chosen = state, state.keeps[(state.keeps.index(keep) + 1) % len(state.keeps)]

    def _may_start(self, event: ButtonKey | Key | Input, typed_at: float, now: float) -> bool:
        if now - self._edge_at < _SHORTEST_EDGE:
            return False
        if isinstance(event, ButtonKey) and not event.down:
            # Let go as late as it was pressed, so that a long press stays long.
            return now >= typed_at + self._delays.get(event.button, 0)
        early = now - self._previous_done_at < typed_at - self._previous_typed_at
        if early and isinstance(event, ButtonKey | Action) and self._panel.settling:
            # Presses that waited keep the pause between them, or the table would take them for mashing.
            return False
        feed = self._devices.simulated
        # What the next throw is made with may hang on how the last one is read.
        unread = isinstance(event, Key) and self._match.snapshot.tumbling
        return feed is None or (feed.simulator.idle and not unread)

    def _throw_handful_before(self, event: ButtonKey | Key | Input, typed_at: float) -> bool:
        """Where the number of dice is open, a pause or another key ends the faces."""
        feed = self._devices.simulated
        if not (feed and self._faces and self._match.snapshot.dice_expected is None):
            return False
        more = isinstance(event, Key) and event.char in f" {_FACES}"
        if more and typed_at - self._typed_at < _HANDFUL_SECONDS:
            return False
        self._throw(feed.simulator)
        return True

    def _carry_out(self, event: ButtonKey | Key | Input, typed_at: float, now: float) -> None:
        if isinstance(event, Key) and (feed := self._devices.simulated):
            self._typed_at = typed_at
            self._simulate(feed.simulator, event.char, now)
        elif isinstance(event, ButtonKey):
            self._edge_at = now
            self._delays[event.button] = now - typed_at
            self._faces = [] if event.down else self._faces
            self._push(Button(event.button), event.down, now)
        elif not isinstance(event, Key):
            self._faces = []
            self._panel.handle(event, now)

    def _push(self, button: Button, down: bool, now: float) -> None:
        if self._devices.mock_pins:
            self._devices.panel.drive(button, down)
        else:
            self._panel.handle(ButtonEvent(button, down, now), now)

    def _simulate(self, simulator: "Simulator", char: str, now: float) -> None:
        snapshot, view, count = self._match.snapshot, self._panel.view, self._dice_due
        # Set-up is done with a die, whatever the game.
        simulator.pigs = not (snapshot.uses_dice or isinstance(view.page, CameraSetup))
        typing = simulator.pigs or isinstance(view.page, Menu) or not view.takes_throws
        if char in self._mishaps:
            simulator.act(self._mishaps[char], count=count, kept=kept_for(snapshot, count))
        elif char in _FACES and typing:
            self._panel.handle(TypedFace(int(char)), now)
        elif not view.takes_throws:
            return
        elif char == _KEEP_FEWER:
            self._keep_fewer()
        elif simulator.pigs:
            simulator.throw(count=count)
        elif char in _FACES:
            self._faces.append(int(char))
            if snapshot.pieces.is_full(self._faces):
                self._throw(simulator)
        else:
            if snapshot.dice_expected or self._keep or not self._faces:
                self._faces += [self._luck.randint(1, 6) for _die in range(count - len(self._faces))]
            self._throw(simulator)

    def _throw(self, simulator: "Simulator") -> None:
        faces, self._faces, now = self._faces, [], self._match.snapshot
        if now.dice_expected is None and not self._keep:
            self._handful = len(faces)
        simulator.throw(faces, kept=kept_for(now, len(faces)))
