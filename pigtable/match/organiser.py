"""Which game is on the table, and who is in it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pigtable.match import events, helps, roster
from pigtable.match.commands import EditPlayer, NewGame
from pigtable.match.publisher import Publisher
from pigtable.match.referee import GameReferee
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import Entrant
from pigtable.rules import Game, HeadStart, Join, Move, RulesError
from pigtable.rules.names import clean_name, name_key
from pigtable.store.journal import Store
from pigtable.store.records import SavedGame, SavedSeat


class Organiser:
    def __init__(self, store: Store, publisher: Publisher, referee: GameReferee, simulated: bool) -> None:
        self._store, self._out, self._referee, self._simulated = store, publisher, referee, simulated
        self._replaced: SavedGame | None = None

    def resume(self) -> None:
        if saved := self._store.resume():
            self._show(events.GameResumed(), saved)

    def begin(self, setup: NewGame) -> None:
        entrants = [roster.spelt_as_known(self._store, entrant) for entrant in setup.entrants]
        game = _opening(setup, entrants)
        for entrant in entrants:
            if not entrant.head_start and (points := self._usual_head_start(game, entrant)):
                game = game.play(HeadStart(entrant.name, points))
        marathon = None if setup.marathon is None else clean_name(setup.marathon)
        seats = roster.seats_for(self._store, entrants)
        saved = self._store.begin(game, seats, marathon=marathon, simulated=self._simulated)
        self._replaced = self._out.now.saved
        self._show(events.GameBegun(), saved, game.move_count)

    def go_back(self) -> None:
        """To the game that this one replaced, as if this one had never begun."""
        begun, earlier = self._out.now.saved, self._replaced
        if begun is None or earlier is None:
            raise RefusedError(Objection.NOTHING_TO_UNDO)
        self._store.discard(begun)
        self._replaced = None
        self._show(events.GameResumed(by_undo=True), self._store.save(self._store.reread(earlier)))

    def rematch(self) -> NewGame | None:
        """The latest game again, if enough of its players are left."""
        saved = self._out.now.saved or self._store.latest()
        if saved is None:
            return None
        state = saved.game.state
        # A head start that is remembered is given as the game begins, at whatever it is by then.
        entrants = tuple(
            replace(entrant, head_start=0) if "head_start" in self._preferences(entrant) else entrant
            for entrant in _entrants(saved)
            if not saved.seat(entrant.name).forgotten
        )
        under_way = saved.marathon is not None and self._store.marathon(saved.marathon) is not None
        setup = NewGame(
            state.rules.with_options(),
            entrants,
            self._out.now.settings.roll_off,
            saved.marathon if under_way else None,
        )
        try:
            _opening(setup, entrants)
        except RulesError:
            return None
        return setup

    def finish_marathon(self, name: str) -> None:
        if self._store.marathon(name) is None:
            raise RefusedError(Objection.NO_SUCH_MARATHON, name)
        now = self._out.now
        done, saved = self._store.finish_marathon(name), now.saved
        self._referee.honours.for_marathon(done.winners, self._simulated)
        if saved and now.marathon and name_key(now.marathon.name) == name_key(name):
            self._replaced = None
            if saved.game.state.over:
                self._store.put_away(saved)
            saved = None if saved.game.state.over else self._store.save(saved)
        self._out.publish_game(events.MarathonFinished(done), saved, replaced_a_game=bool(self._replaced))

    def admit(self, entrant: Entrant) -> None:
        entrant.check()
        entrant = roster.spelt_as_known(self._store, entrant)
        saved, name = self._saved, clean_name(entrant.name)
        # A game knows each name once, so a leaver's throws would go to a namesake.
        person, earlier = (
            self._store.player_named(name) if entrant.personal else None,
            _seat_called(saved, name),
        )
        if earlier and (entrant.personal, person and person.id) != (bool(earlier.player), earlier.player):
            raise RefusedError(Objection.NAME_TAKEN, name)
        moves: list[Move] = [Join(name)]
        if points := entrant.head_start or self._usual_head_start(saved.game.play(*moves), entrant):
            moves.append(HeadStart(name, points))
        saved.game.play(*moves)
        (seat,) = roster.seats_for(self._store, [entrant], [roster.avatar(s) for s in self._out.now.seats])
        others = [other for other in saved.seats if name_key(other.name) != name_key(name)]
        for move in moves:
            self._referee.commit(move, seats=(*others, seat))

    def take_over(self, name: str, strategy: str | None) -> None:
        saved, seat = self._saved, self._out.now.seat(name)
        Entrant(name, strategy=strategy).check()
        since = seat.robot_from if seat.strategy else saved.game.move_count
        self._change_seat(seat, replace(seat, strategy=strategy, robot_from=since if strategy else 0))

    def enrol(self, name: str, animal: str | None) -> None:
        roster.check_animal(animal)
        roster.enrol(self._store, clean_name(name), animal)
        self._players_changed(self._out.now.saved)

    def edit(self, change: EditPlayer) -> None:
        roster.check_animal(change.animal)
        helps.check(change.preferences or {})
        saved = self._out.now.saved
        seat = _seat_called(saved, change.name)
        person = self._store.player_named(change.name) if seat is None or seat.player else None
        if not (seat or person):
            raise RefusedError(Objection.NO_SUCH_PLAYER, change.name)
        name = None if change.new_name is None else clean_name(change.new_name)
        taken = name and (_seat_called(saved, name) or self._store.player_named(name))
        if name and taken and name_key(name) != name_key(change.name):
            raise RefusedError(Objection.NAME_TAKEN, name)
        others = {roster.avatar(each) for each in self._out.now.seats if each != seat}
        if seat and change.animal in others - {seat.animal} and not others >= set(roster.ANIMALS):
            raise RefusedError(Objection.ANIMAL_TAKEN, change.animal)
        if seat and not seat.player:
            helps.remember_guest(self._store, seat.name, name or seat.name, change.preferences or {})
        if person:
            preferences = {**person.preferences, **(change.preferences or {})}
            animal = change.animal or person.animal
            self._store.update_player(
                replace(person, name=name or person.name, animal=animal, preferences=preferences)
            )
        if seat:
            self._change_seat(
                seat, replace(seat, name=name or seat.name, animal=change.animal or seat.animal)
            )
        else:
            self._players_changed(saved)

    def forget(self, name: str) -> None:
        if not self._store.forget(name):
            raise RefusedError(Objection.NO_SUCH_PLAYER, name)
        self._replaced = self._replaced and self._store.reread(self._replaced)
        self._referee.start_afresh()
        saved = self._out.now.saved
        self._players_changed(saved and self._store.reread(saved))

    @property
    def _saved(self) -> SavedGame:
        assert self._out.now.saved is not None
        return self._out.now.saved

    def _preferences(self, entrant: Entrant) -> Mapping[str, object]:
        return helps.preferences_of(self._store, clean_name(entrant.name), guest=not entrant.personal)

    def _usual_head_start(self, game: Game, entrant: Entrant) -> int:
        return helps.usual_head_start(game, entrant.name, helps.Helps.among(self._preferences(entrant)))

    def _change_seat(self, old: SavedSeat, new: SavedSeat) -> None:
        saved = self._saved
        game = saved.game if new.name == old.name else saved.game.renamed({old.name: new.name})
        seats = tuple(new if seat == old else seat for seat in saved.seats)
        self._players_changed(self._store.save(replace(saved, game=game, seats=seats)))

    def _players_changed(self, saved: SavedGame | None) -> None:
        self._out.publish_game(events.PlayersChanged(), saved)

    def _show(self, event: events.MatchEvent, saved: SavedGame, opening_moves: int = 0) -> None:
        self._referee.start_afresh()
        state = saved.game.state
        player = saved.seat(state.names[0]).player if state.is_contest else None
        self._out.publish_game(
            event,
            saved,
            untumbled=False,
            opening_moves=opening_moves,
            replaced_a_game=self._replaced is not None,
            best=self._store.best_mark(player, state.rules.contest, saved) if player else None,
        )


def _opening(setup: NewGame, entrants: Sequence[Entrant]) -> Game:
    for entrant in entrants:
        entrant.check()
    game = Game(setup.rules, [entrant.name for entrant in entrants], roll_off=setup.roll_off)
    return game.play(*(HeadStart(each.name, each.head_start) for each in entrants if each.head_start))


def _entrants(saved: SavedGame) -> list[Entrant]:
    """Those who are in a game, with the head starts that they were given, even if a wipe-out took them."""
    head_starts = {name_key(m.name): m.points for m in saved.game.moves if isinstance(m, HeadStart)}
    entrants = []
    for seat in map(saved.seat, saved.game.state.names):
        animal = seat.animal if seat.animal in roster.ANIMALS else None
        points = head_starts.get(name_key(seat.name), 0)
        entrants.append(Entrant(seat.name, animal, seat.strategy, seat.player is None, points))
    return entrants


def _seat_called(saved: SavedGame | None, name: str) -> SavedSeat | None:
    return next((s for s in saved.seats if name_key(s.name) == name_key(name)), None) if saved else None
