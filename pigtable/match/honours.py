"""What players keep from game to game: personal bests, badges and their level in sums."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pigtable.match import sums
from pigtable.match.events import SumAnswered
from pigtable.match.highlights import Badge, Feat, Highlight, bankers, feats
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Game
from pigtable.store.journal import Store
from pigtable.store.records import Bests, Marathon, SavedGame, SavedPlayer

BIG_BANK, SUMS_FOR_A_BADGE = 40, 10
_SUMS_RIGHT = "sums-right"
_BADGES = {Feat.JACKPOT: Badge.JACKPOT, Feat.LONG_RUN: Badge.LONG_RUN, Feat.COMEBACK: Badge.COMEBACK}
# In a class, one pupil or another would always be setting a record.
_MOST_PLAYERS = 12


def badges_of(person: SavedPlayer, simulated: bool) -> list[Badge]:
    return [badge for badge in Badge if _key(badge, simulated) in person.badges]


def _key(badge: str, simulated: bool) -> str:
    return f"simulated {badge}" if simulated else str(badge)


class Honours:
    """A badge is stored with the key of the game that won it, so that a misread throw's can be taken back."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._bests: dict[tuple[str, str], Bests] = {}

    def for_move(self, saved: SavedGame) -> tuple[Highlight, ...]:
        """The last move's highlights. Any badge among them is now its player's."""
        found = list(feats(saved.game))
        earned = _badges(saved.game, found)
        won = [each for name, badge in earned if (each := self._give(saved, name, badge, saved.key))]
        if len(saved.game.state.players) > _MOST_PLAYERS:
            return tuple(each for each in found if each.name is None)
        return (*found, *self._records(saved), *won)

    def review(self, saved: SavedGame) -> None:
        """After the past has changed: the game's badges are those that its moves now earn."""
        earned, game = set(), saved.game
        while game.move_count:
            earned |= set(_badges(game, feats(game)))
            game = game.undo()
        for seat in saved.seats:
            if person := self._store.player(seat.player or ""):
                due = {_key(badge, saved.simulated) for name, badge in earned if name == seat.name}
                kept = {key: won for key, won in person.badges.items() if won != saved.key or key in due}
                if kept != person.badges:
                    self._store.update_player(replace(person, badges=kept))
        for name, badge in earned:
            self._give(saved, name, badge, saved.key)

    def forget_bests(self) -> None:
        self._bests.clear()

    def mark_sum(self, now: Snapshot, value: int | None) -> tuple[SumAnswered, dict[str, Any]]:
        """The verdict on an answer, and what it changes in the snapshot. Raises if none is due."""
        if not (now.saved and now.sum_asked) or value in now.guesses:
            raise RefusedError(Objection.NO_QUESTION)
        total, guesses = sum(now.terms), (*now.guesses, value)
        if value not in (total, None) and len(guesses) < sums.TRIES:
            return SumAnswered(value, total, False), {"guesses": guesses, "highlights": ()}
        won: tuple[Highlight, ...] = ()
        # Where several share a sum, nobody knows whose answer it was.
        if len(now.practisers) == 1 and (person := self._person(now.saved, name := now.practisers[0])):
            steps = sums.after_answer(
                now.helps(name).sums_steps, now.terms, guesses == (total,), now.state.rules.step
            )
            self._store.update_player(
                replace(person, preferences={**person.preferences, "sums_steps": steps})
            )
            won = self._count_sum(now.saved, name) if value == total else ()
        return SumAnswered(value, total, True), {"guesses": (*guesses, None), "highlights": won}

    def _count_sum(self, saved: SavedGame, name: str) -> tuple[Highlight, ...]:
        person, key = self._person(saved, name), _key(_SUMS_RIGHT, saved.simulated)
        if person is None or (count := person.badges.get(key, 0) + 1) > SUMS_FOR_A_BADGE:
            return ()
        self._store.update_player(replace(person, badges={**person.badges, key: count}))
        won = count == SUMS_FOR_A_BADGE and self._give(saved, name, Badge.SUMS, True)
        return (won,) if won else ()

    def for_marathon(self, done: Marathon, simulated: bool) -> None:
        winners = (seat.key for seat in done.seats if seat.name in done.winners)
        for person in filter(None, map(self._store.player, winners)):
            badges = {**person.badges, _key(Badge.CHAMPION, simulated): True}
            self._store.update_player(replace(person, badges=badges))

    def _person(self, saved: SavedGame, name: str) -> SavedPlayer | None:
        seat = saved.seat(name)
        return self._store.player(seat.player) if seat.player and not seat.strategy else None

    def _give(self, saved: SavedGame, name: str, badge: Badge, source: str | bool) -> Highlight | None:
        person, key = self._person(saved, name), _key(badge, saved.simulated)
        if person is None or key in person.badges:
            return None
        self._store.update_player(replace(person, badges={**person.badges, key: source}))
        return Highlight(badge, name)

    def _records(self, saved: SavedGame) -> Iterator[Highlight]:
        game, state = saved.game, saved.game.state
        (step,) = game.steps(game.move_count - 1)
        for name in bankers(step):
            points, best = state.last.points if state.last else 0, self._to_beat(saved, name).best_turn
            if best and points > best and points > _best_turn(game.undo(), name):
                yield Highlight(Feat.BEST_TURN, name, points)
        for player in state.players if state.over else ():
            bests = Bests() if player.head_start else self._to_beat(saved, player.name)
            if state.rules.goal is None:
                if bests.best_score and player.score > bests.best_score:
                    yield Highlight(Feat.BEST_SCORE, player.name, player.score)
            elif player.name in state.winners and player.turns < (bests.fewest_turns or 0):
                yield Highlight(Feat.FEWEST_TURNS, player.name, player.turns)

    def _to_beat(self, saved: SavedGame, name: str) -> Bests:
        """Each takes a search of the store, so it is kept for the length of the game."""
        person = self._person(saved, name)
        if person is None:
            return Bests()
        if (saved.key, person.id) not in self._bests:
            self._bests = {key: bests for key, bests in self._bests.items() if key[0] == saved.key}
            self._bests[saved.key, person.id] = self._store.bests(person.id, saved)
        return self._bests[saved.key, person.id]


def _best_turn(game: Game, name: str) -> int:
    turns = (step.after.last for step in game.steps() if name in bankers(step))
    return max((turn.points for turn in turns if turn), default=0)


def _badges(game: Game, found: Iterable[Highlight]) -> Iterator[tuple[str, Badge]]:
    """What the last move earns, and for whom."""
    (step,) = game.steps(game.move_count - 1)
    state = step.after
    for each in found:
        if each.name and isinstance(each.kind, Feat):
            yield each.name, _BADGES[each.kind]
    if state.last and state.last.points >= BIG_BANK * state.rules.scale:
        yield from ((name, Badge.BIG_BANK) for name in bankers(step))
    if len(state.players) > 1:
        yield from ((name, Badge.FIRST_WIN) for name in state.winners)
