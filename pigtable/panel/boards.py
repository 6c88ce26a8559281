"""The state of a game as the pages that show it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pigtable.match.referee import LOSSES
from pigtable.match.roster import avatar
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera, play
from pigtable.messages.language import _, captions, ngettext, say, sentences
from pigtable.panel.view import PlayerCard, RollOffBoard, Scoreboard, SeatTile, SkunkRound, Winner
from pigtable.rules import State
from pigtable.rules.names import name_key
from pigtable.rules.pieces import Face
from pigtable.rules.state import EventKind
from pigtable.rules.variants import Flow


def just_bust(state: State) -> bool:
    return state.last is not None and state.last.kind in LOSSES


def board(now: Snapshot) -> Scoreboard | SkunkRound:
    return _BOARDS[now.state.rules.flow](now)


def scoreboard(now: Snapshot) -> Scoreboard:
    state = now.state
    return Scoreboard(
        title=_title(now),
        target=state.rules.goal or 0,
        players=_players(now),
        headline=play.whose_turn(state.current or ""),
        faces=_faces(state),
        bust=just_bust(state),
        terms=terms(now),
        total=state.turn_total,
        hold_to_win=now.game.hold_wins,
        note=_note(now),
    )


def roll_off(now: Snapshot) -> RollOffBoard:
    state = now.state
    assert state.roll_off is not None
    thrown = dict(zip(state.roll_off.contenders, state.roll_off.thrown, strict=False))
    players = tuple(
        replace(player, face=thrown.get(player.name), out=player.name not in state.roll_off.contenders)
        for player in _players(now)
    )
    words = _("{name} is throwing") if now.robot_throws else _("{name}, throw one die")
    note = captions([_remark(now), play.news(state) or _("The highest throw starts.")])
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
        seats=tuple(SeatTile(player.name, player.score, player.standing) for player in state.players),
        faces=_faces(state),
        bust=just_bust(state),
        terms=terms(now),
        total=state.turn_total,
        note=_note(now),
    )


_BOARDS: Mapping[Flow, Callable[[Snapshot], Scoreboard | SkunkRound]] = {
    Flow.TURNS: scoreboard,
    Flow.TOGETHER: skunk_round,
}


def winner(now: Snapshot) -> Winner:
    state = now.state
    players = (replace(player, current=player.name in state.winners) for player in _players(now))
    ranked = sorted(players, key=lambda player: (not player.current, player.out, -player.score))
    # The last throw has not been on any other page.
    last = sentences([play.last_throw(state), play.explained_news(state)]) if play.last_throw(state) else ""
    sheets = "" if state.players else _("Add up your sheets: the highest total wins.")
    note = captions([_remark(now), sentences([last, sheets]) or _title(now), _best(now)])
    return Winner(play.ending(state), tuple(ranked), note)


def terms(now: Snapshot) -> tuple[int, ...]:
    state = now.state
    if not (state.turn and now.settings.sum_first):
        return tuple(throw.points for throw in state.turn)
    # A young child adds the new dice to the total so far, not the whole turn again.
    latest = state.turn[-1]
    pips = [face for face in latest.values if isinstance(face, int)]
    new = pips if sum(pips) == latest.points else [latest.points]
    return tuple(term for term in [state.turn_total - latest.points, *new] if term)


def _title(now: Snapshot) -> str:
    title, marathon = say(now.state.rules.title), now.marathon
    if marathon is None:
        return title
    number = marathon.games + (not now.state.over)
    return _("{marathon}, game {number}: {rules}").format(marathon=marathon.name, number=number, rules=title)


def _players(now: Snapshot) -> tuple[PlayerCard, ...]:
    state, marathon = now.state, now.marathon
    totals = {name_key(name): total for name, total in marathon.totals.items()} if marathon else {}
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
    state = now.state
    starting = state.last is not None and state.last.kind is EventKind.START
    news = sentences([play.last_throw(state) if starting else "", play.explained_news(state)])
    return captions([_remark(now), news, *map(say, state.notes), _best(now)])


def _remark(now: Snapshot) -> str:
    """What is out of the ordinary at the table."""
    if now.paused:
        return _("Paused")
    return camera.untumbled() if now.untumbled else ""


def _best(now: Snapshot) -> str:
    return "" if now.best is None else say(now.state.rules.best_line(now.best))
