"""The demo's players. They have a hand to throw with and two buttons, and they look at the screen."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from pigtable.app.kept_dice import kept_for
from pigtable.app.loop import App
from pigtable.coach.strategies import decide_by_aim
from pigtable.errors import PigtableError
from pigtable.hardware.panel import Button
from pigtable.match.questions import Asking, CameraQuestion
from pigtable.match.snapshot import Snapshot
from pigtable.panel.inputs import Action, TypedFace
from pigtable.panel.view import SkunkRound
from pigtable.rules import Game, Rules, State
from pigtable.rules.pieces import Face

# Seconds. Presses that come faster than _THINKING are mashing, to the table.
_PRESS, _THINKING, _APPLAUSE, _PATIENCE = 0.1, 0.7, 3.0, 5.0
_AIM = 20
_MOST_TRIES = 50


class Autoplayer:
    """The demo's players.

    `thrown` is what the hand last threw. The table reads it for itself; the players check its guess.
    """

    def __init__(self, app: App, after_move: Callable[[], None]) -> None:
        self.thrown: Sequence[Face] = ()
        self._thrown_in: Game | None = None
        assert app.devices.simulated is not None
        self._match, self._panel, self._devices = app.match, app.panel, app.devices
        self._simulator = app.devices.simulated.simulator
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
        view, now = self._panel.view, self._match.snapshot
        stopping = _seat_that_stops(now)
        if now.question and (now.question.yes_or_no or not now.uses_dice):
            yield from self._answer(now.question)
        elif stopping is not None and not now.question:
            elsewhere = isinstance(view.page, SkunkRound) and view.page.selected not in (None, stopping)
            yield from self._press(Button.NEXT if elsewhere else Button.HOLD)
        elif view.takes_throws:
            self._simulator.pigs = not now.uses_dice
            dice = decide_by_aim(now.state, _AIM).dice
            numbers = self._simulator.throw(count=dice, kept=kept_for(now, dice))
            self.thrown, self._thrown_in = now.pieces.numbered(numbers), now.game
            while not self._simulator.idle:
                yield
            yield from self._await_verdict(now)
        elif now.after_bust:
            yield from self._press(Button.NEXT)
        else:
            yield from self._wait(2 * _THINKING)

    def _await_verdict(self, before: Snapshot) -> Iterator[None]:
        """Nobody throws again until the table has said something, or plainly will not."""
        until = self._devices.clock.now() + _PATIENCE
        while self._devices.clock.now() < until:
            now = self._match.snapshot
            if now.game is not before.game or now.question not in (None, before.question):
                return
            yield

    def _answer(self, asked: CameraQuestion) -> Iterator[None]:
        """As a person would, by looking into the tray."""
        right = asked.yes_or_no and Counter(asked.faces) == Counter(self.thrown)
        yield from self._wait(_THINKING)
        if self._match.snapshot.game is not self._thrown_in or (asked.ask is Asking.THROWN and not right):
            # The last throw has been scored, or these are other dice, so whatever the camera saw was none.
            self._panel.handle(Action.LONG_NEXT, self._devices.clock.now())
        elif right:
            yield from self._press(Button.HOLD)
        else:
            for face in self.thrown:
                self._panel.handle(TypedFace(face, made_up=True), self._devices.clock.now())
                yield from self._wait(_THINKING)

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
