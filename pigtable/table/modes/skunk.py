"""Skunk: one round at a time for the whole class, with or without a grid of seats."""

from dataclasses import replace

from pigtable.coach.words import percent
from pigtable.rules import Hold, Sit, Stand
from pigtable.table import boards, wording
from pigtable.table.cast import strategy_of
from pigtable.table.inputs import Action
from pigtable.table.modes.base import Option
from pigtable.table.modes.play import Play
from pigtable.table.stage import Stage
from pigtable.table.view import Buttons, CueKind, Page


class SkunkPlay(Play):
    """The cursor rests off the grid after each throw. It visits every seat, and then "everyone"."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._aimed = (0, (-1, -1, -1))

    def page(self) -> Page:
        everyone = self._cursor == len(self.session.state.players)
        page = boards.skunk_round(self.session, None if everyone else self._cursor)
        if self.asking_sum:
            return replace(page, total=None)
        if self.stage.waiting_for_dice:
            page = replace(page, note="Nobody sits until the dice stop")
        if everyone:
            page = replace(page, headline="Does everyone sit?")
        advice = self.advice()
        if advice is None:
            return page
        name = "" if page.selected is None else page.seats[page.selected].name
        if name in advice.chances:
            return replace(page, advice=f"{name}'s chance to win is roughly {percent(advice.chances[name])}.")
        return replace(page, advice=wording.coaching(advice))

    def buttons(self) -> Buttons:
        state, cursor = self.session.state, self._cursor
        if cursor is not None and cursor < len(state.players):
            player = state.players[cursor]
            return Buttons(f"{player.name} {'sits' if player.standing else 'stands'}", "Move on", "Done")
        if cursor is not None:
            return Buttons("Everyone sits", "Done", "Done")
        hold = "Someone sits" if state.players else "Everyone has sat"
        next = "Choose a seat" if self._next_chooses else "Enter a roll"
        return Buttons(hold if state.turn else "", "Show the answer" if self.asking_sum else next, "Menu")

    def other_moves(self) -> list[Option]:
        return []

    def hold(self) -> None:
        state, cursor = self.session.state, self._cursor
        if not state.turn and not self.stage.dice_tumbling:
            self.stage.refuse("Throw first!")
        elif not state.players or cursor == len(state.players):
            self.stage.play_after_tumble(Hold())
        elif cursor is None:
            people = [name for name in state.standing if not strategy_of(name)]
            self._aim(state.seat_of(people[0]) if people else 0)
        else:
            self.pick(cursor)
        self.stage.ignore(Action.HOLD, seconds=0.3)

    def next(self) -> None:
        cursor = self._cursor
        if cursor is not None:
            self._aim(cursor + 1)
        elif self.asking_sum:
            self.answer_sum()
        elif self._next_chooses:
            self._aim(0)
        else:
            self.enter_roll()

    def previous(self) -> None:
        state, cursor = self.session.state, self._cursor
        if state.players and state.turn:
            self._aim(len(state.players) if cursor is None else cursor - 1)

    def long_next(self) -> None:
        if self._cursor is None:
            super().long_next()
        else:
            self._aim(-1)

    def pick(self, index: int) -> None:
        players = self.session.state.players
        if not 0 <= index < len(players):
            return
        player = players[index]
        if strategy_of(player.name):
            self.stage.refuse(f"{player.name} decides for itself.")
        else:
            self.stage.play_after_tumble(Sit(player.name) if player.standing else Stand(player.name))

    @property
    def _next_chooses(self) -> bool:
        state = self.session.state
        return bool(state.players and state.turn and self.stage.camera_scores)

    @property
    def _moment(self) -> tuple[int, int, int]:
        state = self.session.state
        return state.round, len(state.turn), len(state.players)

    @property
    def _cursor(self) -> int | None:
        cursor, moment = self._aimed
        state = self.session.state
        return cursor if state.turn and moment == self._moment and 0 <= cursor <= len(state.players) else None

    def _aim(self, cursor: int) -> None:
        self._aimed = (cursor, self._moment)
        self.stage.signal(CueKind.CLICK)
