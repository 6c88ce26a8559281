"""The game at the table. Every change goes to the journal before anything can show it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pigtable.rules import Game, Move, Rules, State
from pigtable.rules.moves import move_to_json
from pigtable.store.journal import Store
from pigtable.store.records import Marathon, SavedGame, SavedSeat
from pigtable.table.cast import animals_for, is_personal, strategy_of
from pigtable.table.outputs import Moved, Output
from pigtable.table.preferences import Preferences


class Session:
    """`rules` are those of the game in play, else the ones that a new game starts from."""

    def __init__(self, store: Store, rules: Rules, preferences: Preferences, simulated: bool) -> None:
        self.store = store
        self.rules = rules
        # Rules named at launch, which the next new game offers in place of the last game's.
        self.asked_for: Rules | None = None
        self.preferences = preferences.as_left_in(store)
        self.simulated = simulated
        self.outputs: list[Output] = []
        self.animals: dict[str, str] = {}
        self.saved: SavedGame | None = None

    @property
    def playing(self) -> bool:
        """Whether there is a game on the table, even a finished one."""
        return self.saved is not None

    @property
    def game(self) -> Game:
        assert self.saved is not None
        return self.saved.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def marathon(self) -> Marathon | None:
        saved = self.saved
        return self.store.marathon(saved.marathon) if saved and saved.marathon else None

    @property
    def uses_dice(self) -> bool:
        """False while toy pigs are tossed, which the camera cannot read."""
        return not (self.playing and self.rules.game.pigs and not self.state.roll_off)

    def begin(self, game: Game, marathon: str | None = None) -> None:
        self.rules, self.asked_for = game.rules, None
        self.animals = self.animals_of(game.state.names)
        self.remember({name: self._favourites.get(name, animal) for name, animal in self.animals.items()})
        self.saved = self.store.begin(game, self._seats(()), marathon=marathon, simulated=self.simulated)

    def last_game(self) -> Game | None:
        """The latest game's rules and players, as a game that has not begun."""
        saved = self.saved or self.store.latest()
        if saved is None:
            return None
        rules, names = saved.game.rules, saved.game.state.names
        kept = [name for name in names if not saved.seat(name).forgotten]
        return Game(rules, kept if len(kept) > 1 else names)

    def last_marathon(self) -> Marathon | None:
        """The latest game's marathon, while it is under way. It outlasts switching off between games."""
        saved = self.saved or self.store.latest()
        return self.store.marathon(saved.marathon) if saved and saved.marathon else None

    def resume(self) -> SavedGame | None:
        if saved := self.store.resume():
            self._take_up(saved)
        return saved

    def put_away(self) -> None:
        if self.saved:
            self.store.put_away(self.saved)
        self.saved = None

    def forget(self, name: str) -> None:
        self.store.forget(name)
        if self.saved:
            self._take_up(self.store.reread(self.saved))

    def names(self) -> list[str]:
        return [player.name for player in self.store.players()]

    def play(self, move: Move) -> None:
        record = move_to_json(move)
        record.pop("picture", None)
        self.adopt(self.game.play(move), record)

    def undo(self) -> None:
        self.adopt(self.game.undo(), {"event": "undo"})

    def adopt(self, game: Game, record: Mapping[str, object]) -> None:
        if game.state.names != self.state.names:
            self.animals = animals_for(game.state.names, self._favourites | self.animals)
        assert self.saved is not None
        self.saved = self.store.save(replace(self.saved, game=game, seats=self._seats(self.saved.seats)))
        self.outputs.append(Moved({**record, "state": game.state.to_json()}, game.state))

    def toggle(self, switch: str) -> None:
        value = not getattr(self.preferences, switch)
        self.preferences = replace(self.preferences, **{switch: value})
        self.store.set_preference(switch, value)

    def animals_of(self, names: Sequence[str]) -> dict[str, str]:
        return animals_for(names, self._favourites)

    def animal_of(self, name: str) -> str:
        return self.animals_of([name])[name]

    def remember(self, animals: Mapping[str, str]) -> None:
        """Put people's names at the top of the list of players, with their favourite animals."""
        for name, animal in reversed(list(animals.items())):
            if is_personal(name):
                self.store.enrol(name, animal)

    @property
    def _favourites(self) -> dict[str, str]:
        return {player.name: player.animal for player in self.store.players() if player.animal}

    def _take_up(self, saved: SavedGame) -> None:
        self.saved, self.rules = saved, saved.game.rules
        liked = self._favourites | {seat.name: seat.animal for seat in saved.seats if seat.animal}
        self.animals = animals_for(saved.game.state.names, liked)

    def _seats(self, seated: tuple[SavedSeat, ...]) -> tuple[SavedSeat, ...]:
        known = {seat.name for seat in seated}
        return (
            seated
            + tuple(
                SavedSeat(
                    name, self.store.enrol(name).id if is_personal(name) else None, animal, strategy_of(name)
                )
                for name, animal in reversed(self.animals.items())
                if name not in known
            )[::-1]
        )
