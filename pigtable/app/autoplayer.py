"""The demo's players. They have a hand to throw with and two buttons, and they look at the screen."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from pigtable.app.loop import App
from pigtable.coach.strategies import decide_by_aim
from pigtable.coach.throws import random_throw
from pigtable.errors import PigtableError
from pigtable.hardware.panel import Button
from pigtable.match.snapshot import Snapshot
from pigtable.panel.inputs import TypedFace
from pigtable.panel.view import Question, SkunkRound
from pigtable.rules import Rules, State
from pigtable.rules.pieces import Face

# Seconds. Presses that come faster than _THINKING are mashing, to the table.
_PRESS, _THINKING, _APPLAUSE = 0.1, 0.7, 3.0
_AIM = 20
_MOST_TRIES = 50


class Autoplayer:
    """`thrown` is what the hand last threw. It is only printed: the table reads the die for itself."""

    def __init__(self, app: App, seed: int, after_move: Callable[[], None]) -> None:
        self.thrown: Sequence[Face] = ()
        assert app.devices.simulated is not None
        self._match, self._panel, self._devices = app.match, app.panel, app.devices
        self._simulator = app.devices.simulated.simulator
        self._luck = random.Random(f"pigs {seed}")
        self._after_move = after_move
        self._app = app
        app.keys.spectating = True

    def play(self, rules: Rules, players: Sequence[str], games: int) -> Iterator[None]:
        """Yields whenever the loop should take a step."""
        for _ in range(games):
            self._panel.start(rules, players)
            yield from self._wait(_THINKING)
            while not self._state.over:
                yield from self._listen()
                yield from self._make_a_move()
                self._after_move()
            yield from self._wait(_APPLAUSE)
            yield from self._listen()

    @property
    def _state(self) -> State:
        return self._match.snapshot.state

    def _make_a_move(self) -> Iterator[None]:
        before = self._match.snapshot.game
        for tries in count():
            if self._match.snapshot.game is not before:
                return
            if tries == _MOST_TRIES:
                raise PigtableError("The demo is stuck: the table scores nothing. Run 'pigtable doctor'.")
            yield from self._act()

    def _act(self) -> Iterator[None]:
        view, state = self._panel.view, self._state
        stopping = _seat_that_stops(self._match.snapshot)
        if isinstance(view.page, Question) and view.page.faces:
            yield from self._press(Button.HOLD)  # "Was that a throw?" The demo never nudges.
        elif stopping is not None and not isinstance(view.page, Question):
            elsewhere = isinstance(view.page, SkunkRound) and view.page.selected not in (None, stopping)
            yield from self._press(Button.NEXT if elsewhere else Button.HOLD)
        elif view.takes_throws:
            self.thrown = self._simulator.throw(count=decide_by_aim(state, _AIM).dice)
            while not self._simulator.idle:
                yield
        elif self._match.snapshot.after_bust:
            yield from self._press(Button.NEXT)
        else:
            if not (self._match.snapshot.uses_dice or self._match.snapshot.robot_throws):
                self.thrown = random_throw(state.rules, self._luck)
                for face in self.thrown:
                    self._panel.handle(TypedFace(face, made_up=True), self._devices.clock.now())
            yield from self._wait(2 * _THINKING)

    def _press(self, button: Button, pause: float = _THINKING) -> Iterator[None]:
        for down, seconds in ((True, _PRESS), (False, pause)):
            self._devices.panel.drive(button, down)
            yield from self._wait(seconds)

    def _wait(self, seconds: float) -> Iterator[None]:
        until = self._devices.clock.now() + seconds
        while self._devices.clock.now() < until:
            yield

    def _listen(self) -> Iterator[None]:
        while self._app.talking:
            yield


def _seat_that_stops(now: Snapshot) -> int | None:
    """Who wants to hold or sit now. Computer players decide for themselves."""
    state = now.state
    if not state.turn:
        return None
    if not state.players:
        return 0 if state.turn_total >= _AIM else None
    if state.current:
        return state.seat if not now.robots_turn and decide_by_aim(state, _AIM).hold else None
    for seat, player in enumerate(state.players):
        if player.standing and not now.seats[seat].strategy and state.turn_total >= 12 + 6 * (seat % 4):
            return seat
    return None
