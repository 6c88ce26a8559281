"""The game at the table. Every change goes to the journal before anything can show it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from pigtable.rules import Game, Move, Rules, RulesError, State
from pigtable.rules.moves import move_to_json
from pigtable.rules.names import name_key
from pigtable.store.journal import Store
from pigtable.store.records import Marathon, SavedGame
from pigtable.table.cast import animals_for, is_personal, strategy_of
from pigtable.table.outputs import Moved, Output
from pigtable.table.preferences import Preferences
from pigtable.table.view import ANIMALS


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
        self._favourites = _animals_in(store.preference("animals"))

    @property
    def playing(self) -> bool:
        """Whether there is a game on the table, even a finished one."""
        return self.store.current is not None

    @property
    def game(self) -> Game:
        assert self.store.current is not None
        return self.store.current.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def marathon(self) -> Marathon | None:
        saved = self.store.current
        return self.store.marathon(saved.marathon) if saved and saved.marathon else None

    @property
    def uses_dice(self) -> bool:
        """False while toy pigs are tossed, which the camera cannot read."""
        return not (self.playing and self.rules.game.pigs and not self.state.roll_off)

    def begin(self, game: Game, marathon: str | None = None) -> None:
        self.rules, self.asked_for = game.rules, None
        self.animals = self.animals_of(game.state.names)
        self.store.begin(
            game,
            computers=_computers(game),
            details={"animals": self.animals},
            marathon=marathon,
            simulated=self.simulated,
        )
        self.remember({name: self._favourites.get(name, animal) for name, animal in self.animals.items()})
        last = {"rules": asdict(self.rules), "players": game.state.names, "marathon": marathon}
        self.store.set_preference("last_game", last)

    def last_game(self) -> Game | None:
        """The latest game's rules and players, as a game that has not begun."""
        if self.playing:
            return Game(self.rules, self.state.names)
        try:
            last = self.store.preference("last_game")
            return Game(Rules(**last["rules"]), last["players"])
        except (TypeError, KeyError, RulesError):
            return None

    def last_marathon(self) -> Marathon | None:
        """The latest game's marathon, while it is under way. It outlasts switching off between games."""
        last = self.store.preference("last_game")
        name = last.get("marathon") if isinstance(last, dict) else None
        return self.store.marathon(name) if isinstance(name, str) else None

    def resume(self) -> SavedGame | None:
        if saved := self.store.resume():
            self.rules = saved.game.rules
            liked = self._favourites | _animals_in(saved.details.get("animals"))
            self.animals = animals_for(saved.game.state.names, liked)
        return saved

    def play(self, move: Move) -> None:
        record = move_to_json(move)
        record.pop("picture", None)
        self.adopt(self.game.play(move), record)

    def undo(self) -> None:
        self.adopt(self.game.undo(), {"event": "undo"})

    def adopt(self, game: Game, record: Mapping[str, object]) -> None:
        if game.state.names != self.state.names:
            self.animals = animals_for(game.state.names, self._favourites | self.animals)
        self.store.save(game, computers=_computers(game), details={"animals": self.animals})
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
        people = {name: animal for name, animal in animals.items() if is_personal(name)}
        if not people:
            return
        self.store.remember_names(people)
        others = {name_key(name) for name in self.store.names()} - {name_key(name) for name in people}
        favourites = {name: animal for name, animal in self._favourites.items() if name_key(name) in others}
        if favourites | people != self._favourites:
            self._favourites = favourites | people
            self.store.set_preference("animals", self._favourites)


def _computers(game: Game) -> dict[str, str]:
    return {name: strategy for name in game.state.names if (strategy := strategy_of(name))}


def _animals_in(stored: object) -> dict[str, str]:
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {name: animal for name, animal in pairs if animal in ANIMALS}
