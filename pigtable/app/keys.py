"""Keys, clicks and touches, carried out in the order in which they came."""

import math
import random
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pigtable.app.devices import Devices
from pigtable.hardware.panel import Button, ButtonEvent
from pigtable.match.match import Match
from pigtable.messages.language import _, captions
from pigtable.panel.inputs import Action, Input, TypedFace
from pigtable.panel.panel import TablePanel
from pigtable.panel.view import CameraSetup, Menu
from pigtable.screen.inputs import ButtonKey, Key

if TYPE_CHECKING:
    from pigtable.sim import Mishap, Simulator

# A key can go down and up faster than any button, and the table would take that for bounce.
_SHORTEST_EDGE = 0.06
# In Hog, a pause this long ends the faces of one throw.
_HANDFUL_SECONDS = 0.8
_MOST_DICE = 10
_FACES = "123456"


class Keys:
    """A simulated throw takes seconds, so what is typed after it waits, and the simulator hurries."""

    def __init__(self, devices: Devices, match: Match, panel: TablePanel, seed: int = 0) -> None:
        self._devices, self._match, self._panel = devices, match, panel
        self.spectating = False
        """The demo is playing, and only the mute key works."""
        self._waiting: deque[tuple[ButtonKey | Key | Input, float]] = deque()
        self._luck = random.Random(f"keys {seed}")
        self._faces: list[int] = []
        self._handful = 3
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
        return f" {_FACES}{''.join(self._mishaps)}" if self._devices.simulated else ""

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
        return feed is None or feed.simulator.idle

    def _throw_handful_before(self, event: ButtonKey | Key | Input, typed_at: float) -> bool:
        """Where any number of dice will do, a pause or another key ends the faces."""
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
        snapshot, view = self._match.snapshot, self._panel.view
        count = snapshot.dice_expected
        # Set-up is done with a die, whatever the game.
        simulator.pigs = not (snapshot.uses_dice or isinstance(view.page, CameraSetup))
        typing = simulator.pigs or isinstance(view.page, Menu) or not view.takes_throws
        if char in self._mishaps:
            simulator.act(self._mishaps[char], count=count or self._handful)
        elif char in _FACES and typing:
            self._panel.handle(TypedFace(int(char)), now)
        elif not view.takes_throws:
            return
        elif simulator.pigs:
            simulator.throw(count=count or self._handful)
        elif char in _FACES:
            self._faces.append(int(char))
            if len(self._faces) >= (count or _MOST_DICE):
                self._throw(simulator)
        else:
            wanted = count or len(self._faces) or self._handful
            self._faces += [self._luck.randint(1, 6) for _die in range(wanted - len(self._faces))]
            self._throw(simulator)

    def _throw(self, simulator: "Simulator") -> None:
        faces, self._faces = self._faces, []
        if self._match.snapshot.dice_expected is None:
            self._handful = len(faces)
        simulator.throw(faces)
