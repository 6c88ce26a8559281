"""Who leads, in one game or over a marathon of them."""

from collections.abc import Iterable, Mapping

from pigtable.rules.names import name_key


def leaders(scores: Mapping[str, int]) -> tuple[str, ...]:
    """Everyone with the highest score."""
    best = max(scores.values(), default=0)
    return tuple(name for name, score in scores.items() if score == best)


def marathon_totals(final_scores: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """Add up finished games. 'ada' on Tuesday is Monday's 'Ada'.

    >>> marathon_totals([{"Ada": 102, "Ben": 80}, {"Ben": 100, "ada": 64}])
    {'Ada': 166, 'Ben': 180}
    """
    spellings: dict[str, str] = {}
    totals: dict[str, int] = {}
    for scores in final_scores:
        for name, score in scores.items():
            first = spellings.setdefault(name_key(name), name)
            totals[first] = totals.get(first, 0) + score
    return totals
