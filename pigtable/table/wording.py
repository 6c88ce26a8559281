"""Moves and their results in words that a child can follow."""

from collections.abc import Sequence

from pigtable.coach.advice import Advice
from pigtable.coach.words import listed
from pigtable.rules import HeadStart, Hold, Join, Leave, Next, Roll, Sit, Stand, State
from pigtable.rules.game import Step
from pigtable.rules.state import EventKind
from pigtable.table.view import CueKind, Face

_MOST_NAMES_LISTED = 4
_CUES = {
    EventKind.ROLL_OFF: CueKind.ROLL,
    EventKind.TIE: CueKind.ROLL,
    EventKind.START: CueKind.PASS,
    EventKind.ADD: CueKind.ROLL,
    EventKind.BUST: CueKind.BUST,
    EventKind.WIPE_OUT: CueKind.WIPEOUT,
    EventKind.OUT: CueKind.WIPEOUT,
    EventKind.BANK: CueKind.BANK,
    EventKind.PASS: CueKind.PASS,
}


def thrown(faces: Sequence[Face]) -> str:
    """'2', '2 and 5', '2, 3 and 5'."""
    return listed([str(face) for face in faces], most=len(faces))


def some_names(names: Sequence[str]) -> str:
    return listed(names, _MOST_NAMES_LISTED)


def coaching(advice: Advice) -> str:
    return " ".join(filter(None, [advice.words, advice.risk_words, "" if advice.exact else "(Estimated.)"]))


def win_percent(chance: float | None) -> int | None:
    """Never 0 or 100 for what is not yet certain."""
    if chance is None:
        return None
    return min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else round(100 * chance)


def victory(winners: Sequence[str]) -> str:
    if not winners:
        return "Game over!"
    return f"{winners[0]} wins!" if len(winners) == 1 else f"{some_names(winners)} win!"


def cue_kind(state: State) -> CueKind:
    if state.over:
        return CueKind.WIN
    return _CUES.get(state.last.kind, CueKind.CLICK) if state.last else CueKind.CLICK


def news(state: State) -> str:
    """What the last move did, unless the page says it all."""
    event = state.last
    if event is None:
        return ""
    who = event.player
    match event.kind:
        case EventKind.TIE:
            return f"{who} threw {thrown(event.values)}. A tie for the highest!"
        case EventKind.START if who:
            return f"{who} threw {thrown(event.values)}. {state.current} starts!"
        case EventKind.START:
            return f"{state.current} starts!"
        case EventKind.BUST if who:
            return f"Oh no! {who} loses {event.lost}" if event.lost else f"Oh no! Nothing for {who}"
        case EventKind.BUST:
            return f"Skunked! Those standing lose {event.lost}" if event.lost else "Skunked! Nobody scores"
        case EventKind.WIPE_OUT:
            return f"Oh no! {who} goes back to 0" if who else "Double skunk! Those standing go back to 0"
        case EventKind.OUT:
            return f"Piggyback! {who} is out"
        case EventKind.BANK:
            return (
                f"{who} banks {event.points}" if who else f"Everyone has sat. The round made {event.points}"
            )
        case EventKind.PASS:
            return f"{who} passes"
        case EventKind.SIT:
            return f"{who} sits with {event.points}"
        case EventKind.STAND:
            return f"{who} stands again"
        case EventKind.JOIN:
            return f"{who} joins in"
        case EventKind.LEAVE:
            return f"{who} has left"
        case EventKind.HEAD_START:
            return f"{who} has a head start of {event.points}"
    return ""


def deed(step: Step) -> str:
    """A move as a thing that can be taken back: "Ada's 5"."""
    who = step.before.current
    match step.move:
        case Roll(values):
            return f"{who}'s {thrown(values)}" if who else f"the throw of {thrown(values)}"
        case Hold():
            return f"{who}'s hold" if who else "everyone sitting"
        case Next():
            return f"{who}'s pass"
        case Sit(name):
            return f"{name} sitting"
        case Stand(name):
            return f"{name} standing"
        case Join(name):
            return f"{name} joining"
        case Leave(name):
            return f"{name} leaving"
        case HeadStart(name):
            return f"{name}'s head start"
    return "skipping the roll-off"
