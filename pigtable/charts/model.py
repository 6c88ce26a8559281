"""The two kinds of chart: bars, and curves that follow a game."""

from dataclasses import dataclass

from pigtable.rules.pieces import Face


@dataclass(frozen=True)
class Bar:
    """`text` is the value in words. `expected` is a line across the bar, `margin` a whisker at its end."""

    label: str
    value: float
    text: str
    expected: float | None = None
    face: Face | None = None
    margin: float = 0


@dataclass(frozen=True)
class Bars:
    """A bar chart, and the `lines` of text that go with it."""

    title: str
    bars: tuple[Bar, ...]
    lines: tuple[str, ...] = ()

    @property
    def top(self) -> float:
        """The end of the scale."""
        return max((max(bar.value + bar.margin, bar.expected or 0) for bar in self.bars), default=0) or 1

    @property
    def of_faces(self) -> bool:
        return all(bar.face is not None for bar in self.bars)


@dataclass(frozen=True)
class Curve:
    """One player's value at the start and after each move."""

    name: str
    animal: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Curves:
    """A line chart from 0 to `top`. A top of 1 is shown as 100%. `marks` index the costliest moves."""

    title: str
    curves: tuple[Curve, ...]
    lines: tuple[str, ...] = ()
    marks: tuple[int, ...] = ()
    top: int = 1
