"""The state of a game as the pages that show it."""

from dataclasses import replace

from pigtable.rules import State
from pigtable.rules.how_to_play import rules_title
from pigtable.rules.names import name_key
from pigtable.rules.state import EventKind
from pigtable.table import wording
from pigtable.table.session import Session
from pigtable.table.view import Face, Player, RollOff, Scoreboard, Seat, SkunkRound, Winner

LOSSES = (EventKind.BUST, EventKind.WIPE_OUT, EventKind.OUT)


def just_bust(state: State) -> bool:
    return state.last is not None and state.last.kind in LOSSES


def scoreboard(session: Session) -> Scoreboard:
    state = session.state
    return Scoreboard(
        title=_title(session),
        target=state.rules.target,
        players=_players(session),
        headline=f"{state.current}'s turn",
        faces=_faces(state),
        bust=just_bust(state),
        terms=terms(session),
        total=state.turn_total,
        hold_to_win=session.game.hold_wins,
        note=_note(state),
    )


def roll_off(session: Session) -> RollOff:
    state = session.state
    assert state.roll_off is not None
    thrown = dict(zip(state.roll_off.contenders, state.roll_off.thrown, strict=False))
    note = wording.news(state) or "The highest throw starts"
    players = tuple(
        replace(player, face=thrown.get(player.name), out=player.name not in state.roll_off.contenders)
        for player in _players(session)
    )
    return RollOff("Who starts?", players, f"{state.current}, throw one die", note)


def skunk_round(session: Session, selected: int | None) -> SkunkRound:
    state = session.state
    if not state.turn:
        headline = "Everyone stand up!"
    elif state.players:
        headline = f"Stay or sit? {len(state.standing)} standing"
    else:
        headline = "Stay or sit?"
    return SkunkRound(
        round=state.round,
        headline=headline,
        seats=tuple(Seat(player.name, player.score, player.standing) for player in state.players),
        selected=selected,
        faces=_faces(state),
        bust=just_bust(state),
        terms=terms(session),
        total=state.turn_total,
        note=wording.news(state),
    )


def winner(session: Session) -> Winner:
    state = session.state
    players = (replace(player, current=player.name in state.winners) for player in _players(session))
    ranked = sorted(players, key=lambda player: (not player.current, player.out, -player.score))
    note = _title(session) if state.players else "Add up your sheets: the highest total wins"
    # The last throw has not been on any other page.
    if state.last and state.last.values:
        note = f"Last throw: {wording.thrown(state.last.values)}. {wording.news(state)}"
        note += "" if state.players else ". Add up your sheets!"
    return Winner(wording.victory(state.winners), tuple(ranked), note)


def _title(session: Session) -> str:
    title, marathon = rules_title(session.rules), session.marathon
    if marathon is None:
        return title
    return f"{marathon.name}, game {marathon.games + (not session.state.over)}: {title}"


def _players(session: Session) -> tuple[Player, ...]:
    state, marathon = session.state, session.marathon
    totals = {name_key(name): total for name, total in marathon.totals.items()} if marathon else {}
    return tuple(
        Player(
            player.name,
            session.animals[player.name],
            player.score,
            pending=state.turn_total if player.name == state.current else 0,
            current=player.name == state.current,
            out=player.out,
            series_total=totals.get(name_key(player.name), 0) if marathon else None,
        )
        for player in state.players
    )


def _faces(state: State) -> tuple[Face, ...]:
    if state.turn:
        return state.turn[-1].values
    return state.last.values if state.last and state.last.kind is not EventKind.START else ()


def terms(session: Session) -> tuple[int, ...]:
    turn = session.state.turn
    if not (turn and session.preferences.sum_first):
        return tuple(throw.points for throw in turn)
    # A young child adds the new dice to the total so far, not the whole turn again.
    earlier, latest = sum(throw.points for throw in turn[:-1]), turn[-1]
    pips = [face for face in latest.values if isinstance(face, int)]
    return tuple(
        term for term in [earlier, *(pips if sum(pips) == latest.points else [latest.points])] if term
    )


def _note(state: State) -> str:
    parts = [wording.news(state)]
    if state.last and state.last.kind is EventKind.ADD:
        pips = [face for face in state.last.values if isinstance(face, int)]
        if pips and sum(pips) != state.last.points:
            parts = [f"A double! That is {state.last.points}"]
    if state.last_round:
        parts.append(f"Last turn to beat {max(state.scores.values())}")
    return " · ".join(filter(None, parts))
