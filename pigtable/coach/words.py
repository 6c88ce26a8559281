"""Chances and advice in words that a child can follow."""

from collections.abc import Sequence
from fractions import Fraction


def percent(chance: float, decimals: int = 0) -> str:
    """Never 0% or 100% for what can still happen."""
    step = 0.01 / 10**decimals
    if 0 < chance <= step / 2:
        return f"under {step:.{decimals}%}"
    return f"over {1 - step:.{decimals}%}" if 1 - step / 2 <= chance < 1 else f"{chance:.{decimals}%}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 3) -> str:
    """'Ada', 'Ada and Ben', or 'Ada, Ben and 5 more'."""
    shown = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def dice_words(dice: int) -> str:
    return counted(dice, "die", "dice")


def risk_words(risk: float, wipe: float, points: int) -> str:
    """'1 throw in 6 loses your 8 points.'"""
    loss = f"loses your {counted(points, 'point')}" if points else "scores nothing"
    sentence = f"{_throws_in(risk)} {loss}."
    if _simplest(risk).numerator > 1:
        sentence = sentence.replace(" loses ", " lose ").replace(" scores ", " score ")
    return f"{sentence} 1 in {round(1 / wipe)} empties your bank." if wipe else sentence


def _simplest(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(10)


def _throws_in(chance: float) -> str:
    share = _simplest(chance)
    about = "" if abs(share - chance) < 1e-9 else "About "
    throws = counted(share.numerator, "throw")
    return f"{about}{throws} in {share.denominator}"
