"""Keys, clicks and touches, carried out in the order in which they came."""

import math
import random
from collections import deque

from pigtable.app.devices import Devices
from pigtable.coach.throws import random_throw
from pigtable.hardware.panel import Button
from pigtable.rules.throws import POSITIONS, WHOLE_TOSSES
from pigtable.screen.inputs import ButtonKey, Key
from pigtable.sim import MISHAP_KEYS, Simulator
from pigtable.table import inputs
from pigtable.table.inputs import Action, Input, TypedFace
from pigtable.table.table import Table
from pigtable.table.view import Scoreboard

# A key can go down and up faster than any button, and the table would take that for bounce.
_SHORTEST_EDGE = 0.06
# In Hog, a pause this long ends the faces of one throw.
_HANDFUL_SECONDS = 0.8
_MOST_DICE = 10
_FACES = "123456"


class Keys:
    """A simulated throw takes seconds, so what is typed after it waits, and the simulator hurries."""

    def __init__(self, devices: Devices, table: Table, seed: int = 0) -> None:
        self._devices, self._table = devices, table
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
    def for_simulator(self) -> str:
        return f" {_FACES}{''.join(MISHAP_KEYS)}" if self._devices.simulated else ""

    @property
    def hint(self) -> str:
        if self.spectating:
            return "The table is playing by itself · M mute · Ctrl+Q quit"
        if self._faces:
            return f"Throwing {' '.join(map(str, self._faces))} and…  (type the next die)"
        if not self._devices.mock_pins:
            return ""
        if self._table.view.typing:
            return "Type it · Backspace erase · Enter done"
        game = self._table.game
        if game and game.rules.game.pigs and not game.state.roll_off:
            throw, digits = "Space toss", "1–8 a pig"
        else:
            throw, digits = "Space throw", "1–6 a face"
        keys = f"{digits} · H hold · N next · U undo · Esc menu"
        return f"{throw} · {keys}" if self._devices.simulated else keys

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
        if early and isinstance(event, ButtonKey | Action) and self._table.wary:
            # Presses that waited keep the pause between them, or the table would take them for mashing.
            return False
        feed = self._devices.simulated
        return feed is None or feed.simulator.idle

    def _throw_handful_before(self, event: ButtonKey | Key | Input, typed_at: float) -> bool:
        """Where any number of dice will do, a pause or another key ends the faces."""
        feed = self._devices.simulated
        if not (feed and self._faces and self._table.dice_expected is None):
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
            self._table.handle(event, now)

    def _push(self, button: Button, down: bool, now: float) -> None:
        if self._devices.mock_pins:
            self._devices.panel.drive(button, down)
        else:
            self._table.handle(edge(button, down), now)

    def _simulate(self, simulator: Simulator, char: str, now: float) -> None:
        count = self._table.dice_expected
        if char in MISHAP_KEYS:
            simulator.act(MISHAP_KEYS[char], count=count or self._handful)
        elif not self._table.view.takes_throws:
            for face in [int(char)] if char in _FACES else self._toss_pigs(now):
                self._table.handle(TypedFace(face), now)
        elif char in _FACES:
            self._faces.append(int(char))
            if len(self._faces) >= (count or _MOST_DICE):
                self._throw(simulator)
        else:
            wanted = count or len(self._faces) or self._handful
            self._faces += [self._luck.randint(1, 6) for _ in range(wanted - len(self._faces))]
            self._throw(simulator)

    def _throw(self, simulator: Simulator) -> None:
        faces, self._faces = self._faces, []
        if self._table.dice_expected is None:
            self._handful = len(faces)
        simulator.throw(faces)

    def _toss_pigs(self, now: float) -> list[int]:
        """The simulator has no toy pigs, so Space types a toss. Digits stand for the positions."""
        game = self._table.game
        if not (game and game.rules.game.pigs and isinstance(self._table.view.page, Scoreboard)):
            return []
        self._table.handle(inputs.MadeUpToss(), now)
        return [(*POSITIONS, *WHOLE_TOSSES).index(face) + 1 for face in random_throw(game.rules, self._luck)]


def edge(button: Button, down: bool) -> Input:
    """A pin's edge, in the table's terms."""
    return (inputs.ButtonDown if down else inputs.ButtonUp)(inputs.Button[button.name])
