"""The state of a game as the pages that show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pigtable.coach.advice import Advice
from pigtable.match.roster import avatar
from pigtable.match.snapshot import Snapshot, WantsThrow
from pigtable.messages import camera, family, keeping, play
from pigtable.messages.language import _, captions, ngettext, say, sentences
from pigtable.panel.view import (
    Ending,
    Item,
    KeepOffer,
    PlayerCard,
    RollOffBoard,
    Scoreboard,
    SeatTile,
    SkunkRound,
    Winner,
)
from pigtable.rules import Rules, State
from pigtable.rules.keeps import Keep
from pigtable.rules.names import name_key
from pigtable.rules.outcomes import Cause
from pigtable.rules.pieces import Face
from pigtable.rules.state import LOSSES, EventKind
from pigtable.rules.variants import Flow

_MOST_HIGHLIGHTS = 2


def just_bust(state: State) -> bool:
    return state.last is not None and state.last.kind in LOSSES


def board(now: Snapshot) -> Scoreboard | SkunkRound:
    return _BOARDS[now.state.rules.flow](now)


def scoreboard(now: Snapshot) -> Scoreboard:
    state, ended = now.state, ending(now)
    page = Scoreboard(
        title=_title(now),
        target=state.rules.goal or 0,
        players=_players(now),
        headline=play.whose_turn(state.current or ""),
        faces=_faces(state),
        bust=just_bust(state),
        terms=now.terms,
        total=state.turn_total,
        hold_to_win=now.game.hold_wins,
        note=_note(now),
        culprits=state.culprits,
        recap=ended.animal if ended else "",
        bad=_unusual_bad_number(state),
        prompt="" if now.robot_throws else _("Throw!"),
    )
    return _with_keeps(page, now) if state.rules.keeps_dice else page


def _with_keeps(page: Scoreboard, now: Snapshot) -> Scoreboard:
    state, keeps = now.state, offers(now.state.keeps)
    news = "" if state.last and state.last.hot_dice else _news(now)
    if state.current and (planned := robots_keep(now)):
        news = keeping.robot_keeps(state.current, planned)
        keeps = _marked(keeps, planned.left, avatar(now.seat(state.current)))
    note = captions([_remark(now), news, _best(now)])
    page = replace(page, keeps=keeps, note=note, reminder=_reminder(state))
    if not state.keeps:
        return page
    best = state.keeps[0]
    places = best.places_in(page.faces)
    idle = sorted((face for at, face in enumerate(page.faces) if at not in places), key=str)
    return replace(
        page,
        faces=(*best.faces, *idle),
        combinations=tuple(Item(say(each.name), str(each.points), each.faces) for each in best.combinations),
        starred=tuple(now.seen[at] for at in best.places_in([die.value for die in now.seen])),
    )


def _reminder(state: State) -> Item | None:
    notes = [say(note) for note in state.notes]
    if state.last_round:
        # Beside the score to beat, the opening is nothing.
        return Item(notes[-1], icon="flag")
    if state.turn_total < state.least_to_hold:
        return Item(captions(notes), icon="lock")
    if state.last and state.last.hot_dice:
        return Item(say(state.explanation), icon="flame")
    return Item(captions(notes), icon="die") if notes else None


def offers(keeps: Sequence[Keep]) -> tuple[KeepOffer, ...]:
    return tuple(KeepOffer(keep.faces, keep.points, keep.left, keep.hot) for keep in keeps)


def advised(page: Scoreboard, advice: Advice | None) -> Scoreboard:
    """With the coach's choice marked among the keeps, unless a robot has made its own."""
    if not (page.keeps and advice and advice.action == "roll") or any(k.chosen_by for k in page.keeps):
        return page
    return replace(page, keeps=_marked(page.keeps, advice.dice, "bulb"))


def _marked(keeps: Sequence[KeepOffer], left: int, chooser: str) -> tuple[KeepOffer, ...]:
    return tuple(replace(keep, chosen_by=chooser) if keep.left == left else keep for keep in keeps)


def robots_keep(now: Snapshot) -> Keep | None:
    """What a robot that means to throw on sets aside."""
    plan = now.robot_plan
    return now.state.keep_for(plan.dice) if now.robots_turn and isinstance(plan, WantsThrow) else None


def roll_off(now: Snapshot) -> RollOffBoard:
    state = now.state
    assert state.roll_off is not None
    contenders, thrown = state.roll_off.contenders, _roll_off_throws(now)
    tied = state.last is not None and state.last.kind is EventKind.TIE
    # The dice of a tie stay on show until the next is thrown.
    due = () if tied else contenders[len(state.roll_off.thrown) :]
    faces = {name: int(face) for name, face in thrown.items() if name not in due}
    players = tuple(
        replace(player, face=faces.get(player.name), out=player.name not in contenders)
        for player in _players(now)
    )
    news = play.tie(contenders, thrown[contenders[0]]) if tied else play.news(state)
    words = _("{name} is throwing") if now.robot_throws else _("{name}, throw one die")
    note = captions([_remark(now), news or _("The highest throw starts.")])
    return RollOffBoard(_("Who starts?"), players, words.format(name=state.current), note)


def skunk_round(now: Snapshot) -> SkunkRound:
    state = now.state
    standing = len(state.standing)
    if not state.turn:
        headline = _("Everyone stand up!")
    elif state.players:
        headline = ngettext("Stay or sit? {n} standing", "Stay or sit? {n} standing", standing)
    else:
        headline = _("Stay or sit?")
    return SkunkRound(
        letters=state.rules.round_names,
        round=state.round,
        headline=headline.format(n=standing),
        seats=tuple(
            SeatTile(player.name, player.score, player.standing, avatar(seat))
            for player, seat in zip(state.players, now.seats, strict=True)
        ),
        faces=_faces(state),
        bust=just_bust(state),
        terms=now.terms,
        total=state.turn_total,
        note=_note(now),
        culprits=state.culprits,
        bad=_unusual_bad_number(state),
        prompt="" if now.robot_throws else _("Throw!"),
    )


_BOARDS: Mapping[Flow, Callable[[Snapshot], Scoreboard | SkunkRound]] = {
    Flow.TURNS: scoreboard,
    Flow.TOGETHER: skunk_round,
}


def winner(now: Snapshot) -> Winner:
    state = now.state
    players = (
        replace(player, current=player.name in state.winners, award=family.award(given)[0])
        for player, given in zip(_players(now), now.awards, strict=True)
    )
    ranked = sorted(players, key=lambda player: (not player.current, player.out, -player.score))
    # The last throw has not been on any other page.
    last = sentences([play.last_throw(state), play.explained_news(state)]) if play.last_throw(state) else ""
    sheets = "" if state.players else _("Add up your sheets: the highest total wins.")
    praise = [family.highlight(each) for each in now.highlights[:_MOST_HIGHLIGHTS]]
    news = sentences([last, sheets, *praise])
    note = captions([_remark(now), news or _title(now), _best(now)])
    return Winner(play.ending(state), tuple(ranked), note, family.tally_line(now.tally))


def ending(now: Snapshot) -> Ending | None:
    """The throw that has just ended someone's turn, if one has."""
    state, last = now.state, now.state.last
    if last is None or not (last.player and last.values and last.kind in (*LOSSES, EventKind.BANK)):
        return None
    shout = say(state.explanation) if last.cause is Cause.NOTHING_TO_KEEP else ""
    return Ending(avatar(now.seat(last.player)), last.values, state.culprits, shout)


def _unusual_bad_number(state: State) -> int | None:
    return None if state.rules.bad_face == Rules().bad_face else state.rules.bad_face


def _roll_off_throws(now: Snapshot) -> dict[str | None, Face]:
    """Each player's latest."""
    thrown = (step.after.last for step in now.game.steps())
    return {each.player: each.values[0] for each in thrown if each and each.values}


def _title(now: Snapshot) -> str:
    title, marathon = say(now.state.rules.title), now.marathon
    if marathon is None:
        return title
    number = marathon.games + (not now.state.over)
    return _("{marathon}, game {number}: {rules}").format(marathon=marathon.name, number=number, rules=title)


def _players(now: Snapshot) -> tuple[PlayerCard, ...]:
    state, marathon = now.state, now.marathon
    totals = {name_key(name): total for name, total in marathon.totals.items()} if marathon else {}
    for player in () if state.over else state.players:
        totals[name_key(player.name)] = totals.get(name_key(player.name), 0) + player.score
    return tuple(
        PlayerCard(
            player.name,
            avatar(seat),
            player.score,
            pending=state.turn_total if player.name == state.current else 0,
            current=player.name == state.current,
            out=player.out,
            series_total=totals.get(name_key(player.name), 0) if marathon else None,
        )
        for player, seat in zip(state.players, now.seats, strict=True)
    )


def _faces(state: State) -> tuple[Face, ...]:
    if state.turn:
        return state.turn[-1].values
    return state.last.values if state.last and state.last.kind is not EventKind.START else ()


def _note(now: Snapshot) -> str:
    return captions([_remark(now), _news(now), *map(say, now.state.notes), _best(now)])


def _news(now: Snapshot) -> str:
    state = now.state
    starting = state.last is not None and state.last.kind is EventKind.START
    explained = "" if now.sum_asked else play.explained_news(state)
    return _won_roll_off(now) if starting else explained


def _won_roll_off(now: Snapshot) -> str:
    state = now.state
    if not (state.last and state.last.values):
        return play.news(state)
    words = _("{name} threw the highest, {face}, and starts!")
    return words.format(name=state.current, face=_roll_off_throws(now)[state.current])


def _remark(now: Snapshot) -> str:
    """What is out of the ordinary at the table."""
    if now.paused:
        return _("Paused")
    return camera.untumbled(now) if now.untumbled else ""


def _best(now: Snapshot) -> str:
    return "" if now.best is None else say(now.state.rules.best_line(now.best))
