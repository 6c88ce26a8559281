"""Which dice the simulated hand leaves aside, in a game that keeps some."""

from pigtable.match.snapshot import Snapshot


def kept_for(now: Snapshot, dice: int) -> list[int]:
    """The faces that lie aside while this many dice are thrown: none, once the whole set is thrown again."""
    if not (now.in_play and now.state.keeps):
        return []
    throws = [throw.values for throw in now.state.turn]
    kept: list[int] = []
    for values, left in zip(throws, [*map(len, throws[1:]), dice], strict=True):
        for keep in now.state.rules.keeps(values):
            if keep.left == left:
                kept = [] if keep.hot else [*kept, *keep.faces]
    return kept
