"""What to say about the game. It needs the match alone, and no screen."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

from pigtable.match import events
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera, family, keeping, play, speech
from pigtable.messages.language import _, in_language, say
from pigtable.messages.updates import describe
from pigtable.rules import Game, Hold, Move, Roll, RulesError, State
from pigtable.rules.state import EventKind
from pigtable.voice.lines import Sentence

_MOST_SCORES_SAID = _MOST_AWARDS_SAID = 6
_MOST_DICE_COUNTED = 3


def in_language_of(now: Snapshot, name: str | None) -> AbstractContextManager[None]:
    """Word sentences for this player: in their own language, if they have one."""
    return in_language(now.helps(name).language or None)


@dataclass(frozen=True)
class Commentary:
    """The sentences about the match as it is `now`, each in the language of the player whose turn it tells.

    While the total is `secret`, a child is working it out.
    """

    now: Snapshot
    secret: bool = False

    def on(self, event: events.MatchEvent) -> list[Sentence]:
        news = Sentence(describe(events.Update(event, self.now)))
        match event:
            case events.Moved(step):
                with in_language_of(self.now, step.before.current):
                    doubt = Sentence(camera.untumbled(self.now) if self.now.untumbled else "")
                    return [*self._move(step.before, self.now.game), doubt, *self._praise()]
            case events.GameBegun():
                rules = self.now.state.rules
                opening = [speech.greeting(), say(rules.title), say(rules.summary) if self._chatty else ""]
                opening.append(_("Who starts?") if self.now.state.roll_off else "")
                return [*map(Sentence, opening), *self.turn(self.now.state)]
            case (
                events.GameResumed()
                | events.MoveUndone(last=True)
                | events.Corrected()
                | events.CorrectionUndone()
            ):
                return [news, *self.standing()]
            case events.SumAnswered():
                with in_language_of(self.now, self.now.state.current):
                    said, total = [family.sum_verdict(event)], self.now.state.turn_total
                    said += [speech.so_far(total)] if event.final and event.total != total else []
                    return [*map(Sentence, said), *self._choice(self.now.game), *self._praise()]
            case events.MarathonFinished():
                return [news]
        return []

    def standing(self) -> list[Sentence]:
        """All that the board shows."""
        state = self.now.state
        if state.over:
            return list(self._ending(state))
        with in_language_of(self.now, state.current):
            scores = [] if state.roll_off else self._scores(state)
            so_far = [] if self.secret or not state.turn else [Sentence(speech.so_far(state.turn_total))]
            scoring = [Sentence(keeping.what_scores(best)) for best in state.keeps[:1]]
            return [*scores, *self.turn(state, briefly=True), *scoring, *so_far, *self._choice(self.now.game)]

    def turn(self, state: State, briefly: bool = False) -> list[Sentence]:
        """Who is to throw."""
        if self.now.after_bust:
            return [Sentence(_("Press Next to carry on."))]
        with in_language_of(self.now, state.current):
            return list(self._turn(state, briefly))

    def _turn(self, state: State, briefly: bool) -> Iterator[Sentence]:
        if state.current is None:
            yield Sentence(play.round_name(state))
            yield Sentence("" if state.turn else _("Everyone stand up!"))
        else:
            yield Sentence(play.whose_turn(state.current))
            banked, goal = state.scores[state.current], state.rules.goal
            if self._chatty and goal and 0 < banked < goal and not briefly:
                yield _score(state, state.current)
                yield Sentence(speech.to_go(goal - banked))
            yield from (Sentence(say(note)) for note in state.notes)

    def foresee(self) -> list[Sentence]:
        """What a Hold or a bust would be met with, and then the fixed phrases that any other throw needs."""
        if not self.now.in_play:
            return list(map(Sentence, speech.fixed_phrases()))
        game, state = self.now.game, self.now.state
        bad, others = state.rules.bad_face, state.pieces.counts[0] - 1
        busts = [Roll((bad, *[bad % 6 + 1] * others))] if bad else []
        lines: list[Sentence] = []
        moves: list[Move] = [Hold(), *busts]
        with in_language_of(self.now, state.current):
            for move in moves:
                with suppress(RulesError):
                    lines += self._move(state, game.play(move))
            return [line for line in (*lines, *map(Sentence, speech.fixed_phrases())) if line.text]

    @property
    def _chatty(self) -> bool:
        return self.now.settings.voice == "chatty"

    def _move(self, before: State, game: Game) -> Iterator[Sentence]:
        state, last = game.state, game.state.last
        assert last is not None
        counted = any(self.now.helps(name).count_pips for name in before.actors)
        if last.values and counted and len(last.values) <= _MOST_DICE_COUNTED:
            pips = sorted(face for face in last.values if isinstance(face, int))
            yield from map(Sentence, map(speech.counting, pips))
        keeps = state.keeps if last.values else ()
        thrown = speech.throw(last.values) if last.values else []
        # Where dice are kept, what scores is said instead of the list, except to someone who cannot see it.
        brief = state.rules.keeps_dice and not (self._chatty or self.now.settings.read_aloud)
        yield from map(Sentence, thrown[:1] if brief else thrown)
        obvious = last.values == (state.rules.bad_face,)
        yield Sentence("" if self.secret or obvious else say(state.explanation))
        yield Sentence(play.news(state))
        if state.over:
            yield from self._ending(state)
        elif last.kind is EventKind.ADD:
            if keeps:
                yield Sentence(keeping.what_scores(keeps[0]))
            said = keeps[0].points == state.turn_total if keeps else last.values == (state.turn_total,)
            if not (self.secret or said):
                yield Sentence(speech.total(state.turn_total))
            yield from (Sentence(say(note)) for note in state.notes if note not in before.notes)
            yield from self._choice(game)
        else:
            yield from self._score_changes(before, state)
            yield Sentence(play.last_round() if state.last_round and not before.last_round else "")
            same_turn = (before.current, before.round) == (state.current, state.round)
            if not same_turn or last.values or (state.current and before.turn and not state.turn):
                yield from self.turn(state)

    def _praise(self) -> list[Sentence]:
        now = self.now
        awards = now.awards if len(now.awards) <= _MOST_AWARDS_SAID else ()
        tally = family.tally_line(now.tally) if now.state.over else ""
        said = (*map(family.highlight, now.highlights), *map(family.award_line, awards), tally)
        return list(map(Sentence, said))

    def _choice(self, game: Game) -> Iterator[Sentence]:
        state = game.state
        if self.secret or not state.turn or self.now.robots_turn:
            return
        if game.hold_wins:
            yield Sentence(speech.hold_to_win())
            return
        if state.turn_total < state.least_to_hold:
            yield Sentence(speech.to_open(state.least_to_hold - state.turn_total))
        yield from map(Sentence, keeping.ways_on(state.keeps))
        if self._chatty and state.turn_total >= state.least_to_hold:
            yield Sentence(speech.roll_or_hold() if state.current else _("Stay or sit?"))

    def _score_changes(self, before: State, state: State) -> Iterator[Sentence]:
        leaders, name = _leaders(state), state.last and state.last.player
        if state.current is None:
            if state.round != before.round and len(leaders) == 1:
                yield Sentence(speech.leads(leaders[0], state.scores[leaders[0]]), "lead")
            return
        # A first bank, or a wipe-out, has said the score already.
        old, new = (each.scores.get(name or "") for each in (before, state))
        if name and old and new and old != new:
            yield _score(state, name)
        if leaders and leaders != _leaders(before) and len(state.players) > 1:
            words = speech.takes_the_lead(leaders[0]) if len(leaders) == 1 else speech.level_with(leaders)
            yield Sentence(words, "lead")

    def _ending(self, state: State) -> Iterator[Sentence]:
        yield Sentence(play.ending(state))
        yield from self._scores(state)

    def _scores(self, state: State) -> list[Sentence]:
        """Everyone's, the highest first; or in a crowd the best few, and that of whoever is to throw."""
        ranked = sorted(state.scores, key=state.scores.__getitem__, reverse=True)
        said = [name for rank, name in enumerate(ranked) if rank < _MOST_SCORES_SAID or name == state.current]
        return [_score(state, name) for name in said]


def _score(state: State, name: str) -> Sentence:
    return Sentence(speech.score(name, state.scores[name]), f"score of {name}")


def _leaders(state: State) -> list[str]:
    best = max(state.scores.values(), default=0)
    return [name for name, score in state.scores.items() if score == best] if best else []
