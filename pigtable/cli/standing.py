"""How a game stands, as the commands print it."""

from collections.abc import Sequence

from pigtable.rules import State


def verdict(winners: Sequence[str]) -> str:
    if len(winners) > 1:
        return f"{', '.join(winners[:-1])} and {winners[-1]} share the win"
    return f"{winners[0]} wins" if winners else "Game over"


def status(state: State) -> str:
    if state.over:
        return state.verdict or verdict(state.winners)
    if state.letter:
        return f"Round {state.round + 1} ({state.letter})"
    return f"{state.current} to throw"
