"""The people whom the table knows, their classes, and each class's lesson."""

from dataclasses import replace
from typing import Any

from pigtable.class_lists import MOST_PUPILS
from pigtable.coach.rule_list import entrant_of
from pigtable.match import events, helps
from pigtable.match.commands import EditPlayer, SaveClass
from pigtable.match.lesson import (
    Lesson,
    LessonRequest,
    PupilRequest,
    TallyThrow,
    TypeRules,
    with_rules,
)
from pigtable.match.organiser import Organiser
from pigtable.match.planner import Planner
from pigtable.match.publisher import Publisher
from pigtable.match.referee import Referee
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import check_animal
from pigtable.rules.names import clean_name, name_key
from pigtable.store.errors import NameTakenError
from pigtable.store.journal import Store
from pigtable.store.records import NextGame, SavedGame, SavedPlayer, SavedSeat


class People:
    """Carries out commands about people, classes and the lesson.

    `first_plan` is for a table, or a class, that has not planned a game yet.
    """

    def __init__(
        self,
        store: Store,
        publisher: Publisher,
        planner: Planner,
        organiser: Organiser,
        referee: Referee,
        first_plan: NextGame,
    ) -> None:
        self._store, self._out, self._planner = store, publisher, planner
        self._organiser, self._referee, self._first_plan = organiser, referee, first_plan

    def of_the_class(self) -> dict[str, Any]:
        """The parts of a snapshot that belong to the class in use, as they are stored."""
        store, latest = self._store, self._store.latest()
        usual = self._planner.repeating(latest) if latest else self._first_plan
        return {
            "words": store.words,
            "classes": store.classes(),
            "class_id": store.class_id,
            "people": store.present(),
            "marathons": store.marathon_names(),
            "next_game": self._planner.tidied(store.next_game(usual)),
            "lesson": Lesson.from_data(store.lesson(), store.present()),
        }

    def edit(self, change: EditPlayer) -> None:
        now, key, preferences = self._out.now, change.key, change.preferences or {}
        check_animal(change.animal)
        helps.check(preferences)
        name = None if change.new_name is None else clean_name(change.new_name)
        company = [seats for seats in (now.next_game.line_up, now.seats) if key in [s.key for s in seats]]
        seat = next((seat for seats in company for seat in seats if seat.key == key), None)
        name = None if seat and name == seat.name else name
        others = [other for seats in company for other in seats if other.key != key]
        if name and name_key(name) in {name_key(other.name) for other in others}:
            raise RefusedError(Objection.NAME_TAKEN, name)
        if change.animal and change.animal in now.animals_taken_beside(key) - {seat and seat.animal}:
            raise RefusedError(Objection.ANIMAL_TAKEN, change.animal)
        if seat and not seat.player:
            changes: dict[str, Any] = {"alias": self._alias(name)} if name else {}
        else:
            self._edit_person(self._person(key), name, change)
            changes = {"animal": change.animal} if change.animal else {}
        plan = now.next_game
        line_up = {each.key: replace(each, **changes) if each.key == key else each for each in plan.line_up}
        wanted = {
            **plan.head_starts,
            **({key: preferences["head_start"]} if "head_start" in preferences else {}),
        }
        head_starts = {each.key: wanted[old] for old, each in line_up.items() if old in wanted}
        plan = replace(plan, line_up=tuple(line_up.values()), head_starts=head_starts)
        self.relabel(self._organiser.with_seat(key, **changes), plan)

    def merge(self, player: str, into: str) -> None:
        gone, kept = self._person(player), self._person(into)
        if gone.id == kept.id or self._store.have_met(gone.id, kept.id):
            raise RefusedError(Objection.TWO_PEOPLE)
        self._store.merge(gone, kept)
        self._organiser.forget_the_game_before()
        self._referee.honours.forget_bests()
        self._reload(events.PlayersChanged({player: into}), replaced_a_game=False)

    def forget(self, player: str) -> None:
        try:
            self._store.forget_players([self._person(player)])
        finally:
            # A disk that fails half-way leaves the row deleted in memory.
            if player in self._out.now.people and self._store.player(player) is None:
                self._reload(events.PlayersChanged())

    def relabel(
        self, saved: SavedGame | None, plan: NextGame, event: events.MatchEvent | None = None, **changes: Any
    ) -> None:
        """Show everyone under their present name, in the present language."""
        now = self._out.now
        reread = saved and self._store.reread(saved)
        if reread and now.saved and reread.game.state.names != now.state.names:
            # A waiting Sit knows its player by the old name.
            self._referee.drop_waiting()
        changes = {"words": self._store.words, "guesses": now.guesses, **changes}
        event = event or events.PlayersChanged()
        self._out.publish_game(event, reread, next_game=self._planner.stored(plan), **changes)

    def tell_namesakes_apart(self) -> None:
        """A newcomer called Gato makes the cat Gato 2, wherever she sits."""
        now = self._out.now
        for seats in (now.next_game.line_up, now.saved.seats if now.saved else ()):
            if [name_key(s.name) for s in seats] != [name_key(s.name) for s in self._store.named(seats)]:
                self.relabel(now.saved, now.next_game)
                return

    def save_class(self, request: SaveClass) -> None:
        pupils = [clean_name(pupil) for pupil in request.pupils]
        if not 0 < len(set(map(name_key, pupils))) == len(pupils) <= MOST_PUPILS:
            raise RefusedError(Objection.BAD_REGISTER)
        saved = self._store.save_class(request.name, pupils)
        self._out.publish(events.PlayersChanged(), classes=self._store.classes())
        if saved.id == self._store.class_id:
            self._planner.publish(self._with_register(self._out.now.next_game))

    def delete_class(self, class_id: str) -> None:
        if class_id == self._store.class_id:
            self.change_class("")
        self._store.delete_class(class_id)
        self._out.publish(events.PlayersChanged(), classes=self._store.classes())

    def change_class(self, class_id: str) -> None:
        """A game that was left unfinished is there when its class comes back."""
        if class_id and class_id not in self._store.classes():
            raise RefusedError(Objection.GONE)
        if class_id == self._store.class_id:
            self._planner.publish(self._with_register(self._out.now.next_game))
            return
        self._organiser.forget_the_game_before()
        self._referee.start_afresh()
        self._store.use_class(class_id)
        parts = self.of_the_class()
        parts["next_game"] = self._planner.stored(self._with_register(parts["next_game"]))
        self._organiser.show(events.ClassChanged(), self._store.resume(), **parts)

    def change_lesson(self, request: LessonRequest) -> None:
        was = self._out.now.lesson
        if isinstance(request, PupilRequest):
            self._person(request.player)
        lesson = self._with_typed(was, request) if isinstance(request, TypeRules) else request.apply(was)
        # A class taps out thirty throws a second, so those of one tick share a write: see `Match.tick`.
        self._store.save_lesson(lesson.to_data(), at_once=not isinstance(request, TallyThrow))
        self._out.publish(events.StatusChanged(), lesson=lesson)

    def _with_typed(self, lesson: Lesson, typed: TypeRules) -> Lesson:
        rules = typed.rules
        unsigned = [rule for n, rule in enumerate(rules, 1) if rule == entrant_of("", rule.strategy, n)]
        signed = [(self._store.player_for(r.name), r.strategy) for r in rules if r not in unsigned]
        by_id = {person.id: strategy for person, strategy in signed}
        lesson = with_rules(lesson, by_id, tuple(rule.strategy for rule in unsigned))
        self._store.remember(*(person for person, _ in signed), offer=False)
        return lesson

    def _with_register(self, plan: NextGame) -> NextGame:
        in_use = self._store.classes().get(self._store.class_id)
        return replace(plan, line_up=tuple(SavedSeat("", each) for each in in_use.pupils)) if in_use else plan

    def _reload(self, event: events.MatchEvent, **changes: Any) -> None:
        """After someone has gone from the store. A league holds names, so it goes too."""
        now, parts = self._out.now, self.of_the_class()
        self.relabel(now.saved, parts.pop("next_game"), event, **parts, **changes)

    def _edit_person(self, person: SavedPlayer, name: str | None, change: EditPlayer) -> None:
        if name and name != person.label:
            person = replace(person, name=name, number=None)
        preferences = {**person.preferences, **(change.preferences or {})}
        try:
            self._store.update_player(
                replace(person, animal=change.animal or person.animal, preferences=preferences)
            )
        except NameTakenError as error:
            why = Objection.NAME_TAKEN if person.name else Objection.ANIMAL_TAKEN
            raise RefusedError(why, error.name) from None

    def _alias(self, name: str) -> str:
        """A robot's own name has a row like anyone's, so that it too is stored once and can be forgotten."""
        holder = self._store.player_for(name)
        self._store.remember(holder, offer=False)
        return holder.id

    def _person(self, player: str) -> SavedPlayer:
        if (person := self._out.now.people.get(player)) is None:
            raise RefusedError(Objection.GONE)
        return person
