"""A game is its rules, its players and its list of moves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pigtable.rules.engine import allows, apply, legal_moves, opening
from pigtable.rules.errors import IllegalMoveError, Refusal, RulesError
from pigtable.rules.moves import (
    HeadStart,
    Hold,
    Join,
    Leave,
    Move,
    Next,
    Origin,
    Reseat,
    Roll,
    Sit,
    SkipRollOff,
    Stand,
)
from pigtable.rules.names import clean_name, name_key
from pigtable.rules.pieces import Face
from pigtable.rules.ruleset import Rules
from pigtable.rules.state import LOSSES, State


class Step(NamedTuple):
    before: State
    move: Move
    after: State


@dataclass(frozen=True, slots=True)
class Correction:
    """The outcome of changing the past. Nothing has changed until the caller adopts `game`.

    `changed_hands` and `dropped` are indexes into the old game's moves: throws that now belong to another
    player or Skunk round, and moves that no longer fit and are left out. `ended` has those before which
    a Hold or Next was added, to end a Farkle turn that the change had left open.
    """

    game: "Game"
    changed_hands: tuple[int, ...]
    dropped: tuple[int, ...]
    changes_result: bool  # it wins the game, takes a win back, or changes the winners
    ended: tuple[int, ...] = ()

    @property
    def needs_preview(self) -> bool:
        """Whether it does more than change some points."""
        return bool(self.changed_hands or self.dropped or self.ended or self.changes_result)


class Game:
    """An immutable game: `play` and `undo` return another one, in constant time.

    >>> game = Game(Rules(), ["Ada", "Ben"]).play(Roll((5,)), Roll((3,)), Hold())
    >>> game.state.scores, game.undo().state.turn_sum
    ({'Ada': 8, 'Ben': 0}, '5 + 3 = 8')
    """

    __slots__ = ("_count", "_opening", "_past", "_state")

    def __init__(self, rules: Rules, players: Iterable[str], *, roll_off: bool = False) -> None:
        self._opening = self._state = opening(rules, players, roll_off)
        self._past: tuple[Game, Move] | None = None
        self._count = 0

    def __repr__(self) -> str:
        return f"<Game of {self.rules.variant} after {self._count} moves: {self._state.scores}>"

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def players(self) -> tuple[str, ...]:
        """Those who began the game. `state.names` are those playing now."""
        return self._opening.names

    @property
    def roll_off(self) -> bool:
        """Whether the game began with a roll-off."""
        return self._opening.roll_off is not None

    @property
    def state(self) -> State:
        return self._state

    @property
    def move_count(self) -> int:
        return self._count

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps())

    @property
    def hold_wins(self) -> bool:
        """Whether Hold would end the game with the current player among the winners."""
        try:
            return self._state.current in apply(self._state, Hold()).winners
        except RulesError:
            return False

    def steps(self, start: int = 0) -> list[Step]:
        """Each move from index `start` on, with the states before and after it."""
        steps, game = [], self
        while game._past and game._count > start:
            earlier, move = game._past
            steps.append(Step(earlier._state, move, game._state))
            game = earlier
        return steps[::-1]

    def shared_moves(self, other: "Game") -> int:
        """How many moves both games had when they branched from one another. Zero if they never did."""
        count = min(self._count, other._count)
        mine, theirs = self._rewound(count), other._rewound(count)
        while mine is not theirs and mine._count:
            mine, theirs = mine.undo(), theirs.undo()
        return mine._count

    def play(self, *moves: Move) -> "Game":
        """The game after `moves`. Raises InvalidMoveError or IllegalMoveError, with the reason."""
        game = self
        for move in moves:
            later = object.__new__(Game)
            later._state = apply(game._state, move)
            later._opening, later._past, later._count = game._opening, (game, move), game._count + 1
            game = later
        return game

    def allows(self, move: Move) -> bool:
        return allows(self._state, move)

    def legal_moves(self, name: str | None = None) -> tuple[Move, ...]:
        """The decisions open to one player, or to anyone: holding, passing, sitting and the like."""
        return legal_moves(self._state, name)

    def renamed(self, names: Mapping[str, str]) -> "Game":
        """The same game, as if these players had had their new names from the start."""
        new_names = {name_key(old): clean_name(new) for old, new in names.items()}

        def rename(name: str) -> str:
            return new_names.get(name_key(name), name)

        moves = (
            replace(move, name=rename(move.name))
            if isinstance(move, Sit | Stand | Join | Leave | HeadStart | Reseat)
            else move
            for move in self.moves
        )
        return Game(self.rules, map(rename, self.players), roll_off=self.roll_off).play(*moves)

    def undo(self) -> "Game":
        """The game before its last move, even if that ended a turn or won."""
        if self._past is None:
            raise IllegalMoveError("There is nothing to undo.", cause=Refusal.NOTHING_TO_UNDO)
        return self._past[0]

    def correct(self, index: int, values: Sequence[Face]) -> Correction:
        """What follows if the roll at `moves[index]` showed `values`. It then counts as entered."""
        roll = self._move_at(index)
        if not isinstance(roll, Roll):
            raise IllegalMoveError(
                f"Only a roll can be corrected, and that move is '{roll}'.", cause=Refusal.NOT_A_ROLL
            )
        return self._revise(index, 1, replace(roll, values=tuple(values), origin=Origin.ENTERED))

    def insert(self, index: int, move: Move) -> Correction:
        """What follows if `move`, say a Sit that nobody recorded, came just before `moves[index]`."""
        self._move_at(index)
        return self._revise(index, 0, move)

    def remove(self, index: int) -> Correction:
        """What follows if `moves[index]` never happened."""
        self._move_at(index)
        return self._revise(index, 1)

    def _move_at(self, index: int) -> Move:
        if not 0 <= index < self._count:
            raise IllegalMoveError(
                f"There is no move {index}: the game has {self._count}, counted from 0.",
                cause=Refusal.NO_SUCH_MOVE,
            )
        return self.steps(index)[0].move

    def _rewound(self, count: int) -> "Game":
        game = self
        while game._count > count:
            game = game.undo()
        return game

    def _revise(self, index: int, replaced: int, *moves: Move) -> Correction:
        game = self._rewound(index).play(*moves)
        changed_hands, dropped, ended = [], [], []
        # Where a throw's size depends on the one before, no throw can pass to another turn. `cut_short` says
        # that the rest of this turn's throws no longer follow.
        by_turns = self.rules.keeps_dice
        cut_short, lost = bool(moves) and _between_turns(game._state), False
        for number, (before, move, after) in enumerate(self.steps(index + replaced), index + replaced):
            in_turn = by_turns and isinstance(move, Roll | Hold | Next)
            if in_turn and _between_turns(before):
                if ending := _ending(game, lost):
                    game = game.play(ending)
                    ended.append(number)
                cut_short = lost = False
            moved = _whose_throw(game._state) != _whose_throw(before)
            # A Next that ended one player's turn must not skip another's before it has begun.
            skips_someone = moved and isinstance(move, Next) and not game._state.linked_turn
            orphan = in_turn and cut_short and (isinstance(move, Roll) or _between_turns(game._state))
            if skips_someone or orphan or not game.allows(move):
                dropped.append(number)
                if in_turn:
                    cut_short, lost = True, after.last is not None and after.last.kind in LOSSES
                continue
            if moved and isinstance(move, Roll):
                changed_hands.append(number)
            game = game.play(move)
            cut_short |= in_turn and _between_turns(game._state)
        if lost and (ending := _ending(game, lost)):
            game = game.play(ending)
            ended.append(self._count)
        changes_result = (game._state.over, game._state.winners) != (self._state.over, self._state.winners)
        return Correction(game, tuple(changed_hands), tuple(dropped), changes_result, tuple(ended))


def _whose_throw(state: State) -> tuple[str | None, int, bool]:
    return state.current, state.round, state.roll_off is None


def _between_turns(state: State) -> bool:
    return not (state.linked_turn or state.roll_off)


def _ending(game: Game, lost: bool) -> Move | None:
    """What ends a turn that a correction has left open. It banks if it may, unless it was `lost` anyway."""
    if _between_turns(game.state):
        return None
    endings: list[Move] = [SkipRollOff(), Next() if lost else Hold(), Next()]
    return next((move for move in endings if game.allows(move)), None)
