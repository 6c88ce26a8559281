"""Which game is on the table, and who is in it."""

from dataclasses import replace
from typing import Any

from pigtable.coach.strategies import strategy_of
from pigtable.match import events
from pigtable.match.calls import Calling, note_calling
from pigtable.match.commands import NewGame
from pigtable.match.helps import Helps, head_start_moves
from pigtable.match.lesson import LessonStep
from pigtable.match.planner import Planner, check_animal_is_free
from pigtable.match.publisher import Publisher
from pigtable.match.referee import Referee
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import Entrant, Seating
from pigtable.rules import Game, Join, Move, Reseat
from pigtable.rules.names import checked_players, clean_name, name_key
from pigtable.store.journal import Store
from pigtable.store.labels import distinct
from pigtable.store.records import NextGame, SavedGame, SavedSeat


class Organiser:
    """Begins games, and changes who sits in them."""

    def __init__(self, store: Store, publisher: Publisher, planner: Planner, referee: Referee) -> None:
        self._store, self._out, self._planner, self._referee = store, publisher, planner, referee
        # The game that the present one replaced, and what was planned then.
        self._replaced: tuple[SavedGame, NextGame] | None = None

    def resume(self) -> None:
        if saved := self._store.resume():
            self.show(events.GameResumed(), saved)

    def start(self, plan: NextGame) -> None:
        self._begin(plan, self._out.now.settings.roll_off, Seating(self._store))

    def start_new(self, setup: NewGame) -> None:
        seating = Seating(self._store)
        seats = [seating.seat(entrant) for entrant in setup.entrants]
        checked_players(setup.rules, [seat.name for seat in seats])
        # Two words can mean one animal.
        if len({seat.key for seat in seats}) < len(seats):
            twice = next(seat for at, seat in enumerate(seats) if seat.key in [s.key for s in seats[:at]])
            raise RefusedError(Objection.NAME_TAKEN, twice.name)
        marathon = None if setup.marathon is None else clean_name(setup.marathon)
        planned = self._out.now.next_game
        line_up = tuple(seating.with_animals(seats)) or planned.line_up
        plan = NextGame(setup.rules, line_up, {}, marathon, not seats)
        self._begin(plan, setup.roll_off, seating, planned if setup.aside else None)

    def play_again(self) -> None:
        """Whoever has lined up since waits on, and can take a seat in it."""
        if (again := self.rematch()) is None:
            raise RefusedError(Objection.NO_GAME)
        now = self._out.now
        waiting = [seat for seat in now.next_game.line_up if not again.seat(seat.key)]
        after = replace(again, line_up=(*again.line_up, *waiting), head_starts=now.next_game.head_starts)
        self._begin(again, now.settings.roll_off, Seating(self._store), after)

    def rematch(self) -> NextGame | None:
        """The latest game again, if enough of its players are left."""
        now = self._out.now
        if (saved := now.saved or self._store.latest()) is None:
            return None
        again = self._planner.repeating(saved)
        if saved.simulated != self._referee.simulated:
            again = replace(again, marathon=None)
        if len(again.seats) not in again.rules.seats and (again.rules.needs_players or not again.on_paper):
            return None
        return replace(again, head_starts={**again.head_starts, **now.next_game.head_starts})

    def go_back(self) -> None:
        """To the game that this one replaced, as if this one had never begun."""
        if not (self._replaced and (begun := self._out.now.saved)):
            raise RefusedError(Objection.NOTHING_TO_UNDO)
        (earlier, plan), self._replaced = self._replaced, None
        self._store.discard(begun)
        saved = self._store.save(self._store.reread(earlier))
        self.show(events.GameResumed(by_undo=True), saved, next_game=self._planner.stored(plan))

    def clear_table(self) -> None:
        """The game stays in the history, and is never resumed. The next one is no part of its marathon."""
        now = self._out.now
        plan, self._replaced = now.next_game, None
        if saved := self._game_in_hand():
            self._store.put_away(saved)
            plan = self._planner.stored(replace(plan, marathon=None))
        self.show(
            events.PlayersChanged(), None, next_game=plan, calling=now.calling and Calling(now.calling.dice)
        )

    def forget_the_game_before(self) -> None:
        self._replaced = None

    def finish_marathon(self, name: str) -> None:
        if self._store.marathon(name) is None:
            raise RefusedError(Objection.NO_SUCH_MARATHON, name)
        now = self._out.now
        done, saved, plan = self._store.finish_marathon(name), now.saved, now.next_game
        self._referee.honours.for_marathon(done, self._referee.simulated)
        if saved and now.marathon and now.marathon.id == done.id:
            self._replaced = None
            if saved.game.state.over:
                self._store.put_away(saved)
            saved = None if saved.game.state.over else self._store.save(saved)
        if name_key(plan.marathon or "") == name_key(name):
            plan = self._planner.stored(replace(plan, marathon=None))
        changes: dict[str, Any] = {"next_game": plan, "marathons": self._store.marathon_names()}
        self._out.publish_game(
            events.MarathonFinished(done), saved, replaced_a_game=bool(self._replaced), **changes
        )

    def admit(self, entrant: Entrant) -> None:
        now, seating = self._out.now, Seating(self._store)
        assert now.saved is not None
        seat = seating.seat(entrant)
        check_animal_is_free(seat, seating, now.seats)
        # A game knows each name once, so a leaver's throws would go to a namesake.
        seats = {each.key: each for each in now.saved.seats}
        taken = {name_key(each.name) for each in now.saved.seats}
        name = seats[seat.key].name if seat.key in seats else distinct(seat.name, 2, taken)
        lined_up = now.next_game.seat(seat.key)
        seat = replace(seat, name=name, animal=seat.animal or (lined_up.animal if lined_up else None))
        (seat,) = seating.with_animals([seat], [each.animal for each in now.seats if each.player])
        game = now.game.play(Join(name))
        moves: list[Move] = [Join(name)]
        moves += head_start_moves(game, name, self._head_start(now.next_game, seat, seating))
        self._store.remember(*seating.people.values())
        for move in moves:
            self._referee.commit(move, seats=tuple({**seats, seat.key: seat}.values()))

    def take_over(self, player: str, strategy: str | None) -> None:
        now = self._out.now
        if (seat := next((seat for seat in now.seats if seat.player == player), None)) is None:
            raise RefusedError(Objection.GONE)
        if strategy is not None:
            strategy_of(strategy)
        since = seat.robot_from if seat.strategy else now.game.move_count
        saved = self.with_seat(player, strategy=strategy, robot_from=since if strategy else 0)
        self._out.publish_game(events.PlayersChanged(), saved)

    def move_player(self, key: str, place: int) -> None:
        now, plan = self._out.now, self._planner.reordered(key, place)
        playing = {seat.key: seat.name for seat in now.seats} if now.in_play else {}
        order = [seat.key for seat in plan.line_up if seat.key in playing]
        if key in order and order.index(key) != list(playing).index(key):
            self._referee.play(Reseat(playing[key], order.index(key) + 1))
        self._planner.publish(plan)

    def with_seat(self, key: str, **changes: Any) -> SavedGame | None:
        """The game on the table, stored with these changes to one seat, if it has that one."""
        saved = self._out.now.saved
        if not (saved and any(seat.key == key for seat in saved.seats)):
            return saved
        seats = tuple(replace(seat, **changes) if seat.key == key else seat for seat in saved.seats)
        return self._store.save(replace(saved, seats=seats))

    def show(
        self,
        event: events.MatchEvent,
        saved: SavedGame | None,
        calling: Calling | None = None,
        **changes: Any,
    ) -> None:
        """Put another game on the table, or none."""
        note_calling(self._store, calling)
        self._referee.start_afresh()
        state = saved and saved.game.state
        player = saved.seat(state.names[0]).player if saved and state and state.is_contest else None
        now = self._out.now
        self._out.publish_game(
            event,
            saved,
            untumbled=False,
            seen=(),
            paused=now.paused_for_menu,
            replaced_a_game=self._replaced is not None,
            best=self._store.best_mark(player, state.rules.contest, saved) if player and state else None,
            calling=calling,
            **{"opening_moves": 0, "marathons": self._store.marathon_names(), **changes},
        )

    def _begin(self, plan: NextGame, roll_off: bool, seating: Seating, after: NextGame | None = None) -> None:
        """What is planned to come `after` it is, by default, the same again."""
        now, seats = self._out.now, plan.seats
        marathon = self._store.marathon(plan.marathon) if plan.marathon else None
        # One game of Farkle would outweigh a hundred of Pig.
        if marathon and marathon.scoring not in (None, plan.rules.scoring):
            raise RefusedError(Objection.OTHER_MARATHON, marathon.name)
        game = Game(plan.rules.for_players(len(seats)), [seat.name for seat in seats], roll_off=roll_off)
        for seat in seats:
            game = game.play(*head_start_moves(game, seat.name, self._head_start(plan, seat, seating)))
        people = list(seating.people.values())
        earlier = self._game_in_hand()
        saved = self._store.begin(
            game, seats, people, marathon=plan.marathon, simulated=self._referee.simulated
        )
        self._replaced = (earlier, now.next_game) if earlier else None
        plan = after or plan
        plan = replace(plan, rules=plan.rules.for_players(2)).replacing(now.next_game)
        lesson = replace(now.lesson, step=LessonStep.GAME)
        if lesson != now.lesson:
            self._store.save_lesson(lesson.to_data())
        changes: dict[str, Any] = {"next_game": self._planner.stored(plan), "lesson": lesson}
        self.show(events.GameBegun(), saved, opening_moves=game.move_count, **changes)

    def _game_in_hand(self) -> SavedGame | None:
        """The one on the table, or the one that waits while the dice are called."""
        return self._store.resume() if self._out.now.calling else self._out.now.saved

    def _head_start(self, plan: NextGame, seat: SavedSeat, seating: Seating) -> int:
        person = seating.people.get(seat.key) or self._store.player(seat.key)
        return plan.head_starts.get(seat.key, Helps.among(person.preferences if person else {}).head_start)
