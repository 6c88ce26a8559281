"""The one line-up and the one next game, which every client sees and changes by command."""

from collections.abc import Sequence
from dataclasses import replace

from pigtable.match import events
from pigtable.match.commands import PlanGame
from pigtable.match.publisher import Publisher
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import Entrant, Seating, taken_animals
from pigtable.rules import HeadStart, Join, Leave, Reseat, RulesError
from pigtable.rules.errors import Refusal
from pigtable.rules.game import Step
from pigtable.rules.names import clean_name
from pigtable.store.journal import Store
from pigtable.store.records import NextGame, SavedGame, SavedSeat

MOST_IN_LINE_UP = 200


class Planner:
    """Carries out commands about the next game."""

    def __init__(self, store: Store, publisher: Publisher) -> None:
        self._store, self._out = store, publisher

    @property
    def _plan(self) -> NextGame:
        return self._out.now.next_game

    def changed(self, change: PlanGame) -> NextGame:
        """What the next game would be."""
        plan = self._plan
        rules = (change.rules or plan.rules).for_players(2)
        for key, points in change.head_starts.items():
            self._seat(key)
            if points not in rules.head_starts:
                most = rules.head_starts[-1]
                raise RulesError(f"A head start is 0 to {most}.", cause=Refusal.HEAD_START_RANGE, most=most)
        marathon = plan.marathon if change.marathon is None else change.marathon.strip()
        return NextGame(
            rules,
            plan.line_up,
            {**plan.head_starts, **{key: n // rules.scale for key, n in change.head_starts.items()}},
            clean_name(marathon) if marathon else None,
            plan.on_paper if change.on_paper is None else change.on_paper,
        ).replacing(plan)

    def line_up(self, entrant: Entrant) -> None:
        """A pupil's new robot takes the place of their last."""
        seating, seats = Seating(self._store), self._plan.line_up
        seat = seating.seat(entrant)
        if self._plan.seat(seat.key):
            return
        check_animal_is_free(seat, seating, seats)
        self._seat_all([*(s for s in seats if not (seat.author and s.author == seat.author)), seat], seating)

    def step_out(self, key: str) -> None:
        self.publish(replace(self._plan, line_up=tuple(s for s in self._plan.line_up if s.key != key)))

    def set_line_up(self, entrants: Sequence[Entrant]) -> None:
        seating = Seating(self._store)
        self._seat_all(list({seat.key: seat for seat in map(seating.seat, entrants)}.values()), seating)

    def reordered(self, key: str, place: int) -> NextGame:
        seat, seats = self._seat(key), list(self._plan.line_up)
        if not 1 <= place <= len(seats):
            raise RulesError(f"The seats are 1 to {len(seats)}.", cause=Refusal.NO_SUCH_SEAT, most=len(seats))
        seats.remove(seat)
        seats.insert(place - 1, seat)
        return replace(self._plan, line_up=tuple(seats))

    def following(self, step: Step, saved: SavedGame) -> NextGame:
        """The next game, once a move that changes the players of this one has been played or undone."""
        plan, move = self._plan, step.move
        if not isinstance(move, Join | Leave | Reseat | HeadStart):
            return plan
        seat, names = saved.seat(move.name), saved.game.state.names
        if isinstance(move, HeadStart):
            points = sum(p.head_start for p in saved.game.state.players if p.name == seat.name)
            points //= saved.game.rules.scale
            return self.stored(replace(plan, head_starts={**plan.head_starts, seat.key: points}))
        seats = [each for each in plan.line_up if each.key != seat.key]
        if seat.name in names:
            seats = list(plan.line_up) if plan.seat(seat.key) else [*seats, seat]
        # Those who are playing take their places in the game's order, and those who wait keep theirs.
        order = {saved.seat(name).key: at for at, name in enumerate(names)}
        playing = iter(sorted((each for each in seats if each.key in order), key=lambda s: order[s.key]))
        return self.stored(
            replace(plan, line_up=tuple(next(playing) if s.key in order else s for s in seats))
        )

    def repeating(self, saved: SavedGame) -> NextGame:
        """That game again, with those of its players who are still known."""
        # The moves have the head starts that a wipe-out has since taken.
        head_starts = (move for move in saved.game.moves if isinstance(move, HeadStart))
        given = {saved.seat(move.name).key: move.points // saved.game.rules.scale for move in head_starts}
        marathon = saved.marathon if saved.marathon in self._store.marathon_names() else None
        seats, rules = tuple(map(saved.seat, saved.game.state.names)), saved.game.rules.with_options()
        return self.tidied(NextGame(rules.for_players(2), seats, given, marathon, on_paper=not seats))

    def stored(self, plan: NextGame) -> NextGame:
        self._store.save_next_game(plan := self.tidied(plan))
        return plan

    def tidied(self, plan: NextGame) -> NextGame:
        """With each player under their present name, and on an animal of their own."""
        seats = [s for s in self._store.named(plan.line_up) if not s.forgotten]
        seats = [replace(s, strategy=None, robot_from=0) if s.player else s for s in seats]
        head_starts = {s.key: plan.head_starts[s.key] for s in seats if s.key in plan.head_starts}
        return replace(plan, line_up=tuple(Seating(self._store).with_animals(seats)), head_starts=head_starts)

    def publish(self, plan: NextGame) -> None:
        self._out.publish(events.PlayersChanged(), next_game=self.stored(plan))

    def _seat_all(self, seats: Sequence[SavedSeat], seating: Seating) -> None:
        if len(seats) > MOST_IN_LINE_UP:
            raise RefusedError(Objection.FULL)
        seats = seating.with_animals(seats)
        self._store.remember(*seating.people.values())
        self.publish(replace(self._plan, line_up=tuple(seats)))

    def _seat(self, key: str) -> SavedSeat:
        if seat := self._plan.seat(key):
            return seat
        raise RefusedError(Objection.GONE)


def check_animal_is_free(seat: SavedSeat, seating: Seating, others: Sequence[SavedSeat]) -> None:
    """The one that was asked for, or the one that somebody is. Anyone else can be given another."""
    person = seating.people.get(seat.key)
    wanted = person.animal if person and not (person.name or person.number) else seat.animal
    if wanted and wanted in taken_animals(others, seat.key):
        raise RefusedError(Objection.ANIMAL_TAKEN, wanted)
