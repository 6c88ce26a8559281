"""Games in which all play at once: one round at a time, with or without a grid of seats."""

from dataclasses import replace
from functools import partial

from pigtable.match.roster import avatar
from pigtable.messages import coach
from pigtable.messages.language import _
from pigtable.panel import boards
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.menus import Choice
from pigtable.panel.modes.play import PlayMode
from pigtable.panel.view import Page
from pigtable.rules import Hold, Sit, Stand


class RoundPlay(PlayMode):
    """The cursor rests off the grid after each throw. It visits every seat, and then "everyone"."""

    settle_seconds = 0.3

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._aimed = (0, (-1, -1, -1))

    def page(self) -> Page:
        everyone = self._cursor == len(self.now.state.players)
        page = replace(boards.skunk_round(self.now), selected=None if everyone else self._cursor)
        if self.now.sum_asked:
            return replace(page, total=None, pad=self.pad if self._cursor is None else None)
        if self.now.waiting and self.now.tumbling:
            page = replace(page, note=_("Nobody sits until the dice stop."))
        if everyone:
            page = replace(page, headline=_("Does everyone sit?"))
        chances, advice = self.coaching()
        name = "" if page.selected is None else page.seats[page.selected].name
        return replace(page, advice=coach.rough_chance(name, chances[name]) if name in chances else advice)

    def bindings(self) -> Bindings:
        state, cursor = self.now.state, self._cursor
        if cursor is None and self.now.sum_asked:
            return self.sum_bindings(self._hold)
        if cursor is None:
            return Bindings(self._hold, self._next, self.menu)
        done = Binding(_("Done"), partial(self._aim, -1), harmless=True, icon="tick")
        if cursor == len(state.players):
            return Bindings(
                Binding(_("Everyone sits"), partial(self.play, Hold()), icon="sitting"),
                done,
                done,
                self.step_back,
            )
        player = state.players[cursor]
        words = _("{name} sits") if player.standing else _("{name} stands")
        return Bindings(
            Binding(
                words.format(name=player.name),
                partial(self.pick, cursor),
                icon=avatar(self.now.seats[cursor]),
            ),
            Binding(_("Move on"), partial(self._aim, cursor + 1), harmless=True),
            done,
            self.step_back,
        )

    def other_moves(self) -> list[Choice]:
        return []

    def previous(self) -> None:
        state, cursor = self.now.state, self._cursor
        if state.players and state.turn:
            self._aim(len(state.players) if cursor is None else cursor - 1)

    def erase(self) -> None:
        self._aim(-1)

    def pick(self, index: int) -> None:
        players = self.now.state.players
        if 0 <= index < len(players):
            player = players[index]
            self.play(Sit(player.name) if player.standing else Stand(player.name))
        else:
            super().pick(index)

    @property
    def _hold(self) -> Binding:
        now, state = self.now, self.now.state
        if not state.players:
            return Binding(
                _("Everyone has sat") if state.turn else "", partial(self.play, Hold()), icon="sitting"
            )
        if not state.turn:
            return Binding(act=partial(self.ui.feedback.refuse, _("Throw first!")))
        people = (name for name in state.standing if not now.seat(name).strategy)
        return Binding(
            _("Someone sits"), partial(self._aim, state.seat_of(next(people, state.names[0]))), icon="sitting"
        )

    @property
    def _next(self) -> Binding:
        if self.now.state.players and self.now.state.turn and self.now.camera_scores:
            return Binding(_("Choose a seat"), partial(self._aim, 0), harmless=True, icon="players")
        return self.entering

    @property
    def _moment(self) -> tuple[int, int, int]:
        state = self.now.state
        return state.round, len(state.turn), len(state.players)

    @property
    def _cursor(self) -> int | None:
        cursor, moment = self._aimed
        state = self.now.state
        return cursor if state.turn and moment == self._moment and 0 <= cursor <= len(state.players) else None

    def _aim(self, cursor: int) -> None:
        self._aimed = (cursor, self._moment)
        self.ui.feedback.click()
