"""Each move as a line for people to read."""

from pigtable.rules.wording import verdict
from pigtable.table.outputs import Moved
from pigtable.table.wording import news


def narrate(moved: Moved) -> str:
    state, event = moved.state, moved.record["event"]
    last = state.last
    if last is None or event in ("undo", "correct"):
        parts = [str(event).capitalize()]
    elif event == "roll":
        thrower = f"{last.player} throws" if last.player else "Thrown:"
        so_far = f"Turn: {state.turn_sum}" if state.turn else ""
        parts = [" ".join([thrower, *map(str, last.values)]), news(state) or so_far]
    else:
        parts = [news(state)]
    if not (state.turn or state.roll_off):
        parts.append(", ".join(f"{name} {score}" for name, score in state.scores.items()))
    if state.over:
        parts.append(verdict(state.winners))
    return "  ".join(part if part.endswith("!") else f"{part}." for part in parts if part)
